#include "dsp/cue/engine/admission.h"

#define MIN_DISTANCE_GAIN 0.03

/* So that plays 0.03 s apart pass a gap of 0.03 s, however their times were rounded. */
#define TIME_SLACK_S 1e-9

enum {
  STREAM_EFFECT_NOISE = 0x6e6f6973,
  STREAM_MUSIC_PLAYS,
};

/* A play on its way through the rules. Nothing else changes until it is accepted. */
typedef struct {
  WoprPlannedPlay play;
  WoprRandom random;
  WoprNotification drop;
} Candidate;

static guint
next_rung (const WoprCue *cue, const WoprRecord *record, gdouble time_s)
{
  if (cue->ladder_max == 0 || time_s - record->last_play_s > cue->ladder_within_s + TIME_SLACK_S)
    return 0;
  return MIN (record->rung + 1, cue->ladder_max);
}

/* The music's plays have streams of their own, so their draws never depend on which block an
 * effect happened to share with them. */
static void
choose_streams (const WoprAdmission *admission, gboolean is_event, WoprPlannedPlay *play)
{
  if (is_event) {
    const guint64 *n_plays = admission->plays->mixer->instance->n_music_plays;
    guint64 key = wopr_hash (
        wopr_hash (admission->seed, STREAM_MUSIC_PLAYS), wopr_hash_text (play->cue->name));

    play->noise_key = wopr_hash (key, n_plays[play->cue->index]);
    play->random = wopr_random_from_seed (wopr_hash (play->noise_key, G_MAXUINT32));
  } else {
    play->noise_key =
        wopr_hash (wopr_hash (admission->seed, STREAM_EFFECT_NOISE), admission->n_effect_plays);
    play->random = admission->random;
  }
}

static WoprPlannedPlay
describe_play (const WoprAdmission *admission, const WoprPlayRequest *request)
{
  WoprMixer *mixer = admission->plays->mixer;
  const WoprInstance *instance = mixer->instance;
  WoprPlannedPlay play = {
      .id = request->id,
      .tag = request->tag,
      .cue = request->cue,
      .record = wopr_history_get (&mixer->history, request->cue->name),
      .bus = request->is_event || request->cue->music ? WOPR_BUS_MUSIC : WOPR_BUS_EFFECTS,
      .frame = request->frame,
      .parameters = request->parameters,
      .inputs.args = request->args,
      .inputs.world = {instance->params, request->time_s,
          wopr_tempo_beat_at (&mixer->tempo, request->time_s), instance->mix.root_hz},
  };

  play.inputs.rung = next_rung (request->cue, play.record, request->time_s);
  choose_streams (admission, request->is_event, &play);
  return play;
}

static gboolean
refuse (Candidate *candidate, const gchar *reason, const gchar *cause)
{
  candidate->drop.reason = reason;
  candidate->drop.cause = cause;
  return FALSE;
}

static gboolean
check_mix (WoprPlays *plays, Candidate *candidate)
{
  WoprPlannedPlay *play = &candidate->play;
  const WoprMix *mix = &plays->mixer->instance->mix;
  gdouble gap_s;

  wopr_planner_begin (plays->planner, play->cue, &play->inputs, &candidate->random, &play->values);
  if (play->bus == WOPR_BUS_MUSIC)
    return TRUE;
  gap_s = !isnan (play->values.gap_s) ? play->values.gap_s : play->cue->held ? 0 : mix->gap_s;
  if (play->inputs.world.time_s - play->record->last_effect_s < gap_s - TIME_SLACK_S)
    return refuse (candidate, "gap",
        isnan (play->values.gap_s) ? "the cue last played less than mix.gap ago"
                                   : "the cue last played less than its own gap ago");
  if (!play->cue->priority && plays->n_sounding_effects >= mix->voices)
    return refuse (candidate, "voices", "as many effects as mix.voices allows are sounding");
  return TRUE;
}

static gboolean
check_samples (WoprPlays *plays, Candidate *candidate)
{
  WoprPlannedPlay *play = &candidate->play;

  switch (wopr_samples_pick (&plays->samples, plays->mixer->instance, &play->values,
      &candidate->random, &play->plan, &play->samples, &candidate->drop.where)) {
    case WOPR_SAMPLES_NONE_READY:
      return refuse (candidate, "not-ready", "this bank sound has no sample yet");
    case WOPR_SAMPLES_ONLY_LAST_READY:
      return refuse (candidate, "not-ready", "this bank sound has only the sample just played");
    case WOPR_SAMPLES_TOO_MANY:
      return refuse (candidate, "voices",
          "the plays that sound hold " G_STRINGIFY (WOPR_ENGINE_VOICES) " bank samples");
    case WOPR_SAMPLES_TOO_MANY_STREAMS:
      return refuse (candidate, "voices", G_STRINGIFY (WOPR_MAX_STREAMS) " files are streaming");
    default:
      return TRUE;
  }
}

static gboolean
check_plan (WoprPlays *plays, Candidate *candidate)
{
  WoprPlannedPlay *play = &candidate->play;
  const WoprMixer *mixer = plays->mixer;

  if (!wopr_planner_expand (plays->planner, &candidate->random, &play->plan))
    return refuse (candidate, "invalid", play->plan.failure);
  if (!check_samples (plays, candidate))
    return FALSE;
  if (!play->cue->held &&
      wopr_place (&play->values, &play->parameters, &mixer->instance->mix, &mixer->listener).gain <
          MIN_DISTANCE_GAIN)
    return refuse (
        candidate, "distance", "its distance gain is under " G_STRINGIFY (MIN_DISTANCE_GAIN));
  return TRUE;
}

static gboolean
try_to_start (WoprPlays *plays, Candidate *candidate)
{
  const WoprPlannedPlay *play = &candidate->play;
  gboolean passes;

  if (!play->cue->held && wopr_buses_is_muted (&plays->mixer->buses, play->bus))
    return refuse (candidate, "muted",
        play->bus == WOPR_BUS_MUSIC ? "music-volume or mix.music is 0"
                                    : "sfx-volume or mix.sfx is 0");
  if (!wopr_plays_can_plan (plays))
    return refuse (candidate, "voices", "the budget for planning is spent");
  passes = check_mix (plays, candidate) && check_plan (plays, candidate);
  wopr_plays_pay_for_plan (plays);
  if (passes && !wopr_plays_start (plays, play))
    return refuse (candidate, "voices",
        "its voices do not fit in the pool of " G_STRINGIFY (WOPR_ENGINE_VOICES));
  return passes;
}

static void
record_play (WoprAdmission *admission, const Candidate *candidate, gboolean is_event)
{
  const WoprPlannedPlay *play = &candidate->play;
  WoprMixer *mixer = admission->plays->mixer;
  gdouble time_s = play->inputs.world.time_s;

  play->record->rung = play->inputs.rung;
  play->record->last_play_s = time_s;
  if (play->bus == WOPR_BUS_EFFECTS)
    play->record->last_effect_s = time_s;
  if (is_event) {
    mixer->instance->n_music_plays[play->cue->index]++;
  } else {
    admission->random = candidate->random;
    admission->n_effect_plays++;
  }
  if (!isnan (play->values.duck_to))
    wopr_buses_duck (&mixer->buses, play->values.duck_to, time_s + play->values.duck_hold_s);
}

void
wopr_admission_set_seed (WoprAdmission *admission, guint64 seed)
{
  admission->seed = seed;
  admission->random = wopr_random_from_seed (seed);
}

void
wopr_admission_request (WoprAdmission *admission, const WoprPlayRequest *request)
{
  WoprPlays *plays = admission->plays;
  Candidate candidate = {
      .play = describe_play (admission, request),
      .drop = {WOPR_NOTIFY_DROPPED, request->id, request->cue->name, .frame = request->frame},
  };

  candidate.random = candidate.play.random;
  if (try_to_start (plays, &candidate)) {
    record_play (admission, &candidate, request->is_event);
  } else {
    wopr_samples_put_back (&plays->samples, plays->mixer->instance, candidate.play.samples);
    wopr_notifier_add (plays->notifier, candidate.drop);
  }
}
