/* One short block of a few sines under raised-cosine edges. Frames lie across the lanes, so unlike
 * the phasors it wastes none on a burst of two partials. */
#pragma once

#include "dsp/kernels/hum/phasors.h"

/* Scales by a raised cosine that is 0 up to a progress of 0, and 1 from a progress of 1. */
typedef struct {
  gfloat progress, step;
} WoprToneEdge;

typedef struct {
  gfloat phase_turns, step_turns, amplitude;
} WoprTonePartial;

/* Writes WOPR_PHASOR_FRAMES mono frames. */
typedef void WoprToneFunc (const WoprTonePartial *partials, guint n_partials,
    const WoprToneEdge *edges, guint n_edges, gfloat *out);

WOPR_KERNEL_DECLARE (WoprToneFunc, wopr_tone);
