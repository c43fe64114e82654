#include "dsp/core/biquad.h"
#include "dsp/core/random.h"
#include "dsp/core/units.h"
#include "tests/support/measure.h"

static void
test_stream_of_seed_zero_is_the_documented_one (void)
{
  static const guint32 states[] = {3777279546U, 2342155435U, 1692513196U};
  WoprRandom random = wopr_random_from_seed (0);

  for (guint i = 0; i < G_N_ELEMENTS (states); i++)
    g_assert_cmpfloat (wopr_random_next (&random), ==, states[i] / 4294967296.0);
}

static void
test_hashed_normals_have_unit_variance (void)
{
  const guint draws = 100000;
  gdouble sum = 0, squares = 0;

  for (guint i = 0; i < draws; i++) {
    gdouble value = wopr_hash_normal (7, i);

    sum += value;
    squares += value * value;
  }
  assert_near (sum / draws, 0, 0.01);
  assert_near (squares / draws, 1, 0.02);
}

static gdouble
gain_at_corner (WoprFilterKind kind, gdouble q)
{
  static gfloat out[9600];
  WoprBiquad filter = wopr_biquad_design (kind, 1000, q, 48000);
  WoprBiquadState state = {0};

  for (guint i = 0; i < G_N_ELEMENTS (out); i++)
    out[i] = wopr_biquad_step (&filter, &state, sin (WOPR_TAU * i / 48));
  return signal_amplitude_at (signal_slice ((Signal){out, 9600, 1, 48000}, 0.1, 0.2), 1000);
}

static void
test_biquads_have_linear_q (void)
{
  assert_near (gain_at_corner (WOPR_FILTER_LOWPASS, 3), 3, 1e-4);
  assert_near (gain_at_corner (WOPR_FILTER_HIGHPASS, 3), 3, 1e-4);
  assert_near (gain_at_corner (WOPR_FILTER_BANDPASS, 3), 1, 1e-4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/random/seed-zero", test_stream_of_seed_zero_is_the_documented_one);
  g_test_add_func ("/random/normal", test_hashed_normals_have_unit_variance);
  g_test_add_func ("/biquad/linear-q", test_biquads_have_linear_q);
  return g_test_run ();
}
