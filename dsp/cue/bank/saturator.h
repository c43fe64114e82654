/* tanh (drive × x) / tanh (drive) on one channel, at twice the rate. */
#pragma once

#include "dsp/kernels/bank/halfband.h"

#define WOPR_SATURATOR_DELAY_FRAMES (2 * WOPR_HALFBAND_REACH - 1)

typedef struct WoprSaturator WoprSaturator;

/* A drive of 0 is clean. */
WoprSaturator *wopr_saturator_new (gdouble drive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprSaturator, g_free)

void wopr_saturator_process (WoprSaturator *saturator, gfloat *samples, gsize frames);
