/* Counts the plays that sound against mix.voices and each bus's `voices`, and keeps the virtual
 * plays that wait for one of those places. */
#pragma once

#include "dsp/cue/engine/play.h"

/* All zeros but the mixer is empty. */
typedef struct {
  const WoprMixer *mixer;
  guint n_effects;
  guint n_on_bus[WOPR_MAX_BUSES]; /* and below it */
  GQueue waiting;
  gboolean has_changed; /* one that waits may now find a place */
} WoprPlaces;

/* Call it after any change to whether the play is stopped, virtual or paused, or to the buses. */
void wopr_places_count (WoprPlaces *places, WoprPlay *play);

/* The lowest bus, from this one up, that has as many plays as its `voices`. Or -1. */
gint wopr_places_find_full_bus (const WoprPlaces *places, guint bus);
gboolean wopr_places_are_effects_full (const WoprPlaces *places);
gboolean wopr_places_has_room (const WoprPlaces *places, guint bus, gboolean is_music);

/* The one of `plays` that mix.steal gives up for a new play that has no room. Or NULL. */
WoprPlay *wopr_places_find_victim (
    const WoprPlaces *places, const GList *plays, guint bus, gboolean is_music, gdouble loudness);

/* Puts those that wait in order, the loudest first. FALSE if none of them has room. */
gboolean wopr_places_rank_waiting (WoprPlaces *places);

/* For one of those that wait. */
static inline gboolean
wopr_places_may_have_room (const WoprPlaces *places)
{
  return places->has_changed && places->waiting.length > 0;
}
