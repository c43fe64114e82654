#include "dsp/kernels/bank/saturate.h"

#include <math.h>

void
wopr_saturate_c (gfloat *out, const gfloat *in, guint frames, gfloat drive, gfloat gain)
{
  for (guint i = 0; i < frames; i++)
    out[i] = gain * tanhf (drive * in[i]);
}

WOPR_KERNEL_TABLE_AVX512 (WoprSaturateFunc, wopr_saturate)
