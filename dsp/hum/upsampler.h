/* Carries the blocks of a domain up to a higher rate, in interleaved stereo. */
#pragma once

#include "dsp/hum/domain.h"
#include "dsp/kernels/hum/interpolate.h"

#define WOPR_HUM_UPSAMPLER_HISTORY (WOPR_INTERPOLATE_TAPS - 1)

typedef struct {
  guint factor;
  WoprInterpolateFunc *interpolate;
  gfloat *weights;
  gfloat frames[2 * (WOPR_HUM_UPSAMPLER_HISTORY + WOPR_HUM_BLOCK)];
} WoprHumUpsampler;

/* Readies an upsampler into `above` for sound up to `top_hz`, and returns the slowest domain that
 * carries it. */
WoprHumDomain wopr_hum_upsampler_init (
    WoprHumUpsampler *self, const WoprHumDomain *above, gdouble top_hz);
void wopr_hum_upsampler_clear (WoprHumUpsampler *self);

/* Where to put the next block. */
static inline gfloat *
wopr_hum_upsampler_input (WoprHumUpsampler *self)
{
  return self->frames + 2 * WOPR_HUM_UPSAMPLER_HISTORY;
}

/* Writes `factor` blocks. They depend on this input block and the one before, and on no other. */
void wopr_hum_upsampler_run (WoprHumUpsampler *self, gfloat *out);
