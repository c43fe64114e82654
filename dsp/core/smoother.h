/* A value that follows its target through a one-pole low-pass. Two in series have no corner. */
#pragma once

#include "dsp/core/units.h"

/* As a gain, a last step of -100 dB. Reaching the target is what lets an engine fall idle. */
#define WOPR_SMOOTHER_SNAP 1e-5

typedef struct {
  gdouble value, target;
} WoprSmoother;

/* A straight line across one block. */
typedef struct {
  gfloat from, to;
} WoprRamp;

/* The share of the remaining distance that one step covers. */
static inline gdouble
wopr_smoothing_share (gdouble step_s, gdouble time_constant_s)
{
  return time_constant_s > 0 ? -expm1 (-step_s / time_constant_s) : 1.0;
}

static inline gboolean
wopr_smoother_is_moving (const WoprSmoother *smoother)
{
  return smoother->value != smoother->target;
}

static inline void
wopr_smoother_snap (WoprSmoother *smoother)
{
  smoother->value = smoother->target;
}

/* Never reaches the target: the caller decides when to snap. */
static inline gdouble
wopr_smoother_move (WoprSmoother *smoother, gdouble share)
{
  return smoother->value += (smoother->target - smoother->value) * share;
}

static inline gboolean
wopr_smoother_snap_if_near (WoprSmoother *smoother)
{
  if (fabs (smoother->target - smoother->value) >= WOPR_SMOOTHER_SNAP)
    return FALSE;
  wopr_smoother_snap (smoother);
  return TRUE;
}

static inline WoprRamp
wopr_smoother_step (WoprSmoother *smoother, gdouble step_s, gdouble time_constant_s)
{
  gdouble from = smoother->value;

  if (!wopr_smoother_snap_if_near (smoother))
    wopr_smoother_move (smoother, wopr_smoothing_share (step_s, time_constant_s));
  return (WoprRamp){(gfloat) from, (gfloat) smoother->value};
}

static inline gfloat
wopr_ramp_slope (WoprRamp ramp, guint frames)
{
  return (ramp.to - ramp.from) / (gfloat) frames;
}

/* Two in series. Set first.target, and read second.value. */
typedef struct {
  WoprSmoother first, second;
  gdouble share;
} WoprCascade;

static inline void
wopr_cascade_snap (WoprCascade *cascade)
{
  wopr_smoother_snap (&cascade->first);
  cascade->second = cascade->first;
}

/* Near is relative, as a target may be as small as a delay in seconds. */
static inline gboolean
wopr_cascade_snap_if_near (WoprCascade *cascade)
{
  gdouble target = cascade->first.target;

  if (fabs (target - cascade->first.value) + fabs (target - cascade->second.value) >
      1e-6 * fabs (target) + 1e-9)
    return FALSE;
  wopr_cascade_snap (cascade);
  return TRUE;
}

static inline gdouble
wopr_cascade_move (WoprCascade *cascade)
{
  cascade->second.target = wopr_smoother_move (&cascade->first, cascade->share);
  return wopr_smoother_move (&cascade->second, cascade->share);
}

static inline gdouble
wopr_cascade_step (WoprCascade *cascade)
{
  return wopr_cascade_snap_if_near (cascade) ? cascade->second.value : wopr_cascade_move (cascade);
}

/* Writes `steps` values, and returns TRUE if all are the target. */
static inline gboolean
wopr_cascade_fill (WoprCascade *cascade, gfloat *values, guint steps)
{
  gboolean is_flat = wopr_cascade_snap_if_near (cascade);

  for (guint i = 0; i < steps; i++)
    values[i] = (gfloat) wopr_cascade_move (cascade);
  return is_flat;
}
