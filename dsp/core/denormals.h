/* Dying tails reach denormal numbers, which cost many CPUs a hundred cycles each. Rendering flushes
 * them to zero, and hands the thread back as it found it. */
#pragma once

#include <glib.h>

#if defined(__x86_64__)
#include <xmmintrin.h>
#define WOPR_FLUSH_TO_ZERO_BITS 0x8040
#elif defined(__aarch64__)
#define WOPR_FLUSH_TO_ZERO_BITS (1 << 24)
#else
#define WOPR_FLUSH_TO_ZERO_BITS 0
#endif

typedef guint64 WoprFloatMode;

static inline void
wopr_denormals_restore (WoprFloatMode mode)
{
#if defined(__x86_64__)
  _mm_setcsr ((guint) mode);
#elif defined(__aarch64__)
  __asm__ volatile("msr fpcr, %0" : : "r"(mode));
#endif
}

static inline WoprFloatMode
wopr_denormals_flush (void)
{
  WoprFloatMode mode = 0;

#if defined(__x86_64__)
  mode = _mm_getcsr ();
#elif defined(__aarch64__)
  __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
#endif
  wopr_denormals_restore (mode | WOPR_FLUSH_TO_ZERO_BITS);
  return mode;
}
