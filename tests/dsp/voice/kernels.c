/* Each vector kernel against its C reference, which calls libm where the vectors approximate. */
#include "dsp/cue/voice/kernels.h"
#include "dsp/cue/voice/filter.h"
#include "dsp/kernels/common/sinc.h"
#include "tests/dsp/voice/rig.h"

#define MAX_FRAMES 64
/* Odd, so that signals lie at every alignment. */
#define SIGNAL_FRAMES (MAX_FRAMES + WOPR_MAX_LANES + 1)
#define N_SIGNALS WOPR_SVF_MAX_FILTERS

typedef struct {
  gfloat signals[N_SIGNALS][SIGNAL_FRAMES];
} Signals;

/* Runs a kernel on signals that start as noise of ±1. */
typedef void Trial (const WoprVoiceKernels *kernels, GRand *rand, Signals *signals, guint frames);

static WoprPhaseRamp
random_ramp (GRand *rand)
{
  guint32 phase = g_rand_int (rand), step = g_rand_int (rand);

  return (WoprPhaseRamp){phase, step, g_rand_int (rand)};
}

static void
run_trial (Trial *trial, guint seed, guint frames, Signals *signals)
{
  WoprVoiceKernels kernels = wopr_voice_kernels_select ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);

  for (guint signal = 0; signal < N_SIGNALS; signal++)
    wopr_noise_c (g_rand_int (rand), signals->signals[signal], SIGNAL_FRAMES);
  trial (&kernels, rand, signals, frames);
}

static void
assert_paths_agree (Trial *trial, gdouble tolerance)
{
  for (guint seed = 0; seed < 10 * MAX_FRAMES; seed++) {
    guint frames = 1 + seed % MAX_FRAMES;
    Signals expected, signals;

    wopr_simd_set_cap (WOPR_SIMD_C);
    run_trial (trial, seed, frames, &expected);
    for (WoprSimd simd = WOPR_SIMD_BASELINE; simd <= WOPR_SIMD_BEST && wopr_simd_set_cap (simd);
         simd++) {
      run_trial (trial, seed, frames, &signals);
      for (guint signal = 0; signal < N_SIGNALS; signal++)
        g_assert_cmpfloat (signal_max_difference ((Signal){signals.signals[signal], frames, 1, 1},
                               (Signal){expected.signals[signal], frames, 1, 1}),
            <=, tolerance);
    }
  }
}

static const WoprWaveTable *
random_table (GRand *rand)
{
  return wopr_wave_table (wopr_wave_standard (WOPR_WAVE_SAWTOOTH), g_rand_int_range (rand, 1, 37));
}

static void
try_sine (const WoprVoiceKernels *kernels, GRand *rand, Signals *signals, guint frames)
{
  for (guint signal = 0; signal < N_SIGNALS; signal++)
    kernels->oscillate (
        &(WoprOscillation){.ramp = random_ramp (rand), .table = &(WoprWaveTable){0}},
        signals->signals[signal], frames);
}

static void
test_sine_is_within_a_millionth_of_libm (void)
{
  assert_paths_agree (try_sine, 1e-6);
}

static void
try_oscillate (const WoprVoiceKernels *kernels, GRand *rand, Signals *signals, guint frames)
{
  guint32 offsets[SIGNAL_FRAMES];

  for (guint i = 0; i < SIGNAL_FRAMES; i++)
    offsets[i] = g_rand_int (rand);
  for (guint signal = 0; signal < 8; signal++) {
    WoprOscillation oscillation = {random_ramp (rand), &(WoprWaveTable){0},
        signal & 1 ? offsets + 1 : NULL, signal & 2, 0.7F, -0.01F};

    if (signal & 4)
      oscillation.table = random_table (rand);
    kernels->oscillate (&oscillation, signals->signals[signal], frames);
  }
}

static void
test_oscillate_matches_its_reference (void)
{
  assert_paths_agree (try_oscillate, 2e-6);
}

static void
try_modulate (const WoprVoiceKernels *kernels, GRand *rand, Signals *signals, guint frames)
{
  WoprModulation modulation = {.ramp = random_ramp (rand), .passing = 3e9F, .limit = 2e9F};
  guint32 offsets[SIGNAL_FRAMES];

  modulation.steady = g_rand_double_range (rand, -1e9, 1e9);
  wopr_decay_init (&modulation.decay, g_rand_double_range (rand, 0.9, 1), 0);
  kernels->modulate (&modulation, offsets + 1, frames);
  g_assert_cmpuint (offsets[1], ==, 0);
  for (guint i = 0; i < frames; i++) {
    signals->signals[0][i] = offsets[i + 2] >> 16;
    signals->signals[1][i] = offsets[i + 2] & 0xffff;
  }
}

static void
test_modulate_gives_the_same_bits (void)
{
  assert_paths_agree (try_modulate, 0);
}

static void
try_noise (const WoprVoiceKernels *kernels, GRand *rand, Signals *signals, guint frames)
{
  kernels->noise (g_rand_int (rand), signals->signals[1], frames);
  kernels->noise (G_MAXUINT32 - 9, signals->signals[2], frames);
}

static void
test_noise_gives_the_same_bits (void)
{
  assert_paths_agree (try_noise, 0);
}

static void
try_resample (const WoprVoiceKernels *kernels, GRand *rand, Signals *signals, guint frames)
{
  static const guint lengths[] = {
      WOPR_RESAMPLE_SHORT_TAPS, WOPR_RESAMPLE_MEDIUM_TAPS, WOPR_RESAMPLE_LONG_TAPS};
  gdouble step = g_rand_double_range (rand, 0.1, 3);
  WoprResampling resampling = {
      .position = g_rand_int (rand), .step = step * 0x1p32, .end = 30 * WOPR_RESAMPLE_FRAME};

  wopr_sinc_prepare ();
  wopr_sinc_choose (&resampling, lengths[g_rand_int_range (rand, 0, G_N_ELEMENTS (lengths))]);
  kernels->resample (
      &resampling, signals->signals[0] + WOPR_RESAMPLE_LONG_TAPS / 2, signals->signals[1], frames);
}

static void
test_resample_matches_its_reference (void)
{
  assert_paths_agree (try_resample, 1e-6);
}

static WoprSvfTuning
random_tuning (GRand *rand, WoprFilterKind kind)
{
  return wopr_svf_tuning (kind, g_rand_double_range (rand, 0.001, 0.3), 1.5);
}

static void
try_filter (const WoprVoiceKernels *kernels, GRand *rand, Signals *signals, guint frames)
{
  WoprSvfBatch batch = {.n_filters = g_rand_int_range (rand, 1, N_SIGNALS + 1)};
  WoprVoiceFilter filters[N_SIGNALS] = {0};

  batch.sweeps = g_rand_boolean (rand);
  for (guint i = 0; i < batch.n_filters; i++) {
    wopr_voice_filter_jump (&filters[i], random_tuning (rand, i % 3));
    if (batch.sweeps)
      wopr_voice_filter_sweep (&filters[i], random_tuning (rand, i % 3));
    batch.filters[i] = &filters[i].svf;
    batch.signals[i] = signals->signals[i];
  }
  /* The second run shows the state that the first left. */
  kernels->filter (&batch, frames);
  kernels->filter (&batch, frames);
}

static void
test_filter_matches_its_reference (void)
{
  assert_paths_agree (try_filter, 5e-6);
}

static void
try_shape (const WoprVoiceKernels *kernels, GRand *rand, Signals *signals, guint frames)
{
  for (guint signal = 0; signal < N_SIGNALS; signal++) {
    WoprShape shape = {.rise_slope = 0.1F, .top = 0.9F, .fade_curve = 1};

    shape.start = g_rand_double_range (rand, -20, 0);
    shape.fall_start = g_rand_double_range (rand, -50, 100);
    shape.halvings = exp2 (g_rand_double_range (rand, -12, 4));
    shape.end = exp2 (g_rand_double_range (rand, 0, 10));
    shape.fade_slope = exp2 (g_rand_double_range (rand, -12, 0));
    if (signal % 2 == 1)
      shape.fade_curve = exp2 (g_rand_double_range (rand, -4, 6));
    kernels->shape (&shape, signals->signals[signal], frames);
  }
}

static void
test_shape_is_within_a_millionth_of_libm (void)
{
  assert_paths_agree (try_shape, 1e-6);
}

static void
try_pan (const WoprVoiceKernels *kernels, GRand *rand, Signals *signals, guint frames)
{
  WoprDecay decay;
  const WoprPanning pannings[] = {{{1, 0.5F, 0}, {1, 0.5F, 0}, FALSE, &decay},
      {{0.2F, -1, 0.3F}, {0.2F, -1, 0.3F}, FALSE, &decay},
      {{1, 0, 0.5F}, {0.3F, 1, 0}, TRUE, &decay}};

  wopr_decay_init (&decay, g_rand_double_range (rand, 0.9, 1), 0);
  for (guint i = 0; i < G_N_ELEMENTS (pannings); i++)
    kernels->pan (&pannings[i], signals->signals[0],
        (gfloat *[]){signals->signals[1], signals->signals[2], signals->signals[3]}, frames);
}

static void
test_pan_matches_its_reference (void)
{
  assert_paths_agree (try_pan, 2e-6);
}

static void
try_sum (const WoprVoiceKernels *kernels, GRand *rand, Signals *signals, guint frames)
{
  WoprSummands summands = {.n_signals = g_rand_int_range (rand, 1, WOPR_SUM_MAX_SIGNALS + 1)};

  summands.has_send = g_rand_boolean (rand);
  for (guint s = 0; s < summands.n_signals; s++) {
    summands.signals[s].samples = signals->signals[WOPR_PAN_OUTPUTS + s / 2] + s;
    for (guint i = 0; i < WOPR_PAN_OUTPUTS - (summands.has_send ? 0 : 1); i++)
      summands.signals[s].gains[i] = g_rand_double_range (rand, -0.5, 0.5);
  }
  kernels->sum (
      &summands, (gfloat *[]){signals->signals[0], signals->signals[1], signals->signals[2]});
}

static void
test_sum_matches_its_reference (void)
{
  assert_paths_agree (try_sum, 2e-6);
}

static void
fill_lane (WoprLanes *lanes, guint lane, WoprVoiceFilter *filter, GRand *rand)
{
  WoprPhaseRamp ramp = random_ramp (rand);
  const WoprWaveTable *table = random_table (rand);
  gboolean is_noise = lanes->source == WOPR_LANES_NOISE;
  WoprFilterKind kind = is_noise ? lane % 3 : WOPR_FILTER_LOWPASS;

  wopr_voice_filter_jump (filter, random_tuning (rand, kind));
  if (lanes->sweeps)
    wopr_voice_filter_sweep (filter, random_tuning (rand, kind));
  lanes->filters[lane] = &filter->svf;
  lanes->phase[lane] = ramp.phase;
  lanes->step[lane] = is_noise ? 1 : ramp.step;
  lanes->bend[lane] = is_noise ? 0 : ramp.bend;
  lanes->samples[lane] = table->samples;
  lanes->bits[lane] = table->bits;
  lanes->poles[lane] = lanes->has_one_pole && lane % 3 != 0 ? g_rand_double (rand) : 0;
  lanes->pole_states[lane] = &filter->svf.padding[0];
  lanes->level[lane] = lane < lanes->n_voices ? 0.3F : 0;
  lanes->fall[lane] = g_rand_double_range (rand, 0.9, 1);
  for (guint i = lanes->is_plain ? 1 : 0; i < lanes->n_outputs; i++) {
    lanes->gains[i].from[lane] = g_rand_double (rand);
    lanes->gains[i].to[lane] = lanes->is_plain ? lanes->gains[i].from[lane] : g_rand_double (rand);
  }
}

static void
try_lanes (const WoprVoiceKernels *kernels, GRand *rand, Signals *signals, guint frames)
{
  guint choice = g_rand_int (rand);
  WoprLanes lanes = {.source = choice % 3,
      .n_voices = 1 + choice / 3 % WOPR_MAX_LANES,
      .is_filtered = g_rand_boolean (rand),
      .is_plain = choice / 48 % 2};
  WoprVoiceFilter filters[WOPR_MAX_LANES] = {0};
  WoprLaneSums sums = {0};

  lanes.sweeps = lanes.is_filtered && g_rand_boolean (rand);
  lanes.has_one_pole = !lanes.is_plain && choice / 480 % 2;
  lanes.n_outputs = WOPR_LANES_STEREO_OUTPUTS + (lanes.is_plain ? 0 : choice / 96 % 5);
  for (guint lane = 0; lane < WOPR_MAX_LANES; lane++)
    fill_lane (&lanes, lane, &filters[lane], rand);
  /* The second round shows the state of the filters, and that folding cleared the sums. */
  for (guint round = 0; round < 2; round++) {
    kernels->lanes (&lanes, &sums, frames);
    for (guint i = 0; i < lanes.n_outputs; i++)
      kernels->fold (sums.lanes[i], signals->signals[round * lanes.n_outputs + i], frames);
  }
}

static void
test_lanes_match_their_reference (void)
{
  assert_paths_agree (try_lanes, 5e-6);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func (
      "/kernels/sine-is-within-a-millionth-of-libm", test_sine_is_within_a_millionth_of_libm);
  g_test_add_func (
      "/kernels/oscillate-matches-its-reference", test_oscillate_matches_its_reference);
  g_test_add_func ("/kernels/modulate-gives-the-same-bits", test_modulate_gives_the_same_bits);
  g_test_add_func ("/kernels/noise-gives-the-same-bits", test_noise_gives_the_same_bits);
  g_test_add_func ("/kernels/resample-matches-its-reference", test_resample_matches_its_reference);
  g_test_add_func ("/kernels/filter-matches-its-reference", test_filter_matches_its_reference);
  g_test_add_func (
      "/kernels/shape-is-within-a-millionth-of-libm", test_shape_is_within_a_millionth_of_libm);
  g_test_add_func ("/kernels/pan-matches-its-reference", test_pan_matches_its_reference);
  g_test_add_func ("/kernels/sum-matches-its-reference", test_sum_matches_its_reference);
  g_test_add_func ("/kernels/lanes-match-their-reference", test_lanes_match_their_reference);
  return g_test_run ();
}
