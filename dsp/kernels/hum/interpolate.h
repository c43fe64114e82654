/* Raises the rate of short blocks by a whole factor, with a polyphase filter. */
#pragma once

#include "dsp/kernels/hum/phasors.h"

#define WOPR_INTERPOLATE_TAPS 12

/* The number of weights: those of each tap, phase and channel, and then their folded form. */
static inline gsize
wopr_interpolate_count_weights (gsize factor, gsize channels)
{
  return WOPR_INTERPOLATE_TAPS * factor * channels + WOPR_INTERPOLATE_TAPS / 2 * factor;
}

/* Fills in the folded form. For each of the first half of the taps, phases up to the middle have
 * the mean of themselves and their mirror image, and the mirror images have half the difference. */
void wopr_interpolate_fold (gfloat *weights, gsize factor, gsize channels);

/* Reads frames + WOPR_INTERPOLATE_TAPS - 1 of mono or interleaved stereo, and writes frames ×
 * factor. `frames` is a multiple of WOPR_PHASOR_FRAMES, and `factor` a power of two from 2. The
 * filter must be symmetric, and its phase 0 must copy tap WOPR_INTERPOLATE_TAPS / 2 - 1. */
typedef void WoprInterpolateFunc (const gfloat *weights, guint factor, guint channels,
    const gfloat *in, gsize frames, gfloat *out);

WOPR_KERNEL_DECLARE (WoprInterpolateFunc, wopr_interpolate);
