/* How a play's own time passes. */
#pragma once

#include <glib.h>

/* Speed and rate are one number: a frequency times step_s is in cycles a frame. */
typedef struct {
  gdouble step_s; /* of the play's time, a frame */
  guint rate, block_frames;
} WoprTape;
