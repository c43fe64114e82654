#include "dsp/cue/player/player.h"

/* Commands are freed so many at a time, since waking the worker costs more than freeing one. */
#define FREE_BATCH 256

/* A live stream has stalled if a play has waited this much longer than a buffer. Those that were
 * sent within the second time of one another were then meant to sound together. */
#define STALL_US 50000
#define TOGETHER_US 2000

/* What the live dry run should do. Anything but the first interrupts it. */
enum {
  DRY_RUN_GO_ON,
  DRY_RUN_RESTART,
  DRY_RUN_STOP,
};

struct WoprCuePlayer {
  WoprCueLoader *loader;
  WoprCueQueue *queue;
  WoprCueListener listener;
  gboolean is_live, has_script;
  WoprCueStream stream;
  guint rate, buffer_frames;
  WoprLayout layout;

  WoprEngine *engine;
  gboolean is_script_submitted;
  gboolean is_bank_announced;
  gboolean is_end_known;
  gboolean is_end_stale; /* the bank has changed since */

  /* Only a live player has threads. Any other does this work as it comes. */
  WoprWorker worker, dry_run_worker;
  WoprJob free_job;
  GQueue freeing;
  gint is_freeing; /* atomic: `freeing` is the worker's */
  WoprJob dry_run_job;
  gint dry_run_order; /* atomic */
  WoprLength length;
  gint has_length; /* atomic: `length` is the player's */
};

static void
free_commands (gpointer data)
{
  WoprCuePlayer *self = data;

  wopr_commands_free (&self->freeing);
  g_atomic_int_set (&self->is_freeing, FALSE);
}

static void
find_length (gpointer data)
{
  WoprCuePlayer *self = data;

  if (g_atomic_int_get (&self->has_length))
    return;
  g_atomic_int_compare_and_exchange (&self->dry_run_order, DRY_RUN_RESTART, DRY_RUN_GO_ON);
  self->length = wopr_dry_run (self->loader, (WoprInterrupt){&self->dry_run_order, 0}, NULL);
  g_atomic_int_set (&self->has_length, self->length.frames != WOPR_FRAME_NEVER);
}

WoprCuePlayer *
wopr_cue_player_new (WoprCueControl *control, const WoprCueListener *listener, gboolean is_live)
{
  WoprCuePlayer *self = g_new (WoprCuePlayer, 1);

  *self = (WoprCuePlayer){
      .loader = &control->loader,
      .queue = &control->queue,
      .listener = *listener,
      .is_live = is_live,
      .has_script = wopr_cue_loader_has_script (&control->loader),
      .free_job = {.run = free_commands, .data = self},
      .dry_run_job = {.run = find_length, .data = self},
  };
  wopr_worker_init (&self->worker);
  wopr_worker_init (&self->dry_run_worker);
  if (is_live)
    wopr_worker_start (&self->worker);
  if (is_live && self->has_script)
    wopr_worker_start (&self->dry_run_worker);
  return self;
}

void
wopr_cue_player_free (WoprCuePlayer *self)
{
  g_atomic_int_set (&self->dry_run_order, DRY_RUN_STOP);
  wopr_worker_clear (&self->dry_run_worker);
  g_atomic_int_set (&self->queue->cancelled, FALSE);
  g_clear_pointer (&self->engine, wopr_engine_free);
  wopr_worker_clear (&self->worker);
  wopr_cue_queue_reset (self->queue);
  g_free (self);
}

static gboolean
is_finite (const WoprCuePlayer *self)
{
  return self->has_script && !self->stream.has_duration;
}

static const WoprBankKey *
get_key (const WoprCuePlayer *self)
{
  return wopr_bank_get_key (wopr_engine_get_bank (self->engine));
}

static gboolean
needs_end (const WoprCuePlayer *self)
{
  return is_finite (self) && !self->is_end_known &&
      self->stream.fade_out_s > wopr_engine_quiet_before_end_s (get_key (self)->design);
}

void
wopr_cue_player_set_stream (WoprCuePlayer *self, WoprCueStream stream)
{
  self->stream = stream;
  if (self->engine == NULL)
    return;
  wopr_engine_set_seed (self->engine, stream.seed);
  wopr_engine_set_finite (self->engine, is_finite (self));
  wopr_engine_set_budget (self->engine, stream.budget);
  if (!needs_end (self))
    g_atomic_int_set (&self->dry_run_order, DRY_RUN_STOP);
}

static void
free_done_later (WoprCuePlayer *self)
{
  GQueue *done = wopr_engine_get_done (self->engine);

  if (done->length < FREE_BATCH || g_atomic_int_get (&self->is_freeing))
    return;
  self->freeing = *done;
  g_queue_init (done);
  g_atomic_int_set (&self->is_freeing, TRUE);
  wopr_worker_post (self->is_live ? &self->worker : NULL, &self->free_job);
}

/* The notifications point into the commands, so those go last. */
static void
report (WoprCuePlayer *self)
{
  gfloat peaks[WOPR_MAX_BUSES];

  wopr_cue_queue_report_levels (self->queue, peaks, wopr_engine_read_levels (self->engine, peaks));
  wopr_cue_queue_report (self->queue, wopr_engine_take_waiting_done (self->engine),
      wopr_engine_get_stats (self->engine));
  wopr_engine_flush (self->engine);
  free_done_later (self);
}

static void
forget_plays (WoprCuePlayer *self)
{
  wopr_engine_forget_plays (self->engine);
  /* The queue has written these off already. */
  wopr_engine_take_waiting_done (self->engine);
}

static void
swap (WoprCuePlayer *self, WoprInstance *instance)
{
  wopr_engine_swap (self->engine, instance);
  g_atomic_int_set (&self->dry_run_order, DRY_RUN_STOP);
  self->is_bank_announced = FALSE;
  self->is_end_stale = TRUE;
  self->listener.on_swap (
      instance->design->name, wopr_engine_get_frame (self->engine), self->listener.user_data);
}

static void
mark_stalled (const WoprCuePlayer *self, const GQueue *commands)
{
  gint64 batch_us = 0;

  for (const GList *link = commands->head; link != NULL; link = link->next) {
    WoprCommand *command = link->data;

    if (command->sent_us == 0 || command->was_kept_waiting)
      continue;
    if (batch_us == 0 &&
        g_get_monotonic_time () - command->sent_us <
            STALL_US + (gint64) self->buffer_frames * G_USEC_PER_SEC / self->rate)
      return;
    if (command->sent_us > batch_us + TOGETHER_US)
      batch_us = command->sent_us;
    command->sent_us = batch_us;
    command->was_kept_waiting = TRUE;
  }
}

static void
take_changes (WoprCuePlayer *self)
{
  WoprCueChanges changes = wopr_cue_queue_take (self->queue);

  if (self->is_live)
    mark_stalled (self, &changes.commands);
  if (changes.was_flushed)
    forget_plays (self);
  if (changes.instance != NULL)
    swap (self, changes.instance);
  for (guint i = 0; i < WOPR_N_CONTROLS; i++)
    if (changes.changed_controls & (1U << i))
      wopr_engine_set_control (self->engine, i, changes.controls[i]);
  for (GList *link; (link = g_queue_pop_head_link (&changes.commands)) != NULL;)
    wopr_engine_submit (self->engine, link->data);
}

static void
follow_new_bank (WoprCuePlayer *self, WoprBank *old)
{
  const WoprBankKey *was = old != NULL ? wopr_bank_get_key (old) : NULL, *now = get_key (self);

  if (was == now)
    return;
  self->is_bank_announced &= was != NULL && was->design == now->design && was->rate == now->rate;
  self->is_end_stale = TRUE;
}

static gboolean
make_engine (WoprCuePlayer *self, GError **error)
{
  gdouble controls[WOPR_N_CONTROLS];
  WoprEngineSetup setup = {controls, self->is_live, {.cancelled = &self->queue->cancelled},
      self->is_live ? &self->worker : NULL, &self->queue->last_id, self->listener.notify,
      self->listener.user_data};
  g_autoptr (WoprBank) old =
      self->engine != NULL ? wopr_bank_ref (wopr_engine_get_bank (self->engine)) : NULL;
  g_autoptr (WoprInstance) waiting = NULL;
  WoprInstance *instance;

  g_clear_pointer (&self->engine, wopr_engine_free);
  instance = wopr_cue_loader_make_instance (
      self->loader, self->rate, self->stream.seed, self->stream.budget, &waiting, error);
  if (instance == NULL)
    return FALSE;
  wopr_cue_queue_get_controls (self->queue, controls, TRUE);
  self->engine = wopr_engine_new (instance, &setup);
  self->is_script_submitted = FALSE;
  wopr_engine_set_layout (self->engine, &self->layout);
  wopr_cue_player_set_stream (self, self->stream);

  follow_new_bank (self, old);
  /* Only now: moved in mid-run, the end could be past already, and would cut the sound off. */
  if (self->is_end_stale && self->is_end_known) {
    self->is_end_known = FALSE;
    self->listener.on_end_known (WOPR_FRAME_NEVER, self->listener.user_data);
  }
  self->is_end_stale = FALSE;
  return TRUE;
}

WoprCueResult
wopr_cue_player_set_format (
    WoprCuePlayer *self, guint rate, const WoprLayout *layout, guint64 frame, GError **error)
{
  self->rate = rate;
  self->layout = *layout;
  if (self->engine == NULL)
    return make_engine (self, error) ? WOPR_CUE_OK : WOPR_CUE_FAILED;

  if (rate != get_key (self)->rate) {
    WoprInstance *waiting = NULL;
    WoprInstance *instance = wopr_cue_loader_make_instance (
        self->loader, rate, get_key (self)->seed, self->stream.budget, &waiting, error);

    if (instance == NULL)
      return WOPR_CUE_FAILED;
    if (waiting != NULL)
      swap (self, waiting);
    wopr_engine_set_rate (self->engine, instance, frame);
    self->is_bank_announced = FALSE;
    self->is_end_stale = TRUE;
  }
  wopr_engine_set_layout (self->engine, layout);
  return WOPR_CUE_OK;
}

static WoprCueResult
explain_stop (const WoprCuePlayer *self, const gchar *what, GError **error)
{
  return wopr_budget_spend (self->stream.budget, 0, 0, what, error) ? WOPR_CUE_CANCELLED
                                                                    : WOPR_CUE_FAILED;
}

static void
announce_end (WoprCuePlayer *self, WoprLength length)
{
  self->is_end_known = TRUE;
  self->listener.on_end_known (
      (guint64) llround ((gdouble) length.frames * self->rate / length.rate),
      self->listener.user_data);
}

static WoprCueResult
find_end_now (WoprCuePlayer *self, GError **error)
{
  while (needs_end (self)) {
    WoprLength length = wopr_dry_run (
        self->loader, (WoprInterrupt){&self->queue->cancelled, 0}, self->stream.budget);

    if (length.frames != WOPR_FRAME_NEVER)
      announce_end (self, length);
    else if (g_atomic_int_get (&self->queue->cancelled) ||
        !wopr_budget_spend (self->stream.budget, 0, 0, "", NULL))
      return explain_stop (self, "finding the script's end for fade-out", error);
  }
  return WOPR_CUE_OK;
}

/* A swap makes a dry run give up, so it is asked for until there is an answer. */
static void
find_end_later (WoprCuePlayer *self)
{
  g_atomic_int_compare_and_exchange (&self->dry_run_order, DRY_RUN_STOP, DRY_RUN_RESTART);
  if (g_atomic_int_get (&self->has_length))
    announce_end (self, self->length);
  else
    wopr_worker_post (&self->dry_run_worker, &self->dry_run_job);
}

static void
submit_script_once (WoprCuePlayer *self)
{
  if (!self->is_script_submitted)
    wopr_cue_loader_submit_script (self->loader, self->engine);
  self->is_script_submitted = TRUE;
}

/* Actions sent before the start go ahead of the script, so that its first cues see their params. */
WoprCueResult
wopr_cue_player_begin (WoprCuePlayer *self, GError **error)
{
  /* A live source is configured while it is paused, and may have been given a seed since. */
  if (!self->is_script_submitted && self->stream.seed != get_key (self)->seed &&
      !make_engine (self, error))
    return WOPR_CUE_FAILED;
  take_changes (self);
  submit_script_once (self);
  return wopr_engine_wait_for_sounds (self->engine) ? find_end_now (self, error)
                                                    : WOPR_CUE_CANCELLED;
}

WoprCueResult
wopr_cue_player_seek (WoprCuePlayer *self, guint64 frame, GError **error)
{
  WoprCueResult result;

  /* A flush has forgotten the ids. Without one, they are still owed their last notification. */
  if (wopr_cue_queue_take_flush (self->queue) && self->engine != NULL)
    forget_plays (self);
  if (self->engine != NULL) {
    wopr_engine_end_plays (self->engine);
    report (self);
  }

  result = make_engine (self, error) ? find_end_now (self, error) : WOPR_CUE_FAILED;
  if (result != WOPR_CUE_OK)
    return result;
  wopr_cue_queue_forget_section_actions (self->queue);
  wopr_cue_queue_submit_settings (self->queue, self->engine);
  submit_script_once (self);
  if (!wopr_engine_fast_forward (self->engine, frame))
    result = explain_stop (self, "skipping the sound before a negative timestamp-offset", error);
  /* Only now, or the script would have piled up behind them. */
  wopr_cue_queue_submit_pauses (self->queue, self->engine);
  return result;
}

void
wopr_cue_player_skip (WoprCuePlayer *self, guint64 frame)
{
  wopr_engine_skip (self->engine, frame);
}

WoprCueResult
wopr_cue_player_render (WoprCuePlayer *self, gfloat *out, guint *frames, GError **error)
{
  guint wanted = self->buffer_frames = *frames;

  if (g_atomic_int_get (&self->queue->is_dirty))
    take_changes (self);
  if (G_UNLIKELY (needs_end (self))) {
    WoprCueResult result = WOPR_CUE_OK;

    if (self->is_live)
      find_end_later (self);
    else if ((result = find_end_now (self, error)) != WOPR_CUE_OK)
      return result;
  }
  if (G_UNLIKELY (!self->is_bank_announced) &&
      wopr_bank_is_complete (wopr_engine_get_bank (self->engine))) {
    self->is_bank_announced = TRUE;
    self->listener.on_bank_ready (self->listener.user_data);
  }

  *frames = wopr_engine_render (self->engine, out, wanted);
  report (self);
  if (G_LIKELY (*frames == wanted))
    return WOPR_CUE_OK;
  if (wopr_engine_has_ended (self->engine))
    return WOPR_CUE_ENDED;

  WoprCueResult result = explain_stop (self, "the first buffer", error);

  /* What was rendered must count, in case no seek follows the flush. */
  return result == WOPR_CUE_CANCELLED && *frames > 0 ? WOPR_CUE_OK : result;
}

void
wopr_cue_player_end (WoprCuePlayer *self)
{
  wopr_cue_queue_close (self->queue);
  if (self->engine != NULL) {
    take_changes (self);
    wopr_engine_end_plays (self->engine);
    report (self);
    return;
  }

  /* The stream ended before it had a format. */
  WoprCueChanges changes = wopr_cue_queue_take (self->queue);

  for (const GList *link = changes.commands.head; link != NULL; link = link->next) {
    const WoprCommand *play = link->data;

    if (play->kind == WOPR_COMMAND_PLAY && play->id != 0)
      self->listener.notify (&(WoprNotification){WOPR_NOTIFY_DROPPED, play->id, play->cue_name, 0,
                                 "cancelled", .cause = "the stream ended with no format"},
          self->listener.user_data);
  }
  wopr_commands_free (&changes.commands);
  g_clear_pointer (&changes.instance, wopr_instance_free);
}
