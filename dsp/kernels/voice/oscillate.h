/* Plays a wave. Like every kernel of the voices, it may round `frames` up to whole vectors. */
#pragma once

#include "dsp/kernels/simd.h"
#include "dsp/kernels/voice/phase.h"
#include "dsp/kernels/voice/wavetable.h"

#define WOPR_OSCILLATE_MAX_FRAMES 64 /* of a table; a sine has no limit */

typedef struct {
  WoprPhaseRamp ramp;
  const WoprWaveTable *table;
  const guint32 *offsets; /* added to each frame's phase, or NULL */
  gboolean adds; /* to what is there, times gain + frame × gain_step; or else replaces it */
  gfloat gain, gain_step;
} WoprOscillation;

typedef void WoprOscillate (const WoprOscillation *oscillation, gfloat *out, guint frames);
WOPR_KERNEL_DECLARE (WoprOscillate, wopr_oscillate);
