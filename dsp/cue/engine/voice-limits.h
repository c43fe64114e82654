/* Counts the plays that sound against mix.voices and each bus's `voices`, and keeps the virtual
 * plays that wait for room. */
#pragma once

#include "dsp/cue/engine/play.h"

/* All zeros but the mixer is empty. */
typedef struct {
  const WoprMixer *mixer;
  guint n_effects;
  guint n_on_bus[WOPR_MAX_BUSES]; /* and below it */
  GQueue waiting;
  gboolean has_changed; /* one that waits may now find room */
} WoprVoiceLimits;

/* Call it after any change to whether the play is stopped, virtual or paused, or to the buses. */
void wopr_voice_limits_count (WoprVoiceLimits *limits, WoprPlay *play);

/* The lowest bus, from this one up, that has as many plays as its `voices`. Or -1. */
gint wopr_voice_limits_find_full_bus (const WoprVoiceLimits *limits, guint bus);
gboolean wopr_voice_limits_are_effects_full (const WoprVoiceLimits *limits);
gboolean wopr_voice_limits_has_room (const WoprVoiceLimits *limits, guint bus, gboolean is_music);

/* The one of `plays` that mix.steal gives up for a new play that has no room. Or NULL. */
WoprPlay *wopr_voice_limits_find_victim (const WoprVoiceLimits *limits, const GList *plays,
    guint bus, gboolean is_music, gdouble loudness);

/* Puts those that wait in order, the loudest first. FALSE if none of them has room. */
gboolean wopr_voice_limits_rank_waiting (WoprVoiceLimits *limits);

/* For one of those that wait. */
static inline gboolean
wopr_voice_limits_may_have_room (const WoprVoiceLimits *limits)
{
  return limits->has_changed && limits->waiting.length > 0;
}
