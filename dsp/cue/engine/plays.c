/* Starts, updates, stops, renders and ends the plays. */
#include "dsp/cue/engine/plays-private.h"

#include "dsp/core/pages.h"
#include "dsp/cue/engine/binding.h"

#define STEAL_FADE_S 0.005
#define STOP_FADE_S 0.015

#define ALL_PLAYS (WOPR_N_QUOTAS * WOPR_ENGINE_PLAYS)
#define ALL_VOICES (2 * WOPR_ENGINE_VOICES + WOPR_ENGINE_VIRTUAL_VOICES)

void
wopr_plays_init (
    WoprPlays *plays, WoprMixer *mixer, WoprNotifier *notifier, const WoprInterrupt *wait)
{
  const WoprClock *clock = mixer->clock;

  *plays = (WoprPlays){
      .mixer = mixer,
      .notifier = notifier,
      .pool = wopr_voice_pool_new (ALL_VOICES, clock->rate, clock->block_frames),
      .planning = {.planner = wopr_planner_new (), .clock = clock},
      /* Slots are handed out from the front and reused, so most of this is never resident. */
      .slots = wopr_pages_new (ALL_PLAYS * sizeof (WoprPlay)),
      .limits.mixer = mixer,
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
  wopr_planner_free (plays->planning.planner);
  wopr_pages_free (plays->slots, ALL_PLAYS * sizeof (WoprPlay));
}

static void
stop_counting (WoprPlays *plays, WoprPlay *play)
{
  plays->are_steady = FALSE;
  play->record->n_sounding -= !play->is_stopped;
  play->is_stopped = TRUE;
  wopr_voice_limits_count (&plays->limits, play);
}

/* A paused play has no tail to be heard. */
static void
begin_stop (WoprPlays *plays, WoprPlay *play)
{
  wopr_plays_follow_pause (plays, play);
  play->ends_with_pause |= play->is_paused;
  if (play->is_parked)
    wopr_plays_wake (plays, play);
  play->steps_to_skip = 0;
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

/* Adds the play to every count but those of the sounding, or takes it away. */
static void
count (WoprPlays *plays, const WoprPlay *play, gint change)
{
  plays->quotas[play->quota].n_plays += change;
  plays->n_virtual += change * wopr_play_is_virtual (play);
  plays->n_paused += change * play->is_paused;
  plays->n_placed_by_params += change * wopr_play_is_placed_by_params (play);
  plays->mixer->buses.all[play->bus].n_plays += change;
  play->instance->n_plays += change;
}

static void
end (WoprPlays *plays, WoprPlay *play, guint64 frame)
{
  wopr_play_notify (play, plays->notifier, WOPR_NOTIFY_FINISHED, frame);
  stop_counting (plays, play);
  count (plays, play, -1);
  plays->limits.has_changed = TRUE;
  wopr_parking_remove (&plays->parking, play);
  if (play->kept_link.data != NULL)
    g_queue_unlink (&plays->kept, &play->kept_link);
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
  const WoprPause *bus_pause =
      &mixer->buses.all[planned->part != NULL ? WOPR_BUS_MUSIC : planned->bus].pause;

  memset (play, 0, offsetof (WoprPlay, args));
  play->entry.id = planned->frame >= plays->notifier->announce_from ? planned->id : 0;
  play->entry.tag = planned->tag;
  play->entry.cue_name = planned->cue->name;
  play->serial = plays->n_started++;
  play->instance = mixer->instance;
  play->cue = planned->cue;
  play->part = planned->part;
  play->record = planned->record;
  play->bus = planned->bus;
  play->is_music = planned->is_music;
  play->samples = planned->samples;
  play->values = planned->values;
  play->parameters = planned->parameters;
  play->placement = planned->placement;
  play->audibility = planned->audibility;
  play->virtual_since_s = planned->time_s;
  play->quota = wopr_quota_choose (planned->audibility != WOPR_AUDIBLE, planned->is_music);
  play->fade_in =
      (WoprTransition){0, 1, planned->time_s, planned->fade_s > 0 ? planned->fade_s : 0};

  /* The music runs on through the fade of a pause, and what it plays then stays in step. */
  play->is_paused = wopr_play_is_on_paused_bus (play, mixer);
  if (planned->is_event && bus_pause->blocks_owed > 0)
    play->pause = *bus_pause;
}

static WoprPlay *
start_voices (WoprPlays *plays, const WoprPlannedPlay *planned)
{
  const WoprMixer *mixer = plays->mixer;
  WoprVoiceGroupSetup setup;
  WoprPlay *play;

  if (!wopr_quota_has_room (plays->quotas,
          wopr_quota_choose (planned->audibility != WOPR_AUDIBLE, planned->is_music),
          planned->plan.n_voices))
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
  wopr_play_notify (play, plays->notifier, WOPR_NOTIFY_STARTED, planned->frame);
  wopr_play_warn (play, plays->notifier, planned->plan.warnings, planned->plan.n_warnings);
  for (const WoprHold *hold = play->samples; hold != NULL; hold = hold->next) {
    const WoprSample *sample = hold->sample;
    WoprPlanWarning warning = {sample->warning.line, sample->warning.column, sample->warning.text};

    wopr_play_warn (play, plays->notifier, &warning, warning.text != NULL);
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
  if (planned->plan.n_repeats > 0)
    play->repeating_link.data = play;
  wopr_index_add (&plays->index, &play->entry, play);
  wopr_parking_add (&plays->parking, play);
  count (plays, play, 1);
  play->record->n_sounding++;
  plays->are_steady = FALSE;

  keep_to_polyphony (plays, play, planned->frame);
  /* Its polyphony may have made the room already. */
  if (planned->victim != NULL &&
      !wopr_voice_limits_has_room (&plays->limits, play->bus, play->is_music))
    fade (plays, planned->victim, planned->frame, STEAL_FADE_S, FALSE);
  wopr_voice_limits_count (&plays->limits, play);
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
      wopr_plays_wake (plays, play);
    wopr_command_bind_update (update, play->instance->design, play->cue);
    if (wopr_play_update (play, update, plays->mixer)) {
      wopr_plays_wake (plays, play);
      wopr_plays_follow_pause (plays, play);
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
    if (!wopr_part_is_stem (play->part))
      stop (plays, play, frame, command->fade_s);
}

void
wopr_plays_stop_one (WoprPlays *plays, WoprPlay *play, guint64 frame)
{
  stop (plays, play, frame, NAN);
}

void
wopr_plays_fade_one (WoprPlays *plays, WoprPlay *play, guint64 frame, gdouble fade_s)
{
  fade (plays, play, frame, fade_s, TRUE);
}

void
wopr_plays_set_gain (WoprPlays *plays, WoprPlay *play, gdouble gain)
{
  play->parameters.gain = gain;
  wopr_plays_wake (plays, play);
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

/* Returns whether any of them may be ready to end or to be parked, with no voice ending. */
static gboolean
step_active (WoprPlays *plays)
{
  const WoprMixer *mixer = plays->mixer;
  gboolean are_steady = TRUE, may_leave = FALSE;

  for (GList *link = plays->parking.active.head; link != NULL; link = link->next) {
    WoprPlay *play = link->data;

    if (play->steps_to_skip > 0 && mixer->buses.repitched == 0) {
      play->steps_to_skip--;
      play->steps_skipped++;
      are_steady = FALSE;
      continue;
    }
    if (play->moving != 0 && !wopr_pause_is_frozen (&play->pause, play->is_paused))
      wopr_plays_follow_transitions (plays, play);
    if (!play->is_steady || wopr_bus_set_has (mixer->buses.repitched, play->bus))
      wopr_play_step (play, mixer);
    are_steady &= play->is_steady && !wopr_play_is_virtual (play);
    may_leave |= play->is_stopped || play->is_paused || wopr_play_is_virtual (play) ||
        wopr_voice_group_is_done (play->group);
  }
  plays->are_steady = are_steady;
  return may_leave;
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

void
wopr_plays_render (WoprPlays *plays)
{
  WoprBuses *buses = &plays->mixer->buses;
  guint n_active = plays->parking.active.length, n_voices;
  gboolean may_leave;

  if (plays->parking.next_end_s < INFINITY) {
    wopr_parking_wake_ending (&plays->parking);
    plays->are_up_to_date &= plays->parking.active.length == n_active;
  }
  if (wopr_plays_are_stale (plays))
    wopr_plays_refresh (plays);
  may_leave = (!plays->are_steady || buses->repitched != 0) && step_active (plays);
  for (GList *link = plays->parking.repeating.head; link != NULL; link = link->next)
    wopr_plays_run_repeats (plays, link->data);
  n_voices = wopr_voice_pool_count (plays->pool);
  buses->sounding = wopr_voice_pool_render (plays->pool, buses->blocks, buses->heard);
  if (G_UNLIKELY (plays->samples.watched.length > 0))
    wopr_samples_report (&plays->samples, plays->notifier);
  if (may_leave || wopr_voice_pool_count (plays->pool) != n_voices)
    end_or_park (plays);
}

guint64
wopr_plays_next_due (const WoprPlays *plays)
{
  if (wopr_plays_count (plays) == 0)
    return WOPR_FRAME_NEVER;
  if (plays->parking.active.length > 0 || wopr_plays_are_stale (plays))
    return 0;
  return wopr_parking_next_due (&plays->parking);
}
