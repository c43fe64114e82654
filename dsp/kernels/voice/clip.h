/* The soft clip: tanh, in place, to within 3e-7. */
#pragma once

#include "dsp/kernels/simd.h"

typedef void WoprVoiceClip (gfloat *row, guint frames);
WOPR_KERNEL_DECLARE (WoprVoiceClip, wopr_voice_clip);
