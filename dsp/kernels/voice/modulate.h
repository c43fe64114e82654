/* Frequency modulation by a sine, as the phase that it has added by each frame. Errors would add
 * up over a voice, so every build gives the same bits. */
#pragma once

#include "dsp/kernels/simd.h"
#include "dsp/kernels/voice/decay.h"
#include "dsp/kernels/voice/phase.h"

/* The depth is steady + passing × decay, within ± limit, in units of phase a frame. */
typedef struct {
  WoprPhaseRamp ramp;
  gfloat steady, passing;
  gfloat limit; /* under half a cycle */
  WoprDecay decay;
} WoprModulation;

/* Gives frames + 1 offsets, of which the first is 0. It needs room for frames + WOPR_DECAY_STRIDE.
 */
typedef void WoprModulate (const WoprModulation *modulation, guint32 *offsets, guint frames);
WOPR_KERNEL_DECLARE (WoprModulate, wopr_modulate);
