/* The hum's last mix, for one short block: gain × (drone + bursts). */
#pragma once

#include "dsp/kernels/hum/phasors.h"

/* For one channel, or for two, which it interleaves. The planes of `bursts` are adjacent. */
typedef void WoprMixdownFunc (const gfloat *gains, const gfloat *drone, gsize drone_stride,
    const gfloat *bursts, guint channels, gfloat *out);

WOPR_KERNEL_DECLARE (WoprMixdownFunc, wopr_mixdown);
