#include "dsp/cue/engine/dispatcher.h"

#include "dsp/cue/engine/binding.h"

void
wopr_dispatcher_clear (WoprDispatcher *dispatcher)
{
  wopr_timeline_clear (&dispatcher->timeline);
  wopr_commands_free (&dispatcher->done);
}

static WoprMixer *
mixer_of (const WoprDispatcher *self)
{
  return self->admission->plays->mixer;
}

static const WoprDesign *
design_of (const WoprDispatcher *self)
{
  return mixer_of (self)->instance->design;
}

static gboolean
is_play (const WoprCommand *command)
{
  return command->kind == WOPR_COMMAND_PLAY;
}

static gboolean
is_waiting (const WoprCommand *command)
{
  return command->entry.place != NULL;
}

static void
forget_args (WoprCommand *play)
{
  for (guint i = 0; play->updated_args != NULL && i < WOPR_MAX_ARGS; i++)
    play->updated_args[i] = NAN;
}

/* A script's play has no id, and is out of reach of stop and update, until its `at` comes. */
static void
start_waiting (WoprDispatcher *self, WoprCommand *play)
{
  if (is_waiting (play))
    return;
  if (play->id == 0)
    play->id = wopr_next_id (self->admission->plays->notifier->last_id);
  play->entry = (WoprIndexEntry){.id = play->id, .tag = play->tag, .cue_name = play->cue_name};
  wopr_index_add (&self->waiting, &play->entry, play);
  forget_args (play);
}

/* Once it is off the timeline. */
static void
retire (WoprDispatcher *self, WoprCommand *command)
{
  if (is_waiting (command))
    wopr_index_remove (&self->waiting, &command->entry);
  self->n_script_commands -= command->origin == WOPR_ORIGIN_SCRIPT;
  self->n_waiting_done += command->origin == WOPR_ORIGIN_EVENT ||
      (command->origin == WOPR_ORIGIN_ACTION && is_play (command));
  g_queue_push_tail_link (&self->done, &command->link);
}

static void
drop (WoprDispatcher *self, const WoprCommand *play, guint64 frame, const gchar *reason,
    const gchar *cause)
{
  const WoprCue *cue = wopr_design_find_cue (design_of (self), play->cue_name);

  wopr_notifier_add (self->admission->plays->notifier,
      (WoprNotification){WOPR_NOTIFY_DROPPED, play->id, cue != NULL ? cue->name : play->cue_name,
          frame, reason, .cause = cause});
}

static void
cancel (WoprDispatcher *self, WoprCommand *command, const gchar *cause)
{
  if (is_waiting (command))
    drop (self, command, mixer_of (self)->clock->block_start, "cancelled", cause);
  retire (self, command);
}

static void
cancel_every_play (WoprDispatcher *self)
{
  GQueue removed = G_QUEUE_INIT;

  wopr_timeline_remove_matching (&self->timeline, is_play, &removed);
  for (GList *link; (link = g_queue_pop_head_link (&removed)) != NULL;) {
    start_waiting (self, link->data);
    cancel (self, link->data, "stop-all came before it started");
  }
}

static gboolean
is_outstanding (const WoprCommand *command)
{
  return is_waiting (command) || command->origin == WOPR_ORIGIN_EVENT;
}

void
wopr_dispatcher_cancel_outstanding (WoprDispatcher *dispatcher)
{
  GQueue removed = G_QUEUE_INIT;

  wopr_timeline_remove_matching (&dispatcher->timeline, is_outstanding, &removed);
  for (GList *link; (link = g_queue_pop_head_link (&removed)) != NULL;)
    cancel (dispatcher, link->data, "EOS or a seek came before it started");
}

void
wopr_dispatcher_forget_args (WoprDispatcher *dispatcher)
{
  for (GList *link = dispatcher->waiting.plays.head; link != NULL; link = link->next)
    forget_args (link->data);
}

static void
run_stop (WoprDispatcher *self, const WoprCommand *stop, guint64 frame)
{
  GList *search = wopr_index_search (&self->waiting, stop);

  wopr_plays_stop (self->admission->plays, stop, frame);
  for (WoprCommand *play; (play = wopr_index_next (&search, stop)) != NULL;) {
    wopr_timeline_remove (&self->timeline, play);
    cancel (self, play, "it was stopped before it started");
  }
  if (stop->origin == WOPR_ORIGIN_ACTION && stop->id == 0)
    cancel_every_play (self);
}

static void
run_update (WoprDispatcher *self, WoprCommand *update)
{
  GList *search = wopr_index_search (&self->waiting, update);

  wopr_plays_update (self->admission->plays, update);
  for (WoprCommand *play; (play = wopr_index_next (&search, update)) != NULL;) {
    const WoprCue *cue = update->n_assignments > 0 && play->updated_args != NULL
        ? wopr_design_find_cue (design_of (self), play->cue_name)
        : NULL;

    wopr_play_parameters_merge (&play->parameters, &update->parameters);
    if (cue != NULL)
      wopr_command_update_args (update, design_of (self), cue, play->updated_args);
  }
}

static void
run_play (WoprDispatcher *self, const WoprCommand *play, gdouble time_s, guint64 frame)
{
  gdouble args[WOPR_MAX_ARGS];
  WoprPlayRequest request = {
      play->id, play->cue, args, play->parameters, play->tag, .time_s = time_s, .frame = frame};

  if (play->cue == NULL) {
    drop (self, play, frame, "invalid",
        wopr_design_find_cue (design_of (self), play->cue_name) == NULL
            ? "the new design has no such cue"
            : "the new design's cue does not take its arguments");
    return;
  }
  wopr_command_get_args (play, args);
  for (guint i = 0; play->updated_args != NULL && i < play->cue->n_args; i++)
    if (!isnan (play->updated_args[i]))
      args[i] = play->updated_args[i];
  wopr_admission_request (self->admission, &request);
}

/* A script's finish is part of its sound, which a seek and a dry run must find. An event's is the
 * action, and belongs to the stream. */
static void
run_finish (WoprDispatcher *self, const WoprCommand *command, guint64 frame)
{
  gdouble fade_s = isnan (command->finish_s) ? 0 : command->finish_s;
  const WoprClock *clock = mixer_of (self)->clock;
  guint64 frames = wopr_finish_count_frames (fade_s, clock->rate);

  if (command->origin == WOPR_ORIGIN_SCRIPT)
    wopr_finish_start (&self->finish, NULL, clock->block_start, frames, frame + frames);
  else
    wopr_notifier_add (self->admission->plays->notifier,
        (WoprNotification){WOPR_NOTIFY_FINISH, .frame = frame, .finish_s = fade_s});
}

static void
run (WoprDispatcher *self, WoprCommand *command, gdouble time_s, guint64 frame)
{
  wopr_command_bind (command, design_of (self), NULL);
  switch (command->kind) {
    case WOPR_COMMAND_PLAY:
      run_play (self, command, time_s, frame);
      break;
    case WOPR_COMMAND_UPDATE:
      run_update (self, command);
      break;
    case WOPR_COMMAND_STOP:
      run_stop (self, command, frame);
      break;
    case WOPR_COMMAND_SET:
      wopr_mixer_set (mixer_of (self), command, time_s);
      break;
    case WOPR_COMMAND_FINISH:
      run_finish (self, command, frame);
      break;
    default:
      wopr_buses_duck (&mixer_of (self)->buses, command->duck_to, time_s + command->duck_hold_s);
      break;
  }
  retire (self, command);
}

/* A play waits for its `at`, then its `delay`, then its beat. FALSE when no wait is left. */
static gboolean
postpone_play (WoprDispatcher *self, WoprCommand *play, guint64 frame)
{
  const WoprMixer *mixer = mixer_of (self);
  gdouble due_s = play->due_s;

  start_waiting (self, play);
  if (play->delay_s > 0) {
    due_s += play->delay_s;
    play->delay_s = 0;
  } else if (play->quantize_beats > 0) {
    /* Finer than this is no wait at all, and would overflow the count of multiples. */
    gdouble beats = MAX (play->quantize_beats, 1e-9);

    due_s = wopr_clock_seconds (
        mixer->clock, wopr_tempo_next_multiple (&mixer->tempo, frame, beats, mixer->clock->rate));
    play->quantize_beats = 0;
  } else {
    return FALSE;
  }
  wopr_timeline_postpone (&self->timeline, play, due_s);
  return TRUE;
}

gboolean
wopr_dispatcher_run_next (WoprDispatcher *dispatcher)
{
  const WoprClock *clock = mixer_of (dispatcher)->clock;
  WoprCommand *command = wopr_timeline_first (&dispatcher->timeline);
  guint64 due = wopr_dispatcher_next_due (dispatcher, clock->rate);
  guint64 frame = MAX (due, clock->block_start);

  if (command == NULL || frame >= clock->block_start + clock->block_frames)
    return FALSE;
  if (is_play (command) && postpone_play (dispatcher, command, frame))
    return TRUE;
  wopr_timeline_remove (&dispatcher->timeline, command);
  /* The time as written, where it was met, so that gaps and ladders are alike at every rate. */
  run (dispatcher, command, due == frame ? command->due_s : wopr_clock_now_s (clock), frame);
  return TRUE;
}

void
wopr_dispatcher_submit (WoprDispatcher *dispatcher, WoprCommand *command, guint64 frame)
{
  const WoprClock *clock = mixer_of (dispatcher)->clock;
  gdouble now_s = wopr_clock_seconds (clock, frame);
  gdouble at_s = isnan (command->at_s) ? 0 : command->at_s;

  /* These name an id, so they must find that play whether or not it is due yet. */
  if (command->origin == WOPR_ORIGIN_ACTION &&
      (command->kind == WOPR_COMMAND_STOP || command->kind == WOPR_COMMAND_UPDATE)) {
    run (dispatcher, command, wopr_clock_now_s (clock), clock->block_start);
    return;
  }

  dispatcher->n_script_commands += command->origin == WOPR_ORIGIN_SCRIPT;
  if (is_play (command) && command->id != 0)
    start_waiting (dispatcher, command);
  wopr_timeline_add (&dispatcher->timeline, command,
      command->origin == WOPR_ORIGIN_EVENT ? now_s + at_s : MAX (now_s, at_s));
}
