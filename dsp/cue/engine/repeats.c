#include "dsp/cue/engine/repeats.h"

#include <math.h>

/* Far less than a frame, and far more than rounding. */
#define TIME_SLACK_S 1e-8

void
wopr_repeats_init (WoprRepeats *repeats, const WoprPlan *plan, guint64 key)
{
  repeats->n_repeats = plan->n_repeats;
  repeats->key = key;
  repeats->n_played = 0;
  for (guint i = 0; i < plan->n_repeats; i++) {
    const WoprPlannedRepeat *planned = &plan->repeats[i];

    repeats->repeats[i] =
        (WoprRepeat){planned->at_s, planned->at_s + planned->period_s, planned->period_s};
  }
}

void
wopr_repeats_follow (WoprRepeats *repeats, const WoprPlan *plan, gdouble age_s)
{
  for (guint i = 0; i < plan->n_repeats; i++) {
    WoprRepeat *repeat = &repeats->repeats[i];
    gdouble stretch = plan->repeats[i].period_s / repeat->planned_period_s;
    gdouble from_s = MAX (age_s, repeat->last_s);

    repeat->planned_period_s = plan->repeats[i].period_s;
    if (stretch != 1) {
      repeat->due_s = from_s + (repeat->due_s - from_s) * stretch;
      repeat->last_s = from_s + (repeat->last_s - from_s) * stretch;
    }
  }
}

gint
wopr_repeats_find_due (WoprRepeats *repeats, gdouble age_s, gdouble end_s)
{
  gint first = -1;

  for (guint i = 0; i < repeats->n_repeats; i++) {
    WoprRepeat *repeat = &repeats->repeats[i];

    if (repeat->due_s < age_s - TIME_SLACK_S) {
      gdouble period_s = repeat->planned_period_s;

      repeat->due_s += period_s * ceil ((age_s - repeat->due_s) / period_s);
      repeat->last_s = repeat->due_s - period_s;
    }
    if (repeat->due_s < end_s) {
      end_s = repeat->due_s;
      first = (gint) i;
    }
  }
  return first;
}

void
wopr_repeats_advance (WoprRepeats *repeats, guint index, gdouble period_s)
{
  WoprRepeat *repeat = &repeats->repeats[index];

  repeat->last_s = repeat->due_s;
  repeat->due_s += isnan (period_s) ? repeat->planned_period_s : period_s;
  repeats->n_played++;
}
