/* Makes the engine's blocks, and hands them out in pieces of any size. */
#include "dsp/core/denormals.h"
#include "dsp/cue/engine/state.h"

/* A finite stream ends once it has stayed under -80 dBFS for its longest tap, and this at least. */
#define END_LEVEL 1e-4F
#define MIN_QUIET_S 0.01

#define REPLAY_BLOCKS_BETWEEN_CHECKS 16

static void
play_music_event (const WoprCue *cue, const gdouble *args, guint64 frame, gpointer user_data)
{
  WoprEngine *engine = user_data;
  WoprPlayRequest request = {
      .id = wopr_next_id (engine->last_id),
      .cue = cue,
      .args = args,
      .steering = WOPR_STEERING_UNSAID,
      .is_event = TRUE,
      .time_s = wopr_engine_seconds (engine, frame),
      .frame = frame,
  };

  wopr_engine_admit (engine, &request);
}

static void
advance_music (WoprEngine *engine)
{
  WoprStage *stage = engine->stage;
  WoprMusicInputs inputs = {stage->params, stage->mix.root_hz, &engine->tempo};

  stage->music_share.target = !wopr_engine_is_winding_down (engine);
  if (stage->music_share.target > 0)
    wopr_music_advance (stage->music, engine->block_start, &inputs, play_music_event, engine);
}

/* Each is first let reach its level, or a script of one held cue would be silent. */
static void
release_held_plays (WoprEngine *engine)
{
  gdouble time_s = wopr_engine_seconds (engine, engine->block_start);

  for (GList *link = engine->plays.head; link != NULL; link = link->next) {
    WoprPlay *play = link->data;

    if (play->cue->held && time_s > play->full_level_s)
      wopr_engine_stop_play (engine, play, engine->block_start);
  }
}

static void
steer_plays (WoprEngine *engine, gdouble end_s, gdouble step_s)
{
  const WoprRamp *gains = engine->buses.gains;

  engine->plays_are_steady = TRUE;
  for (GList *link = engine->plays.head; link != NULL; link = link->next) {
    WoprPlay *play = link->data;

    if (play->is_stale && wopr_engine_can_plan (engine)) {
      wopr_play_revise (play, engine->planner);
      wopr_engine_pay_for_plan (engine);
      play->needs_aim = TRUE;
    }
    if (play->needs_aim || engine->plays_need_aim)
      wopr_play_aim (play, &engine->listener);
    if (!play->is_steady || gains[play->bus].from != gains[play->bus].to)
      wopr_play_step (play, &engine->buses, end_s, step_s);
    engine->plays_are_steady &= play->is_steady && !play->is_stale;
  }
  engine->plays_need_aim = FALSE;
}

static void
end_finished_plays (WoprEngine *engine, guint64 frame)
{
  gdouble time_s = wopr_engine_seconds (engine, frame);

  for (GList *link = engine->plays.head, *next; link != NULL; link = next) {
    WoprPlay *play = link->data;

    next = link->next;
    if (wopr_voice_group_is_done (play->group) || wopr_play_has_faded (play, time_s))
      wopr_engine_end_play (engine, play, frame);
  }
}

/* The plays are walked only in blocks where something about them moves. */
static void
render_plays (WoprEngine *engine, gboolean buses_move, gdouble step_s, WoprBlock *block)
{
  guint64 end = engine->block_start + engine->block_frames;
  guint n_voices = wopr_voice_pool_count (engine->pool);
  gboolean is_steered = buses_move || !engine->plays_are_steady;

  if (is_steered)
    steer_plays (engine, wopr_engine_seconds (engine, end), step_s);
  if (wopr_buses_is_silent (&engine->buses, WOPR_BUS_EFFECTS) &&
      wopr_buses_is_silent (&engine->buses, WOPR_BUS_MUSIC))
    wopr_voice_pool_render (engine->pool, NULL, 0);
  else
    wopr_voice_pool_render (engine->pool, block, WOPR_ALL_BUSES);
  if (is_steered || wopr_voice_pool_count (engine->pool) != n_voices)
    end_finished_plays (engine, end);
}

static gboolean
stage_is_heard (const WoprStage *stage)
{
  return wopr_stage_has_music (stage) || wopr_stage_is_ringing (stage);
}

static void
retire_silent_stages (WoprEngine *engine)
{
  for (WoprStage **place = &engine->stage->older; *place != NULL;) {
    WoprStage *stage = *place;

    if (stage->n_plays > 0 || stage->send_share.value > 0 || stage_is_heard (stage)) {
      place = &stage->older;
    } else {
      *place = stage->older;
      stage->older = engine->retired;
      engine->retired = stage;
    }
  }
}

gdouble
wopr_engine_quiet_before_end_s (const WoprDesign *design)
{
  gdouble quiet_s = MIN_QUIET_S;

  for (guint i = 0; i < design->space.n_taps; i++)
    quiet_s = MAX (quiet_s, design->space.taps[i].delay_s);
  return quiet_s;
}

static void
look_for_end (WoprEngine *engine, gfloat peak)
{
  if (peak >= END_LEVEL)
    engine->quiet_since = engine->block_start;
  engine->has_ended = wopr_engine_is_winding_down (engine) && engine->plays.length == 0 &&
      wopr_timeline_first (&engine->timeline) == NULL &&
      wopr_engine_seconds (engine, engine->block_start - engine->quiet_since) >=
          wopr_engine_quiet_before_end_s (engine->stage->design);
}

static gboolean
is_at_rest (const WoprEngine *engine)
{
  const WoprStage *stage = engine->stage;

  return engine->plays.length == 0 && stage->older == NULL && !stage_is_heard (stage) &&
      !wopr_engine_is_winding_down (engine) && !wopr_smoother_is_moving (&stage->music_share) &&
      !wopr_smoother_is_moving (&stage->send_share) &&
      !wopr_smoother_is_moving (&stage->space_level) && wopr_buses_are_steady (&engine->buses) &&
      wopr_master_is_at_rest (&engine->master);
}

static guint64
next_due (const WoprEngine *engine)
{
  const WoprCommand *command = wopr_timeline_first (&engine->timeline);
  guint64 music = wopr_music_next_due (engine->stage->music);
  guint64 commands =
      command != NULL ? wopr_seconds_to_frames (command->due_s, engine->rate) : WOPR_FRAME_NEVER;

  return MIN (music, commands);
}

static void
render_block (WoprEngine *engine)
{
  gdouble step_s = wopr_engine_seconds (engine, engine->block_frames);
  WoprBlock block;
  gboolean buses_move;
  gfloat peak;

  wopr_block_clear (&block, 2);
  advance_music (engine);
  if (wopr_engine_is_winding_down (engine))
    release_held_plays (engine);
  engine->has_begun = TRUE;

  buses_move = !wopr_buses_are_steady (&engine->buses);
  wopr_buses_step (&engine->buses, wopr_engine_seconds (engine, engine->block_start), step_s);
  if (engine->plays.length > 0)
    render_plays (engine, buses_move, step_s, &block);
  for (WoprStage *stage = engine->stage; stage != NULL; stage = stage->older)
    wopr_stage_render_music (stage, engine->buses.gains[WOPR_BUS_MUSIC], step_s, &block);
  for (WoprStage *stage = engine->stage; stage != NULL; stage = stage->older)
    wopr_stage_render_space (stage, engine->block_frames, step_s, &block);
  peak = wopr_master_render (&engine->master, &block, engine->last_block);

  engine->block_start += engine->block_frames;
  retire_silent_stages (engine);
  look_for_end (engine, peak);
  engine->idle_until = is_at_rest (engine) ? next_due (engine) : 0;
}

/* The frames that are rendered already, up to `frames`. */
static guint
hand_out_block (WoprEngine *engine, gfloat *out, guint frames, guint channels)
{
  guint ahead = (guint) (engine->block_start - engine->frame);
  const gfloat *in = engine->last_block + 2 * (engine->block_frames - ahead);

  frames = MIN (frames, ahead);
  if (out != NULL && channels == 2)
    memcpy (out, in, frames * 2 * sizeof (gfloat));
  for (guint i = 0; out != NULL && channels == 1 && i < frames; i++)
    out[i] = 0.5F * (in[2 * i] + in[2 * i + 1]);
  engine->frame += frames;
  return frames;
}

/* Passes over the idle blocks that `frames` reaches into, and gives how many frames that was. */
static guint64
pass_idle_blocks (WoprEngine *engine, guint64 frames)
{
  guint64 span = frames + engine->block_frames - 1;

  if (engine->idle_until <= engine->block_start)
    return 0;
  span = MIN (span, engine->idle_until - engine->block_start);
  span -= span % engine->block_frames;
  if (span > frames)
    memset (engine->last_block, 0, sizeof engine->last_block);
  frames = MIN (frames, span);
  engine->block_start += span;
  engine->frame += frames;
  return frames;
}

guint
wopr_engine_render (WoprEngine *engine, gfloat *out, guint frames, guint channels)
{
  gboolean flushes_denormals = FALSE;
  WoprFloatMode mode = 0;
  guint done = 0;

  while (done < frames) {
    gfloat *to = out != NULL ? out + (gsize) done * channels : NULL;
    guint idle;

    if (engine->frame < engine->block_start) {
      done += hand_out_block (engine, to, frames - done, channels);
    } else if (engine->has_ended) {
      break;
    } else if ((idle = (guint) pass_idle_blocks (engine, frames - done)) > 0) {
      if (to != NULL)
        memset (to, 0, (gsize) idle * channels * sizeof (gfloat));
      done += idle;
    } else {
      /* Only now, because changing the mode is dear beside an idle buffer. */
      if (!flushes_denormals)
        mode = wopr_denormals_flush ();
      flushes_denormals = TRUE;
      if (!wopr_engine_run_due_commands (engine))
        break;
      render_block (engine);
    }
  }
  if (flushes_denormals)
    wopr_denormals_restore (mode);
  return done;
}

static gboolean
render_unheard (WoprEngine *engine, guint64 frame, gint64 deadline_us)
{
  engine->takes.deadline_us = deadline_us;
  while (engine->frame < frame) {
    guint frames =
        (guint) MIN (frame - engine->frame, REPLAY_BLOCKS_BETWEEN_CHECKS * engine->block_frames);
    gboolean is_short = wopr_engine_render (engine, NULL, frames, 2) < frames;

    if (wopr_engine_is_cancelled (engine) || g_get_monotonic_time () >= deadline_us)
      return FALSE;
    if (is_short)
      return engine->has_ended;
    if (engine->frame == engine->block_start)
      pass_idle_blocks (engine, frame - engine->frame);
  }
  return TRUE;
}

gboolean
wopr_engine_replay (WoprEngine *engine, guint64 frame, gint64 deadline_us)
{
  gboolean finished;

  engine->announce_from = frame;
  finished = render_unheard (engine, frame, deadline_us);

  /* It may have stopped short, and the plays that come next are still owed their notices. */
  engine->announce_from = 0;
  return finished;
}
