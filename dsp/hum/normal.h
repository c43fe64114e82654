/* Normally distributed numbers from the counter-based hash. */
#pragma once

#include <math.h>

#include "dsp/core/random.h"

/* Nearly N(0, 1), within ±3.47: the sum of four uniform numbers, all from one hash. */
static inline gdouble
wopr_hum_bounded_normal (guint64 key, guint64 counter)
{
  guint64 bits = wopr_hash (key, counter);
  gint sum =
      (guint16) bits + (guint16) (bits >> 16) + (guint16) (bits >> 32) + (guint16) (bits >> 48);

  return (sum - 2 * G_MAXUINT16) * (sqrt (3) / 0x1p16);
}
