/* The engine's place in the stream. It moves a block at a time. */
#pragma once

#include "dsp/cue/voice/block.h"

typedef struct {
  guint rate, block_frames;
  guint64 block_start; /* of the current block, or between blocks the next */
} WoprClock;

/* The block's length divides 10 ms where it can. Then a buffer of the default size leaves nothing
 * rendered ahead, and a cue can start on the first frame of the next. */
static inline WoprClock
wopr_clock_make (guint rate, guint64 frame)
{
  for (guint frames = WOPR_BLOCK_MAX_FRAMES; frames >= WOPR_BLOCK_MAX_FRAMES / 2; frames--)
    if (rate / 100 % frames == 0)
      return (WoprClock){rate, frames, frame};
  return (WoprClock){rate, WOPR_BLOCK_MAX_FRAMES, frame};
}

static inline gdouble
wopr_clock_seconds (const WoprClock *clock, guint64 frames)
{
  return (gdouble) frames / clock->rate;
}

static inline gdouble
wopr_clock_now_s (const WoprClock *clock)
{
  return wopr_clock_seconds (clock, clock->block_start);
}
