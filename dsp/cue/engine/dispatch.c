/* Puts commands on the timeline, and runs them when they fall due. */
#include "dsp/cue/engine/binding.h"
#include "dsp/cue/engine/state.h"

static gboolean
is_waiting (const WoprCommand *command)
{
  return command->kind == WOPR_COMMAND_PLAY && command->id != 0;
}

static void
spend (WoprEngine *engine, WoprCommand *command)
{
  if (is_waiting (command))
    g_queue_unlink (&engine->waiting, &command->link);
  if (command->origin == WOPR_ORIGIN_SCRIPT)
    engine->n_script_commands--;
  wopr_timeline_remove (&engine->timeline, command);
  g_queue_push_tail_link (&engine->spent, &command->link);
}

/* A script's play has no id, and is out of reach of stop and update, until its `at` comes. */
static void
issue (WoprEngine *engine, WoprCommand *play)
{
  if (play->id == 0)
    play->id = wopr_next_id (engine->last_id);
  g_queue_push_tail_link (&engine->waiting, &play->link);
}

static void
cancel_play (WoprEngine *engine, WoprCommand *play)
{
  if (!is_waiting (play))
    issue (engine, play);
  wopr_engine_drop (engine, play->id, play->cue != NULL ? play->cue->name : play->cue_name,
      engine->block_start, "cancelled");
  spend (engine, play);
}

/* `cue_name` is the target's, whose cue is NULL or may be an older design's. */
static gboolean
reaches (const WoprCommand *command, guint id, guint64 tag, const gchar *cue_name)
{
  return (command->id == 0 || command->id == id) && (command->tag == 0 || command->tag == tag) &&
      (command->cue_name == NULL || wopr_names_equal (command->cue_name, cue_name));
}

static void
run_stop (WoprEngine *engine, const WoprCommand *command, guint64 frame)
{
  for (GList *link = engine->plays.head; link != NULL; link = link->next) {
    WoprPlay *play = link->data;

    if (reaches (command, play->id, play->tag, play->cue->name))
      wopr_engine_stop_play (engine, play, frame);
  }
  for (GList *link = engine->waiting.head, *next; link != NULL; link = next) {
    WoprCommand *play = link->data;

    next = link->next;
    if (reaches (command, play->id, play->tag, play->cue_name))
      cancel_play (engine, play);
  }
}

static void
cancel_every_play (WoprEngine *engine)
{
  g_autoptr (GPtrArray) commands = g_ptr_array_copy (engine->timeline.heap, NULL, NULL);

  for (guint i = 0; i < commands->len; i++) {
    WoprCommand *command = g_ptr_array_index (commands, i);

    if (command->kind == WOPR_COMMAND_PLAY)
      cancel_play (engine, command);
  }
}

void
wopr_engine_cancel_outstanding (WoprEngine *engine)
{
  g_autoptr (GPtrArray) commands = g_ptr_array_copy (engine->timeline.heap, NULL, NULL);

  for (guint i = 0; i < commands->len; i++) {
    WoprCommand *command = g_ptr_array_index (commands, i);

    if (is_waiting (command))
      cancel_play (engine, command);
    else if (command->origin == WOPR_ORIGIN_EVENT)
      spend (engine, command);
  }
}

static gboolean
update_args (WoprCommand *command, const WoprDesign *design, const WoprCue *cue, gdouble *args)
{
  if (cue == NULL || !cue->held)
    return FALSE;
  if (command->cue != cue)
    wopr_command_bind_args (command, design, cue, NULL);
  return wopr_command_apply_args (command, args);
}

static void
run_update (WoprEngine *engine, WoprCommand *command)
{
  for (GList *link = engine->plays.head; link != NULL; link = link->next) {
    WoprPlay *play = link->data;

    if (reaches (command, play->id, play->tag, play->cue->name)) {
      wopr_steering_merge (&play->steering, &command->steering);
      play->is_stale |= update_args (command, play->stage->design, play->cue, play->args);
      play->needs_aim = TRUE;
      engine->plays_are_steady = FALSE;
    }
  }
  for (GList *link = engine->waiting.head; link != NULL; link = link->next) {
    WoprCommand *play = link->data;

    if (reaches (command, play->id, play->tag, play->cue_name)) {
      wopr_steering_merge (&play->steering, &command->steering);
      update_args (command, engine->stage->design, play->cue, play->args);
    }
  }
}

static void
run_set (WoprEngine *engine, const WoprCommand *command, gdouble time_s)
{
  gboolean moves_held_plays = FALSE;

  for (guint i = 0; i < command->n_assignments; i++) {
    const WoprAssignment *setting = &command->assignments[i];

    if (setting->target == WOPR_TARGET_CONTROL) {
      engine->controls[setting->index] = setting->value;
    } else if (setting->target == WOPR_TARGET_MIX) {
      G_STRUCT_MEMBER (gdouble, &engine->mix_overrides, wopr_mix_numbers[setting->index].offset) =
          setting->value;
      moves_held_plays = TRUE;
    } else if (setting->target == WOPR_TARGET_PARAM &&
        engine->stage->params[setting->index] != setting->value) {
      engine->stage->params[setting->index] = setting->value;
      for (WoprStage *older = engine->stage->older; older != NULL; older = older->older)
        wopr_stage_set_param (older, setting->name, setting->value);
      moves_held_plays = TRUE;
    }
  }
  if (moves_held_plays) {
    wopr_music_inputs_changed (engine->stage->music);
    for (GList *link = engine->plays.head; link != NULL; link = link->next) {
      WoprPlay *play = link->data;

      play->is_stale = play->cue->held;
    }
  }
  wopr_engine_apply_settings (engine, time_s);
}

/* A play waits for its `at`, then its `delay`, then its beat. FALSE when no wait is left. */
static gboolean
postpone_play (WoprEngine *engine, WoprCommand *play, guint64 frame)
{
  gdouble due_s = play->due_s;

  if (!is_waiting (play))
    issue (engine, play);
  if (play->delay_s > 0) {
    due_s += play->delay_s;
    play->delay_s = 0;
  } else if (play->quantize_beats > 0) {
    /* Finer than this is no wait at all, and would overflow the count of multiples. */
    gdouble beats = MAX (play->quantize_beats, 1e-9);

    due_s = wopr_engine_seconds (
        engine, wopr_tempo_next_multiple (&engine->tempo, frame, beats, engine->rate));
    play->quantize_beats = 0;
  } else {
    return FALSE;
  }
  wopr_timeline_postpone (&engine->timeline, play, due_s);
  return TRUE;
}

static void
run_play (WoprEngine *engine, const WoprCommand *play, gdouble time_s, guint64 frame)
{
  WoprPlayRequest request = {
      .id = play->id,
      .cue = play->cue,
      .args = play->args,
      .steering = play->steering,
      .tag = play->tag,
      .time_s = time_s,
      .frame = frame,
  };

  if (play->cue != NULL)
    wopr_engine_admit (engine, &request);
  else
    wopr_engine_drop (engine, play->id, play->cue_name, frame, "invalid");
}

static void
run (WoprEngine *engine, WoprCommand *command, gdouble time_s, guint64 frame)
{
  switch (command->kind) {
    case WOPR_COMMAND_PLAY:
      run_play (engine, command, time_s, frame);
      break;
    case WOPR_COMMAND_UPDATE:
      run_update (engine, command);
      break;
    case WOPR_COMMAND_STOP:
      run_stop (engine, command, frame);
      break;
    case WOPR_COMMAND_SET:
      run_set (engine, command, time_s);
      break;
    default:
      wopr_buses_duck (&engine->buses, command->duck_to, time_s + command->duck_hold_s);
      break;
  }
}

gboolean
wopr_engine_run_due_commands (WoprEngine *engine)
{
  while (!wopr_engine_is_cancelled (engine)) {
    WoprCommand *command = wopr_timeline_first (&engine->timeline);

    if (command == NULL)
      return TRUE;

    guint64 due = wopr_seconds_to_frames (command->due_s, engine->rate);
    guint64 frame = MAX (due, engine->block_start);

    if (frame >= engine->block_start + engine->block_frames)
      return TRUE;
    if (command->kind == WOPR_COMMAND_PLAY && postpone_play (engine, command, frame))
      continue;
    /* The time as written, where it was met, so that gaps and ladders are alike at every rate. */
    run (engine, command, due == frame ? command->due_s : wopr_engine_seconds (engine, frame),
        frame);
    spend (engine, command);
  }
  return FALSE;
}

/* It names an id, so it must find that play whether or not the play is due yet. */
static void
run_action_at_once (WoprEngine *engine, WoprCommand *command)
{
  run (engine, command, wopr_engine_seconds (engine, engine->block_start), engine->block_start);
  if (command->kind == WOPR_COMMAND_STOP && command->id == 0)
    cancel_every_play (engine);
  g_queue_push_tail_link (&engine->spent, &command->link);
}

void
wopr_engine_submit (WoprEngine *engine, WoprCommand *command)
{
  gdouble now_s = wopr_engine_seconds (engine, engine->frame);
  gdouble at_s = isnan (command->at_s) ? 0 : command->at_s;

  engine->idle_until = 0;
  wopr_command_bind (command, engine->stage->design, NULL);
  if (command->origin == WOPR_ORIGIN_ACTION &&
      (command->kind == WOPR_COMMAND_STOP || command->kind == WOPR_COMMAND_UPDATE)) {
    run_action_at_once (engine, command);
    return;
  }

  if (command->origin == WOPR_ORIGIN_SCRIPT)
    engine->n_script_commands++;
  if (is_waiting (command))
    issue (engine, command);
  wopr_timeline_add (&engine->timeline, command,
      command->origin == WOPR_ORIGIN_EVENT ? now_s + at_s : MAX (now_s, at_s));
}

void
wopr_engine_submit_all (WoprEngine *engine, GPtrArray *commands)
{
  gsize n_commands;
  g_autofree gpointer *stolen = g_ptr_array_steal (commands, &n_commands);

  for (gsize i = 0; i < n_commands; i++)
    wopr_engine_submit (engine, stolen[i]);
}
