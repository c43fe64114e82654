#include "dsp/cue/engine/plays.h"

#include "dsp/cue/engine/binding.h"

#define STEAL_FADE_S 0.005
#define STOP_FADE_S 0.015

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
      .pool = wopr_voice_pool_new (WOPR_ENGINE_VOICES, clock->rate, clock->block_frames),
      .planner = wopr_planner_new (),
      /* Slots are handed out from the front and reused, so most of this is never resident. */
      .slots = g_new (WoprPlay, WOPR_ENGINE_VOICES),
  };
  wopr_samples_init (&plays->samples, WOPR_ENGINE_VOICES, wait);
}

void
wopr_plays_clear (WoprPlays *plays)
{
  wopr_plays_end (plays);
  wopr_samples_clear (&plays->samples);
  wopr_voice_pool_free (plays->pool);
  wopr_planner_free (plays->planner);
  g_free (plays->slots);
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
stop_counting (WoprPlays *plays, WoprPlay *play)
{
  plays->are_steady = FALSE;
  if (play->is_stopped)
    return;
  play->is_stopped = TRUE;
  play->record->n_sounding--;
  plays->n_sounding_effects -= play->bus == WOPR_BUS_EFFECTS;
}

static void
fade (WoprPlays *plays, WoprPlay *play, guint64 frame, gdouble length_s)
{
  wopr_play_fade (play, wopr_clock_seconds (plays->mixer->clock, frame), length_s);
  stop_counting (plays, play);
}

static void
stop (WoprPlays *plays, WoprPlay *play, guint64 frame)
{
  if (!play->cue->held) {
    fade (plays, play, frame, STOP_FADE_S);
  } else if (!play->is_stopped) {
    wopr_voice_group_release (play->group, (guint) (frame - plays->mixer->clock->block_start));
    stop_counting (plays, play);
  }
}

static void
end (WoprPlays *plays, WoprPlay *play, guint64 frame)
{
  notify (plays, play, WOPR_NOTIFY_FINISHED, frame);
  stop_counting (plays, play);
  wopr_voice_pool_close (plays->pool, play->group);
  wopr_samples_release (&plays->samples, play->instance, play->samples);
  play->instance->n_plays--;
  wopr_index_remove (&plays->index, &play->entry);
  g_queue_push_head_link (&plays->spare, &play->entry.link);
}

static WoprPlay *
take_spare (WoprPlays *plays)
{
  GList *link = g_queue_pop_head_link (&plays->spare);

  if (link != NULL)
    return link->data;
  return plays->n_touched_slots < WOPR_ENGINE_VOICES ? &plays->slots[plays->n_touched_slots++]
                                                     : NULL;
}

static WoprPlay *
start_voices (WoprPlays *plays, const WoprPlannedPlay *planned)
{
  const WoprMixer *mixer = plays->mixer;
  WoprPlay *play = take_spare (plays);
  WoprVoiceGroupSetup setup;

  if (play == NULL)
    return NULL;
  /* The rest is large, and only for held cues. */
  memset (play, 0, offsetof (WoprPlay, args));
  play->entry.link.data = play;
  play->entry.id = planned->frame >= plays->notifier->announce_from ? planned->id : 0;
  play->entry.tag = planned->tag;
  play->entry.cue_name = planned->cue->name;
  play->instance = mixer->instance;
  play->cue = planned->cue;
  play->record = planned->record;
  play->bus = planned->bus;
  play->samples = planned->samples;
  play->values = planned->values;
  play->parameters = planned->parameters;
  wopr_play_set_targets (play, mixer);

  setup = wopr_play_snap (play, mixer);
  setup.start_frame = (guint) (planned->frame - mixer->clock->block_start);
  setup.noise_key = planned->noise_key;
  play->group =
      wopr_voice_pool_start (plays->pool, &setup, planned->plan.voices, planned->plan.n_voices);
  if (play->group != NULL)
    return play;
  g_queue_push_head_link (&plays->spare, &play->entry.link);
  return NULL;
}

static void
make_room_in_polyphony (WoprPlays *plays, const WoprPlannedPlay *planned)
{
  guint polyphony = planned->cue->polyphony;

  for (GList *link = plays->index.plays.head;
       link != NULL && polyphony > 0 && planned->record->n_sounding >= polyphony;
       link = link->next) {
    WoprPlay *play = link->data;

    if (!play->is_stopped && play->record == planned->record)
      fade (plays, play, planned->frame, STEAL_FADE_S);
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
  }
  make_room_in_polyphony (plays, planned);
  wopr_index_add (&plays->index, &play->entry, play);
  plays->are_steady = FALSE;
  plays->n_sounding_effects += play->bus == WOPR_BUS_EFFECTS;
  play->instance->n_plays++;
  play->record->n_sounding++;

  notify (plays, play, WOPR_NOTIFY_STARTED, planned->frame);
  warn (plays, play, planned->plan.warnings, planned->plan.n_warnings);
  for (const WoprHold *hold = play->samples; hold != NULL; hold = hold->next) {
    const WoprSample *sample = hold->sample;
    WoprPlanWarning warning = {sample->warning.line, sample->warning.column, sample->warning.text};

    warn (plays, play, &warning, warning.text != NULL);
  }
  return TRUE;
}

void
wopr_plays_update (WoprPlays *plays, WoprCommand *update)
{
  GList *search = wopr_index_search (&plays->index, update);

  for (WoprPlay *play; (play = wopr_index_next (&search, update)) != NULL;) {
    wopr_play_parameters_merge (&play->parameters, &update->parameters);
    play->has_new_args |=
        wopr_command_update_args (update, play->instance->design, play->cue, play->args);
    play->is_updated = TRUE;
    plays->are_steady = FALSE;
  }
}

void
wopr_plays_stop (WoprPlays *plays, const WoprCommand *command, guint64 frame)
{
  GList *search = wopr_index_search (&plays->index, command);

  for (WoprPlay *play; (play = wopr_index_next (&search, command)) != NULL;)
    stop (plays, play, frame);
}

void
wopr_plays_release_held (WoprPlays *plays)
{
  const WoprClock *clock = plays->mixer->clock;
  gdouble time_s = wopr_clock_now_s (clock);

  for (GList *link = plays->index.plays.head; link != NULL; link = link->next) {
    WoprPlay *play = link->data;

    if (play->cue->held && time_s > play->full_level_s)
      stop (plays, play, clock->block_start);
  }
}

void
wopr_plays_forget (WoprPlays *plays)
{
  for (GList *link = plays->index.plays.head; link != NULL; link = link->next) {
    WoprPlay *play = link->data;

    play->entry.id = 0;
    stop (plays, play, plays->mixer->clock->block_start);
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
revise (WoprPlays *plays, WoprPlay *play)
{
  WoprPlan plan = wopr_play_revise (play, plays->planner);

  wopr_plays_pay_for_plan (plays);
  warn (plays, play, plan.warnings, plan.n_warnings);
  play->params_version = plays->mixer->params_version;
  play->has_new_args = FALSE;
  play->is_updated = TRUE;
}

static void
step_all (WoprPlays *plays)
{
  const WoprMixer *mixer = plays->mixer;
  gboolean all_have_moved = plays->placement_version != mixer->placement_version;

  plays->are_steady = TRUE;
  plays->placement_version = mixer->placement_version;
  plays->params_version = mixer->params_version;
  for (GList *link = plays->index.plays.head; link != NULL; link = link->next) {
    WoprPlay *play = link->data;

    if (needs_plan (play, mixer) && wopr_plays_can_plan (plays))
      revise (plays, play);
    if (play->is_updated || all_have_moved)
      wopr_play_set_targets (play, mixer);
    if (!play->is_steady)
      wopr_play_step (play, mixer);
    plays->are_steady &= play->is_steady && !needs_plan (play, mixer);
  }
}

static void
end_finished (WoprPlays *plays)
{
  const WoprClock *clock = plays->mixer->clock;
  guint64 frame = clock->block_start + clock->block_frames;
  gdouble time_s = wopr_clock_seconds (clock, frame);

  for (GList *link = plays->index.plays.head, *next; link != NULL; link = next) {
    WoprPlay *play = link->data;

    next = link->next;
    if (wopr_voice_group_is_done (play->group) || wopr_play_has_faded (play, time_s))
      end (plays, play, frame);
  }
}

void
wopr_plays_render (WoprPlays *plays)
{
  WoprMixer *mixer = plays->mixer;
  guint n_voices = wopr_voice_pool_count (plays->pool);
  gboolean move = !plays->are_steady || plays->placement_version != mixer->placement_version ||
      plays->params_version != mixer->params_version;

  if (move)
    step_all (plays);
  mixer->buses.sounding =
      wopr_voice_pool_render (plays->pool, mixer->buses.blocks, mixer->buses.heard);
  if (G_UNLIKELY (plays->samples.watched.length > 0))
    wopr_samples_report (&plays->samples, plays->notifier);
  if (move || wopr_voice_pool_count (plays->pool) != n_voices)
    end_finished (plays);
}
