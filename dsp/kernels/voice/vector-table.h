/* Reads wave tables into lanes. */
#pragma once

#include "dsp/kernels/transpose.h"
#include "dsp/kernels/voice/vector-math.h"

typedef gdouble VecPairs __attribute__ ((vector_size (4 * WOPR_LANES)));

/* `bits` as a fraction of 2³², by making them the mantissa of a number from 1 to 2. */
WOPR_INLINE WoprVec
vec_fraction (WoprVecBits bits)
{
  return (WoprVec) (bits >> 9 | 0x3f800000) - 1.0F;
}

/* A sample and the next, in one load. This beats a gather. */
WOPR_INLINE gdouble
load_pair (const gfloat *from)
{
  gdouble pair;

  memcpy (&pair, from, sizeof pair);
  return pair;
}

/* For the first two lanes in every four. */
WOPR_INLINE WoprVec
load_pairs (const gfloat *const *pairs, guint n_lanes)
{
#if WOPR_LANES == 16
  /* Each is one instruction with a mask, and the upper half is often not needed. */
  __m512d all = _mm512_set1_pd (load_pair (pairs[0]));

#pragma GCC unroll 8
  for (guint i = 1; i < 8; i++) {
    if (i == 4 && n_lanes <= 8)
      break;
    all = _mm512_mask_mov_pd (all, 1 << i, _mm512_set1_pd (load_pair (pairs[i / 2 * 4 + i % 2])));
  }
  return (WoprVec) all;
#elif WOPR_LANES == 8
  return (WoprVec) (VecPairs){
      load_pair (pairs[0]), load_pair (pairs[1]), load_pair (pairs[4]), load_pair (pairs[5])};
#else
  return (WoprVec) (VecPairs){load_pair (pairs[0]), load_pair (pairs[1])};
#endif
}

/* The two samples that each lane points to: for the first two lanes in every four, and the rest. */
typedef struct {
  WoprVec low_lanes, high_lanes;
} VecNeighbours;

/* Lanes past `n_lanes` may get another's. */
WOPR_INLINE VecNeighbours
vec_load_neighbours (const gfloat *const *pairs, guint n_lanes)
{
  return (VecNeighbours){load_pairs (pairs, n_lanes), load_pairs (pairs + 2, n_lanes)};
}

WOPR_INLINE WoprVec
vec_interpolate (VecNeighbours neighbours, WoprVec fraction)
{
  WoprVec before = SHUFFLE_QUADS (neighbours.low_lanes, neighbours.high_lanes, 0, 2, 4, 6);
  WoprVec after = SHUFFLE_QUADS (neighbours.low_lanes, neighbours.high_lanes, 1, 3, 5, 7);

  return before + (after - before) * fraction;
}
