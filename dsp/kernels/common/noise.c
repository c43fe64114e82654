#include "dsp/kernels/common/noise.h"

void
wopr_noise_c (guint32 place, gfloat *out, guint frames)
{
  for (guint frame = 0; frame < frames; frame++, place++) {
    guint32 bits = (place ^ (place >> 16)) * WOPR_NOISE_FIRST_FACTOR;

    bits = (bits ^ (bits >> 15)) * WOPR_NOISE_SECOND_FACTOR;
    out[frame] = (gfloat) (gint32) bits * 0x1p-31F;
  }
}

WOPR_KERNEL_TABLE_AVX512 (WoprNoiseFunc, wopr_noise)
