#include "dsp/kernels/voice/fold.h"

void
wopr_lanes_fold_c (gfloat (*lanes)[WOPR_N_LANES], gfloat *out, guint frames)
{
  for (guint frame = 0; frame < frames; frame++) {
    for (guint lane = 0; lane < WOPR_N_LANES; lane++) {
      out[frame] += lanes[frame][lane];
      lanes[frame][lane] = 0;
    }
  }
}

WOPR_KERNEL_TABLE (WoprLanesFold, wopr_lanes_fold)
