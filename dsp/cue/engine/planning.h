/* The planner, and the budget for using it. Each play is limited, but a thousand music events can
 * each ask for the costliest a hundred times a second. The budget is counted in the stream's time,
 * so the same plays are dropped on any machine. */
#pragma once

#include "dsp/cue/design/planner.h"
#include "dsp/cue/engine/clock.h"

#define WOPR_PLANNING_OPERATIONS_PER_S 50e6
#define WOPR_PLANNING_CREDIT_S 1.0

typedef struct {
  WoprPlanner *planner;
  const WoprClock *clock;
  gdouble paid_s; /* when the budget will have paid for all the planning so far */
  guint64 work;
} WoprPlanning;

/* Ask before using the planner, and pay after. */
static inline gboolean
wopr_planning_is_affordable (const WoprPlanning *planning)
{
  return planning->paid_s <= wopr_clock_now_s (planning->clock) + WOPR_PLANNING_CREDIT_S;
}

static inline void
wopr_planning_pay (WoprPlanning *planning)
{
  guint work = wopr_planner_get_work (planning->planner);

  planning->paid_s = MAX (planning->paid_s, wopr_clock_now_s (planning->clock)) +
      work / WOPR_PLANNING_OPERATIONS_PER_S;
  planning->work += work;
}
