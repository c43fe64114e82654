/* The unit of work of the cue engine. Its owner renders blocks of one length, back to back, so
 * the size of a buffer cannot change a byte. */
#pragma once

#include <glib.h>

#define WOPR_BLOCK_MAX_FRAMES 64

/* Frames past the block's length are scratch: a kernel may round its work up to whole vectors. */
typedef struct {
  gfloat left[WOPR_BLOCK_MAX_FRAMES];
  gfloat right[WOPR_BLOCK_MAX_FRAMES];
  gfloat send[WOPR_BLOCK_MAX_FRAMES];
} WoprBlock;

typedef struct {
  gfloat left, right, send;
} WoprGains;
