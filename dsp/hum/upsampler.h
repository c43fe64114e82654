/* Raises the blocks of a rate domain to a higher rate. */
#pragma once

#include "dsp/hum/domain.h"
#include "dsp/kernels/hum/interpolate.h"

/* Frames kept before a block: the filter's history, and enough more to keep the block aligned. */
#define WOPR_HUM_UPSAMPLER_LEAD 16

/* One block is too short to keep the CPU busy, so a run takes up to this many. */
#define WOPR_HUM_UPSAMPLER_BLOCKS 8

/* From one plane of the input to the next. */
#define WOPR_HUM_UPSAMPLER_STRIDE \
  (WOPR_HUM_UPSAMPLER_LEAD + WOPR_HUM_UPSAMPLER_BLOCKS * WOPR_HUM_BLOCK)

typedef struct {
  guint factor, n_planes, plane_channels;
  WoprInterpolateFunc *interpolate;
  gfloat *weights;
  gfloat *input; /* where to put the next blocks */
  gfloat *samples;
} WoprHumUpsampler;

/* Readies an upsampler into `above` for sound up to `top_hz`, and returns the slowest domain that
 * carries it. A plane is one channel, or else all of stereo, interleaved. */
WoprHumDomain wopr_hum_upsampler_init (
    WoprHumUpsampler *self, const WoprHumDomain *above, gdouble top_hz, guint plane_channels);

/* Forgets the last block. */
void wopr_hum_upsampler_clear (WoprHumUpsampler *self);

/* Copies the next blocks to the input, from mono planes `stride` apart. */
void wopr_hum_upsampler_take (
    WoprHumUpsampler *self, gsize n_blocks, const gfloat *in, gsize stride);

/* Writes planes of `factor` blocks for each. They depend on it and the one before alone. */
void wopr_hum_upsampler_run (WoprHumUpsampler *self, gsize n_blocks, gfloat *out, gsize stride);
