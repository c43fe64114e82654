#include "dsp/kernels/hum/advance.h"
#include "dsp/kernels/vector.h"

void
WOPR_VECTOR_NAME (wopr_advance) (WoprPartialGroup *groups, gsize n_groups,
    const WoprPeriodStep *step, const gdouble *own_drifts, const gdouble *shimmers,
    WoprPhasors *phasors)
{
  const WoprPeriodStep shared = *step;

  for (gsize i = 0; i < n_groups; i++)
    wopr_advance_group (&groups[i], shared, own_drifts + i * WOPR_PHASOR_GROUP,
        shimmers + i * WOPR_PHASOR_GROUP, &phasors[i]);
}
