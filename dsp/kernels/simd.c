#include "dsp/kernels/simd.h"

#define NOT_CHOSEN (-1)

static const gchar *const names[] = {"c", "baseline", "avx2", "avx512"};
static gint chosen = NOT_CHOSEN;

static WoprSimd
best_of_cpu (void)
{
#if defined(__x86_64__)
  if (__builtin_cpu_supports ("avx512f") && __builtin_cpu_supports ("avx512dq") &&
      __builtin_cpu_supports ("avx512vl"))
    return WOPR_SIMD_AVX512;
  if (__builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("fma"))
    return WOPR_SIMD_AVX2;
#endif
  return WOPR_SIMD_BASELINE;
}

static WoprSimd
cap_of_environment (void)
{
  const gchar *name = g_getenv ("WOPR_SIMD");

  if (name == NULL || *name == '\0')
    return WOPR_SIMD_BEST;
  for (guint simd = 0; simd < G_N_ELEMENTS (names); simd++)
    if (g_ascii_strcasecmp (name, names[simd]) == 0)
      return (WoprSimd) simd;
  g_message ("Ignoring WOPR_SIMD=%s: use c, baseline, avx2 or avx512", name);
  return WOPR_SIMD_BEST;
}

WoprSimd
wopr_simd_get (void)
{
  if (g_atomic_int_get (&chosen) == NOT_CHOSEN)
    wopr_simd_set_cap (cap_of_environment ());
  return (WoprSimd) g_atomic_int_get (&chosen);
}

gboolean
wopr_simd_set_cap (WoprSimd cap)
{
  WoprSimd best = best_of_cpu ();

  g_atomic_int_set (&chosen, (gint) MIN (cap, best));
  return cap <= best;
}

const gchar *
wopr_simd_name (WoprSimd simd)
{
  return names[simd];
}
