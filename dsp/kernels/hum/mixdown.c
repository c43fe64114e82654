#include "dsp/kernels/hum/mixdown.h"

void
wopr_mixdown_c (const gfloat *gains, const gfloat *drone, gsize drone_stride, const gfloat *bursts,
    guint channels, gfloat *out)
{
  for (gsize i = 0; i < WOPR_PHASOR_FRAMES; i++)
    for (gsize c = 0; c < channels; c++)
      *out++ = gains[i] * (drone[c * drone_stride + i] + bursts[c * WOPR_PHASOR_FRAMES + i]);
}

WOPR_KERNEL_TABLE_AVX512 (WoprMixdownFunc, wopr_mixdown)
