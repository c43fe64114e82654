#include "dsp/cue/engine/dispatcher.h"

#include "dsp/cue/engine/binding.h"
#include "dsp/text/expr.h"

#define RETIMING_OPERATIONS 200

void
wopr_dispatcher_clear (WoprDispatcher *dispatcher)
{
  wopr_timeline_clear (&dispatcher->timeline);
  wopr_commands_free (&dispatcher->paused);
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
  for (guint i = 0; play->updated_args != NULL && i < WOPR_MAX_ARGS; i++)
    play->updated_args[i] = NAN;
}

/* Once it is off the timeline. */
static void
retire (WoprDispatcher *self, WoprCommand *command)
{
  if (is_waiting (command))
    wopr_index_remove (&self->waiting, &command->entry);
  if (command->waiting_beats > 0)
    g_queue_unlink (&self->on_beat, &command->beat_link);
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

/* Takes a waiting play off the timeline, or out of the paused. */
static void
unschedule (WoprDispatcher *self, WoprCommand *play)
{
  if (!play->is_paused) {
    wopr_timeline_remove (&self->timeline, play);
    return;
  }
  g_queue_unlink (&self->paused, &play->link);
  self->n_script_commands += play->origin == WOPR_ORIGIN_SCRIPT;
  play->is_paused = FALSE;
}

static void
cancel_paused (WoprDispatcher *self, const gchar *cause)
{
  for (WoprCommand *play; (play = g_queue_peek_head (&self->paused)) != NULL;) {
    unschedule (self, play);
    cancel (self, play, cause);
  }
}

void
wopr_dispatcher_cancel_paused (WoprDispatcher *dispatcher)
{
  cancel_paused (dispatcher, "it was still paused after the script's last command");
}

static void
cancel_every_play (WoprDispatcher *self)
{
  GQueue removed = G_QUEUE_INIT;

  cancel_paused (self, "stop-all came before it started");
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

  cancel_paused (dispatcher, "EOS or a seek came before it started");
  wopr_timeline_remove_matching (&dispatcher->timeline, is_outstanding, &removed);
  for (GList *link; (link = g_queue_pop_head_link (&removed)) != NULL;)
    cancel (dispatcher, link->data, "EOS or a seek came before it started");
}

/* The mixer's number for the bus that a waiting play would now start on, or -1. */
static gint
find_bus_of (const WoprDispatcher *self, const WoprCommand *play)
{
  const WoprCue *cue = wopr_design_find_cue (design_of (self), play->cue_name);

  return cue != NULL ? mixer_of (self)->instance->buses[cue->bus] : -1;
}

static gboolean
must_pause (const WoprDispatcher *self, const WoprCommand *play)
{
  WoprBusSet paused = mixer_of (self)->buses.paused;
  gint bus = paused != 0 ? find_bus_of (self, play) : -1;

  return wopr_is_true (play->updated_options.paused) ||
      (bus >= 0 && wopr_bus_set_has (paused, bus));
}

static void
forget_beat (WoprDispatcher *self, WoprCommand *play)
{
  g_queue_unlink (&self->on_beat, &play->beat_link);
  play->quantize_beats = play->waiting_beats;
  play->waiting_beats = play->wait_left_s = 0;
}

/* Waits are counted from the start of the block, as a pause is. */
static void
pause_play (WoprDispatcher *self, WoprCommand *play)
{
  wopr_timeline_remove (&self->timeline, play);
  g_queue_push_tail_link (&self->paused, &play->link);
  self->n_script_commands -= play->origin == WOPR_ORIGIN_SCRIPT;
  play->is_paused = TRUE;
  play->is_late = FALSE;
  play->wait_left_s = MAX (play->due_s - wopr_clock_now_s (mixer_of (self)->clock), 0);
  /* It waits for the beat anew, whether or not that was paused too. */
  if (play->waiting_beats > 0)
    forget_beat (self, play);
}

/* A play that waits for its `at` is not paused until that comes. `time_s` is now. */
static void
follow_pause (WoprDispatcher *self, WoprCommand *play, gdouble time_s)
{
  if (play->is_paused && !must_pause (self, play)) {
    unschedule (self, play);
    wopr_timeline_add (&self->timeline, play,
        play->is_postponed && play->wait_left_s > 0
            ? wopr_clock_now_s (mixer_of (self)->clock) + play->wait_left_s
            : time_s);
  } else if (!play->is_paused && play->is_postponed && must_pause (self, play)) {
    pause_play (self, play);
  }
}

static gdouble
find_beat_s (const WoprMixer *mixer, guint64 frame, gdouble beats)
{
  const WoprClock *clock = mixer->clock;
  /* Finer than this is no wait at all, and would overflow the count of multiples. */
  guint64 beat_frame = wopr_tempo_next_multiple (
      &mixer->tempo, frame - mixer->beat_delay_frames, MAX (beats, 1e-9), clock->rate);

  return wopr_clock_seconds (
      clock, beat_frame + (beat_frame != WOPR_FRAME_NEVER ? mixer->beat_delay_frames : 0));
}

/* A play keeps the beat that it waits for. While the beat is paused, the resume finds its time. */
static void
follow_tempo (WoprDispatcher *self)
{
  WoprMixer *mixer = mixer_of (self);
  const WoprClock *clock = mixer->clock;
  guint64 frame = wopr_frame_at (mixer->tempo.since_s, clock->rate) + mixer->beat_delay_frames;

  self->bpm = mixer->tempo.bpm;
  if (wopr_mixer_is_music_paused (mixer))
    return;
  frame = MAX (frame, clock->block_start);
  for (GList *link = self->on_beat.head; link != NULL; link = link->next) {
    WoprCommand *play = link->data;

    if (wopr_frame_at (play->due_s, clock->rate) > frame) {
      wopr_timeline_postpone (
          &self->timeline, play, find_beat_s (mixer, frame, play->waiting_beats));
      mixer->work += RETIMING_OPERATIONS;
    }
  }
}

void
wopr_dispatcher_follow_swap (WoprDispatcher *dispatcher, const WoprDesign *old)
{
  for (GList *link = dispatcher->waiting.plays.head; link != NULL; link = link->next) {
    WoprCommand *play = link->data;

    if (play->updated_args != NULL)
      wopr_args_carry_over (play->updated_args, wopr_design_find_cue (old, play->cue_name),
          wopr_design_find_cue (design_of (dispatcher), play->cue_name));
    follow_pause (dispatcher, play, wopr_clock_now_s (mixer_of (dispatcher)->clock));
  }
  if (dispatcher->bpm != mixer_of (dispatcher)->tempo.bpm)
    follow_tempo (dispatcher);
}

/* An action's play waits from when it is sent, but a stop that was sent before it, for now, is not
 * meant for it. */
static gboolean
was_sent_after (const WoprCommand *play, const WoprCommand *stop)
{
  return play->origin == WOPR_ORIGIN_ACTION && stop->origin != WOPR_ORIGIN_SCRIPT &&
      !(stop->at_s > 0) && play->serial > stop->serial;
}

static gboolean
is_stop_all (const WoprCommand *command)
{
  return command->kind == WOPR_COMMAND_STOP && command->origin == WOPR_ORIGIN_ACTION &&
      command->id == 0;
}

static void
cancel_stopped (WoprDispatcher *self, const WoprCommand *stop)
{
  GList *search = wopr_index_search (&self->waiting, stop);

  for (WoprCommand *play; (play = wopr_index_next (&search, stop)) != NULL;) {
    if (was_sent_after (play, stop))
      continue;
    unschedule (self, play);
    cancel (self, play, "it was stopped before it started");
  }
  if (is_stop_all (stop) && !stop->is_postponed)
    cancel_every_play (self);
}

static void
run_stop (WoprDispatcher *self, const WoprCommand *stop, guint64 frame)
{
  wopr_plays_stop (self->admission->plays, stop, frame);
  cancel_stopped (self, stop);
}

static void
cancel_on_stopped_bus (WoprDispatcher *self, const WoprCommand *stop)
{
  gint bus = wopr_buses_find (&mixer_of (self)->buses, stop->bus_name);

  for (GList *link = self->waiting.plays.head, *next; bus >= 0 && link != NULL; link = next) {
    WoprCommand *play = link->data;
    gint own_bus = find_bus_of (self, play);

    next = link->next;
    if (own_bus >= 0 && wopr_buses_is_within (&mixer_of (self)->buses, own_bus, bus) &&
        !was_sent_after (play, stop)) {
      unschedule (self, play);
      cancel (self, play, "its bus was stopped before it started");
    }
  }
}

static void
stop_bus (WoprDispatcher *self, const WoprCommand *stop, guint bus, guint64 frame)
{
  wopr_plays_stop_bus (self->admission->plays, bus, frame, stop->fade_s);
  if (wopr_buses_is_within (&mixer_of (self)->buses, WOPR_BUS_MUSIC, bus))
    wopr_score_abandon (self->score, wopr_clock_seconds (mixer_of (self)->clock, frame), frame);
  cancel_on_stopped_bus (self, stop);
}

static void
set_paused (WoprDispatcher *self, guint bus, gboolean paused, gdouble time_s)
{
  WoprMixer *mixer = mixer_of (self);
  gboolean was_beat_paused = wopr_mixer_is_music_paused (mixer);

  wopr_mixer_set_paused (mixer, bus, paused);
  for (GList *link = self->waiting.plays.head; link != NULL; link = link->next) {
    WoprCommand *play = link->data;

    follow_pause (self, play, time_s);
    /* The beat that it waits for has moved. */
    if (play->waiting_beats > 0 && was_beat_paused && !wopr_mixer_is_music_paused (mixer)) {
      forget_beat (self, play);
      wopr_timeline_postpone (&self->timeline, play, time_s);
    }
  }
}

static void
run_bus_command (WoprDispatcher *self, const WoprCommand *command, gdouble time_s, guint64 frame)
{
  WoprMixer *mixer = mixer_of (self);
  gint bus = wopr_buses_find (&mixer->buses, command->bus_name);

  if (bus < 0)
    return;
  if (command->kind == WOPR_COMMAND_SET_BUS_VOLUME) {
    wopr_mixer_set_volume (mixer, bus, command->volume, command->fade_s);
  } else if (command->kind == WOPR_COMMAND_STOP_BUS) {
    stop_bus (self, command, bus, frame);
  } else {
    set_paused (self, bus, command->kind == WOPR_COMMAND_PAUSE_BUS, time_s);
  }
}

/* It has yet to be heard, so the update's fade means nothing to it. */
static void
update_waiting (WoprDispatcher *self, WoprCommand *play, WoprCommand *update)
{
  const WoprCue *cue = wopr_design_find_cue (design_of (self), play->cue_name);
  WoprPlayOptions options = {update->parameters, NAN, NAN};

  if (cue != NULL) {
    wopr_command_bind_update (update, design_of (self), cue);
    options = wopr_command_get_options (update);
    options.fade_s = NAN;
  }
  wopr_play_options_merge (&play->updated_options, &options);
  for (guint i = 0; cue != NULL && play->updated_args != NULL && i < update->n_assignments; i++)
    if (update->assignments[i].target == WOPR_TARGET_ARG)
      play->updated_args[update->assignments[i].index] = update->assignments[i].value;
}

static void
run_update (WoprDispatcher *self, WoprCommand *update, gdouble time_s)
{
  GList *search = wopr_index_search (&self->waiting, update);

  wopr_plays_update (self->admission->plays, update);
  for (WoprCommand *play; (play = wopr_index_next (&search, update)) != NULL;) {
    update_waiting (self, play, update);
    follow_pause (self, play, time_s);
  }
}

/* An on-time play counts too, once late ones have fallen on its frame. */
static gboolean
repeats_late_play (WoprDispatcher *self, const WoprCommand *play, const WoprPlayRequest *request)
{
  gboolean is_timed = play->origin == WOPR_ORIGIN_ACTION && !isnan (play->at_s);
  guint64 due_key;

  if (request->cue->held || (play->origin != WOPR_ORIGIN_SCRIPT && play->sent_us == 0) ||
      (!play->is_late && !wopr_late_duplicates_are_at (&self->late, request->frame)))
    return FALSE;
  due_key = wopr_hash_numbers (play->was_kept_waiting && !is_timed ? play->sent_us : 0,
      (const gdouble[]){play->due_s, is_timed ? play->at_s : 0}, 2);
  return !wopr_late_duplicates_add (&self->late, request, due_key);
}

static void
run_play (WoprDispatcher *self, const WoprCommand *play, gdouble time_s, guint64 frame)
{
  gdouble args[WOPR_MAX_ARGS];
  WoprPlayOptions options;
  WoprPlayRequest request;

  if (play->cue == NULL) {
    drop (self, play, frame, "invalid",
        wopr_design_find_cue (design_of (self), play->cue_name) == NULL
            ? "the new design has no such cue"
            : "the new design's cue does not take its arguments");
    return;
  }
  options = wopr_command_get_options (play);
  wopr_play_options_merge (&options, &play->updated_options);
  wopr_command_get_args (play, args);
  for (guint i = 0; play->updated_args != NULL && i < play->cue->n_args; i++)
    if (!isnan (play->updated_args[i]))
      args[i] = play->updated_args[i];

  request = (WoprPlayRequest){play->id, play->cue, args, options.parameters, options.fade_s,
      play->tag, .time_s = time_s, .frame = frame};
  if (repeats_late_play (self, play, &request))
    drop (self, play, frame, "late", "a pause or a stall put it on the frame of an identical play");
  else
    wopr_admission_request (self->admission, &request);
}

/* A script's finish is part of its sound, which a seek and a dry run must find. An event's is the
 * action, and belongs to the stream. */
static void
run_finish (WoprDispatcher *self, const WoprCommand *command, guint64 frame)
{
  gdouble fade_s = wopr_given_or (command->finish_s, 0);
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
      run_update (self, command, time_s);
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
    case WOPR_COMMAND_SET_SECTION:
      wopr_score_set_section (
          self->score, command->section_name, MAX (command->when, WOPR_WHEN_NOW), time_s, frame);
      break;
    case WOPR_COMMAND_DUCK:
      wopr_duck_replace (wopr_buses_edit_duck (&mixer_of (self)->buses), command->duck_to,
          wopr_mixer_beat_time_s (mixer_of (self), time_s) + command->duck_hold_s);
      break;
    default:
      run_bus_command (self, command, time_s, frame);
      break;
  }
  retire (self, command);
}

/* A play waits for its `at`, then its `delay`, then its beat, and at any point for a resume. FALSE
 * when no wait is left. */
static gboolean
postpone_play (WoprDispatcher *self, WoprCommand *play, guint64 frame)
{
  const WoprMixer *mixer = mixer_of (self);
  gdouble due_s = play->due_s;

  start_waiting (self, play);
  if (must_pause (self, play)) {
    pause_play (self, play);
    return TRUE;
  }
  if (play->delay_s > 0) {
    due_s += play->delay_s;
    play->delay_s = 0;
  } else if (play->quantize_beats > 0 && !wopr_mixer_is_music_paused (mixer)) {
    due_s = find_beat_s (mixer, frame, play->quantize_beats);
    play->waiting_beats = play->quantize_beats;
    play->quantize_beats = 0;
    play->beat_link.data = play;
    g_queue_push_tail_link (&self->on_beat, &play->beat_link);
  } else {
    return FALSE;
  }
  play->is_postponed = TRUE;
  wopr_timeline_postpone (&self->timeline, play, due_s);
  return TRUE;
}

/* A section's start is beat 0, which is a multiple of any number of beats. */
static void
follow_restart (WoprDispatcher *self)
{
  for (GList *link = self->on_beat.head; link != NULL; link = link->next) {
    WoprCommand *play = link->data;

    if (play->due_s > self->score->restart_s)
      wopr_timeline_postpone (&self->timeline, play, self->score->restart_s);
  }
  self->score->restart_s = NAN;
}

/* On one frame, commands come first. */
static gboolean
run_score (WoprDispatcher *self)
{
  const WoprClock *clock = mixer_of (self)->clock;
  guint64 due;

  if (!isnan (self->score->restart_s))
    follow_restart (self);
  due = CLAMP (wopr_dispatcher_next_due (self, clock->rate), clock->block_start,
      clock->block_start + clock->block_frames);
  return wopr_score_run_next (self->score, due, wopr_dispatcher_is_script_over (self));
}

static gboolean
run_command (WoprDispatcher *dispatcher)
{
  const WoprClock *clock = mixer_of (dispatcher)->clock;
  WoprCommand *command = wopr_timeline_first (&dispatcher->timeline);
  guint64 due = wopr_dispatcher_next_due (dispatcher, clock->rate);
  guint64 frame = MAX (due, clock->block_start);

  if (command == NULL || frame >= clock->block_start + clock->block_frames) {
    dispatcher->has_pause_due = FALSE;
    return FALSE;
  }
  command->is_late |= due < dispatcher->skipped_to;
  if (is_play (command) && postpone_play (dispatcher, command, frame))
    return TRUE;
  wopr_timeline_remove (&dispatcher->timeline, command);
  /* The time as written, where it was met, so that gaps and ladders are alike at every rate. */
  run (dispatcher, command, due == frame ? command->due_s : wopr_clock_now_s (clock), frame);
  return TRUE;
}

gboolean
wopr_dispatcher_run_next (WoprDispatcher *dispatcher)
{
  if (G_UNLIKELY (dispatcher->bpm != mixer_of (dispatcher)->tempo.bpm))
    follow_tempo (dispatcher);
  return (wopr_score_is_active (dispatcher->score) && run_score (dispatcher)) ||
      run_command (dispatcher);
}

void
wopr_dispatcher_submit (WoprDispatcher *dispatcher, WoprCommand *command, guint64 frame)
{
  const WoprClock *clock = mixer_of (dispatcher)->clock;
  gdouble now_s = wopr_clock_seconds (clock, frame);
  gdouble at_s = wopr_given_or (command->at_s, 0);

  command->serial = dispatcher->n_submitted++;
  /* These must find their plays whether or not those are due yet. But what a stop does depends on
   * whether its play is paused, so it waits its turn behind a pause or a resume. */
  if (command->origin == WOPR_ORIGIN_ACTION &&
      (command->kind == WOPR_COMMAND_UPDATE ||
          (command->kind == WOPR_COMMAND_STOP && !dispatcher->has_pause_due))) {
    run (dispatcher, command, wopr_clock_now_s (clock), clock->block_start);
    return;
  }
  /* The plays that are ahead of it on the timeline must not start meanwhile. */
  if (is_stop_all (command)) {
    cancel_every_play (dispatcher);
    command->is_postponed = TRUE;
  } else if (command->origin == WOPR_ORIGIN_ACTION && command->kind == WOPR_COMMAND_STOP) {
    cancel_stopped (dispatcher, command);
  } else if (command->origin == WOPR_ORIGIN_ACTION && command->kind == WOPR_COMMAND_STOP_BUS) {
    cancel_on_stopped_bus (dispatcher, command);
  }
  dispatcher->has_pause_due |= command->origin != WOPR_ORIGIN_SCRIPT &&
      (command->kind == WOPR_COMMAND_PAUSE_BUS || command->kind == WOPR_COMMAND_RESUME_BUS);

  dispatcher->n_script_commands += command->origin == WOPR_ORIGIN_SCRIPT;
  command->is_late = command->was_kept_waiting;
  if (is_play (command) && command->id != 0)
    start_waiting (dispatcher, command);
  wopr_timeline_add (&dispatcher->timeline, command,
      command->origin == WOPR_ORIGIN_EVENT ? now_s + at_s : MAX (now_s, at_s));
}
