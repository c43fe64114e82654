/* Properties, seeds and profiles of woprhumsrc, before and while it plays. */
#include <math.h>

#include "dsp/hum/settings.h"
#include "tests/elements/base/rig.h"

#define TONE_PROFILE(hz) "version: 1\npartials: [[" #hz ", 1]]\nbursts: {}\n"
#define BAD_PROFILE "version: 1\npartials: [[-5, 1]]\n"

/* Where a step of a thousandth of the hum's level shows, and a steady hum has nothing. */
#define CLICK_BAND_HZ 5000
#define CLICK_LIMIT_DB (-110)

/* The loudest 20 ms above the hum's band, in dBFS. */
static gdouble
loudest_click_db (Rig *rig)
{
  gdouble loudest = 0;

  for (gint channel = 0; channel < rig->info.channels; channel++) {
    Signal window = rig_signal (rig, channel);

    window.frames = 1024;
    for (gsize at = 0; at + window.frames <= rig_frames (rig); at += 256) {
      g_autoptr (Spectrum) spectrum = spectrum_new (window, window.frames);

      loudest = fmax (loudest, spectrum_band_power (spectrum, CLICK_BAND_HZ, rig->info.rate));
      window.samples += 256 * window.stride;
    }
  }
  return to_db (sqrt (loudest));
}

GST_START_TEST (the_click_meter_hears_a_small_step)
{
  g_autoptr (Rig) rig = rig_run (rig_new ("woprhumsrc duration=0.2"));
  gfloat *samples = (gfloat *) rig_signal (rig, 0).samples;

  g_assert_cmpfloat (loudest_click_db (rig), <, CLICK_LIMIT_DB);
  for (gsize i = 2 * 4800; i < 2 * rig_frames (rig); i++)
    samples[i] += 0.000125F;
  g_assert_cmpfloat (loudest_click_db (rig), >, CLICK_LIMIT_DB);
}
GST_END_TEST

static void
step_to (Rig *rig, gdouble time_s, const WoprOption *option, gdouble value)
{
  gchar text[G_ASCII_DTOSTR_BUF_SIZE];

  rig_set_at (rig, time_s, option->name, g_ascii_dtostr (text, sizeof text, value));
}

GST_START_TEST (stepping_any_option_changes_the_sound_with_no_click)
{
  const gchar *source = "woprhumsrc duration=1.5 burst-rate=1200 hiss=true hiss-level=-40";
  g_autoptr (Rig) plain = rig_run (rig_new ("%s", source));

  for (guint i = 0; i < WOPR_HUM_N_OPTIONS; i++) {
    const WoprOption *option = &wopr_hum_options[i];
    g_autoptr (Rig) rig = rig_new ("%s", source);
    GParamSpec *pspec = g_object_class_find_property (G_OBJECT_GET_CLASS (rig->src), option->name);

    fail_unless (pspec->flags & GST_PARAM_CONTROLLABLE);
    /* It changes nothing by itself. */
    if (g_str_equal (option->name, "smooth"))
      continue;
    /* Not to the top of a level's or the speed's range, which would raise the band's own floor. */
    step_to (rig, 0.5, option, option->min);
    step_to (rig, 0.8, option,
        g_str_has_suffix (option->name, "level") || g_str_equal (option->name, "speed")
            ? option->initial
            : option->max);
    rig_run (rig);
    fail_if (rig_same_bytes (rig, plain), "%s did nothing", option->name);

    gdouble click_db = loudest_click_db (rig);

    fail_unless (click_db < CLICK_LIMIT_DB, "%s clicked at %g dB", option->name, click_db);
  }
}
GST_END_TEST

static gdouble
error_after (Rig *rig, Rig *expected, gdouble from_s, gdouble to_s)
{
  return signal_max_difference (signal_slice (rig_signal (rig, 0), from_s, to_s),
      signal_slice (rig_signal (expected, 0), from_s, to_s));
}

GST_START_TEST (a_new_seed_crossfades_and_the_last_one_wins)
{
  g_autoptr (Rig) before = rig_run (rig_new ("woprhumsrc duration=1"));
  g_autoptr (Rig) after = rig_run (rig_new ("woprhumsrc duration=1 seed=3"));
  g_autoptr (Rig) rig = rig_new ("woprhumsrc duration=1");

  rig_set_at (rig, 0.2, "seed", "1");
  rig_set_at (rig, 0.23, "seed", "2");
  rig_set_at (rig, 0.25, "seed", "3");
  rig_run (rig);
  g_assert_cmpfloat (error_after (rig, before, 0, 0.2), ==, 0);
  g_assert_cmpfloat (error_after (rig, after, 0.4, 1), <, 1e-5);
  g_assert_cmpfloat (error_after (rig, after, 0, 0.2), >, 0.05);
  g_assert_cmpfloat (loudest_click_db (rig), <, CLICK_LIMIT_DB);
}
GST_END_TEST

static void
set_seed_on_burst (GstElement *src, const gchar *kind, guint64 time, guint64 running_time,
    gdouble duration_s, gpointer user_data)
{
  g_object_set (src, "seed", (guint64) 3, NULL);
}

/* The seed is set while a buffer is rendered, so the new hum has that buffer to catch up on. */
GST_START_TEST (a_live_swap_gives_the_new_seeds_own_samples)
{
  const gchar *source = "woprhumsrc burst-rate=1200 duration=2 loop-crossfade=1";
  g_autoptr (Rig) after = rig_run (rig_new ("%s seed=3", source));
  g_autoptr (Rig) rig = rig_new ("%s is-live=true", source);

  rig_play_live (rig);
  rig_tick (rig, 20);
  rig_awaited_time (rig);
  g_signal_connect (rig->src, "burst-started", G_CALLBACK (set_seed_on_burst), NULL);
  rig_tick (rig, 100);
  g_assert_cmpfloat (error_after (rig, after, 0, 0.2), >, 0.05);
  g_assert_cmpfloat (error_after (rig, after, 0.7, 1.2), <, 1e-5);
  g_assert_cmpfloat (loudest_click_db (rig), <, CLICK_LIMIT_DB);
}
GST_END_TEST

#ifndef GST_DISABLE_GST_DEBUG
static void
note_swap (GstDebugCategory *category, GstDebugLevel level, const gchar *file,
    const gchar *function, gint line, GObject *object, GstDebugMessage *message, gpointer log)
{
  if (g_str_has_prefix (gst_debug_message_get (message), "swapping"))
    g_string_append_printf (log, "%s\n", gst_debug_message_get (message));
}

GST_START_TEST (each_swap_is_logged)
{
  g_autoptr (Rig) rig = rig_new ("woprhumsrc duration=0.5");
  g_autoptr (GString) log = g_string_new (NULL);
  const gchar *path = rig_write_file (rig, "a.yaml", TONE_PROFILE (400));
  g_autofree gchar *expected = g_strdup_printf ("swapping to wopr with seed 7 at frame 4800\n"
                                                "swapping to %s with seed 7 at frame 14400\n",
      path);

  gst_debug_remove_log_function (gst_debug_log_default);
  gst_debug_add_log_function (note_swap, log, NULL);
  gst_debug_set_threshold_for_name ("woprhumsrc", GST_LEVEL_INFO);
  rig_set_at (rig, 0.1, "seed", "7");
  rig_set_at (rig, 0.3, "profile", path);
  rig_run (rig);
  gst_debug_unset_threshold_for_name ("woprhumsrc");
  gst_debug_remove_log_function (note_swap);
  g_assert_cmpstr (log->str, ==, expected);
}
GST_END_TEST
#endif

GST_START_TEST (setting_what_is_set_already_changes_nothing)
{
  g_autoptr (Rig) plain = rig_run (rig_new ("woprhumsrc duration=0.5"));
  g_autoptr (Rig) rig = rig_new ("woprhumsrc duration=0.5");

  rig_set_at (rig, 0.1, "seed", "0");
  rig_set_at (rig, 0.1, "profile", NULL);
  rig_set_at (rig, 0.1, "machine", "wopr");
  rig_set_at (rig, 0.1, "profile-text", "");
  rig_set_at (rig, 0.1, "level", "-18");
  fail_unless (rig_same_bytes (rig_run (rig), plain));
}
GST_END_TEST

static gdouble
pitch_hz (Rig *rig, gdouble from_s, gdouble to_s)
{
  return signal_strongest_hz (signal_slice (rig_signal (rig, 0), from_s, to_s), 20, 3999);
}

GST_START_TEST (a_new_profile_crossfades)
{
  g_autoptr (Rig) rig = rig_new ("woprhumsrc duration=3");

  g_object_set (rig->src, "profile", rig_write_file (rig, "a.yaml", TONE_PROFILE (400)), NULL);
  rig_set_at (rig, 1, "profile", rig_write_file (rig, "b.yaml", TONE_PROFILE (700)));
  rig_set_at (rig, 2, "profile", NULL);
  rig_run (rig);
  assert_near (pitch_hz (rig, 0, 1), 400, 8);
  assert_near (pitch_hz (rig, 1.1, 2), 700, 14);
  assert_near (pitch_hz (rig, 2.1, 3), 125, 20);
  g_assert_cmpfloat (loudest_click_db (rig), <, CLICK_LIMIT_DB);
}
GST_END_TEST

static void
assert_mentions (const gchar *text, const gchar *part)
{
  fail_unless (strstr (text, part) != NULL, "no '%s' in: %s", part, text);
}

GST_START_TEST (a_bad_profile_is_an_error_with_file_line_and_cause)
{
  g_autoptr (Rig) rig = rig_new ("woprhumsrc duration=0.1 profile=/nonesuch/%%s.yaml");
  g_autofree gchar *missing = rig_run_to_error (rig);
  const gchar *path = rig_write_file (rig, "bad.yaml", BAD_PROFILE);

  assert_mentions (missing, "/nonesuch/%s.yaml");
  g_assert_cmpuint (rig_count_messages (rig, GST_MESSAGE_ERROR), ==, 1);

  rig_stop (rig);
  g_object_set (rig->src, "profile", path, NULL);

  g_autofree gchar *invalid = rig_run_to_error (rig);

  assert_mentions (invalid, "bad.yaml:2");
  assert_mentions (invalid, "-5");

  rig_stop (rig);
  fail_unless (g_file_set_contents (path, TONE_PROFILE (5000), -1, NULL));
  g_assert_cmpuint (rig_frames (rig_run (rig)), ==, 4800);

  rig_stop (rig);
  rig_set_caps (rig, "rate=8000");

  g_autofree gchar *too_high = rig_run_to_error (rig);

  assert_mentions (too_high, "5000");
}
GST_END_TEST

GST_START_TEST (a_bad_change_while_playing_warns_and_the_hum_carries_on)
{
  g_autoptr (Rig) plain = rig_new ("woprhumsrc duration=0.5");
  g_autoptr (Rig) rig = rig_new ("woprhumsrc duration=0.5");
  const gchar *good = rig_write_file (rig, "good.yaml", TONE_PROFILE (3700));
  g_autoptr (GError) warning = NULL;
  g_autofree gchar *path = NULL;

  g_object_set (plain->src, "profile", good, NULL);
  g_object_set (rig->src, "profile", good, NULL);
  rig_set_caps (plain, "rate=8000");
  rig_set_caps (rig, "rate=8000");
  rig_set_at (rig, 0.1, "profile", rig_write_file (rig, "bad.yaml", BAD_PROFILE));
  rig_set_at (rig, 0.2, "profile", rig_write_file (rig, "high.yaml", TONE_PROFILE (5000)));
  rig_set_at (rig, 0.3, "profile-text", BAD_PROFILE);

  fail_unless (rig_same_bytes (rig_run (rig), rig_run (plain)));
  g_assert_cmpuint (rig_count_messages (rig, GST_MESSAGE_WARNING), ==, 3);
  gst_message_parse_warning (rig_find_message (rig, GST_MESSAGE_WARNING, 0), &warning, NULL);
  assert_mentions (warning->message, "bad.yaml:2");
  g_object_get (rig->src, "profile", &path, NULL);
  g_assert_cmpstr (path, ==, good);
}
GST_END_TEST

GST_START_TEST (a_new_rate_and_channel_count_carry_on_the_same_hum)
{
  g_autoptr (Rig) mono = rig_new ("woprhumsrc duration=1");
  g_autoptr (Rig) rig = rig_new ("woprhumsrc duration=1");

  rig_set_caps (mono, "rate=32000,channels=1");
  rig_set_caps_at (rig, 0.5, "rate=32000,channels=1");
  rig_run (rig);

  Signal expected = signal_slice (rig_signal (rig_run (mono), 0), 0.5, 1);
  Signal tail = expected;

  tail.samples = (const gfloat *) (rig->bytes->data + rig->bytes->len) - tail.frames;
  g_assert_cmpfloat (signal_max_difference (tail, expected), <, 1e-5);
}
GST_END_TEST

GST_START_TEST (hour_1000_is_in_tune)
{
  const GstClockTime start = 1000 * 3600 * GST_SECOND;
  g_autoptr (Rig) rig = rig_new ("woprhumsrc drift=0 voice-drift=0");

  rig_set_caps (rig, "rate=8000");
  rig_seek (rig, GST_SEEK_FLAG_FLUSH, start, start + 20 * GST_SECOND);
  assert_near (pitch_hz (rig_run (rig), 0, 20), 124.94, 0.05);
  assert_near (to_db (signal_rms (rig_signal (rig, 0))), -18, 2);
}
GST_END_TEST

static gpointer
change_at_random (gpointer user_data)
{
  Rig *rig = user_data;
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  const gchar *path = g_object_get_data (G_OBJECT (rig->src), "path");
  gboolean fired;

  for (guint i = 0; i < 200; i++) {
    g_object_set (rig->src, "level", g_rand_double_range (random, -40, -20), "seed",
        (guint64) i % 3, "samplesperbuffer", g_rand_int_range (random, 0, 2000), "fade-in",
        g_rand_double (random), "profile", i % 7 ? NULL : path, NULL);
    g_signal_emit_by_name (rig->src, "burst", NULL, &fired);
  }
  return NULL;
}

GST_START_TEST (other_threads_may_change_anything_in_any_state)
{
  g_autoptr (Rig) rig = rig_new ("woprhumsrc duration=0.3");
  GThread *threads[2];

  g_object_set_data (
      G_OBJECT (rig->src), "path", (gpointer) rig_write_file (rig, "a.yaml", TONE_PROFILE (90)));
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new ("stress", change_at_random, rig);
  for (guint i = 0; i < 20; i++) {
    g_assert_cmpuint (rig_frames (rig_run (rig)), ==, 14400);
    g_assert_cmpfloat (signal_peak (rig_signal (rig, 0)), <, 1);
    rig_stop (rig);
  }
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    g_thread_join (threads[i]);
}
GST_END_TEST

static Suite *
changes_suite (void)
{
  Suite *suite = suite_create ("changes");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  tcase_add_test (tcase, the_click_meter_hears_a_small_step);
  tcase_add_test (tcase, stepping_any_option_changes_the_sound_with_no_click);
  tcase_add_test (tcase, a_new_seed_crossfades_and_the_last_one_wins);
  tcase_add_test (tcase, a_live_swap_gives_the_new_seeds_own_samples);
#ifndef GST_DISABLE_GST_DEBUG
  tcase_add_test (tcase, each_swap_is_logged);
#endif
  tcase_add_test (tcase, setting_what_is_set_already_changes_nothing);
  tcase_add_test (tcase, a_new_profile_crossfades);
  tcase_add_test (tcase, a_bad_profile_is_an_error_with_file_line_and_cause);
  tcase_add_test (tcase, a_bad_change_while_playing_warns_and_the_hum_carries_on);
  tcase_add_test (tcase, a_new_rate_and_channel_count_carry_on_the_same_hum);
  tcase_add_test (tcase, hour_1000_is_in_tune);
  tcase_add_test (tcase, other_threads_may_change_anything_in_any_state);
  return suite;
}

GST_CHECK_MAIN (changes)
