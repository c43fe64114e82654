/* Adds a signal to a pair of planes and the send. */
#pragma once

#include "dsp/kernels/simd.h"
#include "dsp/kernels/voice/decay.h"

#define WOPR_PAN_OUTPUTS 3

/* Gains go in a straight line from `from`, before the first frame, to `to` at the last. */
typedef struct {
  gfloat from[WOPR_PAN_OUTPUTS], to[WOPR_PAN_OUTPUTS];
  gboolean moves; /* FALSE promises that they are the same */
  const WoprDecay *decay;
} WoprPanning;

typedef void WoprVoicePan (
    const WoprPanning *panning, const gfloat *samples, gfloat *const *outputs, guint frames);
WOPR_KERNEL_DECLARE (WoprVoicePan, wopr_voice_pan);
