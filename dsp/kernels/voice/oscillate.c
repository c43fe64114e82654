#include "dsp/kernels/voice/oscillate.h"

#include <math.h>

static gdouble
wave_at (const WoprWaveTable *table, guint32 phase)
{
  const gfloat *pair;

  if (table->samples == NULL)
    return sin (phase * (2 * G_PI / WOPR_PHASE_CYCLE));
  pair = table->samples + (phase >> (32 - table->bits));
  return pair[0] + (pair[1] - pair[0]) * ((phase << table->bits) / WOPR_PHASE_CYCLE);
}

void
wopr_oscillate_c (const WoprOscillation *oscillation, gfloat *out, guint frames)
{
  for (guint frame = 0; frame < frames; frame++) {
    guint32 offset = oscillation->offsets != NULL ? oscillation->offsets[frame] : 0;
    gfloat value = wave_at (oscillation->table, wopr_phase_at (&oscillation->ramp, frame) + offset);

    if (oscillation->adds)
      out[frame] += value * (oscillation->gain + frame * oscillation->gain_step);
    else
      out[frame] = value;
  }
}

WOPR_KERNEL_TABLE (WoprOscillate, wopr_oscillate)
