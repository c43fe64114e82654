/* Picks a kernel's build for this CPU.
 *
 * An operation `wopr_thing` is three files. thing.h has its function type and
 * WOPR_KERNEL_DECLARE. thing.c has the plain C reference, wopr_thing_c, and WOPR_KERNEL_TABLE.
 * thing-vector.c has WOPR_VECTOR_NAME (wopr_thing), and is compiled once per instruction set.
 * Callers keep the result of wopr_thing_select () from the time they are made.
 *
 * Only a kernel that measures faster with AVX-512 is built for it. It then has
 * WOPR_KERNEL_TABLE_AVX512, and its meson.build adds it to avx512_sources. */
#pragma once

#include <glib.h>

/* Floats in the widest vector of any build. */
#define WOPR_MAX_LANES 16
#define WOPR_VECTOR_ALIGNED _Alignas(WOPR_MAX_LANES * sizeof (gfloat))

typedef enum {
  WOPR_SIMD_C,
  WOPR_SIMD_BASELINE, /* SSE2 or NEON */
  WOPR_SIMD_AVX2,     /* with FMA */
  WOPR_SIMD_AVX512,   /* F, DQ and VL */
  WOPR_SIMD_BEST = WOPR_SIMD_AVX512,
} WoprSimd;

/* The best that the CPU has, capped by WOPR_SIMD in the environment. */
WoprSimd wopr_simd_get (void);

/* Replaces the environment's cap for what is made from now on. FALSE if the CPU lacks `cap`. */
gboolean wopr_simd_set_cap (WoprSimd cap);

const gchar *wopr_simd_name (WoprSimd simd);

#if defined(__x86_64__)
#define WOPR_KERNEL_X86_ROW(needs, run) {needs, run},
#else
#define WOPR_KERNEL_X86_ROW(needs, run)
#endif

/* NOLINTBEGIN(bugprone-macro-parentheses): Type is a type. */
#define WOPR_KERNEL_DECLARE(Type, name) \
  Type name##_c, name##_baseline, name##_avx2, name##_avx512; \
  Type *name##_select (void)

#define WOPR_KERNEL_SELECT(Type, name, first_row) \
  Type *name##_select (void) \
  { \
    static const struct { \
      WoprSimd needs; \
      Type *run; \
    } best_first[] = {first_row WOPR_KERNEL_X86_ROW (WOPR_SIMD_AVX2, name##_avx2){ \
                          WOPR_SIMD_BASELINE, name##_baseline}, \
        {WOPR_SIMD_C, name##_c}}; \
    WoprSimd available = wopr_simd_get (); \
    guint row = 0; \
\
    while (best_first[row].needs > available) \
      row++; \
    return best_first[row].run; \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

#define WOPR_KERNEL_TABLE(Type, name) WOPR_KERNEL_SELECT (Type, name, )
#define WOPR_KERNEL_TABLE_AVX512(Type, name) \
  WOPR_KERNEL_SELECT (Type, name, WOPR_KERNEL_X86_ROW (WOPR_SIMD_AVX512, name##_avx512))
