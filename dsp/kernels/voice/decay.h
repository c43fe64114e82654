/* An exponential decay, laid out for vectors. */
#pragma once

#include <glib.h>

#define WOPR_DECAY_STRIDE 8

typedef struct {
  gfloat after[WOPR_DECAY_STRIDE + 1]; /* what is left after 0, 1, 2… frames */
} WoprDecay;

/* Returns what is left after `frames`. */
static inline gdouble
wopr_decay_init (WoprDecay *decay, gdouble per_frame, guint frames)
{
  gdouble left = 1, power = per_frame;

  for (guint frame = 0; frame <= WOPR_DECAY_STRIDE; frame++, left *= per_frame)
    decay->after[frame] = (gfloat) left;
  for (left = 1; frames > 0; frames /= 2, power *= power)
    if (frames % 2 == 1)
      left *= power;
  return left;
}
