#include "dsp/kernels/mix/one-pole.h"

void
wopr_one_pole_c (
    WoprOnePoles *filters, gfloat *const *out, gfloat *const *in, guint n_signals, guint frames)
{
  for (guint frame = 0; frame < frames; frame++) {
    for (guint i = 0; i < n_signals; i++) {
      filters->last[i] = filters->gain[i] * in[i][frame] + filters->pole[i] * filters->last[i];
      out[i][frame] = filters->last[i];
    }
  }
}

WOPR_KERNEL_TABLE (WoprOnePole, wopr_one_pole)
