#include "dsp/kernels/hum/mixdown.h"
#include "dsp/kernels/hum/zip.h"

WOPR_INLINE void
mix_down (const gfloat *gains, const gfloat *drone, gsize drone_stride, const gfloat *bursts,
    gsize channels, gfloat *out)
{
#pragma GCC unroll 8
  for (gsize i = 0; i < WOPR_PHASOR_FRAMES; i += WOPR_LANES) {
    WoprVec sums[WOPR_STEREO];

#pragma GCC unroll 2
    for (gsize c = 0; c < channels; c++)
      sums[c] = wopr_vec_load (gains + i) *
          (wopr_vec_load (drone + c * drone_stride + i) +
              wopr_vec_load (bursts + c * WOPR_PHASOR_FRAMES + i));
    store_zipped (out + channels * i, sums, channels, 1);
  }
}

void
WOPR_VECTOR_NAME (wopr_mixdown) (const gfloat *gains, const gfloat *drone, gsize drone_stride,
    const gfloat *bursts, guint channels, gfloat *out)
{
  if (channels == WOPR_STEREO)
    mix_down (gains, drone, drone_stride, bursts, WOPR_STEREO, out);
  else
    mix_down (gains, drone, drone_stride, bursts, 1, out);
}
