/* Mixes 16 signals into 16 through a Hadamard matrix, whose entries are all 1 or -1. */
#pragma once

#include "dsp/kernels/simd.h"

#define WOPR_HADAMARD_SIZE 16

/* out = H (gains × in + plus), where `plus` may be NULL. It rounds `frames` up to whole vectors. */
typedef void WoprHadamard (
    gfloat *const *out, gfloat *const *in, const gfloat *gains, gfloat *const *plus, guint frames);
WOPR_KERNEL_DECLARE (WoprHadamard, wopr_hadamard);
