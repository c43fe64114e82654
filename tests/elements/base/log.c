/* What a user sees at GST_DEBUG=ELEMENT:4. */
#include "tests/elements/base/subjects.h"

static GMutex lock;
static GString *text;

static void
keep_line (GstDebugCategory *category, GstDebugLevel level, const gchar *file,
    const gchar *function, gint line, GObject *object, GstDebugMessage *message, gpointer factory)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (g_str_equal (gst_debug_category_get_name (category), factory))
    g_string_append_printf (text, "%s\n", gst_debug_message_get (message));
}

static void
assert_logged (const gchar *words)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  fail_unless (strstr (text->str, words) != NULL, "no '%s' in:\n%s", words, text->str);
}

GST_START_TEST (caps_seeks_and_skips_are_logged_in_the_elements_category)
{
  g_autoptr (Rig) offline = sounding_rig ("duration=0.2");
  g_autoptr (Rig) live = sounding_rig ("is-live=true");

  text = g_string_new (NULL);
  gst_debug_remove_log_function (gst_debug_log_default);
  gst_debug_add_log_function (keep_line, (gpointer) SUBJECT->factory, NULL);
  gst_debug_set_threshold_for_name (SUBJECT->factory, GST_LEVEL_INFO);

  rig_set_caps (offline, "rate=22050");
  rig_seek (offline, GST_SEEK_FLAG_FLUSH, 100 * MS, NONE);
  rig_run (offline);
  assert_logged ("rate=(int)22050");
  assert_logged ("accepting seek");
  assert_logged ("seeking to frame 2205");

  rig_play_live (live);
  rig_seek (live, GST_SEEK_FLAG_FLUSH, 0, NONE);
  gst_test_clock_advance_time (live->clock, GST_SECOND);
  rig_tick (live, 1);
  assert_logged ("refusing seek");
  assert_logged ("skipping 48000 frames");

  gst_debug_remove_log_function (keep_line);
  g_string_free (text, TRUE);
}
GST_END_TEST

static Suite *
log_suite (void)
{
  Suite *suite = suite_create ("log");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  add_for_each_subject (tcase, caps_seeks_and_skips_are_logged_in_the_elements_category);
  return suite;
}

GST_CHECK_MAIN (log)
