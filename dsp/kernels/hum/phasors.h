/* Sums a bank of sines for a few milliseconds. Each is one rotating phasor that serves every
 * channel, and starts afresh from its exact phase and level, so rounding never builds up. */
#pragma once

#include "dsp/core/units.h"
#include "dsp/kernels/simd.h"

#define WOPR_PHASOR_FRAMES 32
#define WOPR_PHASOR_GROUP 16

/* Levels are natural logarithms of gain, and stay within ±40. */
typedef struct {
  gfloat phase_turns[WOPR_PHASOR_GROUP];
  gfloat step_turns[WOPR_PHASOR_GROUP];
  gfloat level[WOPR_PHASOR_GROUP];
  gfloat level_step[WOPR_PHASOR_GROUP];
} WoprPhasors;

/* What one channel gets of a group. The first gets sine × sin alone. Each other's weights are
 * relative to the first's, which saves a multiplication. */
typedef struct {
  gfloat sine[WOPR_PHASOR_GROUP];
  gfloat cosine[WOPR_PHASOR_GROUP];
} WoprPhasorMix;

/* `mix` has `channels` for each group, and there is at least one. Adds to planes `stride` apart.
 * `frames` is a multiple of WOPR_PHASOR_FRAMES. */
typedef void WoprPhasorsFunc (const WoprPhasors *phasors, const WoprPhasorMix *mix, guint n_groups,
    guint channels, guint frames, gfloat *out, gsize stride);

WOPR_KERNEL_DECLARE (WoprPhasorsFunc, wopr_phasors);

static inline guint
wopr_phasor_groups (guint n_phasors)
{
  return (n_phasors + WOPR_PHASOR_GROUP - 1) / WOPR_PHASOR_GROUP;
}

/* Into -0.5..0.5, for less than 2^51 turns. Unlike rint (), this vectorises on every CPU. */
static inline gdouble
wopr_wrap_turns (gdouble turns)
{
  gdouble rounded = turns + 0x1.8p52;

  return turns - (rounded - 0x1.8p52);
}
