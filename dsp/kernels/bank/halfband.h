/* The band-limited values halfway between samples: the working half of a half-band filter, which
 * serves both to double a rate and to halve it. Flat to 0.42 of the rate, with images 78 dB down.
 */
#pragma once

#include "dsp/kernels/simd.h"

#define WOPR_HALFBAND_REACH 16 /* samples read on each side */

/* Nearest first: sinc (k + 1/2) under a Kaiser window of beta 8, scaled to unity at 0 Hz. */
static const gfloat wopr_halfband_taps[WOPR_HALFBAND_REACH] = {0.634319600F, -0.205336079F,
    0.116153688F, -0.075887624F, 0.052322425F, -0.036723664F, 0.025743207F, -0.017800990F,
    0.012024403F, -0.007862785F, 0.004928025F, -0.002923815F, 0.001613365F, -0.000804602F,
    0.000343148F, -0.000108304F};

/* out[i] lies between in[i + REACH - 1] and in[i + REACH]. Reads frames + 2 REACH - 1 samples. */
typedef void WoprHalfbandFunc (gfloat *out, const gfloat *in, guint frames);

WOPR_KERNEL_DECLARE (WoprHalfbandFunc, wopr_halfband);

static inline gfloat
wopr_halfband_one (const gfloat *in)
{
  gfloat sum = 0;

  for (gint k = 0; k < WOPR_HALFBAND_REACH; k++)
    sum += wopr_halfband_taps[k] * (in[WOPR_HALFBAND_REACH + k] + in[WOPR_HALFBAND_REACH - 1 - k]);
  return sum;
}
