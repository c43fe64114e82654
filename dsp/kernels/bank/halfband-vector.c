#include "dsp/kernels/bank/halfband.h"
#include "dsp/kernels/vector.h"

void
WOPR_VECTOR_NAME (wopr_halfband) (gfloat *out, const gfloat *in, guint frames)
{
  guint i = 0;

  for (; i + WOPR_LANES <= frames; i += WOPR_LANES) {
    const gfloat *after = in + i + WOPR_HALFBAND_REACH;
    WoprVec sum = {0};

#pragma GCC unroll 16
    for (gint k = 0; k < WOPR_HALFBAND_REACH; k++)
      sum += wopr_halfband_taps[k] * (wopr_vec_load (after + k) + wopr_vec_load (after - 1 - k));
    wopr_vec_store (out + i, sum);
  }
  for (; i < frames; i++)
    out[i] = wopr_halfband_one (in + i);
}
