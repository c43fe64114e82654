/* The burst action and the burst-started notification. */
#include <math.h>

#include "tests/elements/base/rig.h"

#define QUIET "woprhumsrc burst-rate=0 echo=false post-messages=true "
#define PING_HZ 1188
#define PONG_HZ 527

static gboolean
fire (Rig *rig, const gchar *kind)
{
  gboolean fired = FALSE;

  g_signal_emit_by_name (rig->src, "burst", kind, &fired);
  return fired;
}

static void
fire_kind (Rig *rig, gpointer kind)
{
  fail_unless (fire (rig, kind));
}

typedef struct {
  const gchar *kind;
  guint64 time, running_time;
  gdouble duration_s;
} Started;

static Started
started (Rig *rig, guint nth)
{
  GstMessage *message = rig_find_message (rig, GST_MESSAGE_ELEMENT, nth);
  Started burst;

  fail_unless (message != NULL && gst_message_has_name (message, "burst-started"));

  const GstStructure *fields = gst_message_get_structure (message);

  burst.kind = gst_structure_get_string (fields, "kind");
  fail_unless (gst_structure_get (fields, "time", G_TYPE_UINT64, &burst.time, "running-time",
      G_TYPE_UINT64, &burst.running_time, "duration", G_TYPE_DOUBLE, &burst.duration_s, NULL));
  return burst;
}

static void
assert_sounds (Rig *rig, Started burst, gdouble pitch_hz)
{
  gdouble start_s = burst.time / 1e9;
  Signal sound = signal_slice (rig_signal (rig, 0), start_s, start_s + burst.duration_s);

  assert_near (signal_strongest_hz (sound, 400, 3000), pitch_hz, 0.02 * pitch_hz);
  g_assert_cmpfloat (signal_amplitude_at (sound, signal_strongest_hz (sound, 400, 3000)), >, 1e-3);
}

GST_START_TEST (a_fired_burst_sounds_at_once_and_is_announced)
{
  g_autoptr (Rig) rig = rig_new (QUIET "duration=1");

  fail_unless (fire (rig, "pong"));
  rig_call_at (rig, 0.5, fire_kind, "ping");
  rig_run (rig);
  g_assert_cmpuint (rig_count_messages (rig, GST_MESSAGE_ELEMENT), ==, 2);
  g_assert_cmpstr (started (rig, 0).kind, ==, "pong");
  g_assert_cmpstr (started (rig, 1).kind, ==, "ping");
  assert_near (started (rig, 0).time / 1e9, 0.01, 0.01);
  assert_near (started (rig, 1).time / 1e9, 0.51, 0.01);
  assert_sounds (rig, started (rig, 0), PONG_HZ);
  assert_sounds (rig, started (rig, 1), PING_HZ);
}
GST_END_TEST

GST_START_TEST (the_action_refuses_what_it_cannot_fire)
{
  g_autoptr (Rig) rig = rig_new (QUIET "duration=0.1");
  guint accepted = 0;

  fail_if (fire (rig, "pang"));
  for (guint i = 0; i < 100; i++)
    accepted += fire (rig, NULL);
  g_assert_cmpuint (accepted, ==, 64);
  g_assert_cmpuint (rig_count_messages (rig_run (rig), GST_MESSAGE_ELEMENT), ==, 64);

  rig_stop (rig);
  g_object_set (rig->src, "profile", rig_write_file (rig, "a.yaml", "bursts: {}\n"), NULL);
  fail_if (fire (rig, NULL));
  fail_if (fire (rig, "ping"));
}
GST_END_TEST

GST_START_TEST (a_waiting_burst_outlasts_queries_but_not_ready)
{
  g_autoptr (Rig) rig = rig_new (QUIET "duration=0.1");
  g_autoptr (GstQuery) scheduling = gst_query_new_scheduling ();

  fail_unless (fire (rig, "ping"));
  fail_unless (gst_element_query (rig->src, scheduling));
  g_assert_cmpuint (rig_count_messages (rig_run (rig), GST_MESSAGE_ELEMENT), ==, 1);

  fail_unless (fire (rig, "ping"));
  rig_stop (rig);
  g_assert_cmpuint (rig_count_messages (rig_run (rig), GST_MESSAGE_ELEMENT), ==, 0);
}
GST_END_TEST

GST_START_TEST (a_new_profiles_kind_waits_for_that_profile)
{
  g_autoptr (Rig) rig = rig_new (QUIET "duration=1");

  rig_set_at (rig, 0.2, "seed", "1");
  rig_set_at (rig, 0.22, "profile",
      rig_write_file (rig, "a.yaml",
          "bursts:\n  relay: {partials: [[1900, 1]], level: -10, attack: 0.01, hold: 0.2,\n"
          "    release: 0.02, spread: 0, weight: 1}\n"));
  rig_call_at (rig, 0.22, fire_kind, "relay");
  g_assert_cmpstr (started (rig_run (rig), 0).kind, ==, "relay");
  assert_sounds (rig, started (rig, 0), 1900);
}
GST_END_TEST

static void
answer_ping (GstElement *src, const gchar *kind, guint64 time, guint64 running_time,
    gdouble duration_s, gpointer user_data)
{
  Rig *rig = user_data;

  g_assert_cmpuint (time, >=, 3 * GST_SECOND);
  g_assert_cmpuint (running_time, ==, time - 3 * GST_SECOND);
  assert_near (duration_s, 0.1, 0.06);
  g_object_set (src, "level", -20.0, "seed", (guint64) 0, NULL);
  if (g_str_equal (kind, "ping"))
    fail_unless (fire (rig, "pong"));
}

GST_START_TEST (a_notification_may_fire_a_burst_and_set_properties)
{
  g_autoptr (Rig) rig = rig_new (QUIET "duration=3.5");

  g_signal_connect (rig->src, "burst-started", G_CALLBACK (answer_ping), rig);
  rig_seek (rig, GST_SEEK_FLAG_FLUSH, 3 * GST_SECOND, GST_CLOCK_TIME_NONE);
  fail_unless (fire (rig, "ping"));
  g_assert_cmpuint (rig_count_messages (rig_run (rig), GST_MESSAGE_ELEMENT), ==, 2);
  g_assert_cmpstr (started (rig, 1).kind, ==, "pong");
}
GST_END_TEST

GST_START_TEST (the_hums_own_bursts_are_posted_only_on_request)
{
  g_autoptr (Rig) silent = rig_run (rig_new ("woprhumsrc duration=6"));
  g_autoptr (Rig) rig = rig_run (rig_new ("woprhumsrc duration=6 echo=false post-messages=true"));
  Started first = started (rig, 0);

  g_assert_cmpuint (rig_count_messages (silent, GST_MESSAGE_ELEMENT), ==, 0);
  g_assert_cmpuint (first.running_time, ==, first.time);
  assert_sounds (rig, first, g_str_equal (first.kind, "ping") ? PING_HZ : PONG_HZ);
}
GST_END_TEST

static Suite *
bursts_suite (void)
{
  Suite *suite = suite_create ("bursts");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  tcase_add_test (tcase, a_fired_burst_sounds_at_once_and_is_announced);
  tcase_add_test (tcase, the_action_refuses_what_it_cannot_fire);
  tcase_add_test (tcase, a_waiting_burst_outlasts_queries_but_not_ready);
  tcase_add_test (tcase, a_new_profiles_kind_waits_for_that_profile);
  tcase_add_test (tcase, a_notification_may_fire_a_burst_and_set_properties);
  tcase_add_test (tcase, the_hums_own_bursts_are_posted_only_on_request);
  return suite;
}

GST_CHECK_MAIN (bursts)
