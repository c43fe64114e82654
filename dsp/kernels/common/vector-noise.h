/* White noise, a vector of places at a time. */
#pragma once

#include "dsp/kernels/common/noise.h"
#include "dsp/kernels/vector.h"

WOPR_INLINE WoprVec
vec_noise (WoprVecBits place)
{
  WoprVecBits bits = (place ^ (place >> 16)) * WOPR_NOISE_FIRST_FACTOR;

  return wopr_vec_from_int ((WoprVecInt) ((bits ^ (bits >> 15)) * WOPR_NOISE_SECOND_FACTOR)) *
      0x1p-31F;
}
