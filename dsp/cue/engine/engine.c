/* Makes the engine, and applies the changes that come from outside its commands. */
#include "dsp/cue/engine/binding.h"
#include "dsp/cue/engine/state.h"

#define MIN_BLOCK_FRAMES 32

/* One that divides 10 ms where there is one. Then a buffer of the default size leaves nothing
 * rendered ahead, and a cue can start on the first frame of the next. */
static guint
block_frames_for_rate (guint rate)
{
  for (guint frames = WOPR_BLOCK_MAX_FRAMES; frames >= MIN_BLOCK_FRAMES; frames--)
    if (rate / 100 % frames == 0)
      return frames;
  return WOPR_BLOCK_MAX_FRAMES;
}

guint
wopr_next_id (gint *last_id)
{
  guint id;

  do
    id = (guint) g_atomic_int_add (last_id, 1) + 1;
  while (id == 0);
  return id;
}

void
wopr_engine_notify (WoprEngine *engine, WoprNotice notice)
{
  if (notice.id != 0 && engine->on_notice != NULL)
    engine->on_notice (&notice, engine->user_data);
}

static void
override_mix (WoprMix *mix, WoprMix *overrides)
{
  for (const WoprOption *number = wopr_mix_numbers; number->name != NULL; number++)
    if (!isnan (G_STRUCT_MEMBER (gdouble, overrides, number->offset)))
      G_STRUCT_MEMBER (gdouble, mix, number->offset) =
          G_STRUCT_MEMBER (gdouble, overrides, number->offset);
}

/* Aims everything at what the design, the controls and set-param now say. */
void
wopr_engine_apply_settings (WoprEngine *engine, gdouble time_s)
{
  const gdouble *controls = engine->controls;
  const WoprMix *mix = &engine->stage->mix;
  WoprStage *stage = engine->stage;
  gdouble angle = fmod (controls[WOPR_CONTROL_LISTENER_ANGLE], 360) * (G_PI / 180);

  do {
    override_mix (&stage->mix, &engine->mix_overrides);
    stage->space_level.target = stage->mix.space;
  } while ((stage = stage->older) != NULL);
  wopr_tempo_change (&engine->tempo, time_s, mix->tempo_bpm);
  engine->buses.levels[WOPR_BUS_EFFECTS].target = mix->sfx * controls[WOPR_CONTROL_SFX_VOLUME];
  engine->buses.levels[WOPR_BUS_MUSIC].target = mix->music * controls[WOPR_CONTROL_MUSIC_VOLUME];
  engine->master.master.target = mix->master;
  engine->master.width.target = controls[WOPR_CONTROL_WIDTH];
  engine->master.level.target = wopr_db_to_gain (controls[WOPR_CONTROL_LEVEL]);
  engine->master.wanted_chain = engine->stage->design->chain;
  if (!engine->has_begun) {
    engine->stage->space_level.value = mix->space;
    wopr_buses_arrive (&engine->buses);
    wopr_master_arrive (&engine->master);
  }

  engine->listener = (WoprListener){controls[WOPR_CONTROL_LISTENER_X],
      controls[WOPR_CONTROL_LISTENER_Y], cos (angle), sin (angle)};
  engine->plays_need_aim = TRUE;
  engine->plays_are_steady = FALSE;
  engine->idle_until = 0;
}

static void
apply_settings_now (WoprEngine *engine)
{
  wopr_engine_apply_settings (engine, wopr_engine_seconds (engine, engine->block_start));
}

static WoprStage *
make_stage (const WoprEngine *engine, WoprDesign *design, WoprBank *bank)
{
  return wopr_stage_new (design, bank, engine->seed, engine->rate, engine->block_frames);
}

WoprEngine *
wopr_engine_new (const WoprEngineSetup *setup)
{
  WoprEngine *engine = g_new0 (WoprEngine, 1);

  engine->rate = setup->rate;
  engine->block_frames = block_frames_for_rate (setup->rate);
  engine->cancelled = setup->cancelled;
  engine->last_id = setup->last_id != NULL ? setup->last_id : &engine->own_last_id;
  engine->on_notice = setup->on_notice;
  engine->user_data = setup->user_data;
  wopr_engine_set_seed (engine, setup->seed);
  for (guint i = 0; i < WOPR_N_CONTROLS; i++)
    engine->controls[i] = setup->controls != NULL ? setup->controls[i] : wopr_controls[i].initial;
  for (const WoprOption *number = wopr_mix_numbers; number->name != NULL; number++)
    G_STRUCT_MEMBER (gdouble, &engine->mix_overrides, number->offset) = NAN;

  /* Slots are handed out from the front and reused, so most of this is never resident. */
  engine->play_slots = g_new (WoprPlay, WOPR_ENGINE_VOICES);
  engine->stage = make_stage (engine, setup->design, setup->bank);
  engine->planner = wopr_planner_new ();
  engine->pool = wopr_voice_pool_new (WOPR_ENGINE_VOICES, engine->rate, engine->block_frames);
  wopr_takes_init (
      &engine->takes, WOPR_ENGINE_VOICES, setup->waits_for_bank ? setup->cancelled : NULL);
  wopr_timeline_init (&engine->timeline);
  wopr_buses_init (&engine->buses);
  wopr_master_set_rate (&engine->master, engine->rate, engine->block_frames);
  apply_settings_now (engine);
  return engine;
}

void
wopr_engine_free (WoprEngine *engine)
{
  WoprCommand *command;

  engine->on_notice = NULL;
  while (engine->plays.length > 0)
    wopr_engine_end_play (engine, g_queue_peek_head (&engine->plays), engine->frame);
  while ((command = wopr_engine_take_spent (engine)) != NULL)
    wopr_command_free (command);
  wopr_timeline_clear (&engine->timeline);
  wopr_takes_clear (&engine->takes);
  wopr_voice_pool_free (engine->pool);
  wopr_planner_free (engine->planner);
  wopr_stage_free (engine->stage);
  wopr_stage_free (engine->retired);
  g_free (engine->play_slots);
  g_free (engine);
}

void
wopr_engine_set_control (WoprEngine *engine, WoprControl control, gdouble value)
{
  engine->controls[control] = value;
  apply_settings_now (engine);
}

void
wopr_engine_set_seed (WoprEngine *engine, guint64 seed)
{
  engine->seed = seed;
  engine->random = wopr_random_from_seed (seed);
}

void
wopr_engine_set_finite (WoprEngine *engine, gboolean finite)
{
  engine->is_finite = finite;
  engine->has_ended &= finite;
  engine->idle_until = 0;
}

void
wopr_engine_swap_design (WoprEngine *engine, WoprDesign *design, WoprBank *bank)
{
  WoprStage *stage = make_stage (engine, design, bank);
  GPtrArray *commands = engine->timeline.heap;

  if (engine->has_begun || engine->plays.length > 0) {
    wopr_stage_succeed (stage, engine->stage);
  } else {
    /* Nothing has sounded, so there is nothing to keep: it is as if this design had come first. */
    WoprStage **end = &engine->retired;

    while (*end != NULL)
      end = &(*end)->older;
    *end = engine->stage;
  }
  engine->stage = stage;
  for (guint i = 0; i < commands->len; i++)
    wopr_command_bind (g_ptr_array_index (commands, i), design, NULL);
  apply_settings_now (engine);
}

void
wopr_engine_set_rate (WoprEngine *engine, guint rate, guint64 frame, WoprBank *bank)
{
  WoprStage *stage;

  engine->rate = rate;
  engine->block_frames = block_frames_for_rate (rate);
  engine->frame = engine->block_start = engine->quiet_since = frame;

  stage = make_stage (engine, engine->stage->design, bank);
  wopr_stage_carry_on (stage, engine->stage, rate, engine->block_frames);
  engine->stage = stage;
  wopr_voice_pool_set_rate (engine->pool, rate, engine->block_frames);
  wopr_master_set_rate (&engine->master, rate, engine->block_frames);
  apply_settings_now (engine);
}

void
wopr_engine_skip (WoprEngine *engine, guint64 frame)
{
  guint64 skipped = frame - engine->frame;

  engine->frame += skipped;
  engine->block_start += skipped;
  engine->quiet_since += skipped;
}

guint64
wopr_engine_get_frame (const WoprEngine *engine)
{
  return engine->frame;
}

WoprEngineStats
wopr_engine_get_stats (const WoprEngine *engine)
{
  return (WoprEngineStats){engine->plays.length, wopr_voice_pool_count (engine->pool),
      engine->n_played, engine->n_dropped};
}

gboolean
wopr_engine_wait_for_sounds (WoprEngine *engine)
{
  const GPtrArray *commands = engine->timeline.heap;
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < commands->len; i++) {
    const WoprCommand *command = g_ptr_array_index (commands, i);
    const WoprCue *cue = command->kind == WOPR_COMMAND_PLAY ? command->cue : NULL;

    if (cue == NULL || !g_hash_table_add (seen, (gpointer) cue))
      continue;
    for (guint s = 0; s < cue->n_sounds; s++)
      if (!wopr_bank_wait (engine->stage->bank, cue->sounds[s], engine->cancelled))
        return FALSE;
  }
  return TRUE;
}

void
wopr_engine_forget_plays (WoprEngine *engine)
{
  WoprNoticeFunc on_notice = engine->on_notice;

  engine->on_notice = NULL;
  wopr_engine_cancel_outstanding (engine);
  engine->on_notice = on_notice;
  for (GList *link = engine->plays.head; link != NULL; link = link->next) {
    WoprPlay *play = link->data;

    play->id = 0;
    wopr_engine_stop_play (engine, play, engine->block_start);
  }
}

void
wopr_engine_settle_plays (WoprEngine *engine)
{
  wopr_engine_cancel_outstanding (engine);
  while (engine->plays.length > 0)
    wopr_engine_end_play (engine, g_queue_peek_head (&engine->plays), engine->block_start);
}

WoprCommand *
wopr_engine_take_spent (WoprEngine *engine)
{
  GList *link = g_queue_pop_head_link (&engine->spent);

  return link != NULL ? link->data : NULL;
}

WoprStage *
wopr_engine_take_retired (WoprEngine *engine)
{
  return g_steal_pointer (&engine->retired);
}
