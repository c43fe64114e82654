/* Beats against seconds. A change of tempo keeps the beat count continuous. */
#pragma once

#include "dsp/core/units.h"

typedef struct {
  gdouble bpm;
  gdouble since_s, since_beat; /* the last change */
} WoprTempo;

static inline gdouble
wopr_tempo_beat_at (const WoprTempo *tempo, gdouble time_s)
{
  return tempo->since_beat + (time_s - tempo->since_s) * tempo->bpm / 60.0;
}

static inline void
wopr_tempo_change (WoprTempo *tempo, gdouble time_s, gdouble bpm)
{
  if (bpm != tempo->bpm)
    *tempo = (WoprTempo){bpm, time_s, wopr_tempo_beat_at (tempo, time_s)};
}

/* The first frame, from `frame` on, that is the nearest one to a multiple of `beats`. */
static inline guint64
wopr_tempo_next_multiple (const WoprTempo *tempo, guint64 frame, gdouble beats, guint rate)
{
  gdouble earliest = wopr_tempo_beat_at (tempo, ((gdouble) frame - 0.499) / rate);
  gdouble beat = ceil (earliest / beats) * beats;
  gdouble time_s = tempo->since_s + (beat - tempo->since_beat) * 60.0 / tempo->bpm;
  guint64 nearest = wopr_seconds_to_frames (MAX (time_s, 0.0), rate);

  return MAX (nearest, frame);
}
