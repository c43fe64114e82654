#include "dsp/kernels/voice/fold.h"

#include "dsp/kernels/transpose.h"

WOPR_INLINE WoprVec
drain (gfloat lanes[WOPR_N_LANES])
{
  WoprVec sum = wopr_vec_load (lanes);

  if (WOPR_LANES < WOPR_N_LANES)
    sum += wopr_vec_load (lanes + WOPR_N_LANES - WOPR_LANES);
  memset (lanes, 0, WOPR_N_LANES * sizeof *lanes);
  return sum;
}

void
WOPR_VECTOR_NAME (wopr_lanes_fold) (gfloat (*lanes)[WOPR_N_LANES], gfloat *out, guint frames)
{
  for (gsize frame = 0; frame < frames; frame += WOPR_LANES) {
    WoprVec sums[WOPR_LANES];

#pragma GCC unroll 8
    for (guint i = 0; i < WOPR_LANES; i++)
      sums[i] = drain (lanes[frame + i]);
    wopr_vec_store (out + frame, wopr_vec_load (out + frame) + sum_each (sums));
  }
}
