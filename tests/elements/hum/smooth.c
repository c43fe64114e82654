/* `smooth`, on changes of machine and of speed. Each machine is one steady tone. */
#include <math.h>

#include "tests/elements/base/rig.h"

#define TONE(hz) "{base: none, partials: [[" #hz ", 1]]}"
#define AMPLITUDE (0.1 * G_SQRT2)

static Rig *
tone_rig (gdouble duration_s, gdouble smooth_s)
{
  Rig *rig = rig_new ("woprhumsrc level=-20 drift=0 voice-drift=0 shimmer=0 width=0");

  g_object_set (
      rig->src, "duration", duration_s, "smooth", smooth_s, "profile-text", TONE (400), NULL);
  return rig;
}

/* A tone's share of the whole power, over the 40 ms around `time_s`. */
static gdouble
share (Rig *rig, gdouble freq_hz, gdouble time_s)
{
  Signal sound = signal_slice (rig_signal (rig, 0), time_s - 0.02, time_s + 0.02);

  return pow (signal_amplitude_at (sound, freq_hz) / AMPLITUDE, 2);
}

/* The tones have next to no sixth difference, and a click has much. */
static void
assert_clean (Signal sound)
{
  static const gdouble weights[] = {1, -6, 15, -20, 15, -6, 1};

  for (gsize at = 0; at + G_N_ELEMENTS (weights) <= sound.frames; at++) {
    gdouble difference = 0;

    for (gsize i = 0; i < G_N_ELEMENTS (weights); i++)
      difference += weights[i] * signal_at (sound, at + i);
    g_assert_cmpfloat (fabs (difference), <, 1e-3);
  }
}

static void
assert_steady_and_clean (Rig *rig, gdouble to_s)
{
  Signal sound = signal_slice (rig_signal (rig, 0), 0.02, to_s);

  for (gsize at = 0; at + 960 <= sound.frames; at += 960)
    assert_near (
        signal_rms ((Signal){sound.samples + at * sound.stride, 960, sound.stride, sound.rate}),
        0.1, 0.003);
  assert_clean (sound);
}

GST_START_TEST (a_change_of_machine_has_the_time_constant)
{
  g_autoptr (Rig) rig = tone_rig (2.2, __i__ ? 0 : 1);

  /* It may be the new profile's. */
  if (__i__) {
    fail_unless (gst_uri_handler_set_uri (GST_URI_HANDLER (rig->src), "woprhum://?smooth=0", NULL));
    fail_unless (gst_uri_handler_set_uri (GST_URI_HANDLER (rig->src), "woprhum://", NULL));
  }
  rig_set_at (rig, 0.2, "profile-text",
      __i__ ? "{base: none, partials: [[700, 1]], properties: {smooth: 1}}" : TONE (700));
  rig_run (rig);
  assert_near (share (rig, 700, 1.2), 1 - 1 / G_E, 0.01);
  assert_near (share (rig, 400, 1.2), 1 / G_E, 0.01);
  assert_near (share (rig, 700, 1.95), 1, 0.001);
  assert_steady_and_clean (rig, 2.1);
}
GST_END_TEST

GST_START_TEST (a_second_change_starts_at_once_from_the_mix)
{
  g_autoptr (Rig) rig = tone_rig (2.2, 1);

  rig_set_at (rig, 0.1, "profile-text", TONE (700));
  rig_set_at (rig, 1.1, "profile-text", TONE (1000));
  rig_run (rig);
  assert_near (share (rig, 1000, 2.1), 1 - 1 / G_E, 0.01);
  assert_near (share (rig, 700, 2.1), (1 - 1 / G_E) / G_E, 0.01);
  assert_near (share (rig, 400, 2.1), 1 / G_E / G_E, 0.01);
  assert_steady_and_clean (rig, 2.1);
}
GST_END_TEST

GST_START_TEST (a_change_back_returns_to_the_hum_that_is_fading)
{
  g_autoptr (Rig) plain = rig_run (tone_rig (1.5, 1));
  g_autoptr (Rig) rig = tone_rig (1.5, 1);

  rig_set_at (rig, 0.1, "seed", "1");
  rig_set_at (rig, 0.6, "seed", "0");
  rig_run (rig);
  for (guint i = 1; i < 50; i++)
    assert_near (share (rig, 400, 0.6 + 0.01 * i), share (rig, 400, 0.6 - 0.01 * i), 0.005);
  g_assert_cmpfloat (signal_max_difference (signal_slice (rig_signal (rig, 0), 0.55, 0.65),
                         signal_slice (rig_signal (plain, 0), 0.55, 0.65)),
      >, 0.01);
  g_assert_cmpfloat (signal_max_difference (signal_slice (rig_signal (rig, 0), 1.11, 1.5),
                         signal_slice (rig_signal (plain, 0), 1.11, 1.5)),
      ==, 0);
}
GST_END_TEST

GST_START_TEST (a_fifth_machine_hurries_the_crossfade_before_it)
{
  static const gchar *const tones[] = {TONE (600), TONE (800), TONE (1000), TONE (1200)};
  g_autoptr (Rig) rig = tone_rig (2.1, 1);

  for (guint i = 0; i < G_N_ELEMENTS (tones); i++)
    rig_set_at (rig, 0.2 * (i + 1), "profile-text", tones[i]);
  rig_run (rig);
  g_assert_cmpfloat (share (rig, 400, 0.75), >, 0.5);
  g_assert_cmpfloat (share (rig, 400, 0.95), <, 1e-4);
  assert_near (share (rig, 1200, 1.89), 1 - 1 / G_E, 0.01);
  assert_steady_and_clean (rig, 2);
}
GST_END_TEST

GST_START_TEST (a_shorter_smooth_ends_a_long_crossfade)
{
  g_autoptr (Rig) rig = tone_rig (0.8, 3600);

  rig_set_at (rig, 0.1, "profile-text", TONE (700));
  rig_set_at (rig, 0.5, "smooth", "0");
  rig_run (rig);
  assert_near (share (rig, 400, 0.45), 1, 0.001);
  assert_near (share (rig, 700, 0.65), 1, 0.001);
  assert_steady_and_clean (rig, 0.7);
}
GST_END_TEST

GST_START_TEST (a_machine_runs_down_to_silence)
{
  g_autoptr (Rig) rig = tone_rig (28, 2);

  rig_set_caps (rig, "rate=8000");
  rig_set_at (rig, 1, "speed", "0");
  rig_run (rig);
  assert_near (signal_crossing_hz (signal_slice (rig_signal (rig, 0), 2.95, 3.05)), 400 / G_E, 7);
  g_assert_cmpfloat (signal_peak (signal_slice (rig_signal (rig, 0), 27, 28)), <, 1e-5);
}
GST_END_TEST

GST_START_TEST (a_glide_carries_on_through_a_swap_and_a_new_format)
{
  g_autoptr (Rig) rig = tone_rig (2.2, 1);

  rig_set_at (rig, 0.1, "speed", "2");
  if (__i__ == 0)
    rig_set_at (rig, 0.3, "profile-text", TONE (1000));
  else
    rig_set_caps_at (
        rig, 0.3, "format=" GST_AUDIO_NE (F32) ",channels=2,channel-mask=(bitmask)0x30");
  rig_run (rig);
  assert_near (signal_strongest_hz (signal_slice (rig_signal (rig, 0), 1.13, 1.19), 500, 3000) /
          (__i__ == 0 ? 1000 : 400),
      2 - 1 / G_E, 0.02);
}
GST_END_TEST

GST_START_TEST (a_change_carries_on_round_a_loop_until_a_flush)
{
  static const struct {
    gdouble smooth_s;
    const gchar *property, *value;
    gdouble rms; /* a second after the change */
  } changes[] = {{1, "speed", "0", 0.039}, {1, "level", "-40", 0.0233},
      {1, "profile-text", TONE (700), 0.1}, {0, "speed", "1.3", 0.1}};
  g_autoptr (Rig) rig = tone_rig (1, changes[__i__].smooth_s);
  g_autoptr (Rig) fresh = tone_rig (1, changes[__i__].smooth_s);

  g_object_set (rig->src, "loop-crossfade", 0.2, NULL);
  rig_preroll (rig);
  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_SEGMENT, 0, GST_CLOCK_TIME_NONE));
  rig_set_at (rig, 0.5, changes[__i__].property, changes[__i__].value);
  rig_run (rig);
  fail_unless (rig_seek (rig, GST_SEEK_FLAG_SEGMENT, 0, GST_CLOCK_TIME_NONE));
  rig_run (rig);
  assert_clean (signal_slice (rig_signal (rig, 0), 0, 2));
  assert_near (
      signal_rms (signal_slice (rig_signal (rig, 0), 1.48, 1.52)), changes[__i__].rms, 0.002);

  g_object_set (fresh->src, "loop-crossfade", 0.2, NULL);
  gst_util_set_object_arg (G_OBJECT (fresh->src), changes[__i__].property, changes[__i__].value);
  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH, 0, GST_CLOCK_TIME_NONE));
  fail_unless (rig_same_bytes (rig_run (rig), rig_run (fresh)));
}
GST_END_TEST

static Suite *
smooth_suite (void)
{
  Suite *suite = suite_create ("smooth");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  tcase_add_loop_test (tcase, a_change_of_machine_has_the_time_constant, 0, 2);
  tcase_add_test (tcase, a_second_change_starts_at_once_from_the_mix);
  tcase_add_test (tcase, a_change_back_returns_to_the_hum_that_is_fading);
  tcase_add_test (tcase, a_fifth_machine_hurries_the_crossfade_before_it);
  tcase_add_test (tcase, a_shorter_smooth_ends_a_long_crossfade);
  tcase_add_test (tcase, a_machine_runs_down_to_silence);
  tcase_add_loop_test (tcase, a_glide_carries_on_through_a_swap_and_a_new_format, 0, 2);
  tcase_add_loop_test (tcase, a_change_carries_on_round_a_loop_until_a_flush, 0, 4);
  return suite;
}

GST_CHECK_MAIN (smooth)
