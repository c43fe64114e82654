/* Raises the blocks of a rate domain to a higher rate. */
#pragma once

#include "dsp/hum/domain.h"
#include "dsp/kernels/hum/interpolate.h"

/* From one plane of the input to the next. */
#define WOPR_HUM_UPSAMPLER_STRIDE (WOPR_INTERPOLATE_TAPS - 1 + WOPR_HUM_BLOCK)

typedef struct {
  guint factor, n_planes, plane_channels;
  WoprInterpolateFunc *interpolate;
  gfloat *weights;
  gfloat *input; /* where to put the next block */
  gfloat samples[WOPR_MAX_CHANNELS * WOPR_HUM_UPSAMPLER_STRIDE];
} WoprHumUpsampler;

/* Readies an upsampler into `above` for sound up to `top_hz`, and returns the slowest domain that
 * carries it. A plane is one channel, or else all of stereo, interleaved. */
WoprHumDomain wopr_hum_upsampler_init (
    WoprHumUpsampler *self, const WoprHumDomain *above, gdouble top_hz, guint plane_channels);

/* Forgets the last block. */
void wopr_hum_upsampler_clear (WoprHumUpsampler *self);

/* Copies the next block to the input, from mono planes `stride` apart. */
void wopr_hum_upsampler_take (WoprHumUpsampler *self, const gfloat *in, gsize stride);

/* Writes planes of `factor` blocks. They depend on this input block and the one before alone. */
void wopr_hum_upsampler_run (WoprHumUpsampler *self, gfloat *out, gsize stride);
