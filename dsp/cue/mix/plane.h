/* Arithmetic on one plane of a block. */
#pragma once

#include "dsp/core/smoother.h"
#include "dsp/cue/voice/block.h"

/* The first two planes, left and right, between which a pan moves. */
#define WOPR_FRONT_PAIR 2

/* Under half the last bit of 24-bit audio. A tail below this is cut, so that work can stop. */
#define WOPR_SILENCE 5e-8F

/* For a body so short that counting would be half of its cost. */
#define WOPR_FOR_EACH_FRAME(i) \
  _Pragma ("GCC unroll 16") for (gint i = 0; (i) < WOPR_BLOCK_MAX_FRAMES; (i)++)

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
  if (slope == 0)
    WOPR_FOR_EACH_FRAME (i)
      plane[i] *= gain.from;
  else
    for (gint i = 0; i < WOPR_BLOCK_MAX_FRAMES; i++)
      plane[i] *= gain.from + slope * (gfloat) i;
}

static inline void
wopr_plane_add (gfloat *restrict out, const gfloat *restrict in, WoprRamp gain, guint frames)
{
  gfloat slope = wopr_ramp_slope (gain, frames);

  if (slope == 0)
    WOPR_FOR_EACH_FRAME (i)
      out[i] += in[i] * gain.from;
  else
    for (gint i = 0; i < WOPR_BLOCK_MAX_FRAMES; i++)
      out[i] += in[i] * (gain.from + slope * (gfloat) i);
}

static inline void
wopr_plane_copy (gfloat *restrict out, const gfloat *restrict in, WoprRamp gain, guint frames)
{
  gfloat slope = wopr_ramp_slope (gain, frames);

  if (slope == 0)
    WOPR_FOR_EACH_FRAME (i)
      out[i] = in[i] * gain.from;
  else
    for (gint i = 0; i < WOPR_BLOCK_MAX_FRAMES; i++)
      out[i] = in[i] * (gain.from + slope * (gfloat) i);
}

/* Overwrites `levels`, a whole array of magnitudes, of which `frames` count. */
static inline gfloat
wopr_reduce_levels (gfloat *levels, guint frames)
{
  const gint quarter = WOPR_BLOCK_MAX_FRAMES / 4;
  gfloat peak = 0;

  for (guint i = frames; i < WOPR_BLOCK_MAX_FRAMES; i++)
    levels[i] = 0;
#pragma GCC unroll 1
  /* Unrolled, this would not be vectorised. */
  for (gint i = 0; i < quarter; i++) {
    gfloat first = MAX (levels[i], levels[quarter + i]);
    gfloat second = MAX (levels[2 * quarter + i], levels[3 * quarter + i]);

    levels[i] = MAX (first, second);
  }
#pragma GCC unroll 16
  for (gint i = 0; i < quarter; i++)
    peak = MAX (peak, levels[i]);
  return peak;
}

static inline gfloat
wopr_plane_peak (const gfloat *plane, guint frames)
{
  gfloat levels[WOPR_BLOCK_MAX_FRAMES];

  WOPR_FOR_EACH_FRAME (i)
    levels[i] = fabsf (plane[i]);
  return wopr_reduce_levels (levels, frames);
}

static inline gfloat
wopr_block_peak (const WoprBlock *block, guint n_planes, guint frames)
{
  gfloat levels[WOPR_BLOCK_MAX_FRAMES];

  WOPR_FOR_EACH_FRAME (i)
    levels[i] = MAX (fabsf (block->planes[0][i]), fabsf (block->planes[1][i]));
  for (guint plane = WOPR_FRONT_PAIR; plane < n_planes; plane++)
    for (gint i = 0; i < WOPR_BLOCK_MAX_FRAMES; i++)
      levels[i] = MAX (levels[i], fabsf (block->planes[plane][i]));
  return wopr_reduce_levels (levels, frames);
}
