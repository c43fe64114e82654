#include "dsp/kernels/hum/interpolate.h"

void
wopr_interpolate_c (
    const gfloat *weights, guint factor, const gfloat *in, guint frames, gfloat *out)
{
  guint row = 2 * factor;

  for (guint frame = 0; frame < frames; frame++) {
    for (guint i = 0; i < row; i++) {
      gfloat sum = 0;

      for (guint tap = 0; tap < WOPR_INTERPOLATE_TAPS; tap++)
        sum += weights[tap * row + i] * in[2 * (frame + tap) + i % 2];
      out[frame * row + i] = sum;
    }
  }
}

WOPR_KERNEL_TABLE (WoprInterpolateFunc, wopr_interpolate)
