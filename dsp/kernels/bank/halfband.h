/* The band-limited values halfway between samples: the working half of a half-band filter, which
 * serves both to double a rate and to halve it. Flat to 0.42 of the rate, with images 78 dB down.
 */
#pragma once

#include "dsp/kernels/simd.h"

#define WOPR_HALFBAND_REACH 16 /* samples read on each side */

/* Nearest first. */
extern const gfloat wopr_halfband_taps[WOPR_HALFBAND_REACH];

/* out[i] lies between in[i + REACH - 1] and in[i + REACH]. Reads frames + 2 REACH - 1 samples. */
typedef void WoprHalfbandFunc (gfloat *out, const gfloat *in, guint frames);

WOPR_KERNEL_DECLARE (WoprHalfbandFunc, wopr_halfband);
