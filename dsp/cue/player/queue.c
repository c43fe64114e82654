#include "dsp/cue/player/queue.h"

#include "dsp/core/error.h"

/* With this many commands queued, actions merge even where that loses something. */
#define MAX_UNMERGED (2 * WOPR_ENGINE_MAX_WAITING)

#define LOCKED(queue) \
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&(queue)->lock)

static WoprCommand *
empty_settings (void)
{
  return wopr_command_new (WOPR_COMMAND_SET, WOPR_ORIGIN_ACTION, NULL);
}

static guint
hash_label (gconstpointer label)
{
  return (guint) wopr_hash_label (label);
}

static gboolean
labels_equal (gconstpointer a, gconstpointer b)
{
  return wopr_names_equal (a, b);
}

/* Its keys are the commands' own bus names. */
static GHashTable *
new_bus_table (GDestroyNotify free_command)
{
  return g_hash_table_new_full (hash_label, labels_equal, NULL, free_command);
}

void
wopr_cue_queue_init (WoprCueQueue *queue)
{
  *queue = (WoprCueQueue){.settings = empty_settings (),
      .volumes = new_bus_table ((GDestroyNotify) wopr_command_free),
      .pauses = new_bus_table ((GDestroyNotify) wopr_command_free)};
  g_mutex_init (&queue->lock);
  wopr_options_reset (wopr_controls, queue->changes.controls);
  wopr_options_reset (wopr_controls, queue->controls);
  for (guint kind = 0; kind < WOPR_N_COMMAND_KINDS; kind++)
    queue->mergeable[kind] =
        kind >= WOPR_FIRST_BUS_COMMAND ? new_bus_table (NULL) : g_hash_table_new (NULL, NULL);
}

void
wopr_cue_queue_clear (WoprCueQueue *queue)
{
  for (guint kind = 0; kind < WOPR_N_COMMAND_KINDS; kind++)
    g_hash_table_unref (queue->mergeable[kind]);
  wopr_commands_free (&queue->changes.commands);
  wopr_command_free (queue->settings);
  g_free (queue->section);
  g_hash_table_unref (queue->volumes);
  g_hash_table_unref (queue->pauses);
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

static void
forget_mergeable_locked (WoprCueQueue *queue, WoprCommandKind first_kind)
{
  for (guint kind = first_kind; kind < WOPR_N_COMMAND_KINDS; kind++)
    if (g_hash_table_size (queue->mergeable[kind]) > 0)
      g_hash_table_remove_all (queue->mergeable[kind]);
}

gboolean
wopr_cue_queue_push (WoprCueQueue *queue, WoprCommand **commands, guint n_commands, GError **error)
{
  gint64 now_us = g_get_monotonic_time ();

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
  if (queue->last_sent_us != 0)
    queue->last_sent_us = MAX (queue->last_sent_us + 1, now_us);
  for (guint i = 0; i < n_commands; i++) {
    commands[i]->sent_us = queue->last_sent_us;
    commands[i]->was_kept_waiting = queue->is_paused;
    append_locked (queue, commands[i]);
  }

  /* A play must see the params and the buses as they were. Updates and stops go by id, and merge
   * across it. */
  forget_mergeable_locked (queue, WOPR_COMMAND_SET);
  return TRUE;
}

WoprControl
wopr_cue_find_volume_control (const gchar *bus)
{
  if (g_str_equal (bus, "sfx"))
    return WOPR_CONTROL_SFX_VOLUME;
  return g_str_equal (bus, "music") ? WOPR_CONTROL_MUSIC_VOLUME : WOPR_N_CONTROLS;
}

static WoprCommand *
copy_bus_action (const WoprCommand *action, gdouble fade_s)
{
  WoprCommand *copy = wopr_command_new (action->kind, WOPR_ORIGIN_ACTION, NULL);

  copy->bus_name = g_strdup (action->bus_name);
  copy->volume = action->volume;
  copy->fade_s = fade_s;
  return copy;
}

static WoprCommand *
make_section_action (const gchar *name, gint when)
{
  WoprCommand *action = wopr_command_new (WOPR_COMMAND_SET_SECTION, WOPR_ORIGIN_ACTION, NULL);

  action->section_name = g_strdup (name);
  action->when = when;
  return action;
}

/* For the engine that follows a seek. */
static void
remember_locked (WoprCueQueue *queue, const WoprCommand *action)
{
  gboolean is_volume = action->kind == WOPR_COMMAND_SET_BUS_VOLUME;
  WoprControl control =
      is_volume ? wopr_cue_find_volume_control (action->bus_name) : WOPR_N_CONTROLS;

  if (is_volume || action->kind == WOPR_COMMAND_SET || action->kind == WOPR_COMMAND_SET_SECTION)
    g_atomic_int_inc (&queue->settings_version);
  if (action->kind == WOPR_COMMAND_SET) {
    wopr_command_merge (queue->settings, action);
  } else if (action->kind == WOPR_COMMAND_SET_SECTION) {
    g_free (queue->section);
    queue->section = g_strdup (action->section_name);
  } else if (control != WOPR_N_CONTROLS) {
    queue->controls[control] = action->volume;
    queue->has_queued_volume = TRUE;
  } else if (wopr_command_is_for_bus (action) && action->kind != WOPR_COMMAND_STOP_BUS) {
    WoprCommand *copy = copy_bus_action (action, 0);

    g_hash_table_replace (is_volume ? queue->volumes : queue->pauses, copy->bus_name, copy);
  }
}

static gboolean
is_stop (const WoprCommand *action)
{
  return action->kind == WOPR_COMMAND_STOP || action->kind == WOPR_COMMAND_STOP_BUS;
}

/* Merging moves the earlier action to the tail, and what a stop does depends on whether its play
 * is paused by then. */
static gboolean
can_merge_exactly (const WoprCommand *earlier, const WoprCommand *later)
{
  return later->kind != WOPR_COMMAND_SET_SECTION && wopr_commands_fade_alike (earlier, later) &&
      (earlier->n_stops_before == later->n_stops_before ||
          !wopr_command_pauses_or_resumes (earlier)) &&
      (earlier->n_pauses_before == later->n_pauses_before || !is_stop (earlier));
}

void
wopr_cue_queue_merge (WoprCueQueue *queue, WoprCommand *command)
{
  g_autoptr (WoprCommand) later = command; /* freed after the unlock */
  LOCKED (queue);
  GHashTable *mergeable = queue->mergeable[command->kind];
  gpointer key = wopr_command_is_for_bus (later) ? later->bus_name : GUINT_TO_POINTER (later->id);
  WoprCommand *earlier;

  if (queue->was_taken)
    forget_mergeable_locked (queue, WOPR_COMMAND_PLAY);
  queue->was_taken = FALSE;

  later->n_stops_before = queue->n_stops;
  later->n_pauses_before = queue->n_pauses;
  queue->n_stops += is_stop (later);
  queue->n_pauses += wopr_command_pauses_or_resumes (later);
  remember_locked (queue, later);
  earlier = g_hash_table_lookup (mergeable, key);
  if (earlier != NULL &&
      (can_merge_exactly (earlier, later) || queue->changes.commands.length >= MAX_UNMERGED)) {
    wopr_command_merge (earlier, later);
    earlier->n_stops_before = later->n_stops_before;
    earlier->n_pauses_before = later->n_pauses_before;
    g_queue_unlink (&queue->changes.commands, &earlier->link);
    append_locked (queue, earlier);
  } else {
    g_hash_table_replace (mergeable, key, later);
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

  /* Controls are applied before commands, and an earlier action must not undo this one. */
  for (GList *link = queue->changes.commands.head; queue->has_queued_volume && link != NULL;
       link = link->next) {
    WoprCommand *command = link->data;

    if (command->kind == WOPR_COMMAND_SET_BUS_VOLUME && command->origin == WOPR_ORIGIN_ACTION &&
        wopr_cue_find_volume_control (command->bus_name) == control) {
      command->volume = value;
      command->fade_s = 0;
    }
  }
  if (value != queue->controls[control])
    g_atomic_int_inc (&queue->settings_version);
  queue->changes.controls[control] = queue->controls[control] = value;
  queue->changes.changed_controls |= 1U << control;
  g_atomic_int_set (&queue->is_dirty, TRUE);
}

void
wopr_cue_queue_get_controls (WoprCueQueue *queue, gdouble *controls, gboolean is_starting)
{
  LOCKED (queue);

  memcpy (
      controls, is_starting ? queue->changes.controls : queue->controls, sizeof queue->controls);
  if (is_starting)
    queue->changes.changed_controls = 0;
}

static void
submit_bus_action (gpointer name, gpointer action, gpointer engine)
{
  wopr_engine_submit (engine, copy_bus_action (action, 0));
}

void
wopr_cue_queue_submit_settings (WoprCueQueue *queue, WoprEngine *engine)
{
  WoprCommand *copy = empty_settings ();
  LOCKED (queue);

  wopr_command_merge (copy, queue->settings);
  wopr_engine_submit (engine, copy);
  g_hash_table_foreach (queue->volumes, submit_bus_action, engine);
  if (queue->section != NULL)
    wopr_engine_submit (engine, make_section_action (queue->section, -1));
}

void
wopr_cue_queue_forget_section_actions (WoprCueQueue *queue)
{
  LOCKED (queue);

  g_hash_table_remove_all (queue->mergeable[WOPR_COMMAND_SET_SECTION]);
  for (GList *link = queue->changes.commands.head, *next; link != NULL; link = next) {
    WoprCommand *command = link->data;

    next = link->next;
    if (command->kind == WOPR_COMMAND_SET_SECTION && command->origin == WOPR_ORIGIN_ACTION) {
      g_queue_unlink (&queue->changes.commands, link);
      wopr_command_free (command);
    }
  }
}

void
wopr_cue_queue_submit_pauses (WoprCueQueue *queue, WoprEngine *engine)
{
  LOCKED (queue);

  g_hash_table_foreach (queue->pauses, submit_bus_action, engine);
}

void
wopr_cue_queue_set_playing (WoprCueQueue *queue, gboolean is_playing)
{
  LOCKED (queue);

  queue->last_sent_us = MAX (queue->last_sent_us, is_playing);
  queue->is_paused = !is_playing;
}

gfloat
wopr_cue_queue_get_level (WoprCueQueue *queue, guint bus)
{
  gint bits = g_atomic_int_get (&queue->levels[bus]);
  gfloat peak;

  memcpy (&peak, &bits, sizeof peak);
  return peak;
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

    if (command->origin != WOPR_ORIGIN_ACTION)
      continue;
    if (command->kind == WOPR_COMMAND_SET)
      wopr_command_merge (unsent, command);
    else if (command->kind == WOPR_COMMAND_SET_SECTION)
      append_locked (queue, make_section_action (command->section_name, command->when));
    else if (wopr_command_is_for_bus (command) && command->kind != WOPR_COMMAND_STOP_BUS)
      append_locked (queue, copy_bus_action (command, command->fade_s));
  }
  append_locked (queue, unsent);
  queue->n_waiting = 0;
  queue->is_closed = FALSE;
  queue->changes.was_flushed = TRUE;
  g_mutex_unlock (&queue->lock);
  wopr_commands_free (&commands);
}

/* Once the queued actions have gone, a new engine starts from what they set. */
static void
settle_volumes_locked (WoprCueQueue *queue)
{
  if (queue->has_queued_volume)
    memcpy (queue->changes.controls, queue->controls, sizeof queue->controls);
  queue->has_queued_volume = FALSE;
}

void
wopr_cue_queue_reset (WoprCueQueue *queue)
{
  LOCKED (queue);
  GQueue commands = take_commands_locked (queue);

  wopr_commands_free (&commands);
  wopr_command_free (queue->settings);
  queue->settings = empty_settings ();
  g_clear_pointer (&queue->section, g_free);
  g_hash_table_remove_all (queue->volumes);
  g_hash_table_remove_all (queue->pauses);
  settle_volumes_locked (queue);
  for (guint bus = 0; bus < WOPR_MAX_BUSES; bus++)
    g_atomic_int_set (&queue->levels[bus], 0);
  queue->last_sent_us = 0;
  queue->is_paused = FALSE;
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
  settle_volumes_locked (queue);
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
wopr_cue_queue_report_levels (WoprCueQueue *queue, const gfloat *peaks, guint n_buses)
{
  for (guint bus = 0; bus < n_buses; bus++) {
    gint bits;

    memcpy (&bits, &peaks[bus], sizeof bits);
    if (bits != g_atomic_int_get (&queue->levels[bus]))
      g_atomic_int_set (&queue->levels[bus], bits);
  }
}

void
wopr_cue_queue_close (WoprCueQueue *queue)
{
  LOCKED (queue);

  queue->is_closed = TRUE;
}
