/* Commands in the order that they fall due; equal times keep the order of adding. A binary heap,
 * because GSequence allocates in order to move an item. */
#pragma once

#include "dsp/cue/engine/command.h"

typedef struct {
  GPtrArray *heap;
  guint64 n_added;
} WoprTimeline;

void wopr_timeline_init (WoprTimeline *timeline);

/* Frees the commands too. */
void wopr_timeline_clear (WoprTimeline *timeline);

/* The only call that allocates. */
void wopr_timeline_add (WoprTimeline *timeline, WoprCommand *command, gdouble due_s);

void wopr_timeline_postpone (WoprTimeline *timeline, WoprCommand *command, gdouble due_s);
void wopr_timeline_remove (WoprTimeline *timeline, WoprCommand *command);

static inline WoprCommand *
wopr_timeline_first (const WoprTimeline *timeline)
{
  return timeline->heap->len > 0 ? g_ptr_array_index (timeline->heap, 0) : NULL;
}
