/* Keeps virtual and paused plays where they cost nothing in a block, and says when each needs
 * looking at again. The others are the active plays. */
#pragma once

#include "dsp/cue/engine/play.h"

typedef struct {
  const WoprMixer *mixer;
  GQueue active;
  GQueue repeating;   /* the active plays that have steps with `every` */
  GQueue ending;      /* virtual plays that will end by themselves */
  gdouble next_end_s; /* no later than the first of them */

  /* Those that are out of earshot. The earshots are apart, as each move of the listener reads all.
   */
  WoprPlay **distant;
  WoprEarshot *earshots;
  guint n_distant;
} WoprParking;

void wopr_parking_init (WoprParking *parking, const WoprMixer *mixer, guint capacity);
void wopr_parking_clear (WoprParking *parking);

/* A new play is active. */
void wopr_parking_add (WoprParking *parking, WoprPlay *play);
void wopr_parking_remove (WoprParking *parking, WoprPlay *play);

/* For a play that has been rendered in the current block: parks it if it is ready. */
void wopr_parking_offer (WoprParking *parking, WoprPlay *play);

/* Makes a play active, at the point that it would have reached. It then counts as updated. */
void wopr_parking_wake (WoprParking *parking, WoprPlay *play);

/* These wake the plays that may have come within earshot: one that has moved, or any. */
void wopr_parking_follow_play (WoprParking *parking, WoprPlay *play);
void wopr_parking_follow_listener (WoprParking *parking);

/* Wakes the plays that are about to end, and those whose end moves with the pitch of their bus. */
void wopr_parking_wake_ending (WoprParking *parking);

/* The first frame at which that has anything to do. */
guint64 wopr_parking_next_due (const WoprParking *parking);
