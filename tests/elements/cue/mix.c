/* The buses, the space, the chain and the ceiling. */
#include "tests/elements/cue/game.h"

#define TONES \
  "cues:\n" \
  "  beam: {held: true, gain: 1, args: {f: 1000, g: 0.1}, smooth: 0," \
  " steps: [{tone: {freq: f, gain: g, attack: 0.0001}}]}\n" \
  "  tune: {held: true, music: true, gain: 0.1, steps: [{tone: {freq: 3000, send: 0.5}}]}\n" \
  "  wet: {held: true, gain: 0.1, steps: [{tone: {freq: 1000, send: 0.5}}]}\n" \
  "  ping: {gain: 0.5, args: {f: 400}," \
  " steps: [{tone: {freq: f, attack: 0.001, hold: 0.03, decay: 0.002, send: 0.5}}]}\n"
#define UNITY PLAIN_MIX_WITH ("voices: 1024")
#define WITH_CHAIN UNITY "space: false\n" TONES
#define WITH_SPACE UNITY "chain: false\n" TONES

static Rig *
render_tone (const gchar *design, gdouble freq_hz, gdouble level_db, const gchar *more)
{
  g_autofree gchar *script =
      g_strdup_printf ("beam,f=%f,g=%f%s", freq_hz, pow (10, level_db / 20), more);

  return game_render (design, script, 0.5);
}

GST_START_TEST (test_the_default_mix_is_master_times_bus)
{
  g_autoptr (Rig) rig = game_new ("chain: false\nspace: false\n" TONES, "beam; tune", 0.1);

  g_object_set (rig->src, "level", -6.0, "sfx-volume", 0.5, NULL);
  rig_run (rig);
  assert_near (game_amplitude (rig, 0, 1000, 0.05), 0.1 * 0.9 * 0.8 * 0.5 * 0.50119, 1e-5);
  assert_near (game_amplitude (rig, 0, 3000, 0.05), 0.1 * 0.9 * 0.7 * 0.50119, 1e-5);
}
GST_END_TEST;

GST_START_TEST (test_volumes_glide_with_their_time_constants)
{
  g_autoptr (Rig) rig =
      game_render (PLAIN TONES, "beam; tune; set,at=0.1,sfx-volume=0,music-volume=0", 5);

  assert_near (game_amplitude (rig, 0, 1000, 0.15), 0.1 / G_E, 0.0005);
  assert_near (game_amplitude (rig, 0, 3000, 0.4), 0.1 / G_E, 0.0005);
  g_assert_cmpfloat (signal_peak (signal_slice (rig_signal (rig, 0), 4, 5)), ==, 0);
}
GST_END_TEST;

static const gchar *const volumes[] = {"sfx-volume", "music-volume"};

GST_START_TEST (test_a_volume_of_zero_silences_its_bus_and_echoes_alone)
{
  g_autoptr (Rig) muted = game_new (WITH_SPACE, "wet; tune", 1);
  g_autoptr (Rig) other = game_render (WITH_SPACE, __i__ == 0 ? "tune" : "wet", 1);

  g_object_set (muted->src, volumes[__i__], 0.0, NULL);
  g_assert_cmpfloat (signal_rms (rig_signal (other, 0)), >, 0.03);
  g_assert_cmpfloat (rig_slice_error (rig_run (muted), other, 0), <, 1e-6);
}
GST_END_TEST;

GST_START_TEST (test_cues_keep_time_while_both_volumes_are_zero)
{
  g_autoptr (Rig) rig = game_render (PLAIN "cues: {long: {steps: [{tone: {freq: 500, hold: 6}}]}}",
      "long; set,at=0.1,sfx-volume=0,music-volume=0", 7);

  assert_near (game_find (rig, "finished", 0)->time, 6.605e9, 0.003e9);
}
GST_END_TEST;

/* The cue is hard left, and sends are taken before the pan. */
GST_START_TEST (test_each_tap_comes_at_its_time_and_pan_and_repeats)
{
  g_autoptr (Rig) rig = game_render (WITH_SPACE, "ping,pan=-1,f=2000", 1);
  const gdouble pass = butterworth_gain (2000, 2200);
  const struct {
    gdouble time_s, pan, gain;
  } echoes[] = {{0.193, -0.6, pass}, {0.311, 0.6, pass}, {0.467, 0, pass},
      {0.386, -0.6, 0.48 * pass * pass}, {0.622, 0.6, 0.48 * pass * pass}};

  g_assert_cmpuint (signal_onset (rig_signal (rig, 1), 0), ==, 9264 + 1);
  for (guint i = 0; i < G_N_ELEMENTS (echoes); i++) {
    gdouble level = 0.5 * 0.5 * 0.6 * echoes[i].gain * G_SQRT2;
    gdouble angle = (echoes[i].pan + 1) * G_PI / 4, time_s = echoes[i].time_s;
    Signal before = signal_slice (rig_signal (rig, 0), time_s - 0.001, time_s);

    assert_near (game_amplitude (rig, 0, 2000, time_s + 0.016), level * cos (angle), 0.0005);
    assert_near (game_amplitude (rig, 1, 2000, time_s + 0.016), level * sin (angle), 0.0005);
    g_assert_cmpfloat (signal_peak (before), <, 0.001);
  }
}
GST_END_TEST;

GST_START_TEST (test_sixteen_short_taps_at_full_feedback_die_away)
{
  g_autoptr (GString) design = g_string_new (WITH_SPACE "space: {feedback: 0.95, taps: [");
  g_autoptr (Rig) rig = NULL;

  for (guint i = 1; i <= 16; i++)
    g_string_append_printf (design, "[0.001%02u, 0], ", 6 * i);
  g_string_append (design, "], lowpass: 20000}");
  rig = game_new (design->str, "ping", 0);
  rig_set_caps (rig, "rate=8000");
  g_assert_cmpuint (rig_frames (rig_run (rig)), <, 8000);
}
GST_END_TEST;

static gdouble
second_order_gain (gdouble ratio, gdouble q)
{
  return 1 / hypot (1 - ratio * ratio, ratio / q);
}

static const gdouble frequencies_hz[] = {40, 80, 1000, 9000, 16000};

GST_START_TEST (test_the_chain_filters_have_their_corners_and_q)
{
  gdouble freq_hz = frequencies_hz[__i__], warped = tan (G_PI * freq_hz / 48000);
  g_autoptr (Rig) rig = render_tone (WITH_CHAIN, freq_hz, -20, "");
  gdouble expected = 0.1 * second_order_gain (tan (G_PI * 80 / 48000) / warped, 1.07) *
      second_order_gain (warped / tan (G_PI * 9000 / 48000), 1.06);

  assert_near (to_db (signal_amplitude_at (signal_slice (rig_signal (rig, 0), 0.2, 0.45), freq_hz)),
      to_db (expected), 0.02);
}
GST_END_TEST;

#define LIMITER_ONLY \
  WITH_CHAIN "chain: {highpass: 10, lowpass: 20000, highpass_q: 0.7, lowpass_q: 0.7"

/* In and out, in dB: below the threshold of -10, in the knee of 6, and above it at 10 to 1. */
static const gdouble curve[][2] = {{-12, -12}, {-7, -7.675}, {-4, -6.7}, {6, -5.7}, {20, -4.3}};

GST_START_TEST (test_the_limiter_follows_its_curve)
{
  g_autoptr (Rig) rig = render_tone (LIMITER_ONLY "}", 1000, curve[__i__][0], "");
  g_autoptr (Rig) made_up = render_tone (LIMITER_ONLY ", makeup: 2}", 1000, curve[__i__][0], "");

  assert_near (to_db (game_amplitude (rig, 0, 1000, 0.4)), curve[__i__][1], 0.06);
  assert_near (to_db (game_amplitude (made_up, 0, 1000, 0.4)), curve[__i__][1] + 2, 0.06);
  g_assert_cmpuint (signal_onset (rig_signal (rig, 0), 0), ==, 1);
}
GST_END_TEST;

/* A loud tone on the left drives it, and a faint one on the right shows its gain. */
GST_START_TEST (test_the_limiter_links_channels_and_has_its_attack_and_release)
{
  g_autoptr (Rig) rig = game_render (LIMITER_ONLY ", attack: 0.05}",
      "beam,f=3000,g=0.01,pan=1; beam,at=0.1,g=0.70711,pan=-1,tag=loud;"
      "update,at=1,tag=loud,gain=0",
      1.6);
  const gdouble full_db = -0.9 * (10 - 3), faint = 0.01 * G_SQRT2;
  /* The release passes through the attack's smoothing too. */
  const gdouble left_after_release = (0.25 * exp (-1) - 0.05 * exp (-5)) / (0.25 - 0.05);

  assert_near (to_db (game_amplitude (rig, 1, 3000, 0.15) / faint), full_db * (1 - 1 / G_E), 0.1);
  assert_near (to_db (game_amplitude (rig, 1, 3000, 0.9) / faint), full_db, 0.05);
  assert_near (
      to_db (game_amplitude (rig, 1, 3000, 1.25) / faint), full_db * left_after_release, 0.1);
}
GST_END_TEST;

GST_START_TEST (test_the_ceiling_is_transparent_to_0_9_then_smooth_and_below_full_scale)
{
  g_autoptr (Rig) quiet = render_tone (PLAIN TONES, 50, -20, "");
  g_autoptr (Rig) loud = render_tone (PLAIN TONES, 50, 20, "");
  Signal in = rig_signal (quiet, 0), out = rig_signal (loud, 0);

  for (gsize i = 0; i < 20000; i++)
    if (fabs (100 * signal_at (in, i)) <= 0.9)
      assert_near (signal_at (out, i), 100 * signal_at (in, i), 1e-5);
  assert_near (signal_peak (out), 0.9995, 0.0005);
}
GST_END_TEST;

GST_START_TEST (test_two_hundred_full_level_cues_stay_within_full_scale)
{
  g_autoptr (GString) script = g_string_new (NULL);
  g_autoptr (Rig) chained = NULL;
  g_autoptr (Rig) bare = NULL;

  for (guint i = 0; i < 200; i++)
    g_string_append_printf (script, "beam,g=1,f=%u;", 200 + i);
  chained = game_render (WITH_CHAIN, script->str, 0.2);
  bare = game_render (PLAIN TONES, script->str, 0.2);
  g_assert_cmpuint (game_count (chained, "started"), ==, 200);
  assert_near (signal_peak (rig_signal (chained, 0)), 0.95, 0.05);
  assert_near (signal_peak (rig_signal (bare, 0)), 0.95, 0.05);
}
GST_END_TEST;

GST_START_TEST (test_width_scales_the_image_and_mono_is_the_middle)
{
  g_autoptr (Rig) narrow = game_new (WITH_SPACE, "wet,pan=-1", 0.6);
  g_autoptr (Rig) half = game_new (PLAIN TONES, "beam,pan=-1", 0.1);
  g_autoptr (Rig) mono = game_new (WITH_SPACE, "wet,pan=-1", 0.6);

  g_object_set (narrow->src, "width", 0.0, NULL);
  g_object_set (half->src, "width", 0.5, NULL);
  rig_set_caps (mono, "channels=1");
  rig_run (narrow);
  g_assert_cmpfloat (signal_max_difference (rig_signal (narrow, 0), rig_signal (narrow, 1)), ==, 0);
  g_assert_cmpfloat (
      signal_max_difference (rig_signal (narrow, 0), rig_signal (rig_run (mono), 0)), ==, 0);
  assert_near (game_amplitude (rig_run (half), 1, 1000, 0.05), 0.25 * 0.1 * G_SQRT2, 1e-5);
}
GST_END_TEST;

static Suite *
cue_mix_suite (void)
{
  Suite *suite = suite_create ("cue_mix");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, test_the_default_mix_is_master_times_bus);
  tcase_add_test (tests, test_volumes_glide_with_their_time_constants);
  tcase_add_loop_test (
      tests, test_a_volume_of_zero_silences_its_bus_and_echoes_alone, 0, G_N_ELEMENTS (volumes));
  tcase_add_test (tests, test_cues_keep_time_while_both_volumes_are_zero);
  tcase_add_test (tests, test_each_tap_comes_at_its_time_and_pan_and_repeats);
  tcase_add_test (tests, test_sixteen_short_taps_at_full_feedback_die_away);
  tcase_add_loop_test (
      tests, test_the_chain_filters_have_their_corners_and_q, 0, G_N_ELEMENTS (frequencies_hz));
  tcase_add_loop_test (tests, test_the_limiter_follows_its_curve, 0, G_N_ELEMENTS (curve));
  tcase_add_test (tests, test_the_limiter_links_channels_and_has_its_attack_and_release);
  tcase_add_test (tests, test_the_ceiling_is_transparent_to_0_9_then_smooth_and_below_full_scale);
  tcase_add_test (tests, test_two_hundred_full_level_cues_stay_within_full_scale);
  tcase_add_test (tests, test_width_scales_the_image_and_mono_is_the_middle);
  return suite;
}

GST_CHECK_MAIN (cue_mix)
