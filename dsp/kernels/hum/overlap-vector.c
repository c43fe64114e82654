#include "dsp/core/units.h"
#include "dsp/kernels/hum/overlap.h"
#include "dsp/kernels/vector.h"

#define SIZE ((gsize) WOPR_FFT_SIZE)

WOPR_INLINE void
overlap_half (const gfloat *window, WoprOverlapMix mix, guint channels, const gfloat *restrict in,
    gfloat *restrict hops, gsize first)
{
  for (gsize i = first; i < first + SIZE / 2; i += WOPR_LANES) {
    WoprVec sum = wopr_vec_load (in + i), gain = wopr_vec_load (window + i);

    for (gsize c = 1; c < channels; c++)
      sum += wopr_vec_load (in + c * SIZE + i);
    sum *= mix.shared;
#pragma GCC unroll 2
    for (gsize c = 0; c < channels; c++) {
      gfloat *to = hops + c * SIZE + i;
      WoprVec value = gain * (mix.own * wopr_vec_load (in + c * SIZE + i) + sum);

      wopr_vec_store (to, first == 0 ? value + wopr_vec_load (to + SIZE / 2) : value);
    }
  }
}

void
WOPR_VECTOR_NAME (wopr_overlap) (
    const gfloat *window, WoprOverlapMix mix, guint channels, const gfloat *in, gfloat *hops)
{
  if (channels == WOPR_STEREO) {
    overlap_half (window, mix, WOPR_STEREO, in, hops, 0);
    overlap_half (window, mix, WOPR_STEREO, in, hops, SIZE / 2);
  } else {
    overlap_half (window, mix, channels, in, hops, 0);
    overlap_half (window, mix, channels, in, hops, SIZE / 2);
  }
}
