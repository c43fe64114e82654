/* Raises the rate of one short block by a whole factor, with a polyphase filter. */
#pragma once

#include "dsp/kernels/hum/phasors.h"

#define WOPR_INTERPOLATE_TAPS 12

/* A tap's weights: each phase's, once for each channel, and all repeated to fill a vector. */
static inline gsize
wopr_interpolate_row (guint factor, guint channels)
{
  return MAX (factor * channels, 8);
}

/* Reads WOPR_PHASOR_FRAMES + WOPR_INTERPOLATE_TAPS - 1 frames of mono or interleaved stereo, and
 * writes WOPR_PHASOR_FRAMES × factor. `factor` is a power of two, from 2. The filter must be
 * symmetric, and its phase 0 must copy tap WOPR_INTERPOLATE_TAPS / 2 - 1. */
typedef void WoprInterpolateFunc (
    const gfloat *weights, guint factor, guint channels, const gfloat *in, gfloat *out);

WOPR_KERNEL_DECLARE (WoprInterpolateFunc, wopr_interpolate);
