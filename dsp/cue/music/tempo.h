/* Beats against seconds. A change of tempo keeps the beat count continuous. */
#pragma once

#include "dsp/core/units.h"
#include "dsp/cue/design/design.h"

typedef struct {
  gdouble bpm;
  gdouble since_s, since_beat; /* the last change */
  guint meter;
} WoprTempo;

static inline gdouble
wopr_tempo_beat_at (const WoprTempo *tempo, gdouble time_s)
{
  return tempo->since_beat + (time_s - tempo->since_s) * tempo->bpm / 60.0;
}

static inline gdouble
wopr_tempo_time_of (const WoprTempo *tempo, gdouble beat)
{
  return tempo->since_s + (beat - tempo->since_beat) * 60.0 / tempo->bpm;
}

static inline void
wopr_tempo_change (WoprTempo *tempo, gdouble time_s, gdouble bpm)
{
  if (bpm != tempo->bpm)
    *tempo = (WoprTempo){bpm, time_s, wopr_tempo_beat_at (tempo, time_s), tempo->meter};
}

/* Sets what expressions see of the beat. A beat that rounding left short still starts its bar. */
static inline void
wopr_world_set_beat (WoprWorld *world, const WoprTempo *tempo, gdouble beat)
{
  world->beat = beat;
  world->tempo_bpm = tempo->bpm;
  world->bar = floor (beat / tempo->meter + 1e-9);
}

/* The nearest frame. What is thousands of years away is WOPR_FRAME_NEVER. */
static inline guint64
wopr_frame_at (gdouble time_s, guint rate)
{
  return time_s < 1e11 ? wopr_seconds_to_frames (MAX (time_s, 0.0), rate) : WOPR_FRAME_NEVER;
}

/* The first multiple of `beats` whose nearest frame is `frame` or later. */
static inline gdouble
wopr_tempo_first_beat (const WoprTempo *tempo, guint64 frame, gdouble beats, guint rate)
{
  gdouble count = ceil (wopr_tempo_beat_at (tempo, ((gdouble) frame - 0.51) / rate) / beats);

  if (wopr_frame_at (wopr_tempo_time_of (tempo, count * beats), rate) < frame)
    count++;
  return MAX (count, 0.0) * beats;
}

/* The first frame, from `frame` on, that is the nearest one to a multiple of `beats`. */
static inline guint64
wopr_tempo_next_multiple (const WoprTempo *tempo, guint64 frame, gdouble beats, guint rate)
{
  gdouble beat = wopr_tempo_first_beat (tempo, frame, beats, rate);
  guint64 nearest = wopr_frame_at (wopr_tempo_time_of (tempo, beat), rate);

  return MAX (nearest, frame);
}
