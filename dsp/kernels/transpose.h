/* Moves between memory, where each voice has its own run of numbers, and a voice to each lane. */
#pragma once

#include "dsp/kernels/vector.h"

#if WOPR_LANES == 8
/* The same shuffle in both halves, which is the cheap kind. Indexes are those of four lanes. */
#define WIDE(i) ((i) + (i) / 4 * 4)
#define SHUFFLE_QUADS(a, b, i, j, k, l) \
  WOPR_SHUFFLE (a, b, WIDE (i), WIDE (j), WIDE (k), WIDE (l), WIDE (i) + 4, WIDE (j) + 4, \
      WIDE (k) + 4, WIDE (l) + 4)
#else
#define SHUFFLE_QUADS WOPR_SHUFFLE
#endif

#if defined(__clang__)
#define WOPR_SHUFFLE __builtin_shufflevector
#else
#define WOPR_SHUFFLE(a, b, ...) __builtin_shuffle (a, b, (WoprVecInt){__VA_ARGS__})
#endif

WOPR_INLINE void
transpose_quads (WoprVec tile[4])
{
  WoprVec ab_low = SHUFFLE_QUADS (tile[0], tile[1], 0, 4, 1, 5);
  WoprVec ab_high = SHUFFLE_QUADS (tile[0], tile[1], 2, 6, 3, 7);
  WoprVec cd_low = SHUFFLE_QUADS (tile[2], tile[3], 0, 4, 1, 5);
  WoprVec cd_high = SHUFFLE_QUADS (tile[2], tile[3], 2, 6, 3, 7);

  tile[0] = SHUFFLE_QUADS (ab_low, cd_low, 0, 1, 4, 5);
  tile[1] = SHUFFLE_QUADS (ab_low, cd_low, 2, 3, 6, 7);
  tile[2] = SHUFFLE_QUADS (ab_high, cd_high, 0, 1, 4, 5);
  tile[3] = SHUFFLE_QUADS (ab_high, cd_high, 2, 3, 6, 7);
}

/* tile[i][lane] = runs[lane][at + i] */
WOPR_INLINE void
load_tile (WoprVec tile[4], gfloat *const *runs, gsize at)
{
#pragma GCC unroll 4
  for (guint i = 0; i < 4; i++) {
#if WOPR_LANES == 8
    tile[i] = _mm256_loadu2_m128 (runs[i + 4] + at, runs[i] + at);
#else
    tile[i] = wopr_vec_load (runs[i] + at);
#endif
  }
  transpose_quads (tile);
}

/* The reverse. It leaves the tile transposed. */
WOPR_INLINE void
store_tile (WoprVec tile[4], gfloat *const *runs, gsize at)
{
  transpose_quads (tile);
#pragma GCC unroll 4
  for (guint i = 0; i < 4; i++) {
#if WOPR_LANES == 8
    _mm256_storeu2_m128 (runs[i + 4] + at, runs[i] + at, tile[i]);
#else
    wopr_vec_store (runs[i] + at, tile[i]);
#endif
  }
}

/* The sum of each of WOPR_LANES vectors, one to a lane. */
WOPR_INLINE WoprVec
sum_each (WoprVec vectors[WOPR_LANES])
{
  WoprVec sums[WOPR_LANES / 4];

#pragma GCC unroll 2
  for (guint i = 0; i < WOPR_LANES / 4; i++) {
    WoprVec *tile = vectors + 4 * i;

    transpose_quads (tile);
    sums[i] = (tile[0] + tile[1]) + (tile[2] + tile[3]);
  }
#if WOPR_LANES == 8
  return WOPR_SHUFFLE (sums[0], sums[1], 0, 1, 2, 3, 12, 13, 14, 15) +
      WOPR_SHUFFLE (sums[0], sums[1], 4, 5, 6, 7, 8, 9, 10, 11);
#else
  return sums[0];
#endif
}
