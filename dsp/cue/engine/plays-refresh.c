/* Has the plays follow the listener, the params and the buses: which are planned again, which are
 * paused, and which are virtual. */
#include "dsp/cue/engine/plays-private.h"

void
wopr_plays_wake (WoprPlays *plays, WoprPlay *play)
{
  wopr_parking_wake (&plays->parking, play);
  plays->are_up_to_date = FALSE;
}

static void
set_audibility (WoprPlays *plays, WoprPlay *play, WoprAudibility audibility)
{
  if (!wopr_play_is_virtual (play))
    play->virtual_since_s = wopr_clock_now_s (plays->mixer->clock);
  plays->n_virtual += (audibility != WOPR_AUDIBLE) - wopr_play_is_virtual (play);
  play->audibility = audibility;
  wopr_play_move_to_quota (
      play, plays->quotas, wopr_quota_choose (audibility != WOPR_AUDIBLE, play->is_music));
  wopr_voice_limits_count (&plays->limits, play);
}

/* A virtual play that could be heard again asks for room. One that is dying away needs none,
 * unless it was stopped as it waited. */
static void
place (WoprPlays *plays, WoprPlay *play)
{
  WoprAudibility audibility;

  wopr_play_place (play, plays->mixer);
  audibility = wopr_judge_audibility (play->cue, &play->placement, &plays->mixer->buses, play->bus);
  if (audibility == WOPR_AUDIBLE && wopr_play_is_virtual (play) &&
      (!play->is_stopped || play->audibility == WOPR_OVER_VOICE_LIMIT))
    audibility = WOPR_OVER_VOICE_LIMIT;
  if (audibility != play->audibility)
    set_audibility (plays, play, audibility);
}

void
wopr_plays_follow_pause (WoprPlays *plays, WoprPlay *play)
{
  gboolean is_paused = play->is_asked_to_pause || wopr_play_is_on_paused_bus (play, plays->mixer);

  if (is_paused != play->is_paused)
    wopr_plays_wake (plays, play);
  plays->n_paused += is_paused - play->is_paused;
  play->is_paused = is_paused;
  wopr_voice_limits_count (&plays->limits, play);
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
  if (!wopr_planning_is_affordable (&plays->planning)) {
    plays->are_up_to_date = FALSE;
    return;
  }
  plan = wopr_play_revise (play, plays->planning.planner);
  wopr_planning_pay (&plays->planning);
  wopr_play_warn (play, plays->notifier, plan.warnings, plan.n_warnings);
  play->params_version = plays->mixer->params_version;
  play->is_updated = TRUE;
}

void
wopr_plays_follow_transitions (WoprPlays *plays, WoprPlay *play)
{
  wopr_play_step_transitions (play, plays->mixer);
  revise_if_needed (plays, play);
  place (plays, play);
  wopr_play_move_targets (play, plays->mixer);
}

static void
follow_buses (WoprPlays *plays)
{
  const WoprBuses *buses = &plays->mixer->buses;

  for (GList *link = plays->index.plays.head; link != NULL; link = link->next) {
    WoprPlay *play = link->data;

    wopr_plays_follow_pause (plays, play);
    if ((play->cue->held || play->cue->is_virtual) &&
        wopr_bus_set_has (buses->muted, play->bus) != (play->audibility == WOPR_ON_MUTED_BUS))
      wopr_plays_wake (plays, play);
  }
}

static void
wake_placed_by_params (WoprPlays *plays)
{
  for (GList *link = plays->index.plays.head; link != NULL; link = link->next)
    if (wopr_play_is_placed_by_params (link->data))
      wopr_plays_wake (plays, link->data);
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
  if (!play->cue->priority &&
      !wopr_voice_limits_has_room (&plays->limits, play->bus, play->is_music))
    return FALSE;
  if (play->placement.gain == 0)
    set_audibility (plays, play, WOPR_OUT_OF_EARSHOT);
  else if (wopr_play_move_to_quota (play, plays->quotas, wopr_quota_choose (FALSE, play->is_music)))
    set_audibility (plays, play, WOPR_AUDIBLE);
  else
    return FALSE;
  wopr_parking_wake (&plays->parking, play);
  return TRUE;
}

static void
offer_room (WoprPlays *plays)
{
  gboolean any_has_returned = FALSE;

  plays->limits.has_changed = FALSE;
  if (!wopr_voice_limits_rank_waiting (&plays->limits))
    return;
  for (GList *link = plays->limits.waiting.head, *next; link != NULL; link = next) {
    next = link->next;
    any_has_returned |= try_to_return (plays, link->data);
  }
  if (any_has_returned)
    refresh_active (plays, FALSE);
}

void
wopr_plays_refresh (WoprPlays *plays)
{
  const WoprMixer *mixer = plays->mixer;
  gboolean listener_moved = plays->placement_version != mixer->placement_version;
  gboolean params_moved = plays->params_version != mixer->params_version;
  gboolean buses_moved = plays->buses_version != mixer->buses.version;

  if (!wopr_plays_are_stale (plays))
    return;
  plays->placement_version = mixer->placement_version;
  plays->params_version = mixer->params_version;
  plays->buses_version = mixer->buses.version;
  plays->limits.has_changed |= params_moved || buses_moved;

  if (buses_moved)
    follow_buses (plays);
  if (params_moved && plays->n_placed_by_params > 0)
    wake_placed_by_params (plays);
  if (listener_moved)
    wopr_parking_follow_listener (&plays->parking);
  refresh_active (plays, listener_moved);
  if (wopr_voice_limits_may_have_room (&plays->limits))
    offer_room (plays);
}
