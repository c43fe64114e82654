/* Sums a bank of sines for one short block. Each is one rotating phasor that serves both channels,
 * and starts afresh from its exact phase and level, so rounding never builds up. */
#pragma once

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

/* The left channel gets left × sin, and the right left × (right_sin × sin + right_cos × cos). */
typedef struct {
  gfloat left[WOPR_PHASOR_GROUP];
  gfloat right_sin[WOPR_PHASOR_GROUP];
  gfloat right_cos[WOPR_PHASOR_GROUP];
} WoprPhasorMix;

/* Writes WOPR_PHASOR_FRAMES interleaved stereo frames. */
typedef void WoprPhasorsFunc (
    const WoprPhasors *phasors, const WoprPhasorMix *mix, guint n_groups, gfloat *out);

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
