/* Reads samples at any speed, through a polyphase filter. */
#pragma once

#include "dsp/kernels/simd.h"

#define WOPR_RESAMPLE_MAX_FRAMES 256
#define WOPR_RESAMPLE_SHORT_TAPS 16
#define WOPR_RESAMPLE_MEDIUM_TAPS 24
#define WOPR_RESAMPLE_LONG_TAPS 40
/* A row of the two longer filters has this many zeros on each side, shared with its neighbours. */
#define WOPR_RESAMPLE_GAP 8
#define WOPR_RESAMPLE_ROW(n_taps) \
  ((gsize) (n_taps) + ((n_taps) == WOPR_RESAMPLE_SHORT_TAPS ? 0 : WOPR_RESAMPLE_GAP))
#define WOPR_RESAMPLE_PHASE_BITS 6
#define WOPR_RESAMPLE_PHASES (1 << WOPR_RESAMPLE_PHASE_BITS)
#define WOPR_RESAMPLE_FRAME ((guint64) 1 << 32)

/* Each phase of `filter` is a row of taps, then one of how they change on the way to the next
 * phase. The longer filters run at the lower of the two rates. When that is the output's, they are
 * transposed: each frame of input is spread over n_taps of output. */
typedef struct {
  const gfloat *filter;
  guint n_taps;
  guint64 position, step, end; /* in units of WOPR_RESAMPLE_FRAME; reading stops at the end */
} WoprResampling;

/* It may round `frames` up to whole vectors. */
typedef void WoprResampleFunc (
    const WoprResampling *resampling, const gfloat *in, gfloat *out, guint frames);
WOPR_KERNEL_DECLARE (WoprResampleFunc, wopr_resample);

/* The frames of input that the transposed filter spreads, and where in the output they fall.
 * Positions count from n_taps frames before the block. */
typedef struct {
  gsize first, end;
  guint64 position, step;
  gfloat gain;
} WoprDecimation;

static inline gboolean
wopr_decimation_init (WoprDecimation *decimation, const WoprResampling *resampling, guint frames)
{
  gdouble step = (gdouble) resampling->step * 0x1p-32,
          at = (gdouble) resampling->position * 0x1p-32;
  gdouble reach = resampling->n_taps / 2.0;

  if (resampling->n_taps == WOPR_RESAMPLE_SHORT_TAPS || step <= 1)
    return FALSE;
  decimation->first = (gsize) MAX (at - reach * step + 1, 0);
  decimation->end = MIN ((guint64) (at + (frames - 1 + reach) * step) + 1, resampling->end >> 32);
  decimation->position =
      (guint64) ((((gdouble) decimation->first - at) / step + 2 * reach) * 0x1p32);
  decimation->step = (guint64) (0x1p32 / step + 0.5);
  decimation->gain = (gfloat) (1 / step);
  return TRUE;
}
