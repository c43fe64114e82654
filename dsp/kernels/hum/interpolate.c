#include "dsp/kernels/hum/interpolate.h"

void
wopr_interpolate_c (
    const gfloat *weights, guint factor, guint channels, const gfloat *in, gfloat *out)
{
  gsize row = wopr_interpolate_row (factor, channels);

  for (gsize frame = 0; frame < WOPR_PHASOR_FRAMES; frame++) {
    for (gsize i = 0; i < (gsize) factor * channels; i++) {
      gfloat sum = 0;

      for (gsize tap = 0; tap < WOPR_INTERPOLATE_TAPS; tap++)
        sum += weights[tap * row + i] * in[channels * (frame + tap) + (i & (channels - 1))];
      *out++ = sum;
    }
  }
}

WOPR_KERNEL_TABLE (WoprInterpolateFunc, wopr_interpolate)
