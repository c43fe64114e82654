/* WoprSvf, a filter to a lane. */
#pragma once

#include "dsp/kernels/transpose.h"
#include "dsp/kernels/voice/svf.h"

typedef struct {
  WoprVec band, low, factors[WOPR_SVF_N_FACTORS];
} VecSvf;

/* Four floats of each filter, from the one at `offset` bytes. */
WOPR_INLINE void
vec_svf_load_tile (WoprVec tile[4], WoprSvf *const *filters, gsize offset)
{
  gfloat *runs[WOPR_LANES];

#pragma GCC unroll 16
  for (guint lane = 0; lane < WOPR_LANES; lane++)
    runs[lane] = G_STRUCT_MEMBER_P (filters[lane], offset);
  load_tile (tile, runs, 0);
}

WOPR_INLINE VecSvf
vec_svf_load (WoprSvf *const *filters)
{
  WoprVec first[4], second[4];

  vec_svf_load_tile (first, filters, G_STRUCT_OFFSET (WoprSvf, band));
  vec_svf_load_tile (second, filters, G_STRUCT_OFFSET (WoprSvf, factors[2]));
  return (VecSvf){
      first[0], first[1], {first[2], first[3], second[0], second[1], second[2], second[3]}};
}

WOPR_INLINE void
vec_svf_store_state (const VecSvf *svf, WoprSvf *const *filters)
{
  /* Backwards, so that a spare lane which repeats a filter does not have the last word. */
#pragma GCC unroll 16
  for (guint lane = WOPR_LANES; lane-- > 0;) {
    filters[lane]->band = svf->band[lane];
    filters[lane]->low = svf->low[lane];
  }
}

typedef struct {
  WoprVec first[WOPR_SVF_N_FACTORS], steps[8], frame;
} VecSweep;

WOPR_INLINE void
vec_sweep_begin (VecSweep *sweep, const VecSvf *svf, WoprSvf *const *filters, guint frames)
{
  vec_svf_load_tile (sweep->steps, filters, G_STRUCT_OFFSET (WoprSvf, changes));
  vec_svf_load_tile (sweep->steps + 4, filters, G_STRUCT_OFFSET (WoprSvf, changes[4]));
  sweep->frame = (WoprVec){0};
#pragma GCC unroll 6
  for (guint i = 0; i < WOPR_SVF_N_FACTORS; i++) {
    sweep->first[i] = svf->factors[i];
    sweep->steps[i] *= 1.0F / (gfloat) frames;
  }
}

/* Gives `svf` the factors of the next frame. */
WOPR_INLINE void
vec_sweep_next (VecSweep *sweep, VecSvf *svf)
{
#pragma GCC unroll 6
  for (guint i = 0; i < WOPR_SVF_N_FACTORS; i++)
    svf->factors[i] = sweep->first[i] + sweep->frame * sweep->steps[i];
  sweep->frame += 1;
}

WOPR_INLINE WoprVec
vec_svf_step (VecSvf *svf, WoprVec in)
{
  const WoprVec *factors = svf->factors;
  WoprVec band = svf->band, low = svf->low, rise = in - low;

  svf->band = (band - factors[WOPR_SVF_LEAK] * band) + factors[WOPR_SVF_TURN] * rise;
  /* The terms are summed first: at a low frequency, the pull alone would be rounded away. */
  svf->low = low + (factors[WOPR_SVF_PULL] * rise + factors[WOPR_SVF_TURN] * band);
  return factors[WOPR_SVF_LOW_OUT] * low + factors[WOPR_SVF_BAND_OUT] * band +
      factors[WOPR_SVF_RISE_OUT] * rise;
}

/* Twice the output of a two-pole low-pass, which is the mean of `low` before and after a step. */
WOPR_INLINE WoprVec
vec_svf_step_lowpass_doubled (VecSvf *svf, WoprVec in)
{
  WoprVec low = svf->low;

  vec_svf_step (svf, in);
  return low + svf->low;
}
