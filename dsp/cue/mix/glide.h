/* A value that approaches its target exponentially, a step a block, and then arrives. */
#pragma once

#include "dsp/core/units.h"

/* As a gain, a last step of -100 dB. Arriving is what lets the engine fall idle. */
#define WOPR_GLIDE_ARRIVAL 1e-5

typedef struct {
  gdouble value, target;
} WoprGlide;

/* A straight line across one block. */
typedef struct {
  gfloat from, to;
} WoprRamp;

static inline gboolean
wopr_glide_is_moving (const WoprGlide *glide)
{
  return glide->value != glide->target;
}

static inline WoprRamp
wopr_glide_step (WoprGlide *glide, gdouble step_s, gdouble time_constant_s)
{
  gdouble from = glide->value;

  if (fabs (glide->target - from) < WOPR_GLIDE_ARRIVAL)
    glide->value = glide->target;
  else
    glide->value += (glide->target - from) * wopr_glide_share (step_s, time_constant_s);
  return (WoprRamp){(gfloat) from, (gfloat) glide->value};
}

static inline gfloat
wopr_ramp_slope (WoprRamp ramp, guint frames)
{
  return (ramp.to - ramp.from) / (gfloat) frames;
}
