/* Moves between memory, where each voice has its own run of numbers, and a voice to each lane. */
#pragma once

#include "dsp/kernels/vector.h"

/* The same shuffle in each quad of lanes, which is the cheap kind. Indexes are those of four lanes.
 */
#define QUAD_INDEX(quad, i) (4 * (quad) + (i) % 4 + (i) / 4 * WOPR_LANES)
#define QUAD_INDEXES(quad, i, j, k, l) \
  QUAD_INDEX (quad, i), QUAD_INDEX (quad, j), QUAD_INDEX (quad, k), QUAD_INDEX (quad, l)
#if WOPR_LANES == 16
#define SHUFFLE_QUADS(a, b, ...) \
  WOPR_SHUFFLE (a, b, QUAD_INDEXES (0, __VA_ARGS__), QUAD_INDEXES (1, __VA_ARGS__), \
      QUAD_INDEXES (2, __VA_ARGS__), QUAD_INDEXES (3, __VA_ARGS__))
#elif WOPR_LANES == 8
#define SHUFFLE_QUADS(a, b, ...) \
  WOPR_SHUFFLE (a, b, QUAD_INDEXES (0, __VA_ARGS__), QUAD_INDEXES (1, __VA_ARGS__))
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
#if WOPR_LANES == 16
    tile[i] = _mm512_insertf32x8 (
        _mm512_castps256_ps512 (_mm256_loadu2_m128 (runs[i + 4] + at, runs[i] + at)),
        _mm256_loadu2_m128 (runs[i + 12] + at, runs[i + 8] + at), 1);
#elif WOPR_LANES == 8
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
#if WOPR_LANES == 16
    _mm256_storeu2_m128 (runs[i + 4] + at, runs[i] + at, _mm512_castps512_ps256 (tile[i]));
    _mm256_storeu2_m128 (runs[i + 12] + at, runs[i + 8] + at, _mm512_extractf32x8_ps (tile[i], 1));
#elif WOPR_LANES == 8
    _mm256_storeu2_m128 (runs[i + 4] + at, runs[i] + at, tile[i]);
#else
    wopr_vec_store (runs[i] + at, tile[i]);
#endif
  }
}

/* Lane i of each quad is the sum of that quad of tile[i]. */
WOPR_INLINE WoprVec
sum_within_quads (const WoprVec tile[4])
{
  WoprVec ab =
      SHUFFLE_QUADS (tile[0], tile[1], 0, 4, 1, 5) + SHUFFLE_QUADS (tile[0], tile[1], 2, 6, 3, 7);
  WoprVec cd =
      SHUFFLE_QUADS (tile[2], tile[3], 0, 4, 1, 5) + SHUFFLE_QUADS (tile[2], tile[3], 2, 6, 3, 7);

  return SHUFFLE_QUADS (ab, cd, 0, 1, 4, 5) + SHUFFLE_QUADS (ab, cd, 2, 3, 6, 7);
}

/* The sums of neighbouring quads: those of `a`, and then those of `b`. */
#if WOPR_LANES == 16
WOPR_INLINE WoprVec
sum_quad_pairs (WoprVec a, WoprVec b)
{
  return _mm512_shuffle_f32x4 (a, b, 0x88) + _mm512_shuffle_f32x4 (a, b, 0xdd);
}
#elif WOPR_LANES == 8
WOPR_INLINE WoprVec
sum_quad_pairs (WoprVec a, WoprVec b)
{
  return WOPR_SHUFFLE (a, b, 0, 1, 2, 3, 12, 13, 14, 15) +
      WOPR_SHUFFLE (a, b, 4, 5, 6, 7, 8, 9, 10, 11);
}
#endif

/* The sum of each of WOPR_LANES vectors, one to a lane. */
WOPR_INLINE WoprVec
sum_each (const WoprVec vectors[WOPR_LANES])
{
  WoprVec sums = sum_within_quads (vectors);

#if WOPR_LANES >= 8
  sums = sum_quad_pairs (sums, sum_within_quads (vectors + 4));
#endif
#if WOPR_LANES == 16
  sums = sum_quad_pairs (
      sums, sum_quad_pairs (sum_within_quads (vectors + 8), sum_within_quads (vectors + 12)));
#endif
  return sums;
}
