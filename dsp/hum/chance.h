/* The hum's own draws from the counter-based hash. */
#pragma once

#include "dsp/core/random.h"
#include "dsp/hum/profile-private.h"

static inline gdouble
wopr_hum_bounded_normal (guint64 key, guint64 counter)
{
  gdouble value = wopr_hash_normal (key, counter);

  return CLAMP (value, -WOPR_HUM_MAX_SIGMAS, WOPR_HUM_MAX_SIGMAS);
}
