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
load_pair (const gfloat *const *tables, guint stride, const guint32 *indexes, guint lane)
{
  gdouble pair;

  memcpy (&pair, tables[lane * stride] + indexes[lane], sizeof pair);
  return pair;
}

/* For two lanes in every four. */
WOPR_INLINE WoprVec
load_pairs (const gfloat *const *tables, guint stride, const guint32 *indexes, guint lane)
{
  VecPairs pairs = {
    load_pair (tables, stride, indexes, lane),
    load_pair (tables, stride, indexes, lane + 1),
#if WOPR_LANES >= 8
    load_pair (tables, stride, indexes, lane + 4),
    load_pair (tables, stride, indexes, lane + 5),
#endif
#if WOPR_LANES == 16
    load_pair (tables, stride, indexes, lane + 8),
    load_pair (tables, stride, indexes, lane + 9),
    load_pair (tables, stride, indexes, lane + 12),
    load_pair (tables, stride, indexes, lane + 13),
#endif
  };

  return (WoprVec) pairs;
}

/* With `stride` 1 each lane has its own table, and with 0 they share one. */
WOPR_INLINE WoprVec
vec_interpolate (
    const gfloat *const *tables, guint stride, const guint32 *indexes, WoprVec fraction)
{
  WoprVec first = load_pairs (tables, stride, indexes, 0);
  WoprVec second = load_pairs (tables, stride, indexes, 2);
  WoprVec before = SHUFFLE_QUADS (first, second, 0, 2, 4, 6);
  WoprVec after = SHUFFLE_QUADS (first, second, 1, 3, 5, 7);

  return before + (after - before) * fraction;
}
