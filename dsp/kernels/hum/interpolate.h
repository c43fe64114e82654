/* Raises the rate of interleaved stereo by a whole factor, with a polyphase filter. */
#pragma once

#include "dsp/kernels/simd.h"

#define WOPR_INTERPOLATE_TAPS 12

/* Reads frames + WOPR_INTERPOLATE_TAPS - 1 frames, and writes frames × factor. `factor` is a power
 * of two, from 2. `weights` has a row for each tap, which holds each phase's weight twice, once for
 * each channel. The filter must be symmetric, and its phase 0 must copy tap
 * WOPR_INTERPOLATE_TAPS / 2 - 1. */
typedef void WoprInterpolateFunc (
    const gfloat *weights, guint factor, const gfloat *in, guint frames, gfloat *out);

WOPR_KERNEL_DECLARE (WoprInterpolateFunc, wopr_interpolate);
