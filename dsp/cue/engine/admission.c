#include "dsp/cue/engine/admission.h"

#define MIN_DISTANCE_GAIN 0.03

/* 6 dB. A gap ignores an earlier play that distance made so much quieter. */
#define GAP_LOUDER_BY 1.995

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
  guint bus = instance->buses[wopr_request_get_bus (request)];
  /* An event goes by the music's time, so that a pause changes nothing in it. */
  gdouble music_time_s = request->is_event
      ? request->time_s - wopr_clock_seconds (mixer->clock, mixer->music_delay_frames)
      : wopr_mixer_beat_time_s (mixer, request->time_s);
  WoprPlannedPlay play = {
      .id = request->id,
      .tag = request->tag,
      .cue = request->cue,
      .record = wopr_history_get (&mixer->history, request->cue->name),
      .bus = bus,
      .is_music = request->is_event || wopr_bus_set_has (mixer->buses.in_music, bus),
      .is_event = request->is_event,
      .part = request->part,
      .section = request->section,
      .time_s = request->time_s,
      .fade_s = request->fade_s,
      .frame = request->frame,
      .parameters = request->parameters,
      .inputs.args = request->args,
      .inputs.world = {instance->params, request->is_event ? music_time_s : request->time_s,
          .root_hz = instance->mix.root_hz},
  };

  wopr_world_set_beat (&play.inputs.world, &mixer->tempo,
      request->part != NULL ? request->beat : wopr_tempo_beat_at (&mixer->tempo, music_time_s));
  play.inputs.rung = next_rung (request->cue, play.record, play.inputs.world.time_s);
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
check_gap (const WoprMix *mix, Candidate *candidate)
{
  const WoprPlannedPlay *play = &candidate->play;
  gdouble own_gap_s = play->values.gap_s, gain = play->placement.gain;
  gdouble gap_s = !isnan (own_gap_s) ? own_gap_s : play->cue->held ? 0 : mix->gap_s;

  if (play->is_music || play->time_s - play->record->last_effect_s >= gap_s - TIME_SLACK_S ||
      (gain > 0 && gain >= GAP_LOUDER_BY * play->record->last_effect_gain))
    return TRUE;
  return refuse (candidate, "gap",
      isnan (own_gap_s) ? "the cue last played less than mix.gap ago"
                        : "the cue last played less than its own gap ago");
}

static gboolean
check_voice_limits (const WoprPlays *plays, Candidate *candidate)
{
  WoprPlannedPlay *play = &candidate->play;
  const WoprVoiceLimits *limits = &plays->limits;
  const WoprBuses *buses = &plays->mixer->buses;
  gint full_bus;

  if (play->cue->priority || play->audibility != WOPR_AUDIBLE ||
      wopr_voice_limits_has_room (limits, play->bus, play->is_music))
    return TRUE;
  play->victim =
      wopr_voice_limits_find_victim (limits, plays->parking.active.head, play->bus, play->is_music,
          wopr_estimate_loudness (
              &play->values, &play->parameters, &play->placement, buses, play->bus));
  if (play->victim != NULL)
    return TRUE;
  full_bus = wopr_voice_limits_find_full_bus (limits, play->bus);
  if (full_bus < 0)
    return refuse (candidate, "voices", "as many effects as mix.voices allows are sounding");
  candidate->drop.where = buses->all[full_bus].spec->name;
  return refuse (
      candidate, "voices", "as many plays as its voices allows are sounding on this bus");
}

static gboolean
check_mix (WoprPlays *plays, Candidate *candidate)
{
  WoprPlannedPlay *play = &candidate->play;
  const WoprMixer *mixer = plays->mixer;
  const WoprInstance *instance = mixer->instance;

  wopr_planner_begin (
      plays->planning.planner, play->cue, &play->inputs, &candidate->random, &play->values);
  play->placement = wopr_place (
      &play->values, &play->parameters, instance->design, &instance->mix, &mixer->listener);
  play->audibility = wopr_judge_audibility (play->cue, &play->placement, &mixer->buses, play->bus);
  return check_gap (&instance->mix, candidate) && check_voice_limits (plays, candidate);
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
      return refuse (candidate, "voices", "the plays hold as many bank samples as they can");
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

  if (!wopr_planner_expand (plays->planning.planner, &candidate->random, &play->plan))
    return refuse (candidate, "invalid", play->plan.failure);
  if (wopr_part_is_stem (play->part))
    play->plan.voices[0].bank.section = play->section;
  if (!check_samples (plays, candidate))
    return FALSE;
  if (play->cue->held || play->cue->is_virtual)
    return TRUE;
  /* In a world, a gain that falls as 1 / d is under the minimum well within earshot. */
  if (mixer->instance->design->world.enabled)
    return play->placement.gain > 0 || refuse (candidate, "distance", "it is out of earshot");
  return play->placement.gain >= MIN_DISTANCE_GAIN ||
      refuse (candidate, "distance", "its distance gain is under " G_STRINGIFY (MIN_DISTANCE_GAIN));
}

static gboolean
refuse_as_muted (const WoprBuses *buses, Candidate *candidate)
{
  const WoprBus *bus = &buses->all[candidate->play.bus];

  while (wopr_bus_set_has (buses->muted, bus->parent) && bus != &buses->all[WOPR_BUS_MASTER])
    bus = &buses->all[bus->parent];
  if (bus == &buses->all[WOPR_BUS_SFX] && bus->own_gain > 0)
    return refuse (candidate, "muted", "sfx-volume or mix.sfx is 0");
  if (bus == &buses->all[WOPR_BUS_MUSIC] && bus->own_gain > 0)
    return refuse (candidate, "muted", "music-volume or mix.music is 0");
  candidate->drop.where = bus->spec->name;
  return refuse (candidate, "muted", "the gain or the volume of this bus is 0");
}

static gboolean
try_to_start (WoprPlays *plays, Candidate *candidate)
{
  const WoprPlannedPlay *play = &candidate->play;
  const WoprBuses *buses = &plays->mixer->buses;
  gboolean passes;

  if (!play->cue->held && !play->cue->is_virtual && wopr_bus_set_has (buses->muted, play->bus))
    return refuse_as_muted (buses, candidate);
  if (!wopr_planning_is_affordable (&plays->planning))
    return refuse (candidate, "voices", "the budget for planning is spent");
  passes = check_mix (plays, candidate) && check_plan (plays, candidate);
  wopr_planning_pay (&plays->planning);
  if (passes && !wopr_plays_start (plays, play))
    return refuse (candidate, "voices",
        play->audibility == WOPR_AUDIBLE
            ? "its voices do not fit in the pool of " G_STRINGIFY (WOPR_ENGINE_VOICES)
            : "there are as many virtual plays, or voices in them, as there can be");
  return passes;
}

static void
record_play (WoprAdmission *admission, const Candidate *candidate)
{
  const WoprPlannedPlay *play = &candidate->play;
  WoprMixer *mixer = admission->plays->mixer;

  play->record->rung = play->inputs.rung;
  play->record->last_play_s = play->inputs.world.time_s;
  if (!play->is_music) {
    play->record->last_effect_s = play->time_s;
    play->record->last_effect_gain = play->placement.gain;
  }
  if (play->is_event) {
    mixer->instance->n_music_plays[play->cue->index]++;
  } else {
    admission->random = candidate->random;
    admission->n_effect_plays++;
  }
  if (!isnan (play->values.duck_to))
    wopr_duck_add (wopr_buses_edit_duck (&mixer->buses), play->values.duck_to,
        wopr_mixer_beat_time_s (mixer, play->time_s) + play->values.duck_hold_s);
}

void
wopr_admission_set_seed (WoprAdmission *admission, guint64 seed)
{
  admission->seed = seed;
  admission->random = wopr_random_from_seed (seed);
}

WoprPlay *
wopr_admission_request (WoprAdmission *admission, const WoprPlayRequest *request)
{
  WoprPlays *plays = admission->plays;
  Candidate candidate = {
      .play = describe_play (admission, request),
      .drop = {WOPR_NOTIFY_DROPPED, request->id, request->cue->name, .frame = request->frame},
  };

  candidate.random = candidate.play.random;
  wopr_plays_refresh (plays);
  if (try_to_start (plays, &candidate)) {
    record_play (admission, &candidate);
    return g_queue_peek_tail (&plays->index.plays);
  }
  wopr_samples_put_back (&plays->samples, plays->mixer->instance, candidate.play.samples);
  wopr_notifier_add (plays->notifier, candidate.drop);
  return NULL;
}
