/* Multiplies by an envelope that is worked out afresh for each frame, so its corners are exact. */
#pragma once

#include "dsp/kernels/simd.h"

#define WOPR_SHAPE_MAX_FRAMES 64

/* The product of a rise, a fall and a fade. Times are in frames from the first. */
typedef struct {
  gfloat start, rise_slope, top;
  gfloat fall_start, halvings;        /* a frame */
  gfloat end, fade_slope, fade_curve; /* the fade is raised to the power of its curve */
} WoprShape;

typedef void WoprVoiceShape (const WoprShape *shape, gfloat *samples, guint frames);
WOPR_KERNEL_DECLARE (WoprVoiceShape, wopr_voice_shape);
