#include "dsp/cue/engine/timeline.h"

void
wopr_timeline_clear (WoprTimeline *timeline)
{
  for (guint i = 0; i < timeline->length; i++)
    wopr_command_free (timeline->heap[i]);
  g_free (timeline->heap);
}

void
wopr_timeline_reserve (WoprTimeline *timeline, guint n_commands)
{
  timeline->capacity = MAX (timeline->capacity, timeline->length + n_commands);
  timeline->heap = g_renew (WoprCommand *, timeline->heap, timeline->capacity);
}

static gboolean
comes_before (const WoprCommand *a, const WoprCommand *b)
{
  return a->due_s != b->due_s ? a->due_s < b->due_s : a->sequence < b->sequence;
}

static void
put (WoprTimeline *timeline, guint index, WoprCommand *command)
{
  timeline->heap[index] = command;
  command->heap_index = index;
}

/* Moves `command` up or down from the hole at `index`, to where it belongs. */
static void
sift (WoprTimeline *timeline, guint index, WoprCommand *command)
{
  WoprCommand **heap = timeline->heap;

  while (index > 0 && comes_before (command, heap[(index - 1) / 2])) {
    put (timeline, index, heap[(index - 1) / 2]);
    index = (index - 1) / 2;
  }
  for (guint child = 2 * index + 1; child < timeline->length; child = 2 * index + 1) {
    if (child + 1 < timeline->length && comes_before (heap[child + 1], heap[child]))
      child++;
    if (!comes_before (heap[child], command))
      break;
    put (timeline, index, heap[child]);
    index = child;
  }
  put (timeline, index, command);
}

void
wopr_timeline_add (WoprTimeline *timeline, WoprCommand *command, gdouble due_s)
{
  if (timeline->length == timeline->capacity)
    wopr_timeline_reserve (timeline, timeline->length + 1);
  command->due_s = due_s;
  command->sequence = timeline->n_added++;
  sift (timeline, timeline->length++, command);
}

void
wopr_timeline_postpone (WoprTimeline *timeline, WoprCommand *command, gdouble due_s)
{
  command->due_s = due_s;
  sift (timeline, command->heap_index, command);
}

void
wopr_timeline_remove (WoprTimeline *timeline, WoprCommand *command)
{
  WoprCommand *last = timeline->heap[--timeline->length];

  if (last != command)
    sift (timeline, command->heap_index, last);
}

/* The heap is built again from the front, behind the place that is being read. */
void
wopr_timeline_remove_matching (
    WoprTimeline *timeline, gboolean (*matches) (const WoprCommand *command), GQueue *removed)
{
  guint length = timeline->length;

  timeline->length = 0;
  for (guint i = 0; i < length; i++) {
    WoprCommand *command = timeline->heap[i];

    if (matches (command))
      g_queue_push_tail_link (removed, &command->link);
    else
      sift (timeline, timeline->length++, command);
  }
}
