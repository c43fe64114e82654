#include "dsp/cue/engine/timeline.h"

#define NOT_IN_HEAP G_MAXUINT

void
wopr_timeline_clear (WoprTimeline *timeline)
{
  wopr_commands_free (&timeline->in_order);
  for (guint i = 0; i < timeline->length; i++)
    wopr_command_free (timeline->heap[i]);
  g_free (timeline->heap);
}

void
wopr_timeline_reserve (WoprTimeline *timeline, guint n_commands)
{
  timeline->capacity =
      MAX (timeline->capacity, timeline->in_order.length + timeline->length + n_commands);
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

static void
insert (WoprTimeline *timeline, WoprCommand *command, gdouble due_s)
{
  const GList *last = timeline->in_order.tail;

  command->due_s = due_s;
  command->heap_index = NOT_IN_HEAP;
  if (last == NULL || comes_before (last->data, command))
    g_queue_push_tail_link (&timeline->in_order, &command->link);
  else
    sift (timeline, timeline->length++, command);
}

void
wopr_timeline_add (WoprTimeline *timeline, WoprCommand *command, gdouble due_s)
{
  if (timeline->in_order.length + timeline->length == timeline->capacity)
    wopr_timeline_reserve (timeline, timeline->capacity + 1);
  command->sequence = timeline->n_added++;
  insert (timeline, command, due_s);
}

void
wopr_timeline_postpone (WoprTimeline *timeline, WoprCommand *command, gdouble due_s)
{
  wopr_timeline_remove (timeline, command);
  insert (timeline, command, due_s);
}

void
wopr_timeline_remove (WoprTimeline *timeline, WoprCommand *command)
{
  if (command->heap_index == NOT_IN_HEAP)
    g_queue_unlink (&timeline->in_order, &command->link);
  else if (command->heap_index < --timeline->length)
    sift (timeline, command->heap_index, timeline->heap[timeline->length]);
}

/* The heap is built again from the front, behind the place that is being read. */
void
wopr_timeline_remove_matching (
    WoprTimeline *timeline, gboolean (*matches) (const WoprCommand *command), GQueue *removed)
{
  guint length = timeline->length;

  for (GList *link = timeline->in_order.head, *next; link != NULL; link = next) {
    next = link->next;
    if (matches (link->data)) {
      g_queue_unlink (&timeline->in_order, link);
      g_queue_push_tail_link (removed, link);
    }
  }
  timeline->length = 0;
  for (guint i = 0; i < length; i++) {
    WoprCommand *command = timeline->heap[i];

    if (matches (command))
      g_queue_push_tail_link (removed, &command->link);
    else
      sift (timeline, timeline->length++, command);
  }
}

void
wopr_timeline_foreach (WoprTimeline *timeline, GFunc func, gpointer user_data)
{
  g_queue_foreach (&timeline->in_order, func, user_data);
  for (guint i = 0; i < timeline->length; i++)
    func (timeline->heap[i], user_data);
}

WoprCommand *
wopr_timeline_first (const WoprTimeline *timeline)
{
  WoprCommand *queued = timeline->in_order.head != NULL ? timeline->in_order.head->data : NULL;

  return timeline->length > 0 && (queued == NULL || comes_before (timeline->heap[0], queued))
      ? timeline->heap[0]
      : queued;
}
