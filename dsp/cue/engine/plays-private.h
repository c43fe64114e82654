/* What plays.c uses of plays-refresh.c and plays-repeat.c. */
#pragma once

#include "dsp/cue/engine/plays.h"

/* Makes the play active, and has the next refresh look at it. */
void wopr_plays_wake (WoprPlays *plays, WoprPlay *play);

/* After a change to the pause of the play, or of its bus. */
void wopr_plays_follow_pause (WoprPlays *plays, WoprPlay *play);

/* Takes the play's fading parameters and arguments through the current block. */
void wopr_plays_follow_transitions (WoprPlays *plays, WoprPlay *play);

/* A refresh has work to do. */
static inline gboolean
wopr_plays_are_stale (const WoprPlays *plays)
{
  const WoprMixer *mixer = plays->mixer;

  return !plays->are_up_to_date || plays->placement_version != mixer->placement_version ||
      plays->params_version != mixer->params_version ||
      plays->buses_version != mixer->buses.version ||
      wopr_voice_limits_may_have_room (&plays->limits);
}

/* Starts those of the play's repeats that are due in the current block. */
void wopr_plays_run_repeats (WoprPlays *plays, WoprPlay *play);
