/* Whole renders agree on every instruction set. */
#include "dsp/kernels/simd.h"
#include "tests/dsp/engine/scenario.h"

static void
test_every_path_gives_the_same_sound (gconstpointer plan)
{
  Scenario scenarios[WOPR_SIMD_BEST + 1];
  guint n_paths = 0;

  for (; n_paths < G_N_ELEMENTS (scenarios) && wopr_simd_set_cap (n_paths); n_paths++)
    scenarios[n_paths] = scenario_render (plan);
  g_assert_cmpuint (n_paths, >, WOPR_SIMD_BASELINE);

  for (guint a = 0; a < n_paths; a++) {
    for (guint b = a + 1; b < n_paths; b++) {
      gdouble difference =
          signal_max_difference (scenario_signal (&scenarios[a]), scenario_signal (&scenarios[b]));

      g_test_message ("%s and %s: %.1e", wopr_simd_name (a), wopr_simd_name (b), difference);
      g_assert_cmpfloat (difference, <, 1e-5);
      /* They round differently, so the same bytes would mean that one path ran twice. The
       * two that fuse their products may agree. */
      if (a < WOPR_SIMD_AVX2)
        g_assert_cmpfloat (difference, >, 0);
    }
    scenario_clear (&scenarios[a]);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < N_SCENARIO_PLANS; i++) {
    g_autofree gchar *path =
        g_strconcat ("/paths/every-path-gives-the-same-sound/", scenario_plans[i].name, NULL);

    g_test_add_data_func (path, &scenario_plans[i], test_every_path_gives_the_same_sound);
  }
  return g_test_run ();
}
