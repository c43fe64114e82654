/* Writes each scenario's floats to a file in the current folder, to be compared with another CPU's,
 * and prints the instruction set that it used. */
#include "dsp/kernels/simd.h"
#include "tests/dsp/engine/scenario.h"

int
main (void)
{
  for (guint i = 0; i < N_SCENARIO_PLANS; i++) {
    g_auto (Scenario) scenario = scenario_render (&scenario_plans[i]);
    g_autoptr (GError) error = NULL;

    g_file_set_contents (scenario_plans[i].name, scenario.samples->data,
        (gssize) (scenario.samples->len * sizeof (gfloat)), &error);
    g_assert_no_error (error);
  }
  g_print ("%s\n", wopr_simd_name (wopr_simd_get ()));
  return 0;
}
