/* Moves partials on by a period, and sets their phasors up for it. Phase stays in doubles, so the
 * builds do not drift apart. */
#pragma once

#include "dsp/kernels/hum/phasors.h"

/* A partial that drifts past Nyquist fades as it goes, to -139 dB at 0.52 of the rate. */
#define WOPR_ALIAS_FADE_PER_TURN 800.0F
#define WOPR_ALIAS_FADE_MAX 16.0F

/* As at the start of the next period. */
typedef struct {
  gdouble freq_hz[WOPR_PHASOR_GROUP];
  gdouble phase_turns[WOPR_PHASOR_GROUP];
  gdouble own_drift[WOPR_PHASOR_GROUP];
  gfloat level[WOPR_PHASOR_GROUP];
} WoprPartialGroup;

/* What the partials share over one period. */
typedef struct {
  gdouble elapsed_s;   /* with the common drift */
  gdouble own_drift_s; /* for a change of 1 in a partial's own wander */
  gfloat shimmer;      /* the RMS of the natural logarithm of gain */
  gfloat max_sigmas;   /* of a partial's shimmer */
  gfloat per_frame;    /* 1 over its frames in the domain */
} WoprPeriodStep;

/* `own_drifts` and `shimmers` are each partial's wanders at the end of the period. */
typedef void WoprAdvanceFunc (WoprPartialGroup *groups, gsize n_groups, const WoprPeriodStep *step,
    const gdouble *own_drifts, const gdouble *shimmers, WoprPhasors *phasors);

WOPR_KERNEL_DECLARE (WoprAdvanceFunc, wopr_advance);

static inline gdouble
wopr_turns_in_period (
    const WoprPartialGroup *group, guint i, WoprPeriodStep shared, const gdouble *own_drifts)
{
  return group->freq_hz[i] *
      (shared.elapsed_s + shared.own_drift_s * (own_drifts[i] - group->own_drift[i]));
}

/* CLAMP () has branches that stop a loop from vectorising. */
static inline gfloat
wopr_limit (gfloat value, gfloat bound)
{
  return 0.5F * (fabsf (value + bound) - fabsf (value - bound));
}

/* Every build is this loop, which compilers vectorise as it stands. */
static inline void
wopr_advance_group (WoprPartialGroup *restrict group, WoprPeriodStep shared,
    const gdouble *restrict own_drifts, const gdouble *restrict shimmers,
    WoprPhasors *restrict phasors)
{
  const gfloat half_fade = WOPR_ALIAS_FADE_MAX / 2;

  for (guint i = 0; i < WOPR_PHASOR_GROUP; i++) {
    gdouble turns = wopr_turns_in_period (group, i, shared, own_drifts);
    gfloat step = (gfloat) turns * shared.per_frame;
    gfloat fade =
        half_fade + wopr_limit ((step - 0.5F) * WOPR_ALIAS_FADE_PER_TURN - half_fade, half_fade);
    /* Shimmer that is even in dB adds power, which the second term takes back. */
    gfloat level =
        shared.shimmer * (wopr_limit ((gfloat) shimmers[i], shared.max_sigmas) - shared.shimmer) -
        fade;

    phasors->phase_turns[i] = (gfloat) group->phase_turns[i];
    phasors->step_turns[i] = step;
    phasors->level[i] = group->level[i];
    phasors->level_step[i] = (level - group->level[i]) * shared.per_frame;
    group->phase_turns[i] = wopr_wrap_turns (group->phase_turns[i] + turns);
    group->own_drift[i] = own_drifts[i];
    group->level[i] = level;
  }
}
