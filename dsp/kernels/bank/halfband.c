#include "dsp/kernels/bank/halfband.h"

void
wopr_halfband_c (gfloat *out, const gfloat *in, guint frames)
{
  for (guint i = 0; i < frames; i++)
    out[i] = wopr_halfband_one (in + i);
}

WOPR_KERNEL_TABLE_AVX512 (WoprHalfbandFunc, wopr_halfband)
