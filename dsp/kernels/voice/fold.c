#include "dsp/kernels/voice/fold.h"

void
wopr_lanes_fold_c (gfloat *lanes, gfloat *out, guint frames)
{
  for (guint frame = 0; frame < frames; frame++) {
    out[frame] += lanes[frame];
    lanes[frame] = 0;
  }
}

WOPR_KERNEL_TABLE_AVX512 (WoprLanesFold, wopr_lanes_fold)
