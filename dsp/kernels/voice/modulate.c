#include "dsp/kernels/voice/modulate.h"

#include <math.h>

static gfloat
sine (guint32 phase)
{
  static const gfloat terms[] = {WOPR_SINE_TERMS};
  gfloat x = fabsf ((gfloat) (gint32) (phase + WOPR_PHASE_QUARTER)) * 0x1p-30F - 1.0F;
  gfloat square = x * x;

  return x * (((terms[0] * square + terms[1]) * square + terms[2]) * square + terms[3]);
}

void
wopr_modulate_c (const WoprModulation *modulation, guint32 *offsets, guint frames)
{
  const gfloat *after = modulation->decay.after;
  gfloat passing = modulation->passing;

  offsets[0] = 0;
  for (guint frame = 0; frame < frames; frame++) {
    gfloat depth = modulation->steady + passing * after[frame % WOPR_DECAY_STRIDE];

    depth = CLAMP (depth, -modulation->limit, modulation->limit);
    offsets[frame + 1] =
        offsets[frame] + (gint32) (depth * sine (wopr_phase_at (&modulation->ramp, frame)));
    if ((frame + 1) % WOPR_DECAY_STRIDE == 0)
      passing *= after[WOPR_DECAY_STRIDE];
  }
}

WOPR_KERNEL_TABLE (WoprModulate, wopr_modulate)
