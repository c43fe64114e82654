/* Commands in the order that they fall due; equal times keep the order of adding. Most come in that
 * order, and wait in a queue. The rest go in a binary heap, because GSequence allocates in order to
 * move an item. All zeros is empty. */
#pragma once

#include "dsp/cue/engine/command.h"

typedef struct {
  GQueue in_order;
  WoprCommand **heap;
  guint length, capacity; /* of the heap, which has room for those in the queue too */
  guint64 n_added;
} WoprTimeline;

/* Frees the commands too. */
void wopr_timeline_clear (WoprTimeline *timeline);

/* So many more can then be added with no allocation. */
void wopr_timeline_reserve (WoprTimeline *timeline, guint n_commands);

void wopr_timeline_add (WoprTimeline *timeline, WoprCommand *command, gdouble due_s);
void wopr_timeline_postpone (WoprTimeline *timeline, WoprCommand *command, gdouble due_s);
void wopr_timeline_remove (WoprTimeline *timeline, WoprCommand *command);

/* Moves the commands that match to the end of `removed`. */
void wopr_timeline_remove_matching (
    WoprTimeline *timeline, gboolean (*matches) (const WoprCommand *command), GQueue *removed);

/* Passes each command, in no order. */
void wopr_timeline_foreach (WoprTimeline *timeline, GFunc func, gpointer user_data);

WoprCommand *wopr_timeline_first (const WoprTimeline *timeline);
