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

/* These two run over the whole array, scratch and all, which the compiler vectorises. */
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
