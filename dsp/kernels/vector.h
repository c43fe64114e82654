/* The vector type of the instruction set being compiled. Only *-vector.c files include this. */
#pragma once

#include <string.h>

#include "dsp/kernels/simd.h"

/* Not __AVX512F__, which a packager's flags may set for kernels that have no such build. */
#if defined(WOPR_BUILD_AVX512)
#define WOPR_LANES 16
#elif defined(__x86_64__) && defined(__AVX2__)
#define WOPR_LANES 8
#else
#define WOPR_LANES 4
#endif

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#define WOPR_VECTOR_NAME(name) G_PASTE (name##_, WOPR_ISA)

/* Instrumenting every inlined copy of a kernel takes a sanitizer minutes. */
#if defined(WOPR_SANITIZED)
#define WOPR_INLINE static inline
#else
#define WOPR_INLINE static inline __attribute__ ((always_inline))
#endif

typedef gfloat WoprVec __attribute__ ((vector_size (4 * WOPR_LANES)));
typedef gint32 WoprVecInt __attribute__ ((vector_size (4 * WOPR_LANES)));
typedef guint32 WoprVecBits __attribute__ ((vector_size (4 * WOPR_LANES)));

WOPR_INLINE WoprVec
wopr_vec_load (const gfloat *from)
{
  WoprVec value;

  memcpy (&value, from, sizeof value);
  return value;
}

/* For a value that is used twice, which gcc with AVX would load twice. */
WOPR_INLINE WoprVec
wopr_vec_load_once (const gfloat *from)
{
  WoprVec value = wopr_vec_load (from);

#if WOPR_LANES > 4
  __asm__("" : "+v"(value));
#endif
  return value;
}

WOPR_INLINE void
wopr_vec_store (gfloat *to, WoprVec value)
{
  memcpy (to, &value, sizeof value);
}

WOPR_INLINE WoprVec
wopr_vec_splat (gfloat value)
{
  return value - (WoprVec){0};
}

/* 0, 1, 2… */
WOPR_INLINE WoprVec
wopr_vec_lane_numbers (void)
{
  static const gfloat numbers[WOPR_MAX_LANES] = {
      0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

  return wopr_vec_load (numbers);
}

WOPR_INLINE WoprVec
wopr_vec_from_int (WoprVecInt value)
{
  return __builtin_convertvector(value, WoprVec);
}

WOPR_INLINE WoprVecBits
wopr_vec_lane_bits (void)
{
  return __builtin_convertvector(wopr_vec_lane_numbers (), WoprVecBits);
}

/* `mask` is the result of a comparison. */
WOPR_INLINE WoprVec
wopr_vec_select (WoprVecInt mask, WoprVec if_set, WoprVec if_clear)
{
  return (WoprVec) ((mask & (WoprVecInt) if_set) | (~mask & (WoprVecInt) if_clear));
}

WOPR_INLINE WoprVec
wopr_vec_abs (WoprVec value)
{
  return (WoprVec) ((WoprVecInt) value & G_MAXINT32);
}

/* Intrinsics, because GCC makes three instructions of a select that is a minimum. */
WOPR_INLINE WoprVec
wopr_vec_min (WoprVec a, WoprVec b)
{
#if WOPR_LANES == 16
  return _mm512_min_ps (a, b);
#elif WOPR_LANES == 8
  return _mm256_min_ps (a, b);
#elif defined(__x86_64__)
  return _mm_min_ps (a, b);
#elif defined(__aarch64__)
  return vminq_f32 (a, b);
#else
  return wopr_vec_select (a < b, a, b);
#endif
}

WOPR_INLINE WoprVec
wopr_vec_max (WoprVec a, WoprVec b)
{
#if WOPR_LANES == 16
  return _mm512_max_ps (a, b);
#elif WOPR_LANES == 8
  return _mm256_max_ps (a, b);
#elif defined(__x86_64__)
  return _mm_max_ps (a, b);
#elif defined(__aarch64__)
  return vmaxq_f32 (a, b);
#else
  return wopr_vec_select (a > b, a, b);
#endif
}
