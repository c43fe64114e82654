/* One-pole low-passes side by side, one for each signal: y = gain × x + pole × y. */
#pragma once

#include "dsp/kernels/simd.h"

#define WOPR_MAX_ONE_POLES 16

typedef struct {
  gfloat gain[WOPR_MAX_ONE_POLES], pole[WOPR_MAX_ONE_POLES], last[WOPR_MAX_ONE_POLES];
} WoprOnePoles;

/* It rounds `n_signals` up to whole vectors and `frames`, which is not 0, up to fours. */
typedef void WoprOnePole (
    WoprOnePoles *filters, gfloat *const *out, gfloat *const *in, guint n_signals, guint frames);
WOPR_KERNEL_DECLARE (WoprOnePole, wopr_one_pole);
