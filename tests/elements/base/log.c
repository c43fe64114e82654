/* What a user sees at GST_DEBUG=ELEMENT:4. */
#include "tests/elements/base/log-watch.h"
#include "tests/elements/base/subjects.h"

GST_START_TEST (caps_seeks_and_skips_are_logged_in_the_elements_category)
{
  g_autoptr (Rig) offline = sounding_rig ("duration=0.2");
  g_autoptr (Rig) live = sounding_rig ("is-live=true");

  log_watch_start (SUBJECT->factory);
  rig_set_caps (offline, "rate=22050");
  rig_seek (offline, GST_SEEK_FLAG_FLUSH, 100 * MS, NONE);
  rig_run (offline);
  log_watch_assert ("rate=(int)22050");
  log_watch_assert ("accepting seek");
  log_watch_assert ("seeking to frame 2205");

  rig_play_live (live);
  rig_seek (live, GST_SEEK_FLAG_FLUSH, 0, NONE);
  gst_test_clock_advance_time (live->clock, GST_SECOND);
  rig_tick (live, 1);
  log_watch_assert ("refusing seek");
  log_watch_assert ("skipping 48000 frames");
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
