/* Reads samples at any speed, through a polyphase filter. */
#pragma once

#include "dsp/kernels/simd.h"

#define WOPR_RESAMPLE_TAPS 16
#define WOPR_RESAMPLE_TAPS_BEFORE 7
#define WOPR_RESAMPLE_PHASE_BITS 6
#define WOPR_RESAMPLE_PHASES (1 << WOPR_RESAMPLE_PHASE_BITS)

/* The taps for one fraction of a frame, and how they change on the way to the next. */
typedef struct {
  gfloat taps[WOPR_RESAMPLE_TAPS], slopes[WOPR_RESAMPLE_TAPS];
} WoprResamplePhase;

typedef struct {
  const WoprResamplePhase *phases;
  guint64 position, step; /* 2³² to the frame */
  guint64 last_position;  /* reading stays here rather than go further */
} WoprResampling;

typedef void WoprVoiceResample (
    const WoprResampling *resampling, const gfloat *in, gfloat *out, guint frames);
WOPR_KERNEL_DECLARE (WoprVoiceResample, wopr_voice_resample);

/* What one frame of output is made from. */
typedef struct {
  const gfloat *in;
  const WoprResamplePhase *phase;
  gfloat blend;
} WoprResamplePoint;

static inline WoprResamplePoint
wopr_resample_point (const WoprResampling *resampling, const gfloat *in, gsize frame)
{
  guint64 position =
      MIN (resampling->position + frame * resampling->step, resampling->last_position);
  guint32 fraction = (guint32) position;

  return (WoprResamplePoint){in - WOPR_RESAMPLE_TAPS_BEFORE + (position >> 32),
      resampling->phases + (fraction >> (32 - WOPR_RESAMPLE_PHASE_BITS)),
      (gfloat) (fraction << WOPR_RESAMPLE_PHASE_BITS) * 0x1p-32F};
}
