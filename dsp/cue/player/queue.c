#include "dsp/cue/player/queue.h"

#include "dsp/core/error.h"

#define LOCKED(queue) \
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&(queue)->lock)

static WoprCommand *
empty_settings (void)
{
  return wopr_command_new (WOPR_COMMAND_SET, WOPR_ORIGIN_ACTION, NULL);
}

void
wopr_cue_queue_init (WoprCueQueue *queue)
{
  *queue = (WoprCueQueue){.settings = empty_settings ()};
  g_mutex_init (&queue->lock);
  wopr_options_reset (wopr_controls, queue->changes.controls);
  for (guint kind = 0; kind < WOPR_N_COMMAND_KINDS; kind++)
    queue->mergeable[kind] = g_hash_table_new (NULL, NULL);
}

void
wopr_cue_queue_clear (WoprCueQueue *queue)
{
  for (guint kind = 0; kind < WOPR_N_COMMAND_KINDS; kind++)
    g_hash_table_unref (queue->mergeable[kind]);
  wopr_commands_free (&queue->changes.commands);
  wopr_command_free (queue->settings);
  g_mutex_clear (&queue->lock);
}

static void
append_locked (WoprCueQueue *queue, WoprCommand *command)
{
  g_queue_push_tail_link (&queue->changes.commands, &command->link);
  g_atomic_int_set (&queue->is_dirty, TRUE);
}

static GQueue
take_commands_locked (WoprCueQueue *queue)
{
  GQueue commands = queue->changes.commands;

  g_queue_init (&queue->changes.commands);
  queue->was_taken = TRUE;
  return commands;
}

gboolean
wopr_cue_queue_push (WoprCueQueue *queue, WoprCommand **commands, guint n_commands, GError **error)
{
  for (guint i = 0; i < n_commands; i++)
    wopr_command_reserve_args (commands[i]);

  LOCKED (queue);

  if (queue->is_closed) {
    g_set_error_literal (error, WOPR_ERROR, WOPR_ERROR_INVALID, "the stream has ended");
    return FALSE;
  }
  if (queue->n_waiting + n_commands > WOPR_ENGINE_MAX_WAITING) {
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID, "at most %d plays can wait, and %u do",
        WOPR_ENGINE_MAX_WAITING, queue->n_waiting);
    return FALSE;
  }
  queue->n_waiting += n_commands;
  for (guint i = 0; i < n_commands; i++)
    append_locked (queue, commands[i]);

  /* A play must see the params as they were. Updates and stops go by id, and merge across it. */
  g_hash_table_remove_all (queue->mergeable[WOPR_COMMAND_SET]);
  g_hash_table_remove_all (queue->mergeable[WOPR_COMMAND_DUCK]);
  return TRUE;
}

void
wopr_cue_queue_merge (WoprCueQueue *queue, WoprCommand *command)
{
  g_autoptr (WoprCommand) later = command; /* freed after the unlock */
  LOCKED (queue);
  GHashTable *mergeable = queue->mergeable[command->kind];
  WoprCommand *earlier;

  for (guint kind = 0; queue->was_taken && kind < WOPR_N_COMMAND_KINDS; kind++)
    g_hash_table_remove_all (queue->mergeable[kind]);
  queue->was_taken = FALSE;

  if (later->kind == WOPR_COMMAND_SET)
    wopr_command_merge (queue->settings, later);
  earlier = g_hash_table_lookup (mergeable, GUINT_TO_POINTER (later->id));
  if (earlier != NULL) {
    wopr_command_merge (earlier, later);
    g_queue_unlink (&queue->changes.commands, &earlier->link);
    append_locked (queue, earlier);
  } else {
    g_hash_table_insert (mergeable, GUINT_TO_POINTER (later->id), later);
    append_locked (queue, g_steal_pointer (&later));
  }
}

WoprInstance *
wopr_cue_queue_exchange_instance (WoprCueQueue *queue, WoprInstance *instance)
{
  LOCKED (queue);
  WoprInstance *waiting = queue->changes.instance;

  queue->changes.instance = instance;
  g_atomic_int_set (&queue->is_dirty, TRUE);
  return waiting;
}

void
wopr_cue_queue_set_control (WoprCueQueue *queue, WoprControl control, gdouble value)
{
  LOCKED (queue);

  queue->changes.controls[control] = value;
  queue->changes.changed_controls |= 1U << control;
  g_atomic_int_set (&queue->is_dirty, TRUE);
}

void
wopr_cue_queue_get_controls (WoprCueQueue *queue, gdouble *controls, gboolean is_starting)
{
  LOCKED (queue);

  memcpy (controls, queue->changes.controls, sizeof queue->changes.controls);
  if (is_starting)
    queue->changes.changed_controls = 0;
}

WoprCommand *
wopr_cue_queue_copy_settings (WoprCueQueue *queue)
{
  WoprCommand *copy = empty_settings ();
  LOCKED (queue);

  wopr_command_merge (copy, queue->settings);
  return copy;
}

WoprEngineStats
wopr_cue_queue_get_stats (WoprCueQueue *queue)
{
  LOCKED (queue);

  return queue->stats;
}

void
wopr_cue_queue_flush (WoprCueQueue *queue)
{
  WoprCommand *unsent = empty_settings ();
  GQueue commands;

  g_mutex_lock (&queue->lock);
  commands = take_commands_locked (queue);
  for (const GList *link = commands.head; link != NULL; link = link->next) {
    const WoprCommand *command = link->data;

    if (command->kind == WOPR_COMMAND_SET && command->origin == WOPR_ORIGIN_ACTION)
      wopr_command_merge (unsent, command);
  }
  append_locked (queue, unsent);
  queue->n_waiting = 0;
  queue->is_closed = FALSE;
  queue->changes.was_flushed = TRUE;
  g_mutex_unlock (&queue->lock);
  wopr_commands_free (&commands);
}

void
wopr_cue_queue_reset (WoprCueQueue *queue)
{
  LOCKED (queue);
  GQueue commands = take_commands_locked (queue);

  wopr_commands_free (&commands);
  wopr_command_free (queue->settings);
  queue->settings = empty_settings ();
  queue->stats = (WoprEngineStats){0};
  queue->n_waiting = 0;
  queue->is_closed = queue->changes.was_flushed = FALSE;
}

WoprCueChanges
wopr_cue_queue_take (WoprCueQueue *queue)
{
  LOCKED (queue);
  WoprCueChanges changes = queue->changes;

  take_commands_locked (queue);
  queue->changes.was_flushed = FALSE;
  queue->changes.instance = NULL;
  queue->changes.changed_controls = 0;
  g_atomic_int_set (&queue->is_dirty, FALSE);
  return changes;
}

gboolean
wopr_cue_queue_take_flush (WoprCueQueue *queue)
{
  LOCKED (queue);
  gboolean was_flushed = queue->changes.was_flushed;

  queue->changes.was_flushed = FALSE;
  return was_flushed;
}

void
wopr_cue_queue_report (WoprCueQueue *queue, guint n_done, WoprEngineStats stats)
{
  /* Only this thread writes the stats, so it can read them with no lock. */
  if (n_done == 0 && memcmp (&stats, &queue->stats, sizeof stats) == 0)
    return;

  LOCKED (queue);

  queue->stats = stats;
  /* A flush has written these off already. */
  if (!queue->changes.was_flushed)
    queue->n_waiting -= n_done;
}

void
wopr_cue_queue_close (WoprCueQueue *queue)
{
  LOCKED (queue);

  queue->is_closed = TRUE;
}
