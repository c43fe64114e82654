/* Writes each tour's floats to a file in the current folder, to be compared with another CPU's, and
 * prints the instruction set that it used. */
#include "dsp/kernels/simd.h"
#include "tests/dsp/engine/tour.h"

int
main (void)
{
  for (guint i = 0; i < N_TOUR_PLANS; i++) {
    g_auto (Tour) tour = tour_take (&tour_plans[i]);
    g_autoptr (GError) error = NULL;

    g_file_set_contents (tour_plans[i].name, tour.samples->data,
        (gssize) (tour.samples->len * sizeof (gfloat)), &error);
    g_assert_no_error (error);
  }
  g_print ("%s\n", wopr_simd_name (wopr_simd_get ()));
  return 0;
}
