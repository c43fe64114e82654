/* Joins the parts, renders their blocks, and hands those out in pieces of any size. */
#include "dsp/cue/engine/engine.h"

#include "dsp/cue/engine/dispatcher.h"
#include "dsp/cue/mix/plane.h"
#include "dsp/cue/mix/routing.h"

/* A finite stream ends once it has stayed under -80 dBFS for its longest tap, and this at least. */
#define END_LEVEL 1e-4F
#define MIN_QUIET_S 0.01

/* Each play that waits may have a set and a duck before it. */
#define TIMELINE_RESERVE (4 * WOPR_ENGINE_MAX_WAITING)

/* Each part uses only those above it. */
struct WoprEngine {
  WoprEngineSetup setup;
  gint own_last_id;
  WoprClock clock;
  WoprNotifier notifier;
  WoprMixer mixer;
  WoprPlays plays;
  WoprAdmission admission;
  WoprScore score;
  WoprDispatcher dispatcher;

  WoprBudget *budget;
  guint64 paid_work;
  gboolean is_finite, has_ended;
  guint64 quiet_since;

  WoprLayout layout;
  guint64 frame; /* the next to hand out: less than a block before the clock */
  guint last_block_planes;
  gfloat last_block[WOPR_MAX_CHANNELS * WOPR_BLOCK_MAX_FRAMES];
};

static WoprInstance *
adopt (const WoprEngine *engine, WoprInstance *instance)
{
  instance->worker = engine->setup.worker;
  if (engine->setup.is_live)
    wopr_music_set_live (instance->music);
  return instance;
}

WoprEngine *
wopr_engine_new (WoprInstance *instance, const WoprEngineSetup *setup)
{
  const WoprBankKey *key = wopr_bank_get_key (instance->bank);
  WoprEngine *engine = g_new0 (WoprEngine, 1);

  engine->setup = *setup;
  engine->last_block_planes = WOPR_FRONT_PAIR;
  engine->clock = wopr_clock_make (key->rate, 0);
  engine->notifier.func = setup->notify;
  engine->notifier.user_data = setup->user_data;
  engine->notifier.last_id = setup->last_id != NULL ? setup->last_id : &engine->own_last_id;
  wopr_mixer_init (&engine->mixer, &engine->clock, adopt (engine, instance), setup->controls);
  wopr_plays_init (&engine->plays, &engine->mixer, &engine->notifier,
      setup->is_live ? NULL : &engine->setup.interrupt);
  engine->admission.plays = &engine->plays;
  wopr_admission_set_seed (&engine->admission, key->seed);
  wopr_score_init (&engine->score, &engine->admission);
  engine->dispatcher.admission = &engine->admission;
  engine->dispatcher.score = &engine->score;
  engine->dispatcher.finish = WOPR_FINISH_NONE;
  wopr_timeline_reserve (&engine->dispatcher.timeline, TIMELINE_RESERVE);
  return engine;
}

void
wopr_engine_free (WoprEngine *engine)
{
  engine->notifier.func = NULL;
  wopr_dispatcher_clear (&engine->dispatcher);
  wopr_plays_clear (&engine->plays);
  wopr_mixer_clear (&engine->mixer);
  g_free (engine);
}

void
wopr_engine_submit (WoprEngine *engine, WoprCommand *command)
{
  wopr_dispatcher_submit (&engine->dispatcher, command, engine->frame);
}

void
wopr_engine_submit_script (WoprEngine *engine, GPtrArray *commands)
{
  gsize n_commands;
  g_autofree gpointer *stolen = g_ptr_array_steal (commands, &n_commands);

  wopr_timeline_reserve (&engine->dispatcher.timeline, n_commands + TIMELINE_RESERVE);
  for (gsize i = 0; i < n_commands; i++) {
    wopr_command_reserve_args (stolen[i]);
    wopr_engine_submit (engine, stolen[i]);
  }
}

void
wopr_engine_set_control (WoprEngine *engine, WoprControl control, gdouble value)
{
  wopr_mixer_set_control (&engine->mixer, control, value);
}

void
wopr_engine_set_seed (WoprEngine *engine, guint64 seed)
{
  if (seed != engine->admission.seed)
    wopr_admission_set_seed (&engine->admission, seed);
}

void
wopr_engine_set_finite (WoprEngine *engine, gboolean finite)
{
  engine->is_finite = engine->score.is_finite = finite;
  engine->has_ended &= finite;
}

void
wopr_engine_set_budget (WoprEngine *engine, WoprBudget *budget)
{
  engine->budget = budget;
}

void
wopr_engine_swap (WoprEngine *engine, WoprInstance *instance)
{
  const WoprDesign *old = engine->mixer.instance->design;

  wopr_mixer_swap (&engine->mixer, adopt (engine, instance));
  wopr_score_follow_swap (&engine->score);
  wopr_dispatcher_follow_swap (&engine->dispatcher, old);
}

void
wopr_engine_set_rate (WoprEngine *engine, WoprInstance *instance, guint64 frame)
{
  guint rate = wopr_bank_get_key (instance->bank)->rate;

  wopr_finish_move (
      &engine->dispatcher.finish, engine->frame, frame, (gdouble) rate / engine->clock.rate);
  engine->clock = wopr_clock_make (rate, frame);
  engine->frame = engine->quiet_since = frame;
  engine->dispatcher.skipped_to = 0;
  wopr_mixer_follow_rate (&engine->mixer, adopt (engine, instance));
  wopr_voice_pool_set_rate (engine->plays.pool, engine->clock.rate, engine->clock.block_frames);
  wopr_score_realign (&engine->score);
}

void
wopr_engine_set_layout (WoprEngine *engine, const WoprLayout *layout)
{
  WoprMixer *mixer = &engine->mixer;
  gfloat sides[WOPR_MAX_CHANNELS] = {-1, 1};

  if (wopr_layout_equal (layout, &engine->layout))
    return;
  engine->layout = *layout;
  wopr_mixer_set_layout (mixer, layout);
  for (guint plane = WOPR_FRONT_PAIR; plane < mixer->n_planes; plane++)
    sides[plane] = (gfloat) wopr_speaker_side (&mixer->routing.planes.speakers[plane]);
  wopr_voice_pool_set_planes (engine->plays.pool, mixer->n_planes, sides);
  wopr_plays_follow_layout (&engine->plays);
}

void
wopr_engine_skip (WoprEngine *engine, guint64 frame)
{
  guint64 skipped = frame - engine->frame;

  engine->frame += skipped;
  engine->clock.block_start += skipped;
  engine->quiet_since += skipped;
  engine->dispatcher.skipped_to = frame;
  wopr_mixer_pass (&engine->mixer, skipped);
  wopr_score_realign (&engine->score);
}

/* A section plays to its end first, unless a pause would keep it from that. */
static gboolean
is_winding_down (const WoprEngine *engine)
{
  return engine->is_finite && wopr_dispatcher_is_script_over (&engine->dispatcher) &&
      (!wopr_score_is_playing (&engine->score) || wopr_mixer_is_music_paused (&engine->mixer));
}

static guint64
frames_until_finished (const WoprEngine *engine)
{
  return engine->dispatcher.finish.end_frame -
      MIN (engine->frame, engine->dispatcher.finish.end_frame);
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
  const WoprClock *clock = &engine->clock;

  if (peak >= END_LEVEL)
    engine->quiet_since = clock->block_start;
  engine->has_ended = is_winding_down (engine) && wopr_plays_count (&engine->plays) == 0 &&
      wopr_timeline_first (&engine->dispatcher.timeline) == NULL &&
      wopr_clock_seconds (clock, clock->block_start - engine->quiet_since) >=
          wopr_engine_quiet_before_end_s (engine->mixer.instance->design);
}

/* Pays for the work so far. */
static gboolean
may_go_on (WoprEngine *engine)
{
  if (G_UNLIKELY (engine->budget != NULL)) {
    guint64 work = engine->mixer.work + engine->plays.planning.work +
        wopr_voice_pool_get_work (engine->plays.pool);
    gdouble unpaid = (gdouble) (work - engine->paid_work);

    engine->paid_work = work;
    if (!wopr_budget_spend (engine->budget, 0, unpaid, "", NULL))
      return FALSE;
  }
  return !wopr_is_interrupted (&engine->setup.interrupt);
}

static gboolean
render_block (WoprEngine *engine)
{
  WoprMixer *mixer = &engine->mixer;
  gfloat peak;

  do
    if (!may_go_on (engine))
      return FALSE;
  while (wopr_dispatcher_run_next (&engine->dispatcher));

  mixer->instance->music_share.target = !is_winding_down (engine);
  if (is_winding_down (engine)) {
    wopr_dispatcher_cancel_paused (&engine->dispatcher);
    wopr_score_abandon (
        &engine->score, wopr_clock_now_s (&engine->clock), engine->clock.block_start);
    wopr_plays_wind_down (&engine->plays);
  } else {
    wopr_score_advance_music (&engine->score);
  }

  wopr_mixer_begin_block (mixer);
  if (wopr_plays_count (&engine->plays) > 0)
    wopr_plays_render (&engine->plays);
  peak = wopr_mixer_end_block (mixer, engine->last_block);
  if (G_UNLIKELY (wopr_finish_has_started (&engine->dispatcher.finish)))
    wopr_finish_apply (&engine->dispatcher.finish, NULL, engine->last_block,
        engine->clock.block_start, engine->clock.block_frames, mixer->n_planes);
  engine->last_block_planes = mixer->n_planes;
  engine->clock.block_start += engine->clock.block_frames;
  look_for_end (engine, peak);
  return TRUE;
}

/* The frames that are rendered already, up to `frames`. */
static guint
hand_out_block (WoprEngine *engine, gfloat *out, guint frames)
{
  guint ahead = (guint) (engine->clock.block_start - engine->frame);
  guint n_planes = engine->last_block_planes;
  const gfloat *in = engine->last_block + n_planes * (engine->clock.block_frames - ahead);

  frames = MIN (frames, ahead);
  engine->frame += frames;
  if (out != NULL)
    wopr_routing_copy (&engine->mixer.routing, in, n_planes, out, frames);
  return frames;
}

/* Of the commands and the music. */
static guint64
find_next_due (const WoprEngine *engine)
{
  guint64 due = wopr_dispatcher_next_due (&engine->dispatcher, engine->clock.rate);
  guint64 music_due = wopr_score_next_due (&engine->score);

  return MIN (due, music_due);
}

/* Passes over the blocks that `frames` reaches into, as far as they would be silent and change
 * nothing, and gives how many frames that was. */
static guint64
pass_idle_blocks (WoprEngine *engine, guint64 frames)
{
  WoprClock *clock = &engine->clock;
  guint64 due, span = frames + clock->block_frames - 1;

  due = wopr_plays_next_due (&engine->plays);
  if (due == 0 || is_winding_down (engine) || !wopr_mixer_is_at_rest (&engine->mixer))
    return 0;
  due = MIN (due, find_next_due (engine));
  span = MIN (span, due - MIN (due, clock->block_start));
  span -= span % clock->block_frames;
  if (span > frames)
    memset (
        engine->last_block, 0, engine->last_block_planes * sizeof (gfloat[WOPR_BLOCK_MAX_FRAMES]));
  frames = MIN (frames, span);
  clock->block_start += span;
  wopr_mixer_pass (&engine->mixer, span);
  engine->frame += frames;
  return frames;
}

static guint64
render (WoprEngine *engine, gfloat *out, guint64 frames)
{
  WoprFloatMode mode = 0;
  guint64 done = 0, idle;

  while (done < frames && frames_until_finished (engine) > 0) {
    guint64 left = MIN (frames - done, frames_until_finished (engine));
    gfloat *to = out != NULL ? out + done * engine->mixer.routing.n_channels : NULL;

    if (engine->frame < engine->clock.block_start) {
      done += hand_out_block (engine, to, (guint) MIN (left, WOPR_BLOCK_MAX_FRAMES));
    } else if (engine->has_ended) {
      break;
    } else if ((idle = pass_idle_blocks (engine, left)) > 0) {
      if (to != NULL)
        memset (to, 0, idle * engine->mixer.routing.n_channels * sizeof (gfloat));
      done += idle;
    } else {
      /* Only now, because changing the mode is dear beside an idle buffer. */
      if (engine->notifier.caller_mode == NULL)
        mode = wopr_denormals_flush ();
      engine->notifier.caller_mode = &mode;
      if (!render_block (engine))
        break;
    }
  }
  if (engine->notifier.caller_mode != NULL)
    wopr_denormals_restore (mode);
  engine->notifier.caller_mode = NULL;
  return done;
}

guint
wopr_engine_render (WoprEngine *engine, gfloat *out, guint frames)
{
  return (guint) render (engine, out, frames);
}

gboolean
wopr_engine_has_ended (const WoprEngine *engine)
{
  return (engine->has_ended && engine->frame == engine->clock.block_start) ||
      frames_until_finished (engine) == 0;
}

gboolean
wopr_engine_fast_forward (WoprEngine *engine, guint64 frame)
{
  engine->notifier.announce_from = frame;
  render (engine, NULL, frame - engine->frame);
  /* It may have stopped short, and the plays that come next are still owed their notifications. */
  engine->notifier.announce_from = 0;
  return (engine->frame == frame || wopr_engine_has_ended (engine)) && may_go_on (engine);
}

typedef struct {
  const WoprDesign *design;
  GHashTable *seen; /* cues and sections */
  GPtrArray *cues;
} CueList;

static void
list_cue (CueList *list, const WoprCue *cue)
{
  if (cue != NULL && g_hash_table_add (list->seen, (gpointer) cue))
    g_ptr_array_add (list->cues, (gpointer) cue);
}

static void
list_cues_of_section (CueList *list, const WoprSection *section)
{
  for (; section != NULL && g_hash_table_add (list->seen, (gpointer) section);
       section = section->next)
    for (guint i = 0; i < section->n_parts; i++)
      list_cue (list, section->parts[i].cue);
}

static void
list_cues_of_command (gpointer data, gpointer user_data)
{
  const WoprCommand *command = data;
  CueList *list = user_data;

  if (command->kind == WOPR_COMMAND_PLAY)
    list_cue (list, wopr_design_find_cue (list->design, command->cue_name));
  list_cues_of_section (list, wopr_design_find_section (list->design, command->section_name));
}

gboolean
wopr_engine_wait_for_sounds (WoprEngine *engine)
{
  const WoprInstance *instance = engine->mixer.instance;
  g_autoptr (GPtrArray) cues = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  CueList list = {instance->design, seen, cues};

  list_cues_of_section (&list, engine->score.sequencer.section);
  wopr_timeline_foreach (&engine->dispatcher.timeline, list_cues_of_command, &list);
  for (guint i = 0; i < cues->len; i++) {
    const WoprCue *cue = cues->pdata[i];

    for (guint s = 0; s < cue->n_sounds; s++)
      if (!wopr_bank_wait (instance->bank, cue->sounds[s], &engine->setup.interrupt))
        return FALSE;
  }
  return TRUE;
}

guint64
wopr_engine_get_frame (const WoprEngine *engine)
{
  return engine->frame;
}

WoprEngineStats
wopr_engine_get_stats (const WoprEngine *engine)
{
  return (WoprEngineStats){wopr_plays_count (&engine->plays),
      wopr_voice_pool_count (engine->plays.pool), engine->plays.n_virtual, engine->plays.n_paused,
      engine->notifier.n_played, engine->notifier.n_dropped};
}

guint
wopr_engine_read_levels (WoprEngine *engine, gfloat *peaks)
{
  return wopr_mixer_read_levels (&engine->mixer, peaks);
}

WoprBank *
wopr_engine_get_bank (const WoprEngine *engine)
{
  return engine->mixer.instance->bank;
}

void
wopr_engine_forget_plays (WoprEngine *engine)
{
  engine->notifier.n_pending = 0;
  engine->notifier.announce_from = WOPR_FRAME_NEVER;
  wopr_dispatcher_cancel_outstanding (&engine->dispatcher);
  engine->notifier.announce_from = 0;
  wopr_plays_forget (&engine->plays);
  wopr_score_realign (&engine->score);
}

void
wopr_engine_end_plays (WoprEngine *engine)
{
  wopr_dispatcher_cancel_outstanding (&engine->dispatcher);
  wopr_plays_end (&engine->plays);
}

guint
wopr_engine_take_waiting_done (WoprEngine *engine)
{
  guint count = engine->dispatcher.n_waiting_done;

  engine->dispatcher.n_waiting_done = 0;
  return count;
}

GQueue *
wopr_engine_get_done (WoprEngine *engine)
{
  return &engine->dispatcher.done;
}

void
wopr_engine_flush (WoprEngine *engine)
{
  if (engine->notifier.n_pending > 0)
    wopr_notifier_flush (&engine->notifier);
  if (engine->mixer.retired != NULL)
    wopr_instance_free_later (g_steal_pointer (&engine->mixer.retired));
}
