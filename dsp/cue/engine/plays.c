#include "dsp/cue/engine/plays.h"

#include "dsp/core/pages.h"
#include "dsp/cue/engine/binding.h"

#define STEAL_FADE_S 0.005
#define STOP_FADE_S 0.015

#define ALL_PLAYS (WOPR_N_QUOTAS * WOPR_ENGINE_PLAYS)
#define ALL_VOICES (2 * WOPR_ENGINE_VOICES + WOPR_ENGINE_VIRTUAL_VOICES)

/* Each play is limited, but a thousand music events can each ask for the costliest a hundred times
 * a second. This is counted in the stream's time, so the same plays are dropped on any machine. */
#define PLANNING_OPERATIONS_PER_S 50e6
#define PLANNING_CREDIT_S 1.0

void
wopr_plays_init (
    WoprPlays *plays, WoprMixer *mixer, WoprNotifier *notifier, const WoprInterrupt *wait)
{
  const WoprClock *clock = mixer->clock;

  *plays = (WoprPlays){
      .mixer = mixer,
      .notifier = notifier,
      .pool = wopr_voice_pool_new (ALL_VOICES, clock->rate, clock->block_frames),
      .planner = wopr_planner_new (),
      /* Slots are handed out from the front and reused, so most of this is never resident. */
      .slots = wopr_pages_new (ALL_PLAYS * sizeof (WoprPlay)),
      .places.mixer = mixer,
  };
  wopr_parking_init (&plays->parking, mixer, ALL_PLAYS);
  wopr_samples_init (&plays->samples, ALL_VOICES, wait);
}

void
wopr_plays_clear (WoprPlays *plays)
{
  wopr_plays_end (plays);
  wopr_parking_clear (&plays->parking);
  wopr_samples_clear (&plays->samples);
  wopr_voice_pool_free (plays->pool);
  wopr_planner_free (plays->planner);
  wopr_pages_free (plays->slots, ALL_PLAYS * sizeof (WoprPlay));
}

gboolean
wopr_plays_can_plan (const WoprPlays *plays)
{
  return plays->planning_paid_s <= wopr_clock_now_s (plays->mixer->clock) + PLANNING_CREDIT_S;
}

void
wopr_plays_pay_for_plan (WoprPlays *plays)
{
  gdouble now_s = wopr_clock_now_s (plays->mixer->clock);
  guint work = wopr_planner_get_work (plays->planner);

  plays->planning_paid_s = MAX (plays->planning_paid_s, now_s) + work / PLANNING_OPERATIONS_PER_S;
  plays->planning_work += work;
}

static void
notify (WoprPlays *plays, const WoprPlay *play, WoprNotificationKind kind, guint64 frame)
{
  wopr_notifier_add (
      plays->notifier, (WoprNotification){kind, play->entry.id, play->cue->name, .frame = frame});
}

static void
warn (WoprPlays *plays, const WoprPlay *play, const WoprPlanWarning *warnings, guint n_warnings)
{
  for (const WoprPlanWarning *warning = warnings; n_warnings-- > 0; warning++)
    wopr_notifier_add (plays->notifier,
        (WoprNotification){WOPR_NOTIFY_WARNING, play->entry.id, play->cue->name,
            plays->notifier->announce_from, NULL, warning->text, play->instance->design->name,
            .line = warning->line, .column = warning->column});
}

static void
wake (WoprPlays *plays, WoprPlay *play)
{
  wopr_parking_wake (&plays->parking, play);
  plays->are_up_to_date = FALSE;
}

static gboolean
has_voices_for (const WoprPlays *plays, WoprQuota quota, guint n_voices)
{
  return plays->quotas[quota].n_voices + n_voices <=
      (quota == WOPR_QUOTA_VIRTUAL ? WOPR_ENGINE_VIRTUAL_VOICES : WOPR_ENGINE_VOICES);
}

static gboolean
fits_quota (const WoprPlays *plays, WoprQuota quota, guint n_voices)
{
  return plays->quotas[quota].n_plays < WOPR_ENGINE_PLAYS &&
      has_voices_for (plays, quota, n_voices);
}

static WoprQuota
choose_quota (WoprAudibility audibility, gboolean is_music)
{
  if (audibility != WOPR_AUDIBLE)
    return WOPR_QUOTA_VIRTUAL;
  return is_music ? WOPR_QUOTA_MUSIC : WOPR_QUOTA_EFFECTS;
}

/* FALSE, with the play where it was, if that quota is full. */
static gboolean
move_to_quota (WoprPlays *plays, WoprPlay *play, WoprQuota quota)
{
  if (quota == play->quota)
    return TRUE;
  if (!fits_quota (plays, quota, wopr_voice_group_count (play->group)))
    return FALSE;
  plays->quotas[play->quota].n_plays--;
  plays->quotas[quota].n_plays++;
  play->quota = quota;
  wopr_voice_group_set_tally (play->group, &plays->quotas[quota].n_voices);
  return TRUE;
}

static void
set_audibility (WoprPlays *plays, WoprPlay *play, WoprAudibility audibility)
{
  if (!wopr_play_is_virtual (play))
    play->virtual_since_s = wopr_clock_now_s (plays->mixer->clock);
  plays->n_virtual += (audibility != WOPR_AUDIBLE) - wopr_play_is_virtual (play);
  play->audibility = audibility;
  move_to_quota (plays, play, choose_quota (audibility, play->is_music));
  wopr_places_count (&plays->places, play);
}

/* A virtual play that could be heard again asks for a place. One that is dying away needs none,
 * unless it was stopped as it waited. */
static void
place (WoprPlays *plays, WoprPlay *play)
{
  WoprAudibility audibility;

  wopr_play_place (play, plays->mixer);
  audibility = wopr_judge_audibility (play->cue, &play->placement, &plays->mixer->buses, play->bus);
  if (audibility == WOPR_AUDIBLE && wopr_play_is_virtual (play) &&
      (!play->is_stopped || play->audibility == WOPR_WITHOUT_PLACE))
    audibility = WOPR_WITHOUT_PLACE;
  if (audibility != play->audibility)
    set_audibility (plays, play, audibility);
}

static void
follow_pause (WoprPlays *plays, WoprPlay *play)
{
  gboolean is_paused =
      play->is_asked_to_pause || wopr_bus_set_has (plays->mixer->buses.paused, play->bus);

  if (is_paused != play->is_paused)
    wake (plays, play);
  plays->n_paused += is_paused - play->is_paused;
  play->is_paused = is_paused;
  wopr_places_count (&plays->places, play);
}

static void
stop_counting (WoprPlays *plays, WoprPlay *play)
{
  plays->are_steady = FALSE;
  play->record->n_sounding -= !play->is_stopped;
  play->is_stopped = TRUE;
  wopr_places_count (&plays->places, play);
}

/* A paused play has no tail to be heard. */
static void
begin_stop (WoprPlays *plays, WoprPlay *play)
{
  follow_pause (plays, play);
  play->ends_with_pause |= play->is_paused;
  if (play->is_parked)
    wake (plays, play);
  stop_counting (plays, play);
}

static void
fade (WoprPlays *plays, WoprPlay *play, guint64 frame, gdouble length_s, gboolean is_straight)
{
  begin_stop (plays, play);
  wopr_play_fade_out (
      play, wopr_play_time_s (play, plays->mixer->clock, frame), length_s, is_straight);
}

/* A fade of NAN is a plain stop. */
static void
stop (WoprPlays *plays, WoprPlay *play, guint64 frame, gdouble fade_s)
{
  if (!isnan (fade_s)) {
    fade (plays, play, frame, MAX (fade_s, STEAL_FADE_S), fade_s > STOP_FADE_S);
  } else if (!play->cue->held) {
    fade (plays, play, frame, STOP_FADE_S, FALSE);
  } else {
    gboolean is_held_up = !play->is_stopped || play->fades_straight;

    begin_stop (plays, play);
    if (is_held_up)
      wopr_voice_group_release (play->group, (guint) (frame - plays->mixer->clock->block_start));
  }
}

static gboolean
is_placed_by_params (const WoprPlay *play)
{
  return play->cue->held && play->cue->position_varies;
}

/* Adds the play to every count but those of the sounding, or takes it away. */
static void
count (WoprPlays *plays, const WoprPlay *play, gint change)
{
  plays->quotas[play->quota].n_plays += change;
  plays->n_virtual += change * wopr_play_is_virtual (play);
  plays->n_paused += change * play->is_paused;
  plays->n_placed_by_params += change * is_placed_by_params (play);
  plays->mixer->buses.all[play->bus].n_plays += change;
  play->instance->n_plays += change;
}

static void
end (WoprPlays *plays, WoprPlay *play, guint64 frame)
{
  notify (plays, play, WOPR_NOTIFY_FINISHED, frame);
  stop_counting (plays, play);
  count (plays, play, -1);
  plays->places.has_changed = TRUE;
  wopr_parking_remove (&plays->parking, play);
  if (play->repeating_link.data != NULL)
    g_queue_unlink (&plays->repeating, &play->repeating_link);
  wopr_voice_pool_close (plays->pool, play->group);
  wopr_samples_release (&plays->samples, play->instance, play->samples);
  wopr_index_remove (&plays->index, &play->entry);
  g_queue_push_head_link (&plays->spare, &play->entry.link);
}

/* There is one for any play that fits its quota. */
static WoprPlay *
take_spare (WoprPlays *plays)
{
  GList *link = g_queue_pop_head_link (&plays->spare);

  return link != NULL ? link->data : &plays->slots[plays->n_touched_slots++];
}

static void
describe (WoprPlays *plays, WoprPlay *play, const WoprPlannedPlay *planned)
{
  const WoprMixer *mixer = plays->mixer;
  const WoprPause *bus_pause = &mixer->buses.all[planned->bus].pause;

  memset (play, 0, offsetof (WoprPlay, args));
  play->entry.id = planned->frame >= plays->notifier->announce_from ? planned->id : 0;
  play->entry.tag = planned->tag;
  play->entry.cue_name = planned->cue->name;
  play->serial = plays->n_started++;
  play->instance = mixer->instance;
  play->cue = planned->cue;
  play->record = planned->record;
  play->bus = planned->bus;
  play->is_music = planned->is_music;
  play->samples = planned->samples;
  play->values = planned->values;
  play->parameters = planned->parameters;
  play->placement = planned->placement;
  play->audibility = planned->audibility;
  play->virtual_since_s = planned->time_s;
  play->quota = choose_quota (planned->audibility, planned->is_music);
  play->fade_in =
      (WoprTransition){0, 1, planned->time_s, planned->fade_s > 0 ? planned->fade_s : 0};

  /* The music runs on through the fade of a pause, and what it plays then stays in step. */
  play->is_paused = wopr_bus_set_has (mixer->buses.paused, play->bus);
  if (planned->is_event && bus_pause->blocks_owed > 0)
    play->pause = *bus_pause;
}

static WoprPlay *
start_voices (WoprPlays *plays, const WoprPlannedPlay *planned)
{
  const WoprMixer *mixer = plays->mixer;
  WoprVoiceGroupSetup setup;
  WoprPlay *play;

  if (!fits_quota (
          plays, choose_quota (planned->audibility, planned->is_music), planned->plan.n_voices))
    return NULL;
  play = take_spare (plays);
  describe (plays, play, planned);
  wopr_play_set_targets (play, mixer);

  setup = wopr_play_snap (play, mixer);
  setup.start_frame = (guint) (planned->frame - mixer->clock->block_start);
  setup.noise_key = planned->noise_key;
  setup.expects_more = planned->plan.n_repeats > 0;
  setup.tally = &plays->quotas[play->quota].n_voices;
  play->group =
      wopr_voice_pool_start (plays->pool, &setup, planned->plan.voices, planned->plan.n_voices);
  return play;
}

/* The new play is the last in the index, so if it is virtual, it goes when no other does. */
static void
keep_to_polyphony (WoprPlays *plays, const WoprPlay *newest, guint64 frame)
{
  guint polyphony = newest->cue->polyphony;

  for (GList *link = plays->index.plays.head;
       link != NULL && polyphony > 0 && newest->record->n_sounding > polyphony; link = link->next) {
    WoprPlay *play = link->data;

    if (!play->is_stopped && play->record == newest->record &&
        (wopr_play_is_virtual (play) || !wopr_play_is_virtual (newest)))
      fade (plays, play, frame, STEAL_FADE_S, FALSE);
  }
}

static void
announce (WoprPlays *plays, const WoprPlay *play, const WoprPlannedPlay *planned)
{
  notify (plays, play, WOPR_NOTIFY_STARTED, planned->frame);
  warn (plays, play, planned->plan.warnings, planned->plan.n_warnings);
  for (const WoprHold *hold = play->samples; hold != NULL; hold = hold->next) {
    const WoprSample *sample = hold->sample;
    WoprPlanWarning warning = {sample->warning.line, sample->warning.column, sample->warning.text};

    warn (plays, play, &warning, warning.text != NULL);
  }
}

gboolean
wopr_plays_start (WoprPlays *plays, const WoprPlannedPlay *planned)
{
  WoprPlay *play = start_voices (plays, planned);

  if (play == NULL)
    return FALSE;
  if (play->cue->held) {
    wopr_play_remember_origin (play, &planned->inputs, planned->random, &planned->plan);
    play->params_version = plays->mixer->params_version;
    wopr_repeats_init (&play->repeats, &planned->plan, planned->noise_key);
  }
  if (planned->plan.n_repeats > 0) {
    play->repeating_link.data = play;
    g_queue_push_tail_link (&plays->repeating, &play->repeating_link);
  }
  wopr_index_add (&plays->index, &play->entry, play);
  wopr_parking_add (&plays->parking, play);
  count (plays, play, 1);
  play->record->n_sounding++;
  plays->are_steady = FALSE;

  keep_to_polyphony (plays, play, planned->frame);
  /* Its polyphony may have made the room already. */
  if (planned->victim != NULL && !wopr_places_has_room (&plays->places, play->bus, play->is_music))
    fade (plays, planned->victim, planned->frame, STEAL_FADE_S, FALSE);
  wopr_places_count (&plays->places, play);
  announce (plays, play, planned);
  return TRUE;
}

void
wopr_plays_update (WoprPlays *plays, WoprCommand *update)
{
  GList *search = wopr_index_search (&plays->index, update);

  for (WoprPlay *play; (play = wopr_index_next (&search, update)) != NULL;) {
    /* A fade starts from the play's own time, which a parked play has yet to catch up. */
    if (play->is_parked && play->is_frozen)
      wake (plays, play);
    wopr_command_bind_update (update, play->instance->design, play->cue);
    if (wopr_play_update (play, update, plays->mixer)) {
      wake (plays, play);
      follow_pause (plays, play);
    } else {
      wopr_parking_follow_play (&plays->parking, play);
    }
    plays->are_up_to_date &= play->is_parked;
  }
}

void
wopr_plays_stop (WoprPlays *plays, const WoprCommand *command, guint64 frame)
{
  GList *search = wopr_index_search (&plays->index, command);

  for (WoprPlay *play; (play = wopr_index_next (&search, command)) != NULL;)
    stop (plays, play, frame, command->fade_s);
}

void
wopr_plays_stop_bus (WoprPlays *plays, guint bus, guint64 frame, gdouble fade_s)
{
  for (GList *link = plays->index.plays.head; link != NULL; link = link->next) {
    WoprPlay *play = link->data;

    if (wopr_buses_is_within (&plays->mixer->buses, play->bus, bus))
      stop (plays, play, frame, fade_s);
  }
}

void
wopr_plays_wind_down (WoprPlays *plays)
{
  const WoprClock *clock = plays->mixer->clock;

  wopr_plays_refresh (plays);
  for (GList *link = plays->index.plays.head; link != NULL; link = link->next) {
    WoprPlay *play = link->data;

    if (play->is_paused ||
        (play->cue->held && !play->is_stopped &&
            wopr_play_time_s (play, clock, clock->block_start) > play->full_level_s))
      stop (plays, play, clock->block_start, NAN);
  }
}

void
wopr_plays_follow_layout (WoprPlays *plays)
{
  for (GList *link = plays->index.plays.head; link != NULL; link = link->next) {
    WoprPlay *play = link->data;

    for (guint plane = WOPR_STEREO; plane < WOPR_MAX_CHANNELS; plane++)
      play->gains[plane] = (WoprSmoother){0, 0};
  }
}

void
wopr_plays_forget (WoprPlays *plays)
{
  for (GList *link = plays->index.plays.head; link != NULL; link = link->next) {
    WoprPlay *play = link->data;

    play->entry.id = 0;
    stop (plays, play, plays->mixer->clock->block_start, NAN);
  }
}

void
wopr_plays_end (WoprPlays *plays)
{
  while (wopr_plays_count (plays) > 0)
    end (plays, plays->index.plays.head->data, plays->mixer->clock->block_start);
}

static gboolean
needs_plan (const WoprPlay *play, const WoprMixer *mixer)
{
  return play->cue->held && (play->has_new_args || play->params_version != mixer->params_version);
}

static void
revise_if_needed (WoprPlays *plays, WoprPlay *play)
{
  WoprPlan plan;

  if (!needs_plan (play, plays->mixer))
    return;
  if (!wopr_plays_can_plan (plays)) {
    plays->are_up_to_date = FALSE;
    return;
  }
  plan = wopr_play_revise (play, plays->planner);
  wopr_plays_pay_for_plan (plays);
  warn (plays, play, plan.warnings, plan.n_warnings);
  play->params_version = plays->mixer->params_version;
  play->is_updated = TRUE;
}

static void
follow_buses (WoprPlays *plays)
{
  const WoprBuses *buses = &plays->mixer->buses;

  for (GList *link = plays->index.plays.head; link != NULL; link = link->next) {
    WoprPlay *play = link->data;

    follow_pause (plays, play);
    if ((play->cue->held || play->cue->is_virtual) &&
        wopr_bus_set_has (buses->muted, play->bus) != (play->audibility == WOPR_ON_MUTED_BUS))
      wake (plays, play);
  }
}

static void
wake_placed_by_params (WoprPlays *plays)
{
  for (GList *link = plays->index.plays.head; link != NULL; link = link->next)
    if (is_placed_by_params (link->data))
      wake (plays, link->data);
}

static void
refresh_active (WoprPlays *plays, gboolean all_have_moved)
{
  plays->are_up_to_date = TRUE;
  for (GList *link = plays->parking.active.head; link != NULL; link = link->next) {
    WoprPlay *play = link->data;

    revise_if_needed (plays, play);
    if (play->is_updated || all_have_moved) {
      place (plays, play);
      wopr_play_set_targets (play, plays->mixer);
      plays->are_steady = FALSE;
    }
  }
}

static gboolean
try_to_return (WoprPlays *plays, WoprPlay *play)
{
  if (!play->cue->priority && !wopr_places_has_room (&plays->places, play->bus, play->is_music))
    return FALSE;
  if (play->placement.gain == 0)
    set_audibility (plays, play, WOPR_OUT_OF_EARSHOT);
  else if (move_to_quota (plays, play, choose_quota (WOPR_AUDIBLE, play->is_music)))
    set_audibility (plays, play, WOPR_AUDIBLE);
  else
    return FALSE;
  wopr_parking_wake (&plays->parking, play);
  return TRUE;
}

static void
offer_places (WoprPlays *plays)
{
  gboolean any_has_returned = FALSE;

  plays->places.has_changed = FALSE;
  if (!wopr_places_rank_waiting (&plays->places))
    return;
  for (GList *link = plays->places.waiting.head, *next; link != NULL; link = next) {
    next = link->next;
    any_has_returned |= try_to_return (plays, link->data);
  }
  if (any_has_returned)
    refresh_active (plays, FALSE);
}

static gboolean
has_place_to_offer (const WoprPlays *plays)
{
  return plays->places.has_changed && plays->places.waiting.length > 0;
}

static gboolean
is_stale (const WoprPlays *plays)
{
  const WoprMixer *mixer = plays->mixer;

  return !plays->are_up_to_date || plays->placement_version != mixer->placement_version ||
      plays->params_version != mixer->params_version ||
      plays->buses_version != mixer->buses.version || has_place_to_offer (plays);
}

void
wopr_plays_refresh (WoprPlays *plays)
{
  const WoprMixer *mixer = plays->mixer;
  gboolean listener_moved = plays->placement_version != mixer->placement_version;
  gboolean params_moved = plays->params_version != mixer->params_version;
  gboolean buses_moved = plays->buses_version != mixer->buses.version;

  if (!is_stale (plays))
    return;
  plays->placement_version = mixer->placement_version;
  plays->params_version = mixer->params_version;
  plays->buses_version = mixer->buses.version;
  plays->places.has_changed |= params_moved || buses_moved;

  if (buses_moved)
    follow_buses (plays);
  if (params_moved && plays->n_placed_by_params > 0)
    wake_placed_by_params (plays);
  if (listener_moved)
    wopr_parking_follow_listener (&plays->parking);
  refresh_active (plays, listener_moved);
  if (has_place_to_offer (plays))
    offer_places (plays);
}

static void
follow_transitions (WoprPlays *plays, WoprPlay *play)
{
  wopr_play_step_transitions (play, plays->mixer);
  revise_if_needed (plays, play);
  place (plays, play);
  wopr_play_move_targets (play, plays->mixer);
}

static void
step_active (WoprPlays *plays)
{
  const WoprMixer *mixer = plays->mixer;

  plays->are_steady = TRUE;
  for (GList *link = plays->parking.active.head; link != NULL; link = link->next) {
    WoprPlay *play = link->data;

    if (play->moving != 0 && !wopr_pause_is_frozen (&play->pause, play->is_paused))
      follow_transitions (plays, play);
    if (!play->is_steady || wopr_bus_set_has (mixer->buses.repitched, play->bus))
      wopr_play_step (play, mixer);
    plays->are_steady &= play->is_steady && !wopr_play_is_virtual (play);
  }
}

static gboolean
has_ended (const WoprPlay *play, const WoprClock *clock, guint64 frame)
{
  return wopr_voice_group_is_done (play->group) ||
      (play->fade_out.length_s > 0 &&
          wopr_play_has_faded (play, wopr_play_time_s (play, clock, frame))) ||
      (play->pause.depth == 1 && play->ends_with_pause);
}

static void
end_or_park (WoprPlays *plays)
{
  const WoprClock *clock = plays->mixer->clock;
  guint64 frame = clock->block_start + clock->block_frames;

  for (GList *link = plays->parking.active.head, *next; link != NULL; link = next) {
    WoprPlay *play = link->data;

    next = link->next;
    if (has_ended (play, clock, frame))
      end (plays, play, frame);
    else if (play->is_paused || wopr_play_is_virtual (play))
      wopr_parking_offer (&plays->parking, play);
  }
}

static void
start_repeat (WoprPlays *plays, WoprPlay *play, WoprPlan *plan, WoprRandom *random, gdouble due_s,
    guint64 key)
{
  guint64 serial = play->repeats.n_played + 1;
  const gchar *missing;
  WoprHold *fresh;
  WoprSamplesResult result = wopr_samples_pick (
      &plays->samples, play->instance, &play->values, random, plan, &fresh, &missing);

  /* The bank of a design that has been replaced gives no more samples. */
  if (result != WOPR_SAMPLES_PICKED)
    wopr_samples_reuse (play->samples, plan);
  if (result == WOPR_SAMPLES_TOO_MANY_STREAMS ||
      !has_voices_for (plays, play->quota, plan->n_voices) ||
      !wopr_voice_group_add (play->group, plan->voices, plan->n_voices, due_s, key, serial))
    wopr_samples_put_back (&plays->samples, play->instance, g_steal_pointer (&fresh));
  if (fresh != NULL)
    wopr_samples_renew (&plays->samples, play->instance, &play->samples, fresh, serial,
        wopr_voice_group_oldest_serial (play->group));
}

/* A time that passes a limit, or finds no room, is left out. */
static void
run_repeat (WoprPlays *plays, WoprPlay *play, guint index, gdouble time_s)
{
  guint64 key = wopr_hash (~play->repeats.key, play->repeats.n_played);
  WoprRandom random = wopr_random_from_seed (key);
  WoprWorld clock = {.time_s = time_s, .beat = wopr_tempo_beat_at (&plays->mixer->tempo, time_s)};
  gdouble period_s = NAN;
  WoprPlan plan;

  if (wopr_plays_can_plan (plays)) {
    if (wopr_play_plan_repeat (play, plays->planner, index, &clock, &random, &plan)) {
      period_s = plan.repeats[0].period_s;
      start_repeat (plays, play, &plan, &random, play->repeats.repeats[index].due_s, key);
    }
    wopr_plays_pay_for_plan (plays);
  }
  wopr_repeats_advance (&play->repeats, index, period_s);
}

static void
run_repeats (WoprPlays *plays, WoprPlay *play)
{
  const WoprClock *clock = plays->mixer->clock;
  gdouble age_s = wopr_voice_group_get_age_s (play->group);
  gdouble block_s = wopr_voice_group_get_block_s (play->group);

  if (play->is_parked || !wopr_voice_group_expects_more (play->group))
    return;
  for (gint index; (index = wopr_repeats_find_due (&play->repeats, age_s, age_s + block_s)) >= 0;) {
    gdouble share = MAX (play->repeats.repeats[index].due_s - age_s, 0) / block_s;

    run_repeat (plays, play, index,
        wopr_clock_seconds (clock, clock->block_start + llround (share * clock->block_frames)));
  }
}

void
wopr_plays_render (WoprPlays *plays)
{
  WoprBuses *buses = &plays->mixer->buses;
  guint n_active = plays->parking.active.length, n_voices;
  gboolean move;

  if (plays->parking.next_end_s < INFINITY) {
    wopr_parking_wake_ending (&plays->parking);
    plays->are_up_to_date &= plays->parking.active.length == n_active;
  }
  wopr_plays_refresh (plays);
  n_voices = wopr_voice_pool_count (plays->pool);
  move = !plays->are_steady || buses->repitched != 0;
  if (move)
    step_active (plays);
  for (GList *link = plays->repeating.head; link != NULL; link = link->next)
    run_repeats (plays, link->data);
  buses->sounding = wopr_voice_pool_render (plays->pool, buses->blocks, buses->heard);
  if (G_UNLIKELY (plays->samples.watched.length > 0))
    wopr_samples_report (&plays->samples, plays->notifier);
  if (move || wopr_voice_pool_count (plays->pool) != n_voices)
    end_or_park (plays);
}

guint64
wopr_plays_next_due (const WoprPlays *plays)
{
  if (wopr_plays_count (plays) == 0)
    return WOPR_FRAME_NEVER;
  if (plays->parking.active.length > 0 || is_stale (plays))
    return 0;
  return wopr_parking_next_due (&plays->parking);
}
