/* The settings in force, and all that follows them but the plays: the design instances, the buses
 * and the master. */
#pragma once

#include "dsp/cue/engine/command.h"
#include "dsp/cue/engine/controls.h"
#include "dsp/cue/engine/history.h"
#include "dsp/cue/engine/instance.h"
#include "dsp/cue/engine/placement.h"
#include "dsp/cue/mix/master.h"

typedef struct {
  const WoprClock *clock;
  WoprRouting routing;
  guint n_planes;
  gboolean has_begun; /* until then, settings jump and do not glide */

  gdouble controls[WOPR_N_CONTROLS];
  WoprMix overrides; /* by set-param; NAN where the design's number stands */
  WoprListener listener;
  WoprTempo tempo;     /* in the music's time */
  gdouble section_bpm; /* 0 unless a section plays that has a tempo */
  /* By which pauses have put the beat, and the music, behind the stream. They differ only from a
   * pause until just after its resume, as the music runs on through its fade. */
  guint64 beat_delay_frames, music_delay_frames;
  WoprHistory history;
  /* Each goes up with a change, so that whoever depends on it can tell. */
  guint64 placement_version, params_version;

  WoprInstance *instance; /* the newest */
  WoprInstance *retired;  /* notifications may still point into these */
  WoprBuses buses;
  WoprMaster master;
  guint64 work; /* in a budget's operations */
} WoprMixer;

/* Takes the instance. `controls` has WOPR_N_CONTROLS values, or is NULL for the defaults. */
void wopr_mixer_init (
    WoprMixer *mixer, const WoprClock *clock, WoprInstance *instance, const gdouble *controls);
void wopr_mixer_clear (WoprMixer *mixer);

void wopr_mixer_set_control (WoprMixer *mixer, WoprControl control, gdouble value);

void wopr_mixer_set_layout (WoprMixer *mixer, const WoprLayout *layout);

/* These go by the mixer's number for a bus. */
void wopr_mixer_set_volume (WoprMixer *mixer, guint bus, gdouble volume, gdouble fade_s);
void wopr_mixer_set_paused (WoprMixer *mixer, guint bus, gboolean paused);

/* Runs a `set` that is bound to the newest design. */
void wopr_mixer_set (WoprMixer *mixer, const WoprCommand *command, gdouble time_s);

/* Each takes the instance. For the second, it has the same design and the clock has its rate. */
void wopr_mixer_swap (WoprMixer *mixer, WoprInstance *instance);
void wopr_mixer_follow_rate (WoprMixer *mixer, WoprInstance *instance);

/* The plays go into the buses between these two. The second writes n_planes interleaved, and
 * returns the peak. */
void wopr_mixer_begin_block (WoprMixer *mixer);
gfloat wopr_mixer_end_block (WoprMixer *mixer, gfloat *out);

/* For frames that are skipped, or idle. */
void wopr_mixer_pass (WoprMixer *mixer, guint64 frames);

/* Writes the recent peak of each of the newest design's buses, and returns how many that was. It is
 * 0 while all have stayed silent. */
guint wopr_mixer_read_levels (WoprMixer *mixer, gfloat *peaks);

/* A time of the stream, as the beat and the timed ducks count it. */
static inline gdouble
wopr_mixer_beat_time_s (const WoprMixer *mixer, gdouble time_s)
{
  return time_s - wopr_clock_seconds (mixer->clock, mixer->beat_delay_frames);
}

static inline gdouble
wopr_mixer_get_bpm (const WoprMixer *mixer)
{
  return mixer->section_bpm > 0 ? mixer->section_bpm : mixer->instance->mix.tempo_bpm;
}

static inline WoprMusicInputs
wopr_mixer_get_music_inputs (WoprMixer *mixer)
{
  return (WoprMusicInputs){mixer->instance->params, mixer->instance->mix.root_hz, &mixer->tempo,
      &mixer->work, mixer->music_delay_frames};
}

static inline gboolean
wopr_mixer_is_music_paused (const WoprMixer *mixer)
{
  return wopr_bus_set_has (mixer->buses.paused, WOPR_BUS_MUSIC);
}

/* A block with no play in it would be silent, and change nothing. */
static inline gboolean
wopr_mixer_is_at_rest (const WoprMixer *mixer)
{
  return wopr_buses_are_at_rest (&mixer->buses) && wopr_instance_is_at_rest (mixer->instance) &&
      wopr_master_is_at_rest (&mixer->master, mixer->n_planes);
}
