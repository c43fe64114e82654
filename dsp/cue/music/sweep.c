#include "dsp/cue/music/sweep.h"

#include <math.h>

void
wopr_sweep_filter (WoprSweep *sweep, WoprFilterKind kind, gdouble freq_hz, gdouble q, guint rate,
    gfloat *samples, guint frames)
{
  gdouble to = tan (G_PI * MIN (freq_hz / rate, WOPR_FILTER_MAX_SHARE));
  gdouble warped = sweep->warped > 0 ? sweep->warped : to, slope = (to - warped) / frames;
  gdouble band = sweep->band, low = sweep->low, damping = 1.0 / q;

  for (guint i = 0; i < frames; i++) {
    gdouble scale, drive, next_band, next_low;

    warped += slope;
    scale = 2.0 / (1.0 + warped * (warped + damping));
    drive = samples[i] - low;
    next_band = (scale - 1.0) * band + scale * warped * drive;
    next_low = (low + scale * warped * band) + scale * warped * warped * drive;
    samples[i] =
        0.5 * (kind == WOPR_FILTER_LOWPASS ? low + next_low : damping * (band + next_band));
    band = next_band;
    low = next_low;
  }
  *sweep = (WoprSweep){band, low, to};
}
