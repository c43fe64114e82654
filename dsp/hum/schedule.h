/* When bursts come, and of which kind: flurries with rests between. In the domain's frames. */
#pragma once

#include "dsp/hum/clock.h"
#include "dsp/hum/profile-private.h"

/* Times are on a clock that advances by 1 for each burst, on average. */
typedef struct {
  const WoprHumProfile *profile; /* its owner sets these three, and zeroes the rest */
  gdouble rate;
  guint64 key;

  gdouble mean_size, stray;
  gdouble log_go_on; /* of the chance that a flurry has one more burst */
  WoprHumClock clock;

  gdouble base_start; /* of the first epoch that has the present length */
  guint64 base_flurry;
  gdouble epoch_start, stretch;
  gboolean epoch_is_altered;
  guint64 flurry;
  guint size, index;
  gdouble due;       /* from epoch_start */
  gdouble due_frame; /* of the next burst: whole, or infinite */
} WoprHumSchedule;

/* Changes the pace from `frame` on. */
void wopr_hum_schedule_set (WoprHumSchedule *self, const WoprHumSettings *settings, gint64 frame);

/* Finds the first burst from `frame` on, as if the settings had never changed. */
void wopr_hum_schedule_start (WoprHumSchedule *self, gint64 frame);

/* Takes the burst at due_frame. `key` is for what else is random about it. */
const WoprHumBurstKind *wopr_hum_schedule_pop (WoprHumSchedule *self, guint64 *key);

/* Picks by weight, given a number in [0, 1). */
const WoprHumBurstKind *wopr_hum_pick_burst_kind (const WoprHumProfile *profile, gdouble chance);
