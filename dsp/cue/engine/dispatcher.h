/* Keeps commands until they fall due, and runs them. Each is bound as it runs, to the design that
 * is then the newest. */
#pragma once

#include "dsp/core/fade.h"
#include "dsp/cue/engine/late-duplicates.h"
#include "dsp/cue/engine/score.h"
#include "dsp/cue/engine/timeline.h"

typedef struct {
  WoprAdmission *admission;
  WoprScore *score;
  WoprTimeline timeline;
  WoprIndex waiting;       /* the plays that have an id, and have yet to start */
  GQueue paused;           /* plays that wait for a resume; they are in that index too */
  GQueue on_beat;          /* plays that wait for a beat; likewise */
  guint n_script_commands; /* on the timeline */
  guint64 skipped_to;      /* what was due before this frame is late */
  guint64 n_submitted;
  gdouble bpm;            /* at which the waits for a beat were timed */
  gboolean has_pause_due; /* or a resume, that was sent since the last block */
  WoprLateDuplicates late;
  WoprFinish finish;    /* the script's */
  GQueue done;          /* for the owner to free */
  guint n_waiting_done; /* actions' plays and events' commands that have joined it */
} WoprDispatcher;

void wopr_dispatcher_clear (WoprDispatcher *dispatcher);

/* Takes the command. `frame` is now. */
void wopr_dispatcher_submit (WoprDispatcher *dispatcher, WoprCommand *command, guint64 frame);

/* Runs the first command, or what the score has before it, if that is due in the current block. */
gboolean wopr_dispatcher_run_next (WoprDispatcher *dispatcher);

/* Cancels the plays that have an id, and what events asked for. */
void wopr_dispatcher_cancel_outstanding (WoprDispatcher *dispatcher);

/* Cancels the plays that wait for a resume, because the script is over. */
void wopr_dispatcher_cancel_paused (WoprDispatcher *dispatcher);

/* Moves the waiting plays to the new design's arguments, buses and tempo. */
void wopr_dispatcher_follow_swap (WoprDispatcher *dispatcher, const WoprDesign *old);

/* One with a `finish` is never over: everything plays on until the fade ends the stream. */
static inline gboolean
wopr_dispatcher_is_script_over (const WoprDispatcher *dispatcher)
{
  return dispatcher->n_script_commands == 0 && !wopr_finish_has_started (&dispatcher->finish);
}

static inline guint64
wopr_dispatcher_next_due (const WoprDispatcher *dispatcher, guint rate)
{
  const WoprCommand *command = wopr_timeline_first (&dispatcher->timeline);

  return command != NULL ? wopr_seconds_to_frames (command->due_s, rate) : WOPR_FRAME_NEVER;
}
