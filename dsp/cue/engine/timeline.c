#include "dsp/cue/engine/timeline.h"

void
wopr_timeline_init (WoprTimeline *timeline)
{
  *timeline = (WoprTimeline){.heap = g_ptr_array_new ()};
}

void
wopr_timeline_clear (WoprTimeline *timeline)
{
  g_ptr_array_set_free_func (timeline->heap, (GDestroyNotify) wopr_command_free);
  g_clear_pointer (&timeline->heap, g_ptr_array_unref);
}

static gboolean
comes_before (const WoprCommand *a, const WoprCommand *b)
{
  return a->due_s != b->due_s ? a->due_s < b->due_s : a->sequence < b->sequence;
}

static void
put (GPtrArray *heap, guint index, WoprCommand *command)
{
  heap->pdata[index] = command;
  command->heap_index = index;
}

/* Moves `command` up or down from the hole at `index`, to where it belongs. */
static void
settle (GPtrArray *heap, guint index, WoprCommand *command)
{
  while (index > 0 && comes_before (command, heap->pdata[(index - 1) / 2])) {
    put (heap, index, heap->pdata[(index - 1) / 2]);
    index = (index - 1) / 2;
  }
  for (guint child = 2 * index + 1; child < heap->len; child = 2 * index + 1) {
    if (child + 1 < heap->len && comes_before (heap->pdata[child + 1], heap->pdata[child]))
      child++;
    if (!comes_before (heap->pdata[child], command))
      break;
    put (heap, index, heap->pdata[child]);
    index = child;
  }
  put (heap, index, command);
}

void
wopr_timeline_add (WoprTimeline *timeline, WoprCommand *command, gdouble due_s)
{
  command->due_s = due_s;
  command->sequence = timeline->n_added++;
  g_ptr_array_add (timeline->heap, command);
  settle (timeline->heap, timeline->heap->len - 1, command);
}

void
wopr_timeline_postpone (WoprTimeline *timeline, WoprCommand *command, gdouble due_s)
{
  command->due_s = due_s;
  settle (timeline->heap, command->heap_index, command);
}

void
wopr_timeline_remove (WoprTimeline *timeline, WoprCommand *command)
{
  WoprCommand *last = g_ptr_array_remove_index (timeline->heap, timeline->heap->len - 1);

  if (last != command)
    settle (timeline->heap, command->heap_index, last);
}
