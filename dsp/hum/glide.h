/* Values that follow their targets through two one-pole low-passes, so with no step and no corner.
 */
#pragma once

#include "dsp/hum/bus.h"

/* Moves once a block. */
typedef struct {
  gdouble target, ahead, value;
  gdouble share;
} WoprHumGlide;

/* Moves every frame. */
typedef struct {
  WoprHumGlide glide;
  gboolean is_flat;
  gfloat at[WOPR_HUM_BLOCK];
} WoprHumRamp;

/* These jump to the target. */
void wopr_hum_glide_start (WoprHumGlide *glide, const WoprHumBus *bus);
void wopr_hum_ramp_start (WoprHumRamp *ramp, const WoprHumBus *bus);

gdouble wopr_hum_glide_next (WoprHumGlide *glide);
void wopr_hum_ramp_fill (WoprHumRamp *ramp);

/* Moves `at` on to the next block. */
static inline void
wopr_hum_ramp_next (WoprHumRamp *ramp)
{
  if (!ramp->is_flat)
    wopr_hum_ramp_fill (ramp);
}

static inline void
wopr_hum_ramp_aim (WoprHumRamp *ramp, gdouble target)
{
  if (target != ramp->glide.target)
    ramp->is_flat = FALSE;
  ramp->glide.target = target;
}

static inline gboolean
wopr_hum_ramp_is_zero (const WoprHumRamp *ramp)
{
  return ramp->is_flat && ramp->glide.value == 0;
}
