/* The hum at speeds other than 1. */
#include "tests/dsp/hum/recording.h"

#define STEADY "drift=0 voice-drift=0 shimmer=0 width=0"

static Recording *
record_at (const gchar *profile, gdouble speed, gdouble seconds)
{
  Recording *recording = recording_new ((Setup){profile, .options = STEADY});

  recording->settings.speed = speed;
  wopr_hum_set (recording->hum, &recording->settings);
  recording_run (recording, seconds);
  return recording;
}

static void
test_it_scales_tones_and_under_1_their_level (void)
{
  static const gdouble speeds[] = {0.01, 0.5, 0.999, 1.5, 4}, freqs_hz[] = {200, 1100, 4000};

  for (guint i = 0; i < G_N_ELEMENTS (speeds); i++) {
    g_autoptr (Recording) recording = record_at (
        "{base: none, partials: [[1100, 1], [4000, 1]], cycles: {a: {freq: 100, harmonics: [0, 1]}}}",
        speeds[i], 4);

    for (guint j = 0; j < G_N_ELEMENTS (freqs_hz); j++)
      assert_near (
          to_db (signal_amplitude_at (recording_channel (recording, 1), freqs_hz[j] * speeds[i])),
          -18 + to_db (sqrt (2.0 / 3) * MIN (speeds[i], 1)), 0.02);
  }
}

static void
test_it_scales_noise_rumble_and_hiss (void)
{
  static const gchar *const profiles[] = {
      "{base: none, noise: [{spectrum: [[100, 0], [4000, -20]]}]}", "{base: none, rumble: {}}",
      "{base: none, hiss: {}, properties: {hiss: true}}"};

  for (guint i = 0; i < G_N_ELEMENTS (profiles); i++) {
    g_autoptr (Recording) plain = record_at (profiles[i], 1, 16);
    g_autoptr (Recording) fast = record_at (profiles[i], 4, 4);

    for (guint low_hz = 100; low_hz < 800; low_hz *= 2)
      assert_near (signal_band_db (recording_channel (fast, 0), 8192, 4 * low_hz, 8 * low_hz),
          signal_band_db (recording_channel (plain, 0), 32768, low_hz, 2 * low_hz), 0.05);
  }
}

static void
test_bursts_keep_their_pitch_and_time (void)
{
  const gchar *profile = "{base: none, bursts: {ping: {}, pong: {}}}";
  g_autoptr (Recording) plain = record_at (profile, 1, 5);
  g_autoptr (Recording) fast = record_at (profile, 3, 5);

  g_assert_cmpfloat (signal_peak (recording_channel (plain, 0)), >, 0.01);
  g_assert_cmpfloat (recording_difference (fast, plain, 0), ==, 0);
}

static void
test_a_machine_runs_down_to_silence_and_up_again (void)
{
  g_autoptr (Recording) recording = record_at ("partials: [[1000, 1]]", 1, 1);

  recording_set (recording, "smooth=3 speed=0");
  recording_run (recording, 39);
  recording_set (recording, "smooth=0 speed=1");
  recording_run (recording, 2);

  Signal signal = recording_channel (recording, 0), falling = signal_slice (signal, 4.01, 4.11);

  assert_near (signal_crossing_hz (falling), 1000 / G_E, 3);
  assert_near (to_db (signal_rms (falling)), -18 - to_db (G_E), 0.2);
  g_assert_cmpfloat (signal_peak (signal_slice (signal, 38, 40)), ==, 0);
  assert_near (signal_strongest_hz (signal_slice (signal, 41, 42), 900, 1100), 1000, 0.01);
}

static void
test_no_step_clicks (void)
{
  static const gchar *const profiles[] = {"partials: [[60, 1], [280, 1]]\nbursts: {}",
      "{base: none, partials: [[280, 1]], noise: [{spectrum: [[20000, 0], [20010, 0]], level: -120}]}"};
  static const gchar *const steps[] = {"speed=4", "speed=0", "speed=4", "speed=1", "speed=0.3"};

  for (guint i = 0; i < 12; i++) {
    g_autoptr (Recording) recording = record ((Setup){profiles[i % 2], "rumble-level=-120", i,
                                                  i % 3 ? 48000 : 22050, .channels = 1 + i / 4},
        0.3);

    for (guint step = i / 2 % 2; step < G_N_ELEMENTS (steps); step++) {
      recording_set (recording, steps[step]);
      recording_run (recording, 0.2013);
    }
    g_assert_cmpfloat (signal_click_db (recording_channel (recording, 0), 4000), <,
        recording->rate == 48000 ? -72 : -65);
  }
}

/* The tone passes half the rate at a speed of 2.4. */
static void
test_a_sweep_makes_no_alias (void)
{
  g_autoptr (Recording) recording = record_at ("{base: none, partials: [[10000, 1]]}", 0, 0);
  gdouble worst_db = -200;

  for (guint i = 0; i < 800; i++) {
    recording->settings.speed = i / 200.0;
    wopr_hum_set (recording->hum, &recording->settings);
    recording_run (recording, 0.01);
  }
  for (guint i = 1; i < 160; i++) {
    g_autoptr (Spectrum) spectrum = spectrum_new (
        signal_slice (recording_channel (recording, 0), i * 0.05, i * 0.05 + 0.05), 2048);
    /* Smoothing puts the speed 60 ms behind. */
    gdouble tone_hz = 5000 * (i * 0.05 - 0.04);
    gdouble rest =
        spectrum_band_power (spectrum, 0, CLAMP (tone_hz - 500, 0, 24000)) * (tone_hz > 500) +
        (tone_hz < 23500 ? spectrum_band_power (spectrum, tone_hz + 500, 24000) : 0);

    worst_db = fmax (worst_db, 10 * log10 (rest) + 18);
  }
  g_test_message ("%.1f dB", worst_db);
  g_assert_cmpfloat (worst_db, <, -65);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/hum/speed/it-scales-tones-and-under-1-their-level",
      test_it_scales_tones_and_under_1_their_level);
  g_test_add_func (
      "/hum/speed/it-scales-noise-rumble-and-hiss", test_it_scales_noise_rumble_and_hiss);
  g_test_add_func (
      "/hum/speed/bursts-keep-their-pitch-and-time", test_bursts_keep_their_pitch_and_time);
  g_test_add_func ("/hum/speed/a-machine-runs-down-to-silence-and-up-again",
      test_a_machine_runs_down_to_silence_and_up_again);
  g_test_add_func ("/hum/speed/no-step-clicks", test_no_step_clicks);
  g_test_add_func ("/hum/speed/a-sweep-makes-no-alias", test_a_sweep_makes_no_alias);
  return g_test_run ();
}
