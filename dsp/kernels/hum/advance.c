#include "dsp/kernels/hum/advance.h"

void
wopr_advance_c (WoprPartialGroup *groups, gsize n_groups, const WoprPeriodStep *step,
    const gdouble *own_drifts, const gdouble *shimmers, WoprPhasors *phasors)
{
  const WoprPeriodStep shared = *step;

  for (gsize i = 0; i < n_groups; i++)
    wopr_advance_group (&groups[i], shared, own_drifts + i * WOPR_PHASOR_GROUP,
        shimmers + i * WOPR_PHASOR_GROUP, &phasors[i]);
}

WOPR_KERNEL_TABLE_AVX512 (WoprAdvanceFunc, wopr_advance)
