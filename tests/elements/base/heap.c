/* What the base class costs the heap on a live streaming thread: nothing. */
#include "tests/elements/base/heap-watch.h"
#include "tests/elements/base/subjects.h"

GST_START_TEST (a_live_buffer_makes_no_heap_call)
{
  static const gchar *const caps[] = {"rate=48000", "rate=44100,format=S24BE,channels=1"};

  for (guint i = 0; i < G_N_ELEMENTS (caps); i++) {
    g_autoptr (Rig) rig = rig_new ("woprhumsrc is-live=true duration=9 fade-in=5 fade-out=9");

    rig_set_caps (rig, caps[i]);
    heap_watch_play (rig);
    g_assert_cmpuint (heap_watch_tick (rig, 50), ==, 0);
  }
}
GST_END_TEST

GST_START_TEST (the_shared_properties_change_with_no_heap_call)
{
  static const gchar *const changes[][2] = {{"duration", "5"}, {"fade-out", "50"}, {"fade-in", "3"},
      {"max-lateness", "1"}, {"timestamp-offset", "5000"}, {"post-messages", "false"}};
  g_autoptr (Rig) rig = rig_new ("woprhumsrc is-live=true");

  heap_watch_play (rig);
  for (guint i = 0; i < G_N_ELEMENTS (changes); i++) {
    gst_util_set_object_arg (G_OBJECT (rig->src), changes[i][0], changes[i][1]);
    fail_unless (heap_watch_tick (rig, 3) == 0, "%s", changes[i][0]);
  }
}
GST_END_TEST

GST_START_TEST (a_finish_makes_no_heap_call)
{
  g_autoptr (Rig) rig = rig_new ("woprhumsrc is-live=true");

  heap_watch_play (rig);
  g_signal_emit_by_name (rig->src, "finish", 1.0);
  g_assert_cmpuint (heap_watch_tick (rig, 3), ==, 0);
}
GST_END_TEST

static void
count_burst (GstElement *src, const gchar *kind, guint64 time, guint64 running_time,
    gdouble duration_s, gint *count)
{
  g_atomic_int_inc (count);
}

GST_START_TEST (a_signal_reaches_its_handler_with_no_heap_call)
{
  g_autoptr (Rig) rig = rig_new ("woprhumsrc is-live=true bursts=false");
  gint count = 0;
  gboolean fired;

  g_signal_connect (rig->src, "burst-started", G_CALLBACK (count_burst), &count);
  heap_watch_play (rig);
  g_signal_emit_by_name (rig->src, "burst", "ping", &fired);
  g_assert_cmpuint (heap_watch_tick (rig, 3), ==, 0);
  g_assert_cmpint (g_atomic_int_get (&count), ==, 1);
}
GST_END_TEST

static Suite *
heap_suite (void)
{
  Suite *suite = suite_create ("heap");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  tcase_add_test (tcase, a_live_buffer_makes_no_heap_call);
  tcase_add_test (tcase, the_shared_properties_change_with_no_heap_call);
  tcase_add_test (tcase, a_finish_makes_no_heap_call);
  tcase_add_test (tcase, a_signal_reaches_its_handler_with_no_heap_call);
  return suite;
}

GST_CHECK_MAIN (heap)
