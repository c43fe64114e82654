/* Sine and cosine to the last bits of a float, which a phasor needs because it multiplies their
 * error by every step. Only *-vector.c files include this. */
#pragma once

#include "dsp/kernels/vector.h"

/* Adding this rounds a float to a whole number, which is left in the low bits. */
#define ROUNDER 0x1.8p23F

typedef struct {
  WoprVec sine, cosine;
} Point;

/* Taylor's series, within an eighth of a turn of an axis. */
WOPR_INLINE Point
polar (WoprVec radius, WoprVec turns)
{
  WoprVec quarters = turns * 4 + ROUNDER;
  WoprVecBits axis = (WoprVecBits) quarters;
  WoprVec x = (turns * 4 - (quarters - ROUNDER)) * (gfloat) G_PI_2, xx = x * x;
  WoprVec sine =
      x + x * xx * (-1 / 6.F + xx * (1 / 120.F + xx * (-1 / 5040.F + xx * (1 / 362880.F))));
  WoprVec cosine = 1 + xx * (-1 / 2.F + xx * (1 / 24.F + xx * (-1 / 720.F + xx * (1 / 40320.F))));
  WoprVecInt upright = (axis & 1) == 0;

  return (Point){
      wopr_vec_select (upright, sine, cosine) * (WoprVec) ((WoprVecBits) radius ^ (axis & 2) << 30),
      wopr_vec_select (upright, cosine, sine) *
          (WoprVec) ((WoprVecBits) radius ^ ((axis + 1) & 2) << 30)};
}
