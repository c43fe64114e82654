#include "dsp/kernels/hum/interpolate.h"

void
wopr_interpolate_fold (gfloat *weights, gsize factor, gsize channels)
{
  gfloat *folded = weights + WOPR_INTERPOLATE_TAPS * factor * channels;

  for (gsize tap = 0; tap < WOPR_INTERPOLATE_TAPS / 2; tap++) {
    for (gsize phase = 1; phase < factor; phase++) {
      gfloat own = weights[(tap * factor + phase) * channels];
      gfloat mirror = weights[(tap * factor + factor - phase) * channels];

      folded[tap * factor + phase] = (2 * phase <= factor ? mirror + own : mirror - own) / 2;
    }
  }
}

void
wopr_interpolate_c (const gfloat *weights, guint factor, guint channels, const gfloat *in,
    gsize frames, gfloat *out)
{
  gsize row = (gsize) factor * channels;

  for (gsize frame = 0; frame < frames; frame++) {
    for (gsize i = 0; i < row; i++) {
      gfloat sum = 0;

      for (gsize tap = 0; tap < WOPR_INTERPOLATE_TAPS; tap++)
        sum += weights[tap * row + i] * in[channels * (frame + tap) + (i & (channels - 1))];
      *out++ = sum;
    }
  }
}

WOPR_KERNEL_TABLE_AVX512 (WoprInterpolateFunc, wopr_interpolate)
