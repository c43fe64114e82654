#include "dsp/cue/engine/parking.h"

/* Voices that still glide are left to do so unheard for this long, which keeps their phases. */
#define MAX_SETTLING_S 1.0

/* A play is woken this long before its end, so that it ends as any other does. */
#define WAKE_AHEAD_S 0.02

void
wopr_parking_init (WoprParking *parking, const WoprMixer *mixer, guint capacity)
{
  *parking = (WoprParking){.mixer = mixer,
      .next_end_s = INFINITY,
      .distant = g_new (WoprPlay *, capacity),
      .earshots = g_new (WoprEarshot, capacity)};
}

void
wopr_parking_clear (WoprParking *parking)
{
  g_free (parking->distant);
  g_free (parking->earshots);
}

void
wopr_parking_add (WoprParking *parking, WoprPlay *play)
{
  play->link.data = play;
  play->is_parked = FALSE;
  play->end_s = INFINITY;
  g_queue_push_tail_link (&parking->active, &play->link);
  if (play->repeating_link.data != NULL)
    g_queue_push_tail_link (&parking->repeating, &play->repeating_link);
}

static void
deactivate (WoprParking *parking, WoprPlay *play)
{
  g_queue_unlink (&parking->active, &play->link);
  if (play->repeating_link.data != NULL)
    g_queue_unlink (&parking->repeating, &play->repeating_link);
}

void
wopr_parking_remove (WoprParking *parking, WoprPlay *play)
{
  if (!play->is_parked)
    deactivate (parking, play);
  else if (isfinite (play->end_s))
    g_queue_unlink (&parking->ending, &play->link);

  if (play->distant_index > 0) {
    guint last = --parking->n_distant, index = play->distant_index - 1;

    parking->distant[index] = parking->distant[last];
    parking->earshots[index] = parking->earshots[last];
    parking->distant[index]->distant_index = index + 1;
    play->distant_index = 0;
  }
}

static void
park (WoprParking *parking, WoprPlay *play, gdouble time_s, gdouble end_s)
{
  deactivate (parking, play);
  wopr_voice_group_suspend (play->group);
  play->is_parked = TRUE;
  play->parked_s = time_s;
  play->end_s = end_s;
  if (isfinite (end_s))
    g_queue_push_tail_link (&parking->ending, &play->link);
  parking->next_end_s = MIN (parking->next_end_s, end_s);

  if (!play->is_frozen && play->audibility == WOPR_OUT_OF_EARSHOT) {
    parking->distant[parking->n_distant] = play;
    parking->earshots[parking->n_distant] = play->placement.earshot;
    play->distant_index = ++parking->n_distant;
  }
}

static gboolean
is_unheard_and_still (const WoprPlay *play, const WoprBuses *buses, gdouble time_s)
{
  gboolean is_bus_silent =
      play->audibility == WOPR_ON_MUTED_BUS && !wopr_bus_set_has (buses->heard, play->bus);

  return (is_bus_silent || (play->is_silent && play->send.target == 0)) && play->pause.depth == 0 &&
      play->moving == 0 && !play->has_new_args && !wopr_smoother_is_moving (&play->log_speed) &&
      (time_s >= play->virtual_since_s + MAX_SETTLING_S ||
          wopr_voice_group_has_settled (play->group));
}

static gdouble
find_end_s (const WoprPlay *play, const WoprClock *clock, gdouble time_s)
{
  const WoprTransition *fade = &play->fade_out;
  gdouble end_s = time_s + wopr_voice_group_count_frames_left (play->group) / clock->rate;

  return fade->length_s > 0 ? MIN (end_s, play->paused_s + fade->start_s + fade->length_s) : end_s;
}

void
wopr_parking_offer (WoprParking *parking, WoprPlay *play)
{
  const WoprClock *clock = parking->mixer->clock;
  gdouble time_s = wopr_clock_seconds (clock, clock->block_start + clock->block_frames), end_s;

  if (play->is_frozen && play->is_paused) {
    park (parking, play, time_s, INFINITY);
  } else if (wopr_play_is_virtual (play) &&
      is_unheard_and_still (play, &parking->mixer->buses, time_s)) {
    end_s = find_end_s (play, clock, time_s);
    if (end_s > time_s + 2 * WAKE_AHEAD_S)
      park (parking, play, time_s, end_s);
  }
}

void
wopr_parking_wake (WoprParking *parking, WoprPlay *play)
{
  const WoprClock *clock = parking->mixer->clock;
  gdouble elapsed_s = MAX (wopr_clock_now_s (clock) - play->parked_s, 0);

  play->is_updated = TRUE;
  if (!play->is_parked)
    return;
  wopr_parking_remove (parking, play);
  wopr_parking_add (parking, play);
  if (play->is_frozen) {
    play->paused_s += elapsed_s;
    return;
  }
  wopr_voice_group_skip (play->group, wopr_seconds_to_frames (elapsed_s, clock->rate));
  wopr_voice_group_resume (play->group);
  play->was_parked = TRUE;
}

void
wopr_parking_follow_play (WoprParking *parking, WoprPlay *play)
{
  if (play->distant_index == 0)
    return;
  wopr_play_place (play, parking->mixer);
  parking->earshots[play->distant_index - 1] = play->placement.earshot;
  if (play->placement.gain > 0)
    wopr_parking_wake (parking, play);
}

void
wopr_parking_follow_listener (WoprParking *parking)
{
  const WoprListener listener = parking->mixer->listener;

  /* Backwards, as waking one moves the last into its place. */
  for (guint i = parking->n_distant; i-- > 0;)
    if (wopr_earshot_may_reach (&parking->earshots[i], &listener))
      wopr_parking_wake (parking, parking->distant[i]);
}

guint64
wopr_parking_next_due (const WoprParking *parking)
{
  return wopr_frame_at (parking->next_end_s - WAKE_AHEAD_S, parking->mixer->clock->rate);
}

void
wopr_parking_wake_ending (WoprParking *parking)
{
  const WoprClock *clock = parking->mixer->clock;
  WoprBusSet repitched = parking->mixer->buses.repitched;
  guint64 end = clock->block_start + clock->block_frames;

  if (repitched == 0 && wopr_parking_next_due (parking) >= end)
    return;
  parking->next_end_s = INFINITY;
  for (GList *link = parking->ending.head, *next; link != NULL; link = next) {
    WoprPlay *play = link->data;

    next = link->next;
    if (wopr_frame_at (play->end_s - WAKE_AHEAD_S, clock->rate) < end ||
        wopr_bus_set_has (repitched, play->bus))
      wopr_parking_wake (parking, play);
    else
      parking->next_end_s = MIN (parking->next_end_s, play->end_s);
  }
}
