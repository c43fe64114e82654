/* Interleaves vectors on their way to memory. Only *-vector.c files include this. */
#pragma once

#include "dsp/kernels/transpose.h"

#define MAX_ZIPPED 8

/* `unit` lanes of `a` and of `b` in turn: the first half of that, or the second. With eight lanes
 * each quad is zipped by itself, which is cheaper, and the stores put them in order. */
WOPR_INLINE WoprVec
zip (WoprVec a, WoprVec b, gint unit, gint half)
{
#if WOPR_LANES == 16
  const WoprVecInt lane = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  WoprVecInt from = lane / (2 * unit) * unit + lane % unit + lane / unit % 2 * 16 + half * 8;

  return _mm512_permutex2var_ps (a, (__m512i) from, b);
#else
  if (unit == 1)
    return half == 0 ? SHUFFLE_QUADS (a, b, 0, 4, 1, 5) : SHUFFLE_QUADS (a, b, 2, 6, 3, 7);
  if (unit == 2)
    return half == 0 ? SHUFFLE_QUADS (a, b, 0, 1, 4, 5) : SHUFFLE_QUADS (a, b, 2, 3, 6, 7);
  return half == 0 ? a : b;
#endif
}

/* Makes each two neighbouring runs of `run` vectors into one. */
WOPR_INLINE void
zip_runs (WoprVec *vectors, gsize n, gsize run, gsize unit)
{
  WoprVec zipped[MAX_ZIPPED];

#pragma GCC unroll 8
  for (gsize i = 0; i < n; i++) {
    const WoprVec *from = vectors + i / (2 * run) * 2 * run + i / 2 % run;

    zipped[i] = zip (from[0], from[run], (gint) (run * unit), (gint) (i % 2));
  }
#pragma GCC unroll 8
  for (gsize i = 0; i < n; i++)
    vectors[i] = zipped[i];
}

/* Writes `unit` lanes of each of `n` vectors in turn, and spoils the vectors. Both are powers of
 * two, and their product is at most MAX_ZIPPED; or `unit` is 4 and `n` is 4. */
WOPR_INLINE void
store_zipped (gfloat *out, WoprVec *vectors, gsize n, gsize unit)
{
#pragma GCC unroll 3
  for (gsize run = 1; run < n; run *= 2)
    if (WOPR_LANES == 16 || unit < 4)
      zip_runs (vectors, n, run, unit);
#pragma GCC unroll 8
  for (gsize i = 0; i < n; i++) {
#if WOPR_LANES == 8
    _mm256_storeu2_m128 (out + 4 * (n + i), out + 4 * i, vectors[i]);
#else
    wopr_vec_store (out + WOPR_LANES * i, vectors[i]);
#endif
  }
}
