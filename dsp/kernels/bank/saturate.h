/* out = gain × tanh (drive × in), with the tanh good to 3e-6 of its value. It may run in place. */
#pragma once

#include "dsp/kernels/simd.h"

typedef void WoprSaturateFunc (
    gfloat *out, const gfloat *in, guint frames, gfloat drive, gfloat gain);

WOPR_KERNEL_DECLARE (WoprSaturateFunc, wopr_saturate);
