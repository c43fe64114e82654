/* When the steps of a held play that have `every` are next due. Times are the play's own, as the
 * age of its voice group is, so they follow its pitch and stand still while it is paused. */
#pragma once

#include "dsp/cue/design/planner.h"

typedef struct {
  gdouble last_s, due_s;
  gdouble planned_period_s; /* as the play's plan has it, which always makes the same draws */
} WoprRepeat;

typedef struct {
  guint n_repeats;
  guint64 key, n_played;
  WoprRepeat repeats[WOPR_MAX_REPEATS];
} WoprRepeats;

void wopr_repeats_init (WoprRepeats *repeats, const WoprPlan *plan, guint64 key);

/* For a plan that has been revised: each wait keeps the share of it that is left. */
void wopr_repeats_follow (WoprRepeats *repeats, const WoprPlan *plan, gdouble age_s);

/* The index of the first that is due before `end_s`, or -1. What fell due before `age_s`, while
 * nobody could hear it, is passed over. */
gint wopr_repeats_find_due (WoprRepeats *repeats, gdouble age_s, gdouble end_s);

/* Moves one on from the time that was due. With a period of NAN it takes the plan's. */
void wopr_repeats_advance (WoprRepeats *repeats, guint index, gdouble period_s);
