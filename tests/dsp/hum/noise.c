/* A profile's noises: spectrum, level, width, gusts and impulses. */
#include "tests/dsp/hum/recording.h"

#define NOISE(keys) "{base: none, noise: [{" keys "}]}"
#define FLAT "spectrum: [[500, 0], [8000, 0]]"

static gdouble
level_db (const Recording *recording, guint channel)
{
  return to_db (signal_rms (recording_channel (recording, channel)));
}

/* The power in a band of [[25, -3], [200, 0], [6000, -12], [20000, -40]], unscaled. */
static gdouble
expected_power (gdouble low_hz, gdouble high_hz)
{
  gdouble power = 0;

  for (guint i = 0; i < 10000; i++) {
    gdouble step_hz = (high_hz - low_hz) / 10000, hz = low_hz + (i + 0.5) * step_hz;
    gdouble db = hz < 200 ? log2 (hz / 200)
        : hz < 6000       ? -12 * log (hz / 200) / log (30)
                          : -12 - 28 * log (hz / 6000) / log (20000.0 / 6000);

    power += pow (10, db / 10) * step_hz;
  }
  return power;
}

static void
test_every_band_follows_the_spectrum_at_every_rate (void)
{
  static const guint rates[] = {8000, 22050, 44100, 48000, 96000};

  for (guint i = 0; i < G_N_ELEMENTS (rates); i++) {
    g_autoptr (Recording) recording = record (
        (Setup){NOISE ("spectrum: [[25, -3], [200, 0], [6000, -12], [20000, -40]], level: -4"),
            .seed = i, .rate = rates[i], .channels = 1},
        40);
    g_autoptr (Spectrum) spectrum = spectrum_new (recording_channel (recording, 0), 65536);

    for (guint sixth = 2; sixth < 57; sixth++) {
      gdouble low_hz = 25 * exp2 (sixth / 6.0), high_hz = low_hz * exp2 (1 / 6.0);
      gdouble share = expected_power (low_hz, high_hz) / expected_power (25, 20000);

      /* A band's measured level wanders by 4.3 dB over the root of its width times the time. */
      if (high_hz < rates[i] / 2.0)
        assert_near (10 * log10 (spectrum_band_power (spectrum, low_hz, high_hz)),
            -22 + 10 * log10 (share), 0.1 + 4 * 4.3 / sqrt (40 * (high_hz - low_hz)));
    }
  }
}

static void
test_it_is_silent_outside_its_spectrum (void)
{
  static const gdouble lows_hz[] = {40, 140, 320, 1200, 2800, 8000};

  for (guint i = 0; i < G_N_ELEMENTS (lows_hz); i++) {
    g_autofree gchar *profile =
        g_strdup_printf (NOISE ("spectrum: [[%g, 0], [%g, 0]]"), lows_hz[i], 2 * lows_hz[i]);
    g_autoptr (Recording) recording = record ((Setup){.profile = profile}, 20);
    g_autoptr (Spectrum) spectrum = spectrum_new (recording_channel (recording, 0), 65536);
    gdouble outside = spectrum_band_power (spectrum, 0, 0.7 * lows_hz[i]) +
        spectrum_band_power (spectrum, 2.4 * lows_hz[i], 24000);

    assert_near (level_db (recording, 0), -18, 0.4);
    g_assert_cmpfloat (10 * log10 (outside), <, -18 - 60);
  }
}

static void
test_a_narrow_peak_keeps_its_power (void)
{
  g_autoptr (Recording) recording =
      record ((Setup){.profile = NOISE ("spectrum: [[20, -40], [9000, -40], [9000, 0], [9002, 0], "
                                        "[9002, -40], [20020, -40]]")},
          30);

  assert_near (signal_band_db (recording_channel (recording, 0), 4096, 8850, 9150), -21, 0.4);
}

static void
test_width_sets_the_correlation_of_any_two_channels (void)
{
  static const gchar *const profiles[] = {NOISE (FLAT), NOISE (FLAT ", density: 3000")};

  for (guint i = 0; i < 12; i++) {
    gdouble width = i % 3 * 0.5;
    g_autofree gchar *options = g_strdup_printf ("width=%g", width);
    g_autoptr (Recording) recording =
        record ((Setup){profiles[i % 2], options, .channels = i < 6 ? 2 : 5}, 4);

    for (guint c = 1; c < recording->channels; c++) {
      Signal first = recording_channel (recording, 0), other = recording_channel (recording, c);

      assert_near (level_db (recording, c), -18, 0.25);
      assert_near (signal_correlation (first, other), 1 - width * width, 0.03);
      if (width == 0)
        g_assert_cmpfloat (signal_max_difference (first, other), ==, 0);
    }
  }
}

static void
test_its_own_width_wins (void)
{
  g_autoptr (Recording) recording =
      record ((Setup){NOISE (FLAT ", width: 0.9"), .options = "width=0.1"}, 4);

  assert_near (
      signal_correlation (recording_channel (recording, 0), recording_channel (recording, 1)), 0.19,
      0.03);
}

static void
test_noises_are_independent_and_add_to_the_tones (void)
{
  g_autoptr (Recording) recording = record (
      (Setup){"{base: none, partials: [[100, 1]], tone_level: -6, noise: [{" FLAT "}, {" FLAT "}]}",
          .options = "shimmer=0"},
      4);

  assert_near (signal_band_db (recording_channel (recording, 0), 4096, 0, 200), -24, 0.05);
  assert_near (signal_band_db (recording_channel (recording, 0), 4096, 300, 9000), -15, 0.1);
}

typedef struct {
  gdouble mean, deviation, correlation; /* the last across `lag` */
} Wander;

static Wander
measure_wander (Signal signal, gdouble step_s, guint lag, gdouble (*measure) (Signal))
{
  guint n = (guint) ((gdouble) signal.frames / signal.rate / step_s);
  g_autofree gdouble *values = g_new (gdouble, n);
  gdouble mean = 0, variance = 0, covariance = 0;

  for (guint i = 0; i < n; i++)
    mean += (values[i] = measure (signal_slice (signal, i * step_s, (i + 1) * step_s))) / n;
  for (guint i = 0; i < n; i++) {
    variance += pow (values[i] - mean, 2) / n;
    covariance += (values[i] - mean) * (values[(i + lag) % n] - mean) / n;
  }
  return (Wander){mean, sqrt (variance), covariance / variance};
}

static gdouble
slice_db (Signal signal)
{
  return to_db (signal_rms (signal));
}

static gdouble
slice_octaves (Signal signal)
{
  return log2 (signal_crossing_hz (signal));
}

static void
test_a_gust_of_level_has_its_depth_and_time (void)
{
  g_autoptr (Recording) recording =
      record ((Setup){NOISE ("spectrum: [[20, 0], [3900, 0]], gust: {time: 0.5, level: 4}"),
                  .rate = 8000, .channels = 1},
          600);
  Wander wander = measure_wander (recording_channel (recording, 0), 0.05, 10, slice_db);

  assert_near (wander.deviation, 4, 0.3);
  assert_near (wander.correlation, 0.5, 0.1);
  assert_near (level_db (recording, 0), -18, 0.4);
}

static void
test_a_gust_of_pitch_has_its_depth_and_time (void)
{
  g_autoptr (Recording) recording =
      record ((Setup){NOISE ("spectrum: [[950, 0], [1050, 0]], gust: {time: 0.5, pitch: 0.3}"),
                  .rate = 8000, .channels = 1},
          600);
  Wander wander = measure_wander (recording_channel (recording, 0), 0.05, 10, slice_octaves);

  assert_near (wander.mean, log2 (1000), 0.04);
  assert_near (wander.deviation, 0.3, 0.03);
  assert_near (wander.correlation, 0.5, 0.1);
  assert_near (level_db (recording, 0), -18, 0.1);
}

static gdouble
deviation_of_two_gusts_db (const gchar *keys)
{
  g_autofree gchar *text = g_strdup_printf (
      "{base: none, noise: [{spectrum: [[20, 0], [1900, 0]], gust: {time: 0.2, level: 4, %s}},"
      " {spectrum: [[2000, 0], [3900, 0]], gust: {time: 0.2, level: 4, shared: true}}]}",
      keys);
  g_autoptr (Recording) recording = record ((Setup){text, .rate = 8000, .channels = 1}, 200);

  return measure_wander (recording_channel (recording, 0), 0.02, 1, slice_db).deviation;
}

/* The level of a sum wanders less than its parts' do, unless they move as one. */
static void
test_shared_gusts_move_as_one (void)
{
  assert_near (deviation_of_two_gusts_db ("shared: true"), 4, 0.3);
  assert_near (deviation_of_two_gusts_db ("shared: false"), 3.05, 0.3);
}

static void
test_fast_gusts_multiply_and_add_no_power (void)
{
  g_autoptr (Recording) recording =
      record ((Setup){NOISE (FLAT ", gust: [{time: 0.02, level: 3}, {time: 0.1, level: 4}]"),
                  .channels = 1},
          60);

  assert_near (
      measure_wander (recording_channel (recording, 0), 0.004, 1, slice_db).deviation, 5, 0.4);
  assert_near (level_db (recording, 0), -18, 0.5);
}

static void
test_impulses_come_at_random_at_their_density (void)
{
  g_autoptr (Recording) recording =
      record ((Setup){NOISE ("spectrum: [[1, 0], [24000, 0]], density: 40"), .channels = 1}, 50);
  Signal signal = recording_channel (recording, 0);
  gdouble mean_size = wopr_db_to_gain (-18) * sqrt (48000 / 40.0);
  guint n = 0, n_short_gaps = 0;
  gsize last = 0;

  for (gsize i = 0; i < signal.frames; i++) {
    if (fabs (signal_at (signal, i)) > 0.2 * mean_size) {
      n++;
      n_short_gaps += i - last < 48000 / 40;
      last = i;
    }
  }
  assert_near (n, 2000, 150);
  assert_near ((gdouble) n_short_gaps / n, 1 - exp (-1), 0.04);
  assert_near (level_db (recording, 0), -18, 0.4);
}

static void
test_impulses_have_the_spectrum (void)
{
  g_autoptr (Recording) recording =
      record ((Setup){.profile = NOISE ("spectrum: [[500, 0], [8000, -12]], density: 200")}, 30);

  /* Falling by 3 dB an octave, each has a quarter of the power. */
  for (guint low_hz = 500; low_hz < 8000; low_hz *= 2)
    assert_near (
        signal_band_db (recording_channel (recording, 0), 4096, low_hz, 2 * low_hz), -24, 0.5);
}

static void
test_what_is_past_half_the_rate_is_left_out (void)
{
  g_autoptr (Recording) recording = record (
      (Setup){"{base: none, partials: [[500, 1], [7000, 1]], noise: [{spectrum: [[2000, 0], "
              "[6000, 0]]}, {spectrum: [[4000, 0], [9000, 0]]}]}",
          "shimmer=0 width=0", .rate = 8000},
      10);
  Signal signal = recording_channel (recording, 0);

  assert_near (signal_band_db (signal, 4096, 450, 550), -21, 0.05);
  g_assert_cmpfloat (signal_band_db (signal, 4096, 600, 1500), <, -90);
  assert_near (signal_band_db (signal, 4096, 1900, 4000), -21, 0.1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/hum/noise/every-band-follows-the-spectrum-at-every-rate",
      test_every_band_follows_the_spectrum_at_every_rate);
  g_test_add_func (
      "/hum/noise/it-is-silent-outside-its-spectrum", test_it_is_silent_outside_its_spectrum);
  g_test_add_func ("/hum/noise/a-narrow-peak-keeps-its-power", test_a_narrow_peak_keeps_its_power);
  g_test_add_func ("/hum/noise/width-sets-the-correlation-of-any-two-channels",
      test_width_sets_the_correlation_of_any_two_channels);
  g_test_add_func ("/hum/noise/its-own-width-wins", test_its_own_width_wins);
  g_test_add_func ("/hum/noise/noises-are-independent-and-add-to-the-tones",
      test_noises_are_independent_and_add_to_the_tones);
  g_test_add_func ("/hum/noise/a-gust-of-level-has-its-depth-and-time",
      test_a_gust_of_level_has_its_depth_and_time);
  g_test_add_func ("/hum/noise/a-gust-of-pitch-has-its-depth-and-time",
      test_a_gust_of_pitch_has_its_depth_and_time);
  g_test_add_func ("/hum/noise/shared-gusts-move-as-one", test_shared_gusts_move_as_one);
  g_test_add_func (
      "/hum/noise/fast-gusts-multiply-and-add-no-power", test_fast_gusts_multiply_and_add_no_power);
  g_test_add_func ("/hum/noise/impulses-come-at-random-at-their-density",
      test_impulses_come_at_random_at_their_density);
  g_test_add_func ("/hum/noise/impulses-have-the-spectrum", test_impulses_have_the_spectrum);
  g_test_add_func ("/hum/noise/what-is-past-half-the-rate-is-left-out",
      test_what_is_past_half_the_rate_is_left_out);
  return g_test_run ();
}
