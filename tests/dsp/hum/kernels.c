/* Each vector build of the hum's kernels, against the C reference and libm. */
#include "dsp/core/random.h"
#include "dsp/kernels/hum/feedback.h"
#include "dsp/kernels/hum/interpolate.h"
#include "dsp/kernels/hum/tone.h"
#include "tests/dsp/hum/recording.h"

#define N_SAMPLES (2 * WOPR_PHASOR_FRAMES)

#define FOR_EACH_VECTOR_BUILD \
  for (WoprSimd simd = WOPR_SIMD_BASELINE; simd <= WOPR_SIMD_AVX2 && wopr_simd_set_cap (simd); \
       simd++)

static void
fill (gfloat *values, gsize n, gdouble bound, WoprRandom *random)
{
  for (gsize i = 0; i < n; i++)
    values[i] = (gfloat) wopr_random_between (random, -bound, bound);
}

static gdouble
difference (const gfloat *a, const gfloat *b, gsize n)
{
  return signal_max_difference ((Signal){a, n, 1, 1}, (Signal){b, n, 1, 1});
}

static void
test_phasors_match_the_reference (void)
{
  WoprRandom random = wopr_random_from_seed (1);
  struct {
    gfloat misalignment;
    WoprPhasors phasors[5];
    WoprPhasorMix mix[5];
    gfloat expected[N_SAMPLES], out[N_SAMPLES];
  } m;

  for (guint n_groups = 1; n_groups <= G_N_ELEMENTS (m.phasors); n_groups++) {
    for (guint i = 0; i < n_groups; i++) {
      fill (m.phasors[i].phase_turns, WOPR_PHASOR_GROUP, 0.5, &random);
      fill (m.phasors[i].step_turns, WOPR_PHASOR_GROUP, 0.6, &random);
      fill (m.phasors[i].level, WOPR_PHASOR_GROUP, 1, &random);
      fill (m.phasors[i].level_step, WOPR_PHASOR_GROUP, 0.02, &random);
      fill (m.mix[i].left, WOPR_PHASOR_GROUP, 0.2, &random);
      fill (m.mix[i].right_sin, WOPR_PHASOR_GROUP, 1, &random);
      fill (m.mix[i].right_cos, WOPR_PHASOR_GROUP, 1, &random);
    }
    wopr_phasors_c (m.phasors, m.mix, n_groups, m.expected);
    FOR_EACH_VECTOR_BUILD
    {
      wopr_phasors_select () (m.phasors, m.mix, n_groups, m.out);
      g_assert_cmpfloat (difference (m.out, m.expected, N_SAMPLES), <, 1e-5);
    }
  }
}

/* A lone phasor's first frame is exp (level) × (sin, cos). */
static void
sweep (gdouble most_turns, gdouble most_level, gdouble limit)
{
  const WoprPhasorMix mix = {.left = {1}, .right_cos = {1}};
  gfloat out[N_SAMPLES];

  FOR_EACH_VECTOR_BUILD
  {
    for (gint i = -20000; i <= 20000; i++) {
      WoprPhasors phasors = {.phase_turns = {(gfloat) (most_turns * i / 20000)},
          .level = {(gfloat) (most_level * i / 20000)}};
      gdouble gain = exp ((gdouble) phasors.level[0]);

      wopr_phasors_select () (&phasors, &mix, 1, out);
      assert_near (out[0] / gain, sin (WOPR_TAU * phasors.phase_turns[0]), limit);
      assert_near (out[1] / gain, cos (WOPR_TAU * phasors.phase_turns[0]), limit);
    }
  }
}

static void
test_sine_and_cosine_are_within_2e_7_of_libm (void)
{
  sweep (2, 0, 2e-7);
}

static void
test_exp_is_within_3e_6_of_libm (void)
{
  sweep (0, 1, 2e-7);
  sweep (0, 40, 3e-6);
}

static void
fill_filter (gfloat *weights, guint factor, WoprRandom *random)
{
  const guint last = WOPR_INTERPOLATE_TAPS - 1;

  for (guint tap = 0; tap <= last; tap++) {
    for (guint phase = 0; phase < factor; phase++) {
      gfloat weight =
          phase == 0 ? tap == last / 2 : (gfloat) wopr_random_between (random, -0.5, 0.5);
      gsize at = tap * factor + phase,
            mirror = phase == 0 ? at : (last - tap) * factor + factor - phase;

      weights[2 * at] = weights[2 * at + 1] = weights[2 * mirror] = weights[2 * mirror + 1] =
          weight;
    }
  }
}

static void
test_interpolation_matches_the_reference (void)
{
  enum {
    MAX_FRAMES = 37,
    MAX_FACTOR = 32,
    N_OUT = 2 * MAX_FRAMES * MAX_FACTOR + 2
  };
  WoprRandom random = wopr_random_from_seed (2);
  gfloat weights[2 * WOPR_INTERPOLATE_TAPS * MAX_FACTOR + 1];
  gfloat in[2 * (MAX_FRAMES + WOPR_INTERPOLATE_TAPS)];

  fill (in, G_N_ELEMENTS (in), 1, &random);
  FOR_EACH_VECTOR_BUILD
  {
    for (guint factor = 2; factor <= MAX_FACTOR; factor *= 2) {
      fill_filter (weights + 1, factor, &random);
      for (guint frames = 1; frames <= MAX_FRAMES; frames += 3) {
        gfloat expected[N_OUT] = {0}, out[N_OUT] = {0};

        wopr_interpolate_c (weights + 1, factor, in + 1, frames, expected + 1);
        wopr_interpolate_select () (weights + 1, factor, in + 1, frames, out + 1);
        g_assert_cmpfloat (difference (out, expected, N_OUT), <, 1e-6);
      }
    }
  }
}

static void
test_tones_match_the_reference (void)
{
  WoprRandom random = wopr_random_from_seed (3);
  const WoprToneEdge edges[] = {{-0.2F, 0.11F}, {1.3F, -0.05F}, {0.6F, -0.001F}};
  WoprTonePartial partials[9];
  gfloat expected[WOPR_PHASOR_FRAMES], out[WOPR_PHASOR_FRAMES + 1];

  for (guint i = 0; i < G_N_ELEMENTS (partials); i++)
    partials[i] = (WoprTonePartial){(gfloat) wopr_random_between (&random, -0.5, 0.5),
        (gfloat) wopr_random_between (&random, 0, 0.5), 0.3F};
  FOR_EACH_VECTOR_BUILD
  {
    for (guint n = 0; n <= G_N_ELEMENTS (partials); n++) {
      wopr_tone_c (partials, n, edges, n % 4, expected);
      wopr_tone_select () (partials, n, edges, n % 4, out + 1);
      g_assert_cmpfloat (difference (out + 1, expected, WOPR_PHASOR_FRAMES), <, 1e-5);
    }
  }
}

static void
test_feedback_matches_the_reference (void)
{
  static const gdouble shares[] = {0.0003, 0.1, 0.94};
  WoprRandom random = wopr_random_from_seed (4);
  gfloat in[3][WOPR_PHASOR_FRAMES + 1], expected[WOPR_PHASOR_FRAMES], out[WOPR_PHASOR_FRAMES + 1];
  WoprDamping damping;

  FOR_EACH_VECTOR_BUILD
  {
    for (guint i = 0; i < G_N_ELEMENTS (shares); i++) {
      gfloat expected_state = 0.7F, state = 0.7F, energy;

      for (guint row = 0; row < G_N_ELEMENTS (in); row++)
        fill (in[row], G_N_ELEMENTS (in[row]), 1, &random);
      wopr_damping_design (&damping, shares[i]);
      energy = wopr_feedback_c (&damping, &expected_state, in[0] + 1, in[1], in[2], expected);
      assert_near (wopr_feedback_select () (&damping, &state, in[0] + 1, in[1], in[2], out + 1),
          energy, 1e-4);
      assert_near (state, expected_state, 1e-6);
      g_assert_cmpfloat (difference (out + 1, expected, WOPR_PHASOR_FRAMES), <, 1e-6);
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/hum/kernels/phasors-match-the-reference", test_phasors_match_the_reference);
  g_test_add_func ("/hum/kernels/sine-and-cosine-are-within-2e-7-of-libm",
      test_sine_and_cosine_are_within_2e_7_of_libm);
  g_test_add_func ("/hum/kernels/exp-is-within-3e-6-of-libm", test_exp_is_within_3e_6_of_libm);
  g_test_add_func (
      "/hum/kernels/interpolation-matches-the-reference", test_interpolation_matches_the_reference);
  g_test_add_func ("/hum/kernels/tones-match-the-reference", test_tones_match_the_reference);
  g_test_add_func (
      "/hum/kernels/feedback-matches-the-reference", test_feedback_matches_the_reference);
  return g_test_run ();
}
