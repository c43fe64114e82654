/* Uniform white noise of ±1. Each sample is a hash of its place in one long sequence. */
#pragma once

#include "dsp/kernels/simd.h"

/* The multipliers of Chris Wellons's lowbias32. */
#define WOPR_NOISE_FIRST_FACTOR 0x7feb352dU
#define WOPR_NOISE_SECOND_FACTOR 0x846ca68bU

typedef void WoprNoiseFunc (guint32 place, gfloat *out, guint frames);
WOPR_KERNEL_DECLARE (WoprNoiseFunc, wopr_noise);
