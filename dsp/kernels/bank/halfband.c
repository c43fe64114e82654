#include "dsp/kernels/bank/halfband.h"

/* sinc (k + 1/2) under a Kaiser window of beta 8, scaled to unity at 0 Hz. */
const gfloat wopr_halfband_taps[WOPR_HALFBAND_REACH] = {0.634319600f, -0.205336079f, 0.116153688f,
    -0.075887624f, 0.052322425f, -0.036723664f, 0.025743207f, -0.017800990f, 0.012024403f,
    -0.007862785f, 0.004928025f, -0.002923815f, 0.001613365f, -0.000804602f, 0.000343148f,
    -0.000108304f};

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
