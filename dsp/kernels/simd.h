/* Picks a kernel's build for this CPU.
 *
 * An operation `wopr_thing` is three files. thing.h has its function type and
 * WOPR_KERNEL_DECLARE. thing.c has the plain C reference, wopr_thing_c, and WOPR_KERNEL_TABLE.
 * thing-vector.c has WOPR_VECTOR_NAME (wopr_thing), and is compiled once per instruction set.
 * Callers keep the result of wopr_thing_select () from the time they are made. */
#pragma once

#include <glib.h>

typedef enum {
  WOPR_SIMD_C,
  WOPR_SIMD_BASELINE, /* SSE2 or NEON */
  WOPR_SIMD_AVX2,     /* with FMA */
} WoprSimd;

/* The best that the CPU has, capped by WOPR_SIMD in the environment. */
WoprSimd wopr_simd_get (void);

/* Replaces the environment's cap for what is made from now on. FALSE if the CPU lacks `cap`. */
gboolean wopr_simd_set_cap (WoprSimd cap);

const gchar *wopr_simd_name (WoprSimd simd);

#if defined(__x86_64__)
#define WOPR_KERNEL_AVX2_ROW(name) {WOPR_SIMD_AVX2, name##_avx2},
#else
#define WOPR_KERNEL_AVX2_ROW(name)
#endif

/* NOLINTBEGIN(bugprone-macro-parentheses): Type is a type. */
#define WOPR_KERNEL_DECLARE(Type, name) \
  Type name##_c, name##_baseline, name##_avx2; \
  Type *name##_select (void)

#define WOPR_KERNEL_TABLE(Type, name) \
  Type *name##_select (void) \
  { \
    static const struct { \
      WoprSimd needs; \
      Type *run; \
    } best_first[] = {WOPR_KERNEL_AVX2_ROW (name){WOPR_SIMD_BASELINE, name##_baseline}, \
        {WOPR_SIMD_C, name##_c}}; \
    WoprSimd available = wopr_simd_get (); \
    guint row = 0; \
\
    while (best_first[row].needs > available) \
      row++; \
    return best_first[row].run; \
  }
/* NOLINTEND(bugprone-macro-parentheses) */
