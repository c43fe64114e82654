/* Settings that change while the hum plays. */
#include "dsp/core/random.h"
#include "tests/dsp/hum/recording.h"

#define HOUR_1000 (G_GUINT64_CONSTANT (3600000) * 48000)

/* Holds a burst and its echo through the change, with edges too soft to pass for clicks. */
#define LONG_BURST \
  "bursts: {long: {partials: [[600, 1]], level: -6, attack: 0.05, hold: 2, release: 0.05}}"

static void
step_each_option (Setup setup, guint64 from_frame, gdouble cutoff_hz, gdouble limit_db)
{
  for (guint i = 0; i < WOPR_HUM_N_OPTIONS; i++) {
    const WoprOption *option = &wopr_hum_options[i];
    const gdouble values[] = {
        option->initial, option->max, option->min, option->max, option->initial};
    g_autoptr (Recording) recording = recording_new (setup);
    gdouble worst_db;

    /* It moves the whole band, and has a test of its own. */
    if (g_str_equal (option->name, "speed"))
      continue;
    /* Where the hum is alone, noise and bursts have a right to be above its band. */
    if (setup.profile == NULL &&
        (g_str_has_prefix (option->name, "hiss") || g_str_has_prefix (option->name, "burst") ||
            g_str_has_prefix (option->name, "rumble")))
      continue;
    recording_seek (recording, from_frame);
    if (setup.profile != NULL)
      wopr_hum_fire_burst (recording->hum, BURST_NOW (0));
    for (guint step = 0; step < G_N_ELEMENTS (values); step++) {
      if (step > 0 || !option->is_switch)
        *wopr_option_value (option, &recording->settings) = values[step];
      wopr_hum_set (recording->hum, &recording->settings);
      recording_run (recording, step == 0 ? 0.5 : 0.2013);
    }
    worst_db = fmax (signal_click_db (recording_channel (recording, 0), cutoff_hz),
        signal_click_db (recording_channel (recording, 1), cutoff_hz));
    g_test_message ("%s: %.1f dB", option->name, worst_db);
    g_assert_cmpfloat (worst_db, <, limit_db);
  }
}

/* The low domain ends at 750 Hz, so that is where a break in a partial would show. */
static void
test_no_step_breaks_a_partial (void)
{
  const Setup setup = {.options = "bursts=0 rumble-level=-120"};

  step_each_option (setup, 0, 900, -70);
  step_each_option (setup, HOUR_1000, 900, -70);
}

static void
test_no_step_clicks_in_bursts_echo_or_noise (void)
{
  const Setup setup = {.profile = LONG_BURST "\nhiss: {cutoff: 300}", .options = "hiss=1"};

  step_each_option (setup, 0, 3000, -70);
  step_each_option (setup, HOUR_1000, 3000, -70);
}

static void
test_the_click_meter_hears_a_splice (void)
{
  g_autoptr (Recording) recording = record ((Setup){.options = "bursts=0 rumble-level=-120"}, 0.5);

  wopr_hum_seek (recording->hum, recording->position + 5);
  recording_run (recording, 0.1);
  g_assert_cmpfloat (signal_click_db (recording_channel (recording, 0), 900), >, -50);
  g_assert_cmpfloat (signal_click_db (recording_channel (recording, 0), 3000), >, -50);
}

static void
test_a_change_arrives (void)
{
  const gchar *changed =
      "level=-9 width=1 spacing=0.002 hiss=1 hiss-level=-9 rumble-level=-9 shimmer=5 "
      "burst-level=6 burst-stray=1 echo-level=-2 echo-feedback=0.4 echo-damping=900 "
      "echo-delay-left=0.1 echo-delay-right=0.3";
  g_autoptr (Recording) fresh = record ((Setup){.options = changed}, 12);
  g_autoptr (Recording) recording = record ((Setup){0}, 1);

  recording_set (recording, changed);
  recording_run (recording, 6);
  g_array_set_size (recording->samples, 0);
  recording_run (recording, 5);
  g_assert_cmpfloat (recording_difference (recording, fresh, (gsize) 7 * recording->rate), <, 1e-5);
}

/* In its own units, which for a level are dB. */
static void
test_smooth_is_the_time_constant_of_a_change (void)
{
  g_autoptr (Recording) recording = record (
      (Setup){.profile = "{base: none, partials: [[1000, 1]]}", .options = "shimmer=0 smooth=2"},
      1);

  recording_set (recording, "level=-38");
  recording_run (recording, 30);
  for (guint after_s = 1; after_s < 30; after_s += 3)
    assert_near (to_db (signal_rms (
                     signal_slice (recording_channel (recording, 0), 1 + after_s, 1.04 + after_s))),
        -38 + 20 * exp (after_s / -2.0), 0.05);
}

static void
test_smooth_fades_a_switch (void)
{
  g_autoptr (Recording) recording = record (
      (Setup){.profile = "{base: none, hiss: {}}", .options = "hiss=1 hiss-level=0 smooth=1"}, 1);
  g_autoptr (Recording) steady =
      record ((Setup){.profile = "{base: none, hiss: {}}", .options = "hiss=1 hiss-level=0"}, 3);

  recording_set (recording, "hiss=0");
  recording_run (recording, 14);
  assert_near (signal_rms (signal_slice (recording_channel (recording, 0), 2, 2.04)) /
          signal_rms (signal_slice (recording_channel (steady, 0), 2, 2.04)),
      exp (-1), 0.01);
  g_assert_cmpfloat (signal_peak (signal_slice (recording_channel (recording, 0), 14, 15)), ==, 0);
}

static void
test_pitch_stays_true_while_drift_keeps_changing (void)
{
  g_autoptr (Recording) recording = recording_new (
      (Setup){.profile = "partials: [[100, 1]]", .options = "bursts=0 rumble-level=-120"});

  recording_seek (recording, HOUR_1000);
  for (guint i = 0; i < 1000; i++) {
    recording->settings.drift = 0.004 + 0.004 * sin (i * 0.05);
    recording->settings.voice_drift = i % 2 * 0.001;
    recording->settings.drift_time_s = 20 + 19.9 * sin (i * 0.03);
    wopr_hum_set (recording->hum, &recording->settings);
    recording_run (recording, 0.01);
  }
  for (guint i = 0; i < 100; i++)
    assert_near (signal_crossing_hz (
                     signal_slice (recording_channel (recording, 0), i * 0.1, i * 0.1 + 0.1)),
        100, 100 * 4 * 0.009);
}

static void
test_a_partial_that_drifts_past_nyquist_fades_out (void)
{
  g_autoptr (Recording) recording =
      record ((Setup){.profile = "partials: [[3900, 1]]",
                  .options = "shimmer=0 bursts=0 rumble-level=-120 drift-time=1",
                  .rate = 8000},
          1);
  gdouble quietest_db = 0;

  recording_set (recording, "drift=0.05");
  recording_run (recording, 20);
  for (guint i = 0; i < 200; i++)
    quietest_db = fmin (quietest_db,
        to_db (
            signal_rms (signal_slice (recording_channel (recording, 0), i * 0.1, i * 0.1 + 0.1))));
  g_assert_cmpfloat (quietest_db, <, -100);
  assert_near (to_db (signal_peak (recording_channel (recording, 0))), -15, 0.1);
}

/* Mostly the ends of the range. */
static void
scramble (WoprHumSettings *settings, WoprRandom *random)
{
  for (const WoprOption *option = wopr_hum_options; option < wopr_hum_options + WOPR_HUM_N_OPTIONS;
       option++) {
    gdouble share = wopr_random_between (random, -1, 2);

    share = option->is_switch ? share > 0 : CLAMP (share, 0, 1);
    *wopr_option_value (option, settings) = option->min + share * (option->max - option->min);
  }
  /* At the end of its range, nothing would have time to change. */
  settings->smooth_s = wopr_random_next (random) < 0.7 ? 0 : 0.05;
}

static Recording *
play_scrambled (Setup setup, guint frames_per_call)
{
  Recording *recording = recording_new (setup);
  WoprRandom random = wopr_random_from_seed (setup.seed + 99);

  for (guint change = 0; change < 8; change++) {
    guint left = (guint) wopr_random_between (&random, 1, recording->rate / 4.0);

    for (; left > frames_per_call; left -= frames_per_call)
      recording_run_frames (recording, frames_per_call);
    recording_run_frames (recording, left);
    scramble (&recording->settings, &random);
    wopr_hum_set (recording->hum, &recording->settings);
    wopr_hum_fire_burst (recording->hum, BURST_NOW (WOPR_HUM_ANY_BURST));
  }
  return recording;
}

static void
test_division_into_calls_never_changes_the_bytes (void)
{
  static const Setup setups[] = {{.seed = 1}, {.seed = 2, .rate = 8000},
      {.seed = 3, .rate = 44100, .channels = 1}, {EVERY_PART, .seed = 4},
      {EVERY_PART, .seed = 5, .rate = 96000, .channels = 5}};
  static const guint sizes[] = {1, 37, 4096};

  for (guint i = 0; i < G_N_ELEMENTS (setups); i++) {
    g_autoptr (Recording) whole = play_scrambled (setups[i], G_MAXUINT);

    for (guint size = 0; size < G_N_ELEMENTS (sizes); size++) {
      g_autoptr (Recording) recording = play_scrambled (setups[i], sizes[size]);

      g_assert_cmpmem (recording->samples->data, recording->samples->len * sizeof (gfloat),
          whole->samples->data, whole->samples->len * sizeof (gfloat));
      g_assert_cmpmem (recording->bursts->data, recording->bursts->len * sizeof (Burst),
          whole->bursts->data, whole->bursts->len * sizeof (Burst));
    }
  }
}

static void
test_any_settings_profile_and_position_stay_bounded (void)
{
  static const gchar *const profiles[] = {NULL,
      "partials: [[1e-300, 1e-300], [192000, 1e-310]]\n"
      "bursts: {a: {partials: [[192000, 1], [1e-9, 100]], attack: 0, hold: 0, release: 0}}\n"
      "timing: {gap: [0.01, 0.01], rest: [3600, 3600]}\n"
      "hiss: {highpass: 192000, tilt: 1e-9, cutoff: 1e-9}",
      "partials: [[1, 1e6]]\n"
      "bursts: {a: {partials: [[9, 1]], attack: 10, hold: 10, release: 10, spread: 1, weight: 1e-320}}\n"
      "timing: {gap: [0.01, 3600], rest: [0.01, 0.01]}\n"
      "rumble: {highpass: 1e-9, tilt: 192000, cutoff: 192000}",
      "cycles: {a: {freq: 192000, harmonics: [1e6]}, b: {freq: 1e-300, harmonics: [1e-320]}}\n"
      "noise:\n"
      "- spectrum: [[0.001, 300], [0.001, -300], [192000, 300]]\n"
      "  pulse: [{cycle: a, gains: [1e-320, 0]}, {cycle: b, gains: [1e6]}]\n"
      "- {spectrum: [[100, -300], [100.02, -300]], density: 0.1, gust: {time: 600, pitch: 2}}\n"
      "- {spectrum: [[1, 0], [9, 0]], density: 20000, gust: {time: 0.005, level: 12, pitch: 2}}"};
  static const guint64 frames[] = {0, 77777, HOUR_1000, G_MAXUINT64 / 4096, G_MAXINT64 / 1024};
  WoprRandom random = wopr_random_from_seed (7);

  for (guint i = 0; i < 60; i++) {
    g_autoptr (Recording) recording = recording_new (
        (Setup){.profile = profiles[i % 4], .seed = i, .rate = i % 3 ? 8000 : 22050});

    recording_seek (recording, frames[i % 5] - (i % 5 == 4 ? 100000 : 0));
    for (guint change = 0; change < 6; change++) {
      scramble (&recording->settings, &random);
      wopr_hum_set (recording->hum, &recording->settings);
      wopr_hum_fire_burst (recording->hum, BURST_NOW (WOPR_HUM_ANY_BURST));
      recording_run (recording, 0.2);
    }
    /* Eight bursts at +24 dB with a partial at +40 dB, into an echo that gains 32 dB. */
    g_assert_cmpfloat (
        signal_peak (recording_channel (recording, i % 2)), <, i % 4 == 1 ? 1e5 : 1e3);
  }
}

static void
test_values_out_of_range_are_clamped (void)
{
  g_autoptr (Recording) wild =
      record ((Setup){.options = "level=99 width=-inf echo-delay-left=inf drift-time=0"}, 0.5);
  g_autoptr (Recording) tame =
      record ((Setup){.options = "level=0 width=0 echo-delay-left=4 drift-time=0.1"}, 0.5);

  g_assert_cmpfloat (recording_difference (wild, tame, 0), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/hum/changes/no-step-breaks-a-partial", test_no_step_breaks_a_partial);
  g_test_add_func ("/hum/changes/no-step-clicks-in-bursts-echo-or-noise",
      test_no_step_clicks_in_bursts_echo_or_noise);
  g_test_add_func (
      "/hum/changes/the-click-meter-hears-a-splice", test_the_click_meter_hears_a_splice);
  g_test_add_func ("/hum/changes/smooth-is-the-time-constant-of-a-change",
      test_smooth_is_the_time_constant_of_a_change);
  g_test_add_func ("/hum/changes/smooth-fades-a-switch", test_smooth_fades_a_switch);
  g_test_add_func ("/hum/changes/a-change-arrives", test_a_change_arrives);
  g_test_add_func ("/hum/changes/pitch-stays-true-while-drift-keeps-changing",
      test_pitch_stays_true_while_drift_keeps_changing);
  g_test_add_func ("/hum/changes/a-partial-that-drifts-past-nyquist-fades-out",
      test_a_partial_that_drifts_past_nyquist_fades_out);
  g_test_add_func ("/hum/changes/division-into-calls-never-changes-the-bytes",
      test_division_into_calls_never_changes_the_bytes);
  g_test_add_func ("/hum/changes/any-settings-profile-and-position-stay-bounded",
      test_any_settings_profile_and_position_stay_bounded);
  g_test_add_func (
      "/hum/changes/values-out-of-range-are-clamped", test_values_out_of_range_are_clamped);
  return g_test_run ();
}
