/* Arithmetic that the voices' vector kernels share. */
#pragma once

#include "dsp/kernels/vector.h"
#include "dsp/kernels/voice/phase.h"

WOPR_INLINE WoprVecBits
vec_load_bits (const guint32 *from)
{
  WoprVecBits value;

  memcpy (&value, from, sizeof value);
  return value;
}

WOPR_INLINE WoprVec
vec_clamp (WoprVec value, gfloat low, gfloat high)
{
  return wopr_vec_min (wopr_vec_max (value, wopr_vec_splat (low)), wopr_vec_splat (high));
}

/* A phase ramp, a vector of frames at a time. */
typedef struct {
  WoprVecBits phase, step, bend;
} VecRamp;

WOPR_INLINE VecRamp
vec_ramp_begin (const WoprPhaseRamp *ramp)
{
  WoprVecBits frame = wopr_vec_lane_bits (), bends = frame * (frame - 1) / 2;
  WoprVecBits next_bends = (frame + WOPR_LANES) * (frame + WOPR_LANES - 1) / 2;

  return (VecRamp){ramp->phase + frame * ramp->step + bends * ramp->bend,
      WOPR_LANES * ramp->step + (next_bends - bends) * ramp->bend,
      WOPR_LANES * WOPR_LANES * ramp->bend + (WoprVecBits){0}};
}

WOPR_INLINE WoprVecBits
vec_ramp_next (VecRamp *ramp)
{
  WoprVecBits phase = ramp->phase;

  ramp->phase += ramp->step;
  ramp->step += ramp->bend;
  return phase;
}

/* A triangle wave of ±1, in phase with the sine. */
WOPR_INLINE WoprVec
vec_triangle (WoprVecBits phase)
{
  return wopr_vec_abs (wopr_vec_from_int ((WoprVecInt) (phase + WOPR_PHASE_QUARTER))) * 0x1p-30F -
      1.0F;
}

WOPR_INLINE WoprVec
vec_sine (WoprVecBits phase)
{
  static const gfloat terms[] = {WOPR_SINE_TERMS};
  WoprVec x = vec_triangle (phase), square = x * x;

  return x * (((terms[0] * square + terms[1]) * square + terms[2]) * square + terms[3]);
}

/* For x ≤ 0, to within 2e-7. It is exactly 1 at 0, and stops falling at 2^-100. */
WOPR_INLINE WoprVec
vec_exp2 (WoprVec x)
{
  /* Adding this leaves the nearest whole number in the lowest bits. */
  const gfloat rounder = 0x1.8p23F;
  WoprVec bounded = wopr_vec_max (x, wopr_vec_splat (-100.0F)), whole = bounded + rounder;
  WoprVec part = bounded - (whole - rounder);
  WoprVec square = part * part;
  WoprVec high =
      (0.00132647242F * part + 0.00967151324F) * square + (0.0555073376F * part + 0.240222421F);
  WoprVec power = high * square + (0.693146978F * part + 1.0F);

  return (WoprVec) ((WoprVecBits) power + ((WoprVecBits) whole << 23));
}

/* For x > 0, to within 2e-7 and the rounding of the result. */
WOPR_INLINE WoprVec
vec_log2 (WoprVec x)
{
  const guint32 bits_of_root_half = 0x3f3504f3;
  WoprVecInt octave = (WoprVecInt) ((WoprVecBits) x - bits_of_root_half) >> 23;
  WoprVec rest = (WoprVec) ((WoprVecBits) x - ((WoprVecBits) octave << 23));
  WoprVec ratio = (rest - 1.0F) / (rest + 1.0F), square = ratio * ratio;

  return wopr_vec_from_int (octave) +
      ratio * ((0.598973837F * square + 0.961470812F) * square + 2.88539129F);
}
