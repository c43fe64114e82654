/* Fades a sound out for a pause, and in after it. The sound runs on through the fade-out, and waits
 * as long after the resume, so it ends up later by exactly the length of the pause. */
#pragma once

#include "dsp/core/smoother.h"

#define WOPR_PAUSE_FADE_S 0.01

/* All zeros is playing. */
typedef struct {
  gdouble depth;     /* of the fade, from 0 to 1 */
  guint blocks_owed; /* that it has run while paused, and has yet to wait */
} WoprPause;

/* Whether the sound holds its place through the next block. */
static inline gboolean
wopr_pause_is_frozen (const WoprPause *pause, gboolean is_paused)
{
  return pause->depth == 1 && (is_paused || pause->blocks_owed > 0);
}

static inline gboolean
wopr_pause_is_steady (const WoprPause *pause, gboolean is_paused)
{
  return pause->depth == is_paused && (is_paused || pause->blocks_owed == 0);
}

static inline gdouble
wopr_pause_get_gain (const WoprPause *pause)
{
  return pause->depth == 0 ? 1 : wopr_raised_cosine (1 - pause->depth);
}

static inline void
wopr_pause_step (WoprPause *pause, gboolean is_paused, gdouble step_s)
{
  /* A little more, so that rounding does not add a block to the fade. */
  gdouble step = step_s / WOPR_PAUSE_FADE_S + 1e-9;

  pause->blocks_owed += is_paused;
  if (pause->blocks_owed == 0)
    pause->depth = MAX (pause->depth - step, 0);
  else if (pause->depth < 1)
    pause->depth = MIN (pause->depth + step, 1);
  else
    pause->blocks_owed--;
}
