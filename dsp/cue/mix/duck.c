#include "dsp/cue/mix/duck.h"

#define RISE_S 0.6

void
wopr_duck_add (WoprDuck *duck, gdouble to, gdouble until_s)
{
  guint n_kept = 0;

  for (guint i = 0; i < duck->n_holds; i++)
    if (duck->holds[i].to <= to && duck->holds[i].until_s >= until_s)
      return;
  for (guint i = 0; i < duck->n_holds; i++)
    if (duck->holds[i].to < to || duck->holds[i].until_s > until_s)
      duck->holds[n_kept++] = duck->holds[i];
  /* With no room, the last two become one that cuts neither short. */
  if (n_kept == WOPR_MAX_DUCKS) {
    n_kept--;
    to = MIN (to, duck->holds[n_kept].to);
    until_s = MAX (until_s, duck->holds[n_kept].until_s);
  }
  duck->holds[n_kept].to = to;
  duck->holds[n_kept].until_s = until_s;
  duck->n_holds = n_kept + 1;
  duck->is_rising &= to > duck->gain.target;
}

void
wopr_duck_replace (WoprDuck *duck, gdouble to, gdouble until_s)
{
  duck->n_holds = 0;
  duck->is_rising = FALSE;
  wopr_duck_add (duck, to, until_s);
}

void
wopr_duck_step (WoprDuck *duck, gdouble time_s, gdouble step_s)
{
  guint n_kept = 0;
  gdouble ended = 1;

  duck->gain.target = 1;
  for (guint i = 0; i < duck->n_holds; i++) {
    if (time_s + step_s / 2 < duck->holds[i].until_s) {
      duck->gain.target = MIN (duck->gain.target, duck->holds[i].to);
      duck->holds[n_kept++] = duck->holds[i];
    } else {
      ended = MIN (ended, duck->holds[i].to);
    }
  }
  duck->n_holds = n_kept;
  duck->is_rising |=
      n_kept == 0 || (ended < duck->gain.target && duck->gain.value < duck->gain.target);
  wopr_smoother_step (&duck->gain, step_s, duck->is_rising ? RISE_S : WOPR_DUCK_FALL_S);
}
