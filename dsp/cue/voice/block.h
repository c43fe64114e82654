/* The unit of work of the cue engine. Its owner renders blocks of one length, back to back, so
 * the size of a buffer cannot change a byte. */
#pragma once

#include <string.h>

#include "dsp/core/units.h"

#define WOPR_BLOCK_MAX_FRAMES 64
#define WOPR_MAX_BUSES 64

/* To the start of a line of the cache. */
#define WOPR_LINE_ALIGNED _Alignas(64)

/* A plane for each channel, and the send. Kernels round their work up to whole vectors and to pairs
 * of planes, so frames past the block's length and planes past the last channel are scratch. */
typedef struct {
  gfloat send[WOPR_BLOCK_MAX_FRAMES];
  gfloat planes[WOPR_MAX_CHANNELS][WOPR_BLOCK_MAX_FRAMES];
} WoprBlock;

typedef struct {
  gfloat send, planes[WOPR_MAX_CHANNELS];
} WoprGains;

/* A play's speed and the rate are one number: a frequency times step_s is in cycles a frame. */
typedef struct {
  gdouble step_s; /* of the play's time, a frame */
  guint rate, block_frames;
} WoprPlayback;

static inline void
wopr_block_clear (WoprBlock *block, guint n_planes)
{
  memset (block, 0, (1 + n_planes + n_planes % 2) * sizeof block->send);
}
