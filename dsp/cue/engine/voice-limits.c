#include "dsp/cue/engine/voice-limits.h"

static void
change_counts (WoprVoiceLimits *limits, const WoprPlay *play, gint change)
{
  WOPR_FOR_EACH_BUS (bus, play->counted_on)
    limits->n_on_bus[bus] += change;
  if (play->counted_on != 0 && !play->is_music)
    limits->n_effects += change;
}

void
wopr_voice_limits_count (WoprVoiceLimits *limits, WoprPlay *play)
{
  gboolean wants_room = !play->is_stopped && !play->is_paused;
  gboolean waits = wants_room && play->audibility == WOPR_OVER_VOICE_LIMIT;
  WoprBusSet path =
      wants_room && !wopr_play_is_virtual (play) ? limits->mixer->buses.all[play->bus].path : 0;

  if (path != play->counted_on) {
    limits->has_changed |= play->counted_on != 0;
    change_counts (limits, play, -1);
    play->counted_on = path;
    change_counts (limits, play, 1);
  }
  if (waits && play->waiting_link.data == NULL) {
    play->waiting_link.data = play;
    g_queue_push_tail_link (&limits->waiting, &play->waiting_link);
    limits->has_changed = TRUE;
  } else if (!waits && play->waiting_link.data != NULL) {
    g_queue_unlink (&limits->waiting, &play->waiting_link);
    play->waiting_link.data = NULL;
  }
}

gint
wopr_voice_limits_find_full_bus (const WoprVoiceLimits *limits, guint bus)
{
  const WoprBus *buses = limits->mixer->buses.all;

  for (;; bus = buses[bus].parent) {
    if (buses[bus].voices > 0 && limits->n_on_bus[bus] >= buses[bus].voices)
      return (gint) bus;
    if (bus == WOPR_BUS_MASTER)
      return -1;
  }
}

gboolean
wopr_voice_limits_are_effects_full (const WoprVoiceLimits *limits)
{
  return limits->n_effects >= limits->mixer->instance->mix.voices;
}

gboolean
wopr_voice_limits_has_room (const WoprVoiceLimits *limits, guint bus, gboolean is_music)
{
  return (is_music || !wopr_voice_limits_are_effects_full (limits)) &&
      wopr_voice_limits_find_full_bus (limits, bus) < 0;
}

static gdouble
estimate_loudness (const WoprVoiceLimits *limits, const WoprPlay *play)
{
  return wopr_estimate_loudness (
      &play->values, &play->parameters, &play->placement, &limits->mixer->buses, play->bus);
}

/* One from the lowest bus that is full also makes room on all those above it. */
WoprPlay *
wopr_voice_limits_find_victim (const WoprVoiceLimits *limits, const GList *plays, guint bus,
    gboolean is_music, gdouble loudness)
{
  WoprSteal steal = limits->mixer->instance->design->steal;
  guint full_bus = MAX (wopr_voice_limits_find_full_bus (limits, bus), WOPR_BUS_MASTER);
  gboolean must_be_effect = !is_music && wopr_voice_limits_are_effects_full (limits);
  WoprPlay *victim = NULL;

  for (; steal != WOPR_STEAL_NONE && plays != NULL; plays = plays->next) {
    WoprPlay *play = plays->data;
    gdouble own_loudness;

    if (!wopr_bus_set_has (play->counted_on, full_bus) || play->cue->priority ||
        (play->is_music && must_be_effect))
      continue;
    own_loudness = steal == WOPR_STEAL_QUIETEST ? estimate_loudness (limits, play) : loudness;
    if (own_loudness < loudness ||
        (own_loudness == loudness && (victim == NULL || play->serial < victim->serial))) {
      victim = play;
      loudness = own_loudness;
    }
  }
  return victim;
}

static gint
compare_loudness (gconstpointer a, gconstpointer b, gpointer unused)
{
  const WoprPlay *first = a, *second = b;

  return (first->loudness < second->loudness) - (first->loudness > second->loudness);
}

gboolean
wopr_voice_limits_rank_waiting (WoprVoiceLimits *limits)
{
  gboolean any_has_room = FALSE;

  for (const GList *link = limits->waiting.head; link != NULL; link = link->next) {
    WoprPlay *play = link->data;

    play->loudness = -1;
    if (play->cue->priority || wopr_voice_limits_has_room (limits, play->bus, play->is_music)) {
      wopr_play_place (play, limits->mixer);
      play->loudness = estimate_loudness (limits, play);
      any_has_room = TRUE;
    }
  }
  if (any_has_room)
    g_queue_sort (&limits->waiting, compare_loudness, NULL);
  return any_has_room;
}
