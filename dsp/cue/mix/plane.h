/* Arithmetic on one plane of a block. */
#pragma once

#include "dsp/core/smoother.h"
#include "dsp/cue/voice/block.h"

/* The first two planes, left and right, between which a pan moves. */
#define WOPR_FRONT_PAIR 2

/* Under half the last bit of 24-bit audio. A tail below this is cut, so that work can stop. */
#define WOPR_SILENCE 5e-8F

static inline gfloat
wopr_peak (const gfloat *samples, guint frames)
{
  gfloat peak = 0;

  for (guint i = 0; i < frames; i++)
    peak = MAX (peak, fabsf (samples[i]));
  return peak;
}

/* These three run over the whole array, scratch and all, which the compiler vectorises. */
static inline void
wopr_plane_scale (gfloat *plane, WoprRamp gain, guint frames)
{
  gfloat slope = wopr_ramp_slope (gain, frames);

  if (gain.from == 1 && gain.to == 1)
    return;
  for (gint i = 0; i < WOPR_BLOCK_MAX_FRAMES; i++)
    plane[i] *= gain.from + slope * (gfloat) i;
}

static inline void
wopr_plane_add (gfloat *restrict out, const gfloat *restrict in, WoprRamp gain, guint frames)
{
  gfloat slope = wopr_ramp_slope (gain, frames);

  for (gint i = 0; i < WOPR_BLOCK_MAX_FRAMES; i++)
    out[i] += in[i] * (gain.from + slope * (gfloat) i);
}

static inline void
wopr_plane_copy (gfloat *restrict out, const gfloat *restrict in, WoprRamp gain, guint frames)
{
  gfloat slope = wopr_ramp_slope (gain, frames);

  if (slope == 0)
    for (gint i = 0; i < WOPR_BLOCK_MAX_FRAMES; i++)
      out[i] = in[i] * gain.from;
  else
    for (gint i = 0; i < WOPR_BLOCK_MAX_FRAMES; i++)
      out[i] = in[i] * (gain.from + slope * (gfloat) i);
}

/* Side by side across the planes, which the compiler vectorises, and then along the frames. */
static inline gfloat
wopr_block_peak (const WoprBlock *block, guint n_planes, guint frames)
{
  gfloat peaks[WOPR_BLOCK_MAX_FRAMES];

  for (gint i = 0; i < WOPR_BLOCK_MAX_FRAMES; i++)
    peaks[i] = MAX (fabsf (block->planes[0][i]), fabsf (block->planes[1][i]));
  for (guint plane = WOPR_FRONT_PAIR; plane < n_planes; plane++)
    for (gint i = 0; i < WOPR_BLOCK_MAX_FRAMES; i++)
      peaks[i] = MAX (peaks[i], fabsf (block->planes[plane][i]));
  for (guint i = frames; i < WOPR_BLOCK_MAX_FRAMES; i++)
    peaks[i] = 0;
#pragma GCC unroll 4
  for (gint half = WOPR_BLOCK_MAX_FRAMES / 2; half >= 4; half /= 2)
    for (gint i = 0; i < half; i++)
      peaks[i] = MAX (peaks[i], peaks[half + i]);
  return wopr_peak (peaks, 4);
}
