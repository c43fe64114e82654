/* One short block of what goes into an echo's line: the dry sound, and the repeat fed back through
 * a one-pole low-pass. */
#pragma once

#include "dsp/kernels/hum/phasors.h"

#define WOPR_DAMPING_SPAN 8

/* The low-pass unrolled, so that a vector of frames need not wait for each other. */
typedef struct {
  gfloat share;
  gfloat from_state[WOPR_DAMPING_SPAN];
  gfloat from_input[WOPR_DAMPING_SPAN][WOPR_DAMPING_SPAN];
} WoprDamping;

/* For y += share × (x - y). */
void wopr_damping_design (WoprDamping *damping, gdouble share);

/* Writes WOPR_PHASOR_FRAMES frames of dry + gain × low-passed repeat, and returns their energy. */
typedef gfloat WoprFeedbackFunc (const WoprDamping *damping, gfloat *state, const gfloat *dry,
    const gfloat *repeat, const gfloat *gain, gfloat *out);

WOPR_KERNEL_DECLARE (WoprFeedbackFunc, wopr_feedback);
