/* Adds the sum of each frame's lanes to `out`, and clears the lanes. */
#pragma once

#include "dsp/kernels/voice/lanes.h"

typedef void WoprLanesFold (gfloat *lanes, gfloat *out, guint frames);
WOPR_KERNEL_DECLARE (WoprLanesFold, wopr_lanes_fold);
