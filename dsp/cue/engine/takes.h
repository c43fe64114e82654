/* Picks the takes for a play's bank parts, and keeps them alive while it sounds. */
#pragma once

#include "dsp/cue/design/planner.h"
#include "dsp/cue/engine/stage.h"

typedef struct WoprHold WoprHold;

struct WoprHold {
  WoprHold *next;
  const WoprSample *take;
  guint sound;
  gint8 variant_before;
};

typedef struct {
  WoprHold *holds;
  guint capacity, n_touched;
  WoprHold *spare;
  /* With this set, a sound that is not ready is waited for, until the flag goes up. */
  const gint *wait_until_cancelled;
  gint64 deadline_us; /* of such a wait, by the monotonic clock */
} WoprTakes;

typedef enum {
  WOPR_TAKES_PICKED,
  WOPR_TAKES_NOT_READY,
  WOPR_TAKES_TOO_MANY,
} WoprTakesResult;

void wopr_takes_init (WoprTakes *takes, guint capacity, const gint *wait_until_cancelled);
void wopr_takes_clear (WoprTakes *takes);

/* Fills in the plan's bank parts, and lists what it holds in `*held`, whatever the result. */
WoprTakesResult wopr_takes_pick (WoprTakes *takes, WoprStage *stage, const WoprCueValues *values,
    WoprRandom *random, WoprPlan *plan, WoprHold **held);

void wopr_takes_release (WoprTakes *takes, WoprStage *stage, WoprHold *held);

/* Releases the takes of a play that never sounded, which so do not count as the last played. */
void wopr_takes_put_back (WoprTakes *takes, WoprStage *stage, WoprHold *held);
