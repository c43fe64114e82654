/* The partials and the noise floor, against their laws. */
#include "dsp/kernels/simd.h"
#include "tests/dsp/hum/recording.h"

#define STEADY "drift=0 voice-drift=0 shimmer=0 rumble-level=-120 bursts=0"
#define ONE_SINE "partials: [[100, 1]]"

static const guint rates[] = {8000, 11025, 22050, 44100, 96000, 384000};

static void
test_pitch_and_level_hold_at_every_rate (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (rates); i++) {
    g_autoptr (Recording) recording =
        record ((Setup){.options = STEADY, .rate = rates[i], .channels = 1}, 10);
    Signal low = signal_thinned (
        recording_channel (recording, 0), rates[i] % 1000 == 0 ? rates[i] / 1000 : 15);

    assert_near (signal_strongest_hz (low, 20, 300), 124.942, 0.01);
    assert_near (to_db (signal_rms (low)), -18, 0.1);
    assert_near (
        signal_amplitude_at (low, 289.639) / signal_amplitude_at (low, 124.942), 0.05524, 1e-4);
  }
}

static void
test_a_seed_has_the_same_phases_at_every_rate (void)
{
  const gchar *options = "rumble-level=-120 bursts=0";
  g_autoptr (Recording) slow = record ((Setup){.options = options, .rate = 8000}, 2);
  g_autoptr (Recording) fast = record ((Setup){.options = options, .rate = 48000}, 2);

  g_assert_cmpfloat (signal_max_difference (recording_channel (slow, 0),
                         signal_thinned (recording_channel (fast, 0), 6)),
      <, 2e-3);
}

static void
test_partials_of_any_pitch_have_no_images (void)
{
  /* Those that end in 1 or 3 are the highest that each rate of the low domain carries. */
  static const guint pitches_hz[] = {30, 313, 631, 1261, 2521, 5041, 9000, 20000};

  for (guint i = 0; i < G_N_ELEMENTS (pitches_hz); i++) {
    gdouble freq_hz = pitches_hz[i];
    g_autofree gchar *profile = g_strdup_printf ("partials: [[%u, 3]]", pitches_hz[i]);
    g_autoptr (Recording) recording = record ((Setup){.profile = profile, .options = STEADY}, 0.5);
    Signal right = recording_channel (recording, 1);

    assert_near (to_db (signal_amplitude_at (right, freq_hz) / G_SQRT2), -18, 0.01);
    g_assert_cmpfloat (signal_band_db (right, 16384, 0, freq_hz - 20), <, -18 - 85);
    g_assert_cmpfloat (signal_band_db (right, 16384, freq_hz + 20, INFINITY), <, -18 - 85);
  }
}

static void
test_thousands_of_partials_keep_the_level (void)
{
  g_autoptr (GString) profile = g_string_new ("partials:\n");
  g_autoptr (Recording) recording = NULL;

  /* Whole cycles in 2 s, so that their powers add exactly. */
  for (guint i = 0; i < 4096; i++)
    g_string_append_printf (profile, "- [%u.%u, %u]\n", 50 + i / 2, i % 2 * 5, 1 + i % 7);
  recording = record ((Setup){.profile = profile->str, .options = STEADY, .rate = 8000}, 2);
  for (guint channel = 0; channel < 2; channel++)
    assert_near (to_db (signal_rms (recording_channel (recording, channel))), -18, 0.01);
}

/* Measures a lone partial every quarter of a second, and gives the RMS and the autocorrelation. */
static void
follow (const gchar *options, gdouble (*measure) (Signal), gdouble lag_s, gdouble *rms,
    gdouble *correlation)
{
  enum {
    N_VALUES = 4 * 2400
  };
  g_autoptr (Recording) recording =
      recording_new ((Setup){.profile = ONE_SINE, .options = STEADY, .rate = 8000});
  g_autofree gfloat *values = g_new (gfloat, N_VALUES);
  Signal all = {values, N_VALUES, 1, 4};

  recording_set (recording, options);
  for (guint i = 0; i < N_VALUES; i++) {
    g_array_set_size (recording->samples, 0);
    recording_run (recording, 0.25);
    values[i] = (gfloat) measure (signal_thinned (recording_channel (recording, 0), 4));
  }
  *rms = signal_rms (all);
  *correlation =
      signal_correlation (signal_slice (all, 0, 2400 - lag_s), signal_slice (all, lag_s, 2400));
}

static gdouble
detune (Signal signal)
{
  return signal_crossing_hz (signal) / 100 - 1;
}

static void
test_drift_has_its_depth_and_correlation_time (void)
{
  gdouble rms, correlation;

  follow ("drift=0.004", detune, 3, &rms, &correlation);
  assert_near (rms, 0.004, 0.0003);
  assert_near (correlation, 0.37, 0.1);
  follow ("voice-drift=0.01 drift-time=1.5", detune, 1.5, &rms, &correlation);
  assert_near (rms, 0.01, 0.0008);
  assert_near (correlation, 0.37, 0.1);
}

/* For a mean power of 1, a level that is normal in dB must be centred σ² ln(10) / 20 below 0. */
static gdouble
swell_db (Signal signal)
{
  return to_db (signal_rms (signal)) + 18 + 4 * 4 * G_LN10 / 20;
}

static void
test_shimmer_has_its_depth_and_correlation_time (void)
{
  gdouble rms, correlation;

  follow ("shimmer=4", swell_db, 4, &rms, &correlation);
  assert_near (rms, 4, 0.3);
  assert_near (correlation, 0.5, 0.1);
}

static void
test_shimmer_adds_no_power (void)
{
  g_autoptr (Recording) recording =
      record ((Setup){.options = "shimmer=5 shimmer-time=0.3 bursts=0", .rate = 8000}, 200);

  assert_near (to_db (signal_rms (recording_channel (recording, 0))), -18, 0.4);
}

static void
test_drift_is_common_and_voice_drift_is_not (void)
{
  for (guint own = 0; own < 2; own++) {
    g_autoptr (Recording) recording = recording_new (
        (Setup){.profile = "partials: [[100, 1], [250, 1]]", .options = STEADY, .rate = 8000});
    gfloat detunes[2][200];

    recording_set (recording, own ? "voice-drift=0.01 drift-time=1" : "drift=0.01 drift-time=1");
    recording_run (recording, 100);
    for (guint i = 0; i < 200; i++) {
      Signal slice = signal_slice (
          signal_thinned (recording_channel (recording, 0), 8), i / 2.0, (i + 1) / 2.0);

      detunes[0][i] = (gfloat) (signal_strongest_hz (slice, 80, 120) / 100 - 1);
      detunes[1][i] = (gfloat) (signal_strongest_hz (slice, 200, 300) / 250 - 1);
    }
    assert_near (
        signal_correlation ((Signal){detunes[0], 200, 1, 2}, (Signal){detunes[1], 200, 1, 2}),
        own ? 0 : 1, own ? 0.3 : 0.01);
  }
}

static void
test_spacing_offsets_the_right_channel (void)
{
  g_autoptr (Recording) recording =
      record ((Setup){.profile = ONE_SINE, .options = STEADY " width=0.5 spacing=0.004"}, 1);

  assert_near (
      signal_correlation (recording_channel (recording, 0), recording_channel (recording, 1)),
      cos (WOPR_TAU * 100 * 0.5 * 0.004), 1e-4);
}

static void
test_mono_is_as_loud_as_stereo (void)
{
  g_autoptr (Recording) mono =
      record ((Setup){.options = "hiss=1 hiss-level=0", .rate = 8000, .channels = 1}, 30);
  g_autoptr (Recording) stereo =
      record ((Setup){.options = "hiss=1 hiss-level=0", .rate = 8000}, 30);

  for (guint channel = 0; channel < 2; channel++)
    assert_near (to_db (signal_rms (recording_channel (stereo, channel)) /
                     signal_rms (recording_channel (mono, 0))),
        0, 0.15);
}

static void
test_no_width_gives_identical_channels (void)
{
  for (WoprSimd simd = WOPR_SIMD_C; simd <= WOPR_SIMD_BEST && wopr_simd_set_cap (simd); simd++) {
    g_autoptr (Recording) recording =
        record ((Setup){.options = "width=0 hiss=1 burst-rate=300"}, 3);

    g_assert_cmpuint (recording->bursts->len, >, 0);
    g_assert_cmpfloat (
        signal_max_difference (recording_channel (recording, 0), recording_channel (recording, 1)),
        ==, 0);
  }
}

static Recording *
record_only (const gchar *options, guint rate, gdouble seconds)
{
  Setup setup = {.options = "rumble-level=-120 bursts=0", .rate = rate};
  g_autoptr (Recording) without = record (setup, seconds);
  Recording *recording = recording_new (setup);

  recording_set (recording, options);
  recording_run (recording, seconds);
  recording_subtract (recording, without);
  return recording;
}

static void
test_noise_has_its_level_and_width_at_every_rate (void)
{
  static const gchar *const bands[] = {"rumble-level=-10", "hiss=1 hiss-level=-10"};

  for (guint i = 0; i < G_N_ELEMENTS (rates); i++) {
    for (guint band = 0; band < G_N_ELEMENTS (bands); band++) {
      g_autoptr (Recording) noise = record_only (bands[band], rates[i], 6);

      assert_near (to_db (signal_rms (recording_channel (noise, 0))), -28, 0.5);
      assert_near (signal_correlation (recording_channel (noise, 0), recording_channel (noise, 1)),
          1 - 0.6 * 0.6, 0.07);
    }
  }
}

static void
test_each_part_has_its_own_random_stream (void)
{
  static const gchar *const parts[] = {"rumble-level=-20", "hiss=1", "bursts=1"};
  g_autoptr (Recording) whole = record_only ("rumble-level=-20 hiss=1 bursts=1", 48000, 4);

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++) {
    g_autoptr (Recording) part = record_only (parts[i], 48000, 4);

    g_assert_cmpfloat (signal_peak (recording_channel (part, 0)), >, 0.005);
    recording_subtract (whole, part);
  }
  g_assert_cmpfloat (signal_peak (recording_channel (whole, 0)), <, 1e-6);
}

static void
test_neighbouring_seeds_differ (void)
{
  g_autoptr (Recording) one = record ((Setup){.seed = 1, .rate = 8000}, 60);
  g_autoptr (Recording) two = record ((Setup){.seed = 2, .rate = 8000}, 60);

  assert_near (signal_correlation (recording_channel (one, 0), recording_channel (two, 0)), 0, 0.2);
}

static void
assert_instruction_sets_agree (Setup setup)
{
  g_autoptr (Recording) reference = NULL;

  wopr_simd_set_cap (WOPR_SIMD_C);
  reference = record (setup, 5);
  for (WoprSimd simd = WOPR_SIMD_BASELINE; simd <= WOPR_SIMD_BEST && wopr_simd_set_cap (simd);
       simd++) {
    g_autoptr (Recording) recording = record (setup, 5);

    g_assert_cmpfloat (recording_difference (recording, reference, 0), <, 1e-5);
  }
}

static void
test_instruction_sets_agree (void)
{
  assert_instruction_sets_agree ((Setup){.options = "level=-6 hiss=1 burst-rate=300"});
  assert_instruction_sets_agree ((Setup){EVERY_PART, .options = "level=-12 speed=1.3"});
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func (
      "/hum/drone/pitch-and-level-hold-at-every-rate", test_pitch_and_level_hold_at_every_rate);
  g_test_add_func ("/hum/drone/a-seed-has-the-same-phases-at-every-rate",
      test_a_seed_has_the_same_phases_at_every_rate);
  g_test_add_func (
      "/hum/drone/partials-of-any-pitch-have-no-images", test_partials_of_any_pitch_have_no_images);
  g_test_add_func (
      "/hum/drone/thousands-of-partials-keep-the-level", test_thousands_of_partials_keep_the_level);
  g_test_add_func ("/hum/drone/drift-has-its-depth-and-correlation-time",
      test_drift_has_its_depth_and_correlation_time);
  g_test_add_func ("/hum/drone/shimmer-has-its-depth-and-correlation-time",
      test_shimmer_has_its_depth_and_correlation_time);
  g_test_add_func ("/hum/drone/shimmer-adds-no-power", test_shimmer_adds_no_power);
  g_test_add_func ("/hum/drone/drift-is-common-and-voice-drift-is-not",
      test_drift_is_common_and_voice_drift_is_not);
  g_test_add_func (
      "/hum/drone/spacing-offsets-the-right-channel", test_spacing_offsets_the_right_channel);
  g_test_add_func ("/hum/drone/mono-is-as-loud-as-stereo", test_mono_is_as_loud_as_stereo);
  g_test_add_func (
      "/hum/drone/no-width-gives-identical-channels", test_no_width_gives_identical_channels);
  g_test_add_func ("/hum/drone/noise-has-its-level-and-width-at-every-rate",
      test_noise_has_its_level_and_width_at_every_rate);
  g_test_add_func (
      "/hum/drone/each-part-has-its-own-random-stream", test_each_part_has_its_own_random_stream);
  g_test_add_func ("/hum/drone/neighbouring-seeds-differ", test_neighbouring_seeds_differ);
  g_test_add_func ("/hum/drone/instruction-sets-agree", test_instruction_sets_agree);
  return g_test_run ();
}
