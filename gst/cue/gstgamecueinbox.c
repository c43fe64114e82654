#include "gst/cue/gstgamecueinbox.h"

#include "dsp/core/error.h"

static guint
hash_kind_and_id (gconstpointer key)
{
  const WoprCommand *command = key;

  return command->id * WOPR_N_COMMAND_KINDS + command->kind;
}

static gboolean
same_kind_and_id (gconstpointer a, gconstpointer b)
{
  const WoprCommand *first = a, *second = b;

  return first->kind == second->kind && first->id == second->id;
}

static WoprCommand *
empty_settings (void)
{
  return wopr_command_new (WOPR_COMMAND_SET, WOPR_ORIGIN_ACTION, NULL);
}

void
gst_game_cue_inbox_init (GstGameCueInbox *inbox)
{
  g_mutex_init (&inbox->lock);
  inbox->commands = gst_game_cue_commands_new ();
  inbox->mergeable = g_hash_table_new (hash_kind_and_id, same_kind_and_id);
  inbox->settings = empty_settings ();
}

void
gst_game_cue_inbox_clear (GstGameCueInbox *inbox)
{
  wopr_command_free (inbox->settings);
  g_hash_table_unref (inbox->mergeable);
  g_ptr_array_unref (inbox->commands);
  g_mutex_clear (&inbox->lock);
}

static void
move_commands (GPtrArray *from, GPtrArray *to)
{
  gsize n_commands;
  g_autofree gpointer *commands = g_ptr_array_steal (from, &n_commands);

  for (gsize i = 0; i < n_commands; i++)
    g_ptr_array_add (to, commands[i]);
}

gboolean
gst_game_cue_inbox_post (GstGameCueInbox *inbox, GPtrArray *commands, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&inbox->lock);

  if (inbox->is_closed) {
    g_set_error_literal (error, WOPR_ERROR, WOPR_ERROR_INVALID, "the stream has ended");
    return FALSE;
  }
  if (inbox->n_waiting + commands->len > GST_GAME_CUE_MAX_WAITING) {
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID, "at most %d plays can wait, and %u do",
        GST_GAME_CUE_MAX_WAITING, inbox->n_waiting);
    return FALSE;
  }
  inbox->n_waiting += commands->len;
  move_commands (commands, inbox->commands);

  /* What follows a play must not be merged into what came before it. */
  g_hash_table_remove_all (inbox->mergeable);
  return TRUE;
}

void
gst_game_cue_inbox_merge (GstGameCueInbox *inbox, WoprCommand *command)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&inbox->lock);
  WoprCommand *earlier = g_hash_table_lookup (inbox->mergeable, command);

  if (command->kind == WOPR_COMMAND_SET)
    wopr_command_merge (inbox->settings, command);
  if (earlier != NULL) {
    wopr_command_merge (earlier, command);
    wopr_command_free (command);
  } else {
    g_ptr_array_add (inbox->commands, command);
    g_hash_table_add (inbox->mergeable, command);
  }
}

gboolean
gst_game_cue_inbox_take (GstGameCueInbox *inbox, GPtrArray *taken)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&inbox->lock);
  gboolean was_flushed = inbox->is_flushed;

  if (was_flushed)
    g_ptr_array_set_size (taken, 0);
  inbox->is_flushed = FALSE;
  move_commands (inbox->commands, taken);
  g_hash_table_remove_all (inbox->mergeable);
  return was_flushed;
}

void
gst_game_cue_inbox_settle (GstGameCueInbox *inbox, const GPtrArray *spent)
{
  guint n_settled = 0;

  for (guint i = 0; i < spent->len; i++) {
    const WoprCommand *command = g_ptr_array_index (spent, i);

    n_settled += command->origin == WOPR_ORIGIN_EVENT ||
        (command->origin == WOPR_ORIGIN_ACTION && command->kind == WOPR_COMMAND_PLAY);
  }
  g_mutex_lock (&inbox->lock);
  /* A flush has written these off already. */
  if (!inbox->is_flushed)
    inbox->n_waiting -= n_settled;
  g_mutex_unlock (&inbox->lock);
}

WoprCommand *
gst_game_cue_inbox_copy_settings (GstGameCueInbox *inbox)
{
  WoprCommand *copy = empty_settings ();

  g_mutex_lock (&inbox->lock);
  wopr_command_merge (copy, inbox->settings);
  g_mutex_unlock (&inbox->lock);
  return copy;
}

void
gst_game_cue_inbox_close (GstGameCueInbox *inbox)
{
  g_mutex_lock (&inbox->lock);
  inbox->is_closed = TRUE;
  g_mutex_unlock (&inbox->lock);
}

static void
forget_commands (GstGameCueInbox *inbox)
{
  g_hash_table_remove_all (inbox->mergeable);
  g_ptr_array_set_size (inbox->commands, 0);
  inbox->n_waiting = 0;
  inbox->is_closed = FALSE;
}

void
gst_game_cue_inbox_flush (GstGameCueInbox *inbox)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&inbox->lock);
  WoprCommand *unsent = empty_settings ();

  for (guint i = 0; i < inbox->commands->len; i++) {
    const WoprCommand *command = g_ptr_array_index (inbox->commands, i);

    if (command->kind == WOPR_COMMAND_SET && command->origin == WOPR_ORIGIN_ACTION)
      wopr_command_merge (unsent, command);
  }
  forget_commands (inbox);
  g_ptr_array_add (inbox->commands, unsent);
  inbox->is_flushed = TRUE;
}

void
gst_game_cue_inbox_reset (GstGameCueInbox *inbox)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&inbox->lock);

  forget_commands (inbox);
  wopr_command_free (inbox->settings);
  inbox->settings = empty_settings ();
  inbox->is_flushed = FALSE;
}
