/* The settings in force, and all that follows them but the plays: the design instances, the buses
 * and the master. */
#pragma once

#include "dsp/cue/engine/command.h"
#include "dsp/cue/engine/controls.h"
#include "dsp/cue/engine/history.h"
#include "dsp/cue/engine/instance.h"
#include "dsp/cue/mix/master.h"

typedef struct {
  gdouble x, y;
  gdouble right_x, right_y; /* a unit vector */
} WoprListener;

typedef struct {
  const WoprClock *clock;
  guint n_planes;
  gboolean has_begun; /* until then, settings jump and do not glide */

  gdouble controls[WOPR_N_CONTROLS];
  WoprMix overrides; /* by set-param; NAN where the design's number stands */
  WoprListener listener;
  WoprTempo tempo;
  WoprHistory history;
  /* Each goes up with a change, so that whoever depends on it can tell. */
  guint64 placement_version, params_version;

  WoprInstance *instance; /* the newest */
  WoprInstance *retired;  /* notifications may still point into these */
  WoprBuses buses;
  WoprMaster master;
} WoprMixer;

/* Takes the instance. `controls` has WOPR_N_CONTROLS values, or is NULL for the defaults. */
void wopr_mixer_init (
    WoprMixer *mixer, const WoprClock *clock, WoprInstance *instance, const gdouble *controls);
void wopr_mixer_clear (WoprMixer *mixer);

void wopr_mixer_set_control (WoprMixer *mixer, WoprControl control, gdouble value);

/* Runs a `set` that is bound to the newest design. */
void wopr_mixer_set (WoprMixer *mixer, const WoprCommand *command, gdouble time_s);

/* Each takes the instance. For the second, it has the same design and the clock has its rate. */
void wopr_mixer_swap (WoprMixer *mixer, WoprInstance *instance);
void wopr_mixer_follow_rate (WoprMixer *mixer, WoprInstance *instance);

/* The plays go into the buses between these two. The second writes n_planes interleaved, adds the
 * operations that it took to `*work`, and returns the peak. */
void wopr_mixer_begin_block (WoprMixer *mixer);
gfloat wopr_mixer_end_block (WoprMixer *mixer, gfloat *out, guint64 *work);

/* A block with no play in it would be silent, and change nothing. */
static inline gboolean
wopr_mixer_is_at_rest (const WoprMixer *mixer)
{
  return wopr_buses_are_steady (&mixer->buses) && wopr_instance_is_at_rest (mixer->instance) &&
      wopr_master_is_at_rest (&mixer->master, mixer->n_planes);
}
