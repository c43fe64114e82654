/* Each vector build of the hum's kernels, against the C reference and libm. */
#include <complex.h>
#include <string.h>

#include "dsp/core/random.h"
#include "dsp/kernels/hum/feedback.h"
#include "dsp/kernels/hum/floor-noise.h"
#include "dsp/kernels/hum/interpolate.h"
#include "dsp/kernels/hum/mixdown.h"
#include "dsp/kernels/hum/overlap.h"
#include "dsp/kernels/hum/tone.h"
#include "dsp/kernels/hum/weigh.h"
#include "tests/dsp/hum/recording.h"

#define FRAMES WOPR_PHASOR_FRAMES
#define MAX_FACTOR 32
#define MAX_GROUPS 5

#define FOR_EACH_VECTOR_BUILD \
  for (WoprSimd simd = WOPR_SIMD_BASELINE; simd <= WOPR_SIMD_BEST && wopr_simd_set_cap (simd); \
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
check_phasors (guint n_groups, guint channels, guint frames, WoprRandom *random)
{
  struct {
    gfloat misalignment;
    WoprPhasors phasors[MAX_GROUPS];
    WoprPhasorMix mix[MAX_GROUPS * WOPR_MAX_CHANNELS];
  } m;
  gsize n = (gsize) channels * frames;
  g_autofree gfloat *before = g_new (gfloat, 3 * n);
  gfloat *expected = before + n, *out = expected + n;

  for (guint i = 0; i < n_groups; i++) {
    fill (m.phasors[i].phase_turns, WOPR_PHASOR_GROUP, 0.5, random);
    fill (m.phasors[i].step_turns, WOPR_PHASOR_GROUP, 0.6, random);
    fill (m.phasors[i].level, WOPR_PHASOR_GROUP, 1, random);
    fill (m.phasors[i].level_step, WOPR_PHASOR_GROUP, 0.64 / frames, random);
  }
  for (guint i = 0; i < n_groups * channels; i++) {
    fill (m.mix[i].sine, WOPR_PHASOR_GROUP, i % channels == 0 ? 0.2 : 1, random);
    fill (m.mix[i].cosine, WOPR_PHASOR_GROUP, 1, random);
  }
  fill (before, n, 1, random);
  memcpy (expected, before, n * sizeof (gfloat));
  wopr_phasors_c (m.phasors, m.mix, n_groups, channels, frames, expected, frames);
  FOR_EACH_VECTOR_BUILD
  {
    memcpy (out, before, n * sizeof (gfloat));
    wopr_phasors_select () (m.phasors, m.mix, n_groups, channels, frames, out, frames);
    g_assert_cmpfloat (difference (out, expected, n), <, frames> FRAMES ? 2e-5 : 1e-5);
  }
}

static void
test_phasors_match_the_reference (void)
{
  WoprRandom random = wopr_random_from_seed (1);

  for (guint n_groups = 1; n_groups <= MAX_GROUPS; n_groups++) {
    guint channels = (guint[]){2, 1, 3, 2, WOPR_MAX_CHANNELS}[n_groups - 1];

    check_phasors (n_groups, channels, FRAMES, &random);
    check_phasors (n_groups, channels, FRAMES << n_groups, &random);
  }
}

static void
test_the_fft_matches_its_definition (void)
{
  enum {
    N = WOPR_FFT_SIZE
  };
  WoprRandom random = wopr_random_from_seed (2);
  gfloat in[2 * N], gains[N], expected[2 * N], out[2 * N];
  double complex roots[N];

  fill (in, G_N_ELEMENTS (in), 1, &random);
  fill (gains, N, 0.05, &random);
  for (guint n = 0; n < N; n++)
    roots[n] = cexp (I * WOPR_TAU * n / N);
  for (guint n = 0; n < N; n++) {
    double complex sum = 0;

    for (guint k = 0; k < N; k++)
      sum += gains[k] * (in[k] + I * in[N + k]) * roots[k * n % N];
    expected[n] = (gfloat) creal (sum);
    expected[N + n] = (gfloat) cimag (sum);
  }
  for (WoprSimd simd = WOPR_SIMD_C; simd <= WOPR_SIMD_BEST && wopr_simd_set_cap (simd); simd++) {
    memcpy (out, in, sizeof out);
    wopr_fft_select () (wopr_fft_get_twiddles (), gains, out);
    g_assert_cmpfloat (difference (out, expected, G_N_ELEMENTS (out)), <, 1e-6);
    for (guint i = 0; i < G_N_ELEMENTS (out); i++)
      out[i] = gains[i % N] * in[i];
    wopr_fft_select () (wopr_fft_get_twiddles (), NULL, out);
    g_assert_cmpfloat (difference (out, expected, G_N_ELEMENTS (out)), <, 1e-6);
  }
}

static void
test_overlap_matches_the_reference (void)
{
  WoprRandom random = wopr_random_from_seed (3);
  gfloat window[WOPR_FFT_SIZE], in[3 * WOPR_FFT_SIZE];
  gfloat before[G_N_ELEMENTS (in)], expected[G_N_ELEMENTS (in)], out[G_N_ELEMENTS (in)];

  fill (window, G_N_ELEMENTS (window), 1, &random);
  fill (in, G_N_ELEMENTS (in), 1, &random);
  fill (before, G_N_ELEMENTS (before), 1, &random);
  for (guint channels = 1; channels <= 3; channels++) {
    memcpy (expected, before, sizeof before);
    wopr_overlap_c (window, (WoprOverlapMix){0.6F, 0.3F}, channels, in, expected);
    FOR_EACH_VECTOR_BUILD
    {
      memcpy (out, before, sizeof before);
      wopr_overlap_select () (window, (WoprOverlapMix){0.6F, 0.3F}, channels, in, out);
      g_assert_cmpfloat (difference (out, expected, G_N_ELEMENTS (out)), <, 1e-6);
    }
  }
}

/* A lone phasor's first frame is exp (level) × (sin, cos). */
static void
sweep (gdouble most_turns, gdouble most_level, gdouble limit)
{
  const WoprPhasorMix mix[] = {{.sine = {1}}, {.cosine = {1}}};

  FOR_EACH_VECTOR_BUILD
  {
    for (gint i = -20000; i <= 20000; i++) {
      WoprPhasors phasors = {.phase_turns = {(gfloat) (most_turns * i / 20000)},
          .level = {(gfloat) (most_level * i / 20000)}};
      gdouble gain = exp ((gdouble) phasors.level[0]);
      gfloat out[G_N_ELEMENTS (mix) * FRAMES] = {0};

      wopr_phasors_select () (&phasors, mix, 1, G_N_ELEMENTS (mix), FRAMES, out, FRAMES);
      assert_near (out[0] / gain, sin (WOPR_TAU * phasors.phase_turns[0]), limit);
      assert_near (out[FRAMES] / gain, cos (WOPR_TAU * phasors.phase_turns[0]), limit);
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
fill_filter (gfloat *weights, guint factor, guint channels, WoprRandom *random)
{
  const guint last = WOPR_INTERPOLATE_TAPS - 1;
  gsize row = (gsize) factor * channels;
  gfloat taps[WOPR_INTERPOLATE_TAPS][MAX_FACTOR];

  for (guint tap = 0; tap <= last; tap++) {
    taps[tap][0] = tap == last / 2;
    for (guint phase = 1; phase < factor; phase++)
      taps[tap][phase] = taps[last - tap][factor - phase] =
          (gfloat) wopr_random_between (random, -0.5, 0.5);
  }
  for (gsize i = 0; i < WOPR_INTERPOLATE_TAPS * row; i++)
    weights[i] = taps[i / row][i % row / channels];
  wopr_interpolate_fold (weights, factor, channels);
}

static void
test_interpolation_matches_the_reference (void)
{
  enum {
    N_IN = 2 * FRAMES,
    N_OUT = WOPR_STEREO * N_IN * MAX_FACTOR + 2
  };
  WoprRandom random = wopr_random_from_seed (2);
  gfloat weights[(WOPR_STEREO + 1) * WOPR_INTERPOLATE_TAPS * MAX_FACTOR];
  gfloat in[WOPR_STEREO * (N_IN + WOPR_INTERPOLATE_TAPS)];

  fill (in, G_N_ELEMENTS (in), 1, &random);
  FOR_EACH_VECTOR_BUILD
  {
    for (guint factor = 2; factor <= MAX_FACTOR; factor *= 2) {
      for (guint channels = 1; channels <= WOPR_STEREO; channels++) {
        gfloat expected[N_OUT] = {0}, out[N_OUT] = {0};

        fill_filter (weights + 1, factor, channels, &random);
        wopr_interpolate_c (weights + 1, factor, channels, in + 1, N_IN, expected + 1);
        wopr_interpolate_select () (weights + 1, factor, channels, in + 1, N_IN, out + 1);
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
  gfloat in[4][FRAMES + 1], expected[2 * FRAMES], out[2 * FRAMES + 1];
  WoprFeedback loop = {.feedback_gains = in[2], .repeat_gains = in[3]};

  FOR_EACH_VECTOR_BUILD
  {
    for (guint i = 0; i < G_N_ELEMENTS (shares); i++) {
      gfloat expected_state = 0.7F, state = 0.7F;

      for (guint row = 0; row < G_N_ELEMENTS (in); row++)
        fill (in[row], G_N_ELEMENTS (in[row]), 1, &random);
      wopr_damping_design (&loop.damping, shares[i]);
      wopr_feedback_c (&loop, &expected_state, in[0] + 1, in[1], expected, expected + FRAMES);
      wopr_feedback_select () (&loop, &state, in[0] + 1, in[1], out + 1, out + 1 + FRAMES);
      assert_near (state, expected_state, 1e-6);
      g_assert_cmpfloat (difference (out + 1, expected, G_N_ELEMENTS (expected)), <, 1e-6);
    }
  }
}

static void
test_feedback_hears_a_peak_in_any_frame (void)
{
  const gfloat zeros[FRAMES] = {0};
  const WoprFeedback loop = {.feedback_gains = zeros, .repeat_gains = zeros};

  for (WoprSimd simd = WOPR_SIMD_C; simd <= WOPR_SIMD_BEST && wopr_simd_set_cap (simd); simd++) {
    for (guint i = 0; i < FRAMES; i++) {
      gfloat state = 0, dry[FRAMES] = {0}, to_line[FRAMES], heard[FRAMES];

      dry[i] = 0.9F * WOPR_FEEDBACK_SILENT;
      g_assert_false (wopr_feedback_select () (&loop, &state, dry, zeros, to_line, heard));
      dry[i] = -WOPR_FEEDBACK_SILENT;
      g_assert_true (wopr_feedback_select () (&loop, &state, dry, zeros, to_line, heard));
    }
  }
}

static void
test_mixdown_matches_the_reference (void)
{
  WoprRandom random = wopr_random_from_seed (5);
  gfloat gains[FRAMES], drone[3 * FRAMES], bursts[WOPR_STEREO * FRAMES];

  fill (gains, G_N_ELEMENTS (gains), 1, &random);
  fill (drone, G_N_ELEMENTS (drone), 1, &random);
  fill (bursts, G_N_ELEMENTS (bursts), 1, &random);
  FOR_EACH_VECTOR_BUILD
  {
    for (guint channels = 1; channels <= WOPR_STEREO; channels++) {
      gfloat expected[G_N_ELEMENTS (drone)] = {0}, out[G_N_ELEMENTS (drone)] = {0};

      wopr_mixdown_c (gains, drone, FRAMES + 3, bursts, channels, expected + 1);
      wopr_mixdown_select () (gains, drone, FRAMES + 3, bursts, channels, out + 1);
      g_assert_cmpmem (out, sizeof out, expected, sizeof expected);
    }
  }
}

static void
test_weighted_rows_match_the_reference (void)
{
  enum {
    N_ROWS = 3 * WOPR_WEIGH_ROWS,
    LENGTH = 3 * WOPR_WEIGH_COLUMNS
  };
  WoprRandom random = wopr_random_from_seed (6);
  gdouble numbers[N_ROWS + N_ROWS * LENGTH], expected[LENGTH], out[LENGTH];

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    numbers[i] = wopr_random_between (&random, -1, 1);
  FOR_EACH_VECTOR_BUILD
  {
    for (guint n_rows = WOPR_WEIGH_ROWS; n_rows <= N_ROWS; n_rows += WOPR_WEIGH_ROWS) {
      wopr_weigh_c (numbers, numbers + N_ROWS, n_rows, LENGTH, expected);
      wopr_weigh_select () (numbers, numbers + N_ROWS, n_rows, LENGTH, out);
      for (guint i = 0; i < LENGTH; i++)
        assert_near (out[i], expected[i], 1e-14);
    }
  }
}

static void
test_floor_noise_matches_the_reference (void)
{
  const WoprFloorFilter filter = {2e-9, 1e-9, 0.1, 0.3, -0.9, 0.3};
  gfloat expected[WOPR_STEREO * FRAMES], out[WOPR_STEREO * FRAMES];

  FOR_EACH_VECTOR_BUILD
  {
    for (guint64 own_key = 1; own_key <= 2; own_key++) {
      WoprFloorPair expected_pair = {.shared_key = 1, .own_key = own_key}, pair = expected_pair;

      for (gint64 block = -2; block < 2; block++) {
        wopr_floor_noise_c (&filter, &expected_pair, block * FRAMES, expected);
        wopr_floor_noise_select () (&filter, &pair, block * FRAMES, out);
        g_assert_cmpfloat (signal_peak ((Signal){out, G_N_ELEMENTS (out), 1, 1}), >, 0.1);
        g_assert_cmpfloat (difference (out, expected, G_N_ELEMENTS (out)), <, 1e-6);
      }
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
  g_test_add_func (
      "/hum/kernels/the-fft-matches-its-definition", test_the_fft_matches_its_definition);
  g_test_add_func (
      "/hum/kernels/overlap-matches-the-reference", test_overlap_matches_the_reference);
  g_test_add_func (
      "/hum/kernels/mixdown-matches-the-reference", test_mixdown_matches_the_reference);
  g_test_add_func (
      "/hum/kernels/weighted-rows-match-the-reference", test_weighted_rows_match_the_reference);
  g_test_add_func (
      "/hum/kernels/floor-noise-matches-the-reference", test_floor_noise_matches_the_reference);
  g_test_add_func (
      "/hum/kernels/feedback-hears-a-peak-in-any-frame", test_feedback_hears_a_peak_in_any_frame);
  return g_test_run ();
}
