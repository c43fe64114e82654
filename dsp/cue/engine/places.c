#include "dsp/cue/engine/places.h"

static void
change_counts (WoprPlaces *places, const WoprPlay *play, gint change)
{
  WOPR_FOR_EACH_BUS (bus, play->counted_on)
    places->n_on_bus[bus] += change;
  if (play->counted_on != 0 && !play->is_music)
    places->n_effects += change;
}

void
wopr_places_count (WoprPlaces *places, WoprPlay *play)
{
  gboolean wants_place = !play->is_stopped && !play->is_paused;
  gboolean waits = wants_place && play->audibility == WOPR_WITHOUT_PLACE;
  WoprBusSet path =
      wants_place && !wopr_play_is_virtual (play) ? places->mixer->buses.all[play->bus].path : 0;

  if (path != play->counted_on) {
    places->has_changed |= play->counted_on != 0;
    change_counts (places, play, -1);
    play->counted_on = path;
    change_counts (places, play, 1);
  }
  if (waits && play->place_link.data == NULL) {
    play->place_link.data = play;
    g_queue_push_tail_link (&places->waiting, &play->place_link);
    places->has_changed = TRUE;
  } else if (!waits && play->place_link.data != NULL) {
    g_queue_unlink (&places->waiting, &play->place_link);
    play->place_link.data = NULL;
  }
}

gint
wopr_places_find_full_bus (const WoprPlaces *places, guint bus)
{
  const WoprBus *buses = places->mixer->buses.all;

  for (;; bus = buses[bus].parent) {
    if (buses[bus].voices > 0 && places->n_on_bus[bus] >= buses[bus].voices)
      return (gint) bus;
    if (bus == WOPR_BUS_MASTER)
      return -1;
  }
}

gboolean
wopr_places_are_effects_full (const WoprPlaces *places)
{
  return places->n_effects >= places->mixer->instance->mix.voices;
}

gboolean
wopr_places_has_room (const WoprPlaces *places, guint bus, gboolean is_music)
{
  return (is_music || !wopr_places_are_effects_full (places)) &&
      wopr_places_find_full_bus (places, bus) < 0;
}

static gdouble
estimate_loudness (const WoprPlaces *places, const WoprPlay *play)
{
  return wopr_estimate_loudness (
      &play->values, &play->parameters, &play->placement, &places->mixer->buses, play->bus);
}

/* One from the lowest bus that is full also makes room on all those above it. */
WoprPlay *
wopr_places_find_victim (
    const WoprPlaces *places, const GList *plays, guint bus, gboolean is_music, gdouble loudness)
{
  WoprSteal steal = places->mixer->instance->design->steal;
  guint full_bus = MAX (wopr_places_find_full_bus (places, bus), WOPR_BUS_MASTER);
  gboolean must_be_effect = !is_music && wopr_places_are_effects_full (places);
  WoprPlay *victim = NULL;

  for (; steal != WOPR_STEAL_NONE && plays != NULL; plays = plays->next) {
    WoprPlay *play = plays->data;
    gdouble own_loudness;

    if (!wopr_bus_set_has (play->counted_on, full_bus) || play->cue->priority ||
        (play->is_music && must_be_effect))
      continue;
    own_loudness = steal == WOPR_STEAL_QUIETEST ? estimate_loudness (places, play) : loudness;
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
wopr_places_rank_waiting (WoprPlaces *places)
{
  gboolean any_has_room = FALSE;

  for (const GList *link = places->waiting.head; link != NULL; link = link->next) {
    WoprPlay *play = link->data;

    play->loudness = -1;
    if (play->cue->priority || wopr_places_has_room (places, play->bus, play->is_music)) {
      wopr_play_place (play, places->mixer);
      play->loudness = estimate_loudness (places, play);
      any_has_room = TRUE;
    }
  }
  if (any_has_room)
    g_queue_sort (&places->waiting, compare_loudness, NULL);
  return any_has_room;
}
