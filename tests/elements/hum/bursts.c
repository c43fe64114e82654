/* The actions burst and burst-full, and the burst-started notification. */
#include <math.h>

#include "tests/elements/base/log-watch.h"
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

static gboolean
fire_full (Rig *rig, const gchar *kind, const gchar *fields)
{
  g_autofree gchar *text = g_strconcat ("options,", fields, NULL);
  g_autoptr (GstStructure) options = fields != NULL ? gst_structure_new_from_string (text) : NULL;
  gboolean fired = FALSE;

  fail_unless (fields == NULL || options != NULL);
  g_signal_emit_by_name (rig->src, "burst-full", kind, options, &fired);
  return fired;
}

/* The WOPR's bursts are made at a quarter of the rate. */
#define assert_starts_at(burst, time_s) assert_near ((burst).time / 1e9, time_s, 4 / 48000.0)

GST_START_TEST (timed_bursts_start_on_time_at_any_buffer_size)
{
  g_autoptr (Rig) small = rig_new (QUIET "duration=1 samplesperbuffer=37");
  g_autoptr (Rig) large = rig_new (QUIET "duration=1 samplesperbuffer=48000");
  Rig *rigs[] = {small, large};

  for (guint i = 0; i < G_N_ELEMENTS (rigs); i++) {
    fail_unless (fire_full (rigs[i], "ping", "at=0.7003"));
    fail_unless (fire_full (rigs[i], "pong", "at=(string)0.3"));
    fail_unless (fire_full (rigs[i], "ping", "at=-1"));
    rig_run (rigs[i]);
  }
  fail_unless (rig_same_bytes (small, large));
  assert_near (started (large, 0).time / 1e9, 0.01, 0.01);
  assert_starts_at (started (large, 1), 0.3);
  assert_starts_at (started (large, 2), 0.7003);
  assert_sounds (large, started (large, 1), PONG_HZ);
  assert_sounds (large, started (large, 2), PING_HZ);
}
GST_END_TEST

GST_START_TEST (a_timed_burst_outlasts_a_swap_and_a_new_rate)
{
  g_autoptr (Rig) rig = rig_new (QUIET "duration=1");

  fail_unless (fire_full (rig, "ping", "at=0.7"));
  rig_set_at (rig, 0.1, "seed", "1");
  if (__i__)
    rig_set_caps_at (rig, 0.3, "rate=96000");
  g_assert_cmpuint (rig_count_messages (rig_run (rig), GST_MESSAGE_ELEMENT), ==, 1);
  assert_starts_at (started (rig, 0), 0.7);
}
GST_END_TEST

GST_START_TEST (a_seek_drops_the_bursts_that_it_jumps_over)
{
  g_autoptr (Rig) rig = rig_new (QUIET "duration=3");

  fail_unless (fire_full (rig, "ping", "at=1"));
  fail_unless (fire_full (rig, "pong", "at=2.5"));
  rig_preroll (rig);
  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH, 2 * GST_SECOND, GST_CLOCK_TIME_NONE));
  g_assert_cmpuint (rig_count_messages (rig_run (rig), GST_MESSAGE_ELEMENT), ==, 1);
  assert_starts_at (started (rig, 0), 2.5);
}
GST_END_TEST

GST_START_TEST (bursts_that_wait_for_their_time_count_as_waiting)
{
  g_autoptr (Rig) rig = rig_new (QUIET "duration=1");

  for (guint i = 0; i < 63; i++)
    fail_unless (fire_full (rig, "ping", "at=9"));
  rig_preroll (rig);
  fail_unless (fire_full (rig, "ping", "at=9"));
  fail_if (fire_full (rig, "ping", "at=9"));
}
GST_END_TEST

GST_START_TEST (a_timed_burst_outlasts_a_change_just_before_it)
{
  g_autoptr (Rig) rig = rig_new (QUIET "duration=0.5 samplesperbuffer=960");

  fail_unless (fire_full (rig, "ping", "at=0.108"));
  if (__i__)
    rig_set_caps_at (rig, 0.1, "rate=96000");
  else
    rig_set_at (rig, 0.1, "seed", "1");
  g_assert_cmpuint (rig_count_messages (rig_run (rig), GST_MESSAGE_ELEMENT), ==, 1);
  assert_starts_at (started (rig, 0), 0.108);
}
GST_END_TEST

GST_START_TEST (a_seek_just_before_a_timed_burst_keeps_it_unless_it_jumps_over)
{
  static const struct {
    const gchar *at;
    GstClockTime to;
    guint n_started;
  } cases[] = {
      {"at=0.025", 0, 1}, {"at=0.02", 0, 1}, {"at=0.025", GST_SECOND / 10, 0},
      {"at=0.02", GST_SECOND / 10, 0},
      {"at=0.015", 0, 1}, /* it started in the first buffer, and does not come again */
  };
  g_autoptr (Rig) rig = rig_new (QUIET "duration=0.5 samplesperbuffer=960");

  fail_unless (fire_full (rig, "ping", cases[__i__].at));
  rig_preroll (rig);
  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH, cases[__i__].to, GST_CLOCK_TIME_NONE));
  g_assert_cmpuint (
      rig_count_messages (rig_run (rig), GST_MESSAGE_ELEMENT), ==, cases[__i__].n_started);
}
GST_END_TEST

static void
play_loop (Rig *rig, guint passes)
{
  rig_preroll (rig);
  for (guint i = 0; i < passes; i++) {
    fail_unless (rig_seek (
        rig, GST_SEEK_FLAG_SEGMENT | (i == 0 ? GST_SEEK_FLAG_FLUSH : 0), 0, GST_CLOCK_TIME_NONE));
    rig_run (rig);
  }
}

GST_START_TEST (a_fired_burst_sounds_on_round_a_loop_and_comes_once)
{
  const gchar *at = __i__ ? "at=1.005" : "at=0.98";
  g_autoptr (Rig) straight = rig_new (QUIET "duration=2");
  g_autoptr (Rig) rig = rig_new (QUIET "duration=1 loop-crossfade=1");

  fail_unless (fire_full (straight, "pong", at));
  fail_unless (fire_full (rig, "pong", at));
  rig_run (straight);
  play_loop (rig, 3);
  g_assert_cmpuint (rig_count_messages (rig, GST_MESSAGE_ELEMENT), ==, 1);

  gdouble expected =
      signal_amplitude_at (signal_slice (rig_signal (straight, 0), 1.01, 1.06), PONG_HZ);

  assert_near (signal_amplitude_at (signal_slice (rig_signal (rig, 0), 1.01, 1.06), PONG_HZ),
      expected, 0.1 * expected);
}
GST_END_TEST

GST_START_TEST (a_burst_fired_at_the_middle_of_a_loops_crossfade_is_announced)
{
  for (guint frame = 4800 - 300; frame <= 4800; frame += 23) {
    g_autoptr (Rig) rig =
        rig_new (QUIET "duration=0.2 loop-crossfade=0.2 samplesperbuffer=%u", frame);

    rig_call_at (rig, 0.01, fire_kind, "ping");
    g_assert_cmpuint (rig_count_messages (rig_run (rig), GST_MESSAGE_ELEMENT), ==, 1);
  }
}
GST_END_TEST

GST_START_TEST (a_timed_burst_is_on_time_in_a_loops_crossfade)
{
  g_autoptr (Rig) rig = rig_new (QUIET "duration=1 loop-crossfade=1");

  fail_unless (fire_full (rig, "ping", "at=0.2"));
  fail_unless (fire_full (rig, "pong", "at=0.505"));
  assert_starts_at (started (rig_run (rig), 0), 0.2);
  assert_starts_at (started (rig, 1), 0.505);
}
GST_END_TEST

GST_START_TEST (at_counts_from_the_first_frame_whatever_the_origin)
{
  g_autoptr (Rig) rig = rig_new (QUIET "is-live=true origin=clock");

  rig->clock = GST_TEST_CLOCK (gst_test_clock_new_with_start_time (1000 * GST_SECOND));
  gst_pipeline_use_clock (GST_PIPELINE (rig->pipeline), GST_CLOCK (rig->clock));
  g_object_set (rig->sink, "async", FALSE, NULL);
  fail_unless (fire_full (rig, "ping", "at=0.1"));
  rig_play_live (rig);
  rig_tick (rig, 30);
  assert_starts_at (started (rig, 0), 0.1);
  assert_sounds (rig, started (rig, 0), PING_HZ);
}
GST_END_TEST

/* Of a ping that is fired with these options, in one channel. */
static gdouble
ping_amplitude (const gchar *caps, const gchar *fields, guint channel)
{
  g_autoptr (Rig) rig = rig_new (QUIET "duration=0.2");

  rig_set_caps (rig, caps);
  fail_unless (fire_full (rig, "ping", fields));

  Signal sound = rig_signal (rig_run (rig), channel);

  return signal_amplitude_at (sound, signal_strongest_hz (sound, 1100, 1300));
}

GST_START_TEST (gain_pan_and_angle_set_a_bursts_level_and_place)
{
  const gchar *stereo = "channels=2", *ring = "channels=4,channel-mask=(bitmask)0";
  gdouble centre = ping_amplitude (stereo, "pan=0", 0);

  assert_near (ping_amplitude (stereo, "pan=0,gain=0.25", 0) / centre, 0.25, 0.005);
  assert_near (ping_amplitude (stereo, "gain=2", 0) / ping_amplitude (stereo, NULL, 0), 2, 0.01);
  g_assert_cmpfloat (ping_amplitude (stereo, "pan=1", 1), >, centre);
  g_assert_cmpfloat (ping_amplitude (stereo, "pan=1", 0), <, 0.01 * centre);
  g_assert_cmpfloat (ping_amplitude (stereo, "angle=-90", 1), <, 0.01 * centre);
  for (guint channel = 0; channel < 4; channel++)
    g_assert_cmpint (ping_amplitude (ring, "angle=135", channel) > 0.01 * centre, ==, channel == 2);
}
GST_END_TEST

GST_START_TEST (a_burst_is_heard_early_in_a_slow_crossfade)
{
  g_autoptr (Rig) rig = rig_new (QUIET "duration=0.5 smooth=3600");

  rig_set_at (rig, 0.1, "seed", "1");
  rig_call_at (rig, 0.2, fire_kind, "ping");
  g_assert_cmpuint (rig_count_messages (rig_run (rig), GST_MESSAGE_ELEMENT), ==, 1);
  assert_sounds (rig, started (rig, 0), PING_HZ);
}
GST_END_TEST

GST_START_TEST (an_option_takes_any_type_that_a_play_does)
{
  g_autoptr (Rig) rig = rig_new (QUIET);

  fail_unless (fire_full (rig, "ping", "gain=(boolean)true,pan=(int)1,at=(string)5ms"));
}
GST_END_TEST

GST_START_TEST (bad_options_fire_nothing_and_are_logged)
{
  static const gchar *const cases[][2] = {
      {"gian=1", "\"gian\" is not an option; use at, gain, pan or angle"},
      {"gain=-1", "\"gain\" is -1; give it a number from 0 to 1000"},
      {"pan=left", "\"pan\" is \"left\"; give it a number"},
      {"at=(double)nan", "\"at\" is"},
      {"at=<1,2>", "\"at\" is a GstValueArray"},
      {"pan=0,angle=0", "either pan or angle"},
  };
  g_autoptr (Rig) rig = rig_new (QUIET "duration=0.1");

  log_watch_start ("woprhumsrc");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    fail_if (fire_full (rig, "ping", cases[i][0]));
    log_watch_assert (cases[i][1]);
  }
  g_assert_cmpuint (rig_count_messages (rig_run (rig), GST_MESSAGE_ELEMENT), ==, 0);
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
  tcase_add_test (tcase, timed_bursts_start_on_time_at_any_buffer_size);
  tcase_add_loop_test (tcase, a_timed_burst_outlasts_a_swap_and_a_new_rate, 0, 2);
  tcase_add_test (tcase, a_seek_drops_the_bursts_that_it_jumps_over);
  tcase_add_test (tcase, bursts_that_wait_for_their_time_count_as_waiting);
  tcase_add_loop_test (tcase, a_timed_burst_outlasts_a_change_just_before_it, 0, 2);
  tcase_add_loop_test (tcase, a_seek_just_before_a_timed_burst_keeps_it_unless_it_jumps_over, 0, 5);
  tcase_add_loop_test (tcase, a_fired_burst_sounds_on_round_a_loop_and_comes_once, 0, 2);
  tcase_add_test (tcase, a_burst_fired_at_the_middle_of_a_loops_crossfade_is_announced);
  tcase_add_test (tcase, a_timed_burst_is_on_time_in_a_loops_crossfade);
  tcase_add_test (tcase, at_counts_from_the_first_frame_whatever_the_origin);
  tcase_add_test (tcase, gain_pan_and_angle_set_a_bursts_level_and_place);
  tcase_add_test (tcase, a_burst_is_heard_early_in_a_slow_crossfade);
  tcase_add_test (tcase, bad_options_fire_nothing_and_are_logged);
  tcase_add_test (tcase, an_option_takes_any_type_that_a_play_does);
  return suite;
}

GST_CHECK_MAIN (bursts)
