#include "dsp/kernels/hum/overlap.h"

#define SIZE ((gsize) WOPR_FFT_SIZE)

void
wopr_overlap_c (
    const gfloat *window, WoprOverlapMix mix, guint channels, const gfloat *in, gfloat *hops)
{
  for (gsize i = 0; i < SIZE; i++) {
    gfloat sum = 0;

    for (gsize c = 0; c < channels; c++)
      sum += in[c * SIZE + i];
    for (gsize at = i; at < channels * SIZE; at += SIZE)
      hops[at] = window[i] * (mix.own * in[at] + mix.shared * sum) +
          (i < SIZE / 2 ? hops[at + SIZE / 2] : 0);
  }
}

WOPR_KERNEL_TABLE_AVX512 (WoprOverlapFunc, wopr_overlap)
