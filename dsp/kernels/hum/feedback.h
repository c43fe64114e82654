/* One short block of an echo. Its line gets the dry sound and the repeat, fed back through a
 * one-pole low-pass. What is heard is the dry sound and the plain repeat. */
#pragma once

#include "dsp/kernels/hum/phasors.h"

/* A line is silent while its peaks are under this: a sine 120 dB below the hum. */
#define WOPR_FEEDBACK_SILENT 1.41e-6F

/* The low-pass unrolled, so that a vector of frames need not wait for each other. */
typedef struct {
  gfloat kept[WOPR_MAX_LANES]; /* of the state, after 1, 2, 3… frames */
  gfloat share;
} WoprDamping;

/* The gains are for each frame. */
typedef struct {
  WoprDamping damping;
  const gfloat *feedback_gains, *repeat_gains;
} WoprFeedback;

/* For y += share × (x - y). */
void wopr_damping_design (WoprDamping *damping, gdouble share);

/* Writes WOPR_PHASOR_FRAMES frames of each output, and returns whether `to_line` has sound. */
typedef gboolean WoprFeedbackFunc (const WoprFeedback *feedback, gfloat *state, const gfloat *dry,
    const gfloat *repeat, gfloat *to_line, gfloat *heard);

WOPR_KERNEL_DECLARE (WoprFeedbackFunc, wopr_feedback);
