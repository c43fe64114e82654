/* Mixes the channels that an FFT has given, windows them, and overlaps them with the last. */
#pragma once

#include "dsp/kernels/hum/fft.h"

/* A channel gets `own` times itself, and `shared` times the sum of all. */
typedef struct {
  gfloat own, shared;
} WoprOverlapMix;

/* Planes are WOPR_FFT_SIZE long. The first half of each in `hops` becomes its second half plus the
 * first half of the new sound, and its second half becomes the rest. */
typedef void WoprOverlapFunc (
    const gfloat *window, WoprOverlapMix mix, guint channels, const gfloat *in, gfloat *hops);

WOPR_KERNEL_DECLARE (WoprOverlapFunc, wopr_overlap);
