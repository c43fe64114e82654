#include "dsp/kernels/voice/fold.h"

#include "dsp/kernels/transpose.h"

void
WOPR_VECTOR_NAME (wopr_lanes_fold) (gfloat *lanes, gfloat *out, guint frames)
{
  for (gsize frame = 0; frame < frames; frame += WOPR_LANES) {
    WoprVec sums[WOPR_LANES];

#pragma GCC unroll 16
    for (guint i = 0; i < WOPR_LANES; i++, lanes += WOPR_LANES) {
      sums[i] = wopr_vec_load (lanes);
      wopr_vec_store (lanes, (WoprVec){0});
    }
    wopr_vec_store (out + frame, wopr_vec_load (out + frame) + sum_each (sums));
  }
}
