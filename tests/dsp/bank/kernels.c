#include "dsp/core/random.h"
#include "dsp/core/units.h"
#include "dsp/kernels/bank/halfband.h"
#include "dsp/kernels/bank/saturate.h"
#include "dsp/kernels/bank/spectrum.h"
#include "tests/support/measure.h"

#define MOST_FRAMES 41
#define ROOM (2 * MOST_FRAMES + 2 * WOPR_HALFBAND_REACH)

typedef void (*RunFunc) (gfloat *out, const gfloat *in, guint frames);

static void
run_halfband (gfloat *out, const gfloat *in, guint frames)
{
  wopr_halfband_select () (out, in, frames);
}

static void
run_saturate (gfloat *out, const gfloat *in, guint frames)
{
  wopr_saturate_select () (out, in, frames, 3.0F, 0.8F);
}

static void
run_add_product (gfloat *out, const gfloat *in, guint frames)
{
  wopr_spectrum_add_product_select () (out, in, in + 6, frames);
}

/* The whole of the output is compared, so a write past the end shows too. */
static void
assert_paths_agree (RunFunc run)
{
  for (guint frames = 0; frames <= MOST_FRAMES; frames++) {
    gfloat in[ROOM], expected[ROOM];
    guint offset = frames % 4;

    for (guint i = 0; i < ROOM; i++)
      in[i] = 2 * wopr_hash_uniform (frames, i) - 1;
    for (WoprSimd simd = WOPR_SIMD_C; simd <= WOPR_SIMD_BEST && wopr_simd_set_cap (simd); simd++) {
      gfloat out[ROOM];

      memcpy (out, in, sizeof out);
      run (out + offset, in + 3 - offset, frames);
      if (simd == WOPR_SIMD_C)
        memcpy (expected, out, sizeof out);
      for (guint i = 0; i < ROOM; i++)
        assert_near (out[i], expected[i], 5e-6);
    }
  }
}

static void
test_vector_paths_agree_with_c (void)
{
  assert_paths_agree (run_halfband);
  assert_paths_agree (run_saturate);
  assert_paths_agree (run_add_product);
}

static void
test_tanh_is_within_its_stated_error (void)
{
  static gfloat in[20000], out[G_N_ELEMENTS (in)];

  /* From 1e-8 to 1e5, of both signs. */
  for (guint i = 0; i < G_N_ELEMENTS (in); i++)
    in[i] = (i % 2 == 0 ? 1e-8 : -1e-8) * exp (i * 0.0015);
  for (WoprSimd simd = WOPR_SIMD_C; simd <= WOPR_SIMD_BEST && wopr_simd_set_cap (simd); simd++) {
    wopr_saturate_select () (out, in, G_N_ELEMENTS (in), 1, 1);
    for (guint i = 0; i < G_N_ELEMENTS (in); i++)
      assert_near (out[i] / tanh ((gdouble) in[i]), 1, 3e-6);
  }
}

static void
test_halfband_finds_the_midpoints_of_a_sine (void)
{
  for (guint percent = 0; percent <= 42; percent++) {
    gdouble step = WOPR_TAU * percent / 100;
    gfloat in[ROOM], out[MOST_FRAMES];

    for (guint i = 0; i < ROOM; i++)
      in[i] = cos (step * i);
    run_halfband (out, in, MOST_FRAMES);
    /* Half of the error is an image. */
    for (guint i = 0; i < MOST_FRAMES; i++)
      assert_near (out[i], cos (step * (i + WOPR_HALFBAND_REACH - 0.5)), 2 * wopr_db_to_gain (-78));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/bank/kernels/vector-paths-agree-with-c", test_vector_paths_agree_with_c);
  g_test_add_func (
      "/bank/kernels/tanh-is-within-its-stated-error", test_tanh_is_within_its_stated_error);
  g_test_add_func ("/bank/kernels/halfband-finds-the-midpoints-of-a-sine",
      test_halfband_finds_the_midpoints_of_a_sine);
  return g_test_run ();
}
