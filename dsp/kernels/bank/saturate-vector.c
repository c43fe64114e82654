#include "dsp/kernels/bank/saturate.h"
#include "dsp/kernels/vector.h"

/* Where the fraction below reaches 1. */
#define HALF_ANGLE_LIMIT 3.6467F

/* Lambert's continued fraction, cut at five terms, gives tanh (x / 2). Doubling the angle then
 * flattens its error where that is largest, at no cost in divisions. */
WOPR_INLINE WoprVec
tanh_of_twice (WoprVec half)
{
  WoprVec limit = wopr_vec_splat (HALF_ANGLE_LIMIT);
  WoprVec x = wopr_vec_max (wopr_vec_min (half, limit), -limit);
  WoprVec square = x * x;
  WoprVec above = x * (945.0F + square * (105.0F + square));
  WoprVec below = 945.0F + square * (420.0F + square * 15.0F);

  return 2.0F * above * below / (above * above + below * below);
}

void
WOPR_VECTOR_NAME (wopr_saturate) (
    gfloat *out, const gfloat *in, guint frames, gfloat drive, gfloat gain)
{
  gfloat half_drive = 0.5F * drive;
  guint i = 0;

  for (; i + WOPR_LANES <= frames; i += WOPR_LANES)
    wopr_vec_store (out + i, gain * tanh_of_twice (half_drive * wopr_vec_load (in + i)));
  for (; i < frames; i++)
    out[i] = gain * tanh_of_twice (wopr_vec_splat (half_drive * in[i]))[0];
}
