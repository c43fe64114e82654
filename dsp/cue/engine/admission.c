/* The rules by which a play starts or is dropped, and how it stops and ends. */
#include "dsp/cue/engine/state.h"

#define MIN_DISTANCE_GAIN 0.03
#define STEAL_FADE_S 0.005
#define STOP_FADE_S 0.015

/* So that plays 0.03 s apart pass a gap of 0.03 s, however their times were rounded. */
#define TIME_SLACK_S 1e-9

/* Each play is limited, but a thousand music events can each ask for the costliest a hundred times
 * a second. This is counted in the stream's time, so the same plays are dropped on any machine. */
#define PLANNING_OPERATIONS_PER_S 50e6
#define PLANNING_CREDIT_S 1.0

enum {
  STREAM_EFFECT_NOISE = 0x6e6f6973,
  STREAM_MUSIC_PLAYS,
};

/* A play on its way through the rules. Nothing of the engine's changes until it is accepted. */
typedef struct {
  const WoprPlayRequest *request;
  WoprCueState *state;
  WoprBus bus;
  WoprPlayInputs inputs;
  WoprRandom first_random, random;
  guint64 noise_key;
  WoprCueValues values;
  WoprPlan plan;
  WoprHold *takes;
} Candidate;

void
wopr_engine_drop (
    WoprEngine *engine, guint id, const gchar *name, guint64 frame, const gchar *reason)
{
  if (frame < engine->announce_from)
    return;
  engine->n_dropped++;
  wopr_engine_notify (engine, (WoprNotice){WOPR_NOTICE_DROPPED, id, name, frame, reason});
}

gboolean
wopr_engine_can_plan (const WoprEngine *engine)
{
  return engine->planning_paid_s <=
      wopr_engine_seconds (engine, engine->block_start) + PLANNING_CREDIT_S;
}

void
wopr_engine_pay_for_plan (WoprEngine *engine)
{
  gdouble now_s = wopr_engine_seconds (engine, engine->block_start);

  engine->planning_paid_s = MAX (engine->planning_paid_s, now_s) +
      wopr_planner_get_work (engine->planner) / PLANNING_OPERATIONS_PER_S;
}

/* A change of rate makes a new stage of the same design, which carries the count on. */
static WoprCueState *
state_of_play (const WoprEngine *engine, const WoprPlay *play)
{
  WoprStage *stage = engine->stage;

  return play->stage->design == stage->design ? &stage->cues[play->cue->index] : NULL;
}

static void
stop_counting (WoprEngine *engine, WoprPlay *play)
{
  WoprCueState *state = state_of_play (engine, play);

  if (play->is_stopped)
    return;
  play->is_stopped = TRUE;
  if (state != NULL && state->n_sounding > 0)
    state->n_sounding--;
  if (play->bus == WOPR_BUS_EFFECTS)
    engine->n_sounding_effects--;
}

static void
fade_play (WoprEngine *engine, WoprPlay *play, guint64 frame, gdouble length_s)
{
  wopr_play_fade (play, wopr_engine_seconds (engine, frame), length_s);
  stop_counting (engine, play);
  engine->plays_are_steady = FALSE;
}

void
wopr_engine_stop_play (WoprEngine *engine, WoprPlay *play, guint64 frame)
{
  if (!play->cue->held) {
    fade_play (engine, play, frame, STOP_FADE_S);
  } else if (!play->is_stopped) {
    wopr_voice_group_release (play->group, (guint) (frame - engine->block_start));
    stop_counting (engine, play);
    engine->plays_are_steady = FALSE;
  }
}

void
wopr_engine_end_play (WoprEngine *engine, WoprPlay *play, guint64 frame)
{
  wopr_engine_notify (
      engine, (WoprNotice){WOPR_NOTICE_FINISHED, play->id, play->cue->name, frame, NULL});
  stop_counting (engine, play);
  wopr_voice_pool_close (engine->pool, play->group);
  wopr_takes_release (&engine->takes, play->stage, play->takes);
  play->stage->n_plays--;
  g_queue_unlink (&engine->plays, &play->link);
  g_queue_push_head_link (&engine->spare_plays, &play->link);
}

static guint
next_rung (const WoprCue *cue, const WoprCueState *state, gdouble time_s)
{
  if (cue->ladder_max == 0 || time_s - state->last_play_s > cue->ladder_within_s + TIME_SLACK_S)
    return 0;
  return MIN (state->rung + 1, cue->ladder_max);
}

/* The music's plays have streams of their own, so their draws never depend on which block an
 * effect happened to share with them. */
static void
choose_streams (const WoprEngine *engine, Candidate *candidate)
{
  if (candidate->request->is_event) {
    guint64 key = wopr_hash (wopr_hash (engine->seed, STREAM_MUSIC_PLAYS),
        wopr_hash_text (candidate->request->cue->name));

    candidate->noise_key = wopr_hash (key, candidate->state->n_music_plays);
    candidate->random = wopr_random_from_seed (wopr_hash (candidate->noise_key, G_MAXUINT32));
  } else {
    candidate->noise_key =
        wopr_hash (wopr_hash (engine->seed, STREAM_EFFECT_NOISE), engine->n_effect_plays);
    candidate->random = engine->random;
  }
  candidate->first_random = candidate->random;
}

static Candidate
begin_candidate (WoprEngine *engine, const WoprPlayRequest *request)
{
  const WoprStage *stage = engine->stage;
  Candidate candidate = {
      .request = request,
      .state = &stage->cues[request->cue->index],
      .bus = request->is_event || request->cue->music ? WOPR_BUS_MUSIC : WOPR_BUS_EFFECTS,
      .inputs.args = request->args,
      .inputs.world = {stage->params, request->time_s,
          wopr_tempo_beat_at (&engine->tempo, request->time_s), stage->mix.root_hz},
  };

  candidate.inputs.rung = next_rung (request->cue, candidate.state, request->time_s);
  choose_streams (engine, &candidate);
  return candidate;
}

static gboolean
is_inside_gap (const WoprEngine *engine, const Candidate *candidate)
{
  gdouble gap_s = candidate->values.gap_s;

  if (isnan (gap_s))
    gap_s = candidate->request->cue->held ? 0 : engine->stage->mix.gap_s;
  return candidate->request->time_s - candidate->state->last_effect_s < gap_s - TIME_SLACK_S;
}

/* Each of these gives the reason to drop the play, or NULL. */
static const gchar *
check_mix (WoprEngine *engine, Candidate *candidate)
{
  const WoprCue *cue = candidate->request->cue;

  wopr_planner_begin (
      engine->planner, cue, &candidate->inputs, &candidate->random, &candidate->values);
  if (candidate->bus == WOPR_BUS_MUSIC)
    return NULL;
  if (is_inside_gap (engine, candidate))
    return "gap";
  if (!cue->priority && engine->n_sounding_effects >= engine->stage->mix.voices)
    return "voices";
  return NULL;
}

static const gchar *
check_plan (WoprEngine *engine, Candidate *candidate)
{
  const WoprPlayRequest *request = candidate->request;
  WoprTakesResult takes;

  if (!wopr_planner_expand (engine->planner, &candidate->random, &candidate->plan))
    return "invalid";
  takes = wopr_takes_pick (&engine->takes, engine->stage, &candidate->values, &candidate->random,
      &candidate->plan, &candidate->takes);
  if (takes != WOPR_TAKES_PICKED)
    return takes == WOPR_TAKES_NOT_READY ? "not-ready" : "voices";
  if (!request->cue->held &&
      wopr_place (&candidate->values, &request->steering, &engine->stage->mix, &engine->listener)
              .gain < MIN_DISTANCE_GAIN)
    return "distance";
  return NULL;
}

static const gchar *
check_rules (WoprEngine *engine, Candidate *candidate)
{
  const gchar *reason;

  if (!candidate->request->cue->held && wopr_buses_is_muted (&engine->buses, candidate->bus))
    return "muted";
  if (!wopr_engine_can_plan (engine))
    return "voices";
  reason = check_mix (engine, candidate);
  if (reason == NULL)
    reason = check_plan (engine, candidate);
  wopr_engine_pay_for_plan (engine);
  return reason;
}

static WoprPlay *
take_spare_play (WoprEngine *engine)
{
  GList *link = g_queue_pop_head_link (&engine->spare_plays);

  if (link != NULL)
    return link->data;
  if (engine->n_touched_slots == WOPR_ENGINE_VOICES)
    return NULL;
  return &engine->play_slots[engine->n_touched_slots++];
}

static WoprPlay *
start_voices (WoprEngine *engine, const Candidate *candidate)
{
  const WoprPlayRequest *request = candidate->request;
  WoprPlay *play = take_spare_play (engine);
  WoprVoiceGroupSetup setup;

  if (play == NULL)
    return NULL;
  /* The rest is large, and only for held cues. */
  memset (play, 0, G_STRUCT_OFFSET (WoprPlay, args));
  play->link.data = play;
  play->tag = request->tag;
  play->stage = engine->stage;
  play->cue = request->cue;
  play->bus = candidate->bus;
  play->takes = candidate->takes;
  play->values = candidate->values;
  play->steering = request->steering;
  wopr_play_aim (play, &engine->listener);

  setup = wopr_play_arrive (play, &engine->buses);
  setup.start_frame = (guint) (request->frame - engine->block_start);
  setup.noise_key = candidate->noise_key;
  play->group = wopr_voice_pool_start (
      engine->pool, &setup, candidate->plan.voices, candidate->plan.n_voices);
  if (play->group == NULL) {
    g_queue_push_head_link (&engine->spare_plays, &play->link);
    return NULL;
  }
  if (play->cue->held)
    wopr_play_remember_origin (play, &candidate->inputs, candidate->first_random, &candidate->plan);
  return play;
}

static void
make_room_in_polyphony (WoprEngine *engine, const Candidate *candidate)
{
  const WoprCue *cue = candidate->request->cue;

  for (GList *link = engine->plays.head;
       link != NULL && cue->polyphony > 0 && candidate->state->n_sounding >= cue->polyphony;
       link = link->next) {
    WoprPlay *play = link->data;

    if (play->cue == cue && !play->is_stopped)
      fade_play (engine, play, candidate->request->frame, STEAL_FADE_S);
  }
}

static void
accept_play (WoprEngine *engine, const Candidate *candidate, WoprPlay *play)
{
  const WoprPlayRequest *request = candidate->request;
  WoprCueState *state = candidate->state;

  make_room_in_polyphony (engine, candidate);
  g_queue_push_tail_link (&engine->plays, &play->link);
  engine->plays_are_steady = FALSE;
  engine->stage->n_plays++;

  state->n_sounding++;
  state->rung = candidate->inputs.rung;
  state->last_play_s = request->time_s;
  if (play->bus == WOPR_BUS_EFFECTS) {
    state->last_effect_s = request->time_s;
    engine->n_sounding_effects++;
  }
  if (request->is_event) {
    state->n_music_plays++;
  } else {
    engine->random = candidate->random;
    engine->n_effect_plays++;
  }
  if (!isnan (play->values.duck_to))
    wopr_buses_duck (
        &engine->buses, play->values.duck_to, request->time_s + play->values.duck_hold_s);

  if (request->frame >= engine->announce_from) {
    play->id = request->id;
    engine->n_played++;
    wopr_engine_notify (
        engine, (WoprNotice){WOPR_NOTICE_STARTED, play->id, play->cue->name, request->frame, NULL});
  }
}

void
wopr_engine_admit (WoprEngine *engine, const WoprPlayRequest *request)
{
  Candidate candidate = begin_candidate (engine, request);
  const gchar *reason = check_rules (engine, &candidate);
  WoprPlay *play = reason == NULL ? start_voices (engine, &candidate) : NULL;

  if (play != NULL) {
    accept_play (engine, &candidate, play);
  } else {
    wopr_takes_put_back (&engine->takes, engine->stage, candidate.takes);
    wopr_engine_drop (engine, request->id, request->cue->name, request->frame,
        reason != NULL ? reason : "voices");
  }
}
