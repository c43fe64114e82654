#include "dsp/kernels/bank/halfband.h"

/* sinc (k + 1/2) under a Kaiser window of beta 8, scaled to unity at 0 Hz. */
const gfloat wopr_halfband_taps[WOPR_HALFBAND_REACH] = {0.634319600F, -0.205336079F, 0.116153688F,
    -0.075887624F, 0.052322425F, -0.036723664F, 0.025743207F, -0.017800990F, 0.012024403F,
    -0.007862785F, 0.004928025F, -0.002923815F, 0.001613365F, -0.000804602F, 0.000343148F,
    -0.000108304F};

void
wopr_halfband_c (gfloat *out, const gfloat *in, guint frames)
{
  for (guint i = 0; i < frames; i++) {
    const gfloat *after = in + i + WOPR_HALFBAND_REACH;
    gfloat sum = 0;

    for (gint k = 0; k < WOPR_HALFBAND_REACH; k++)
      sum += wopr_halfband_taps[k] * (after[k] + after[-1 - k]);
    out[i] = sum;
  }
}

WOPR_KERNEL_TABLE (WoprHalfbandFunc, wopr_halfband)
