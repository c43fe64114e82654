/* Live sources, on a test clock. */
#include <gst/check/gstharness.h>

#include "tests/elements/base/subjects.h"

static GstClockTime
latency_of (Rig *rig)
{
  g_autoptr (GstQuery) query = gst_query_new_latency ();
  GstClockTime least;
  gboolean is_live;

  fail_unless (gst_element_query (rig->src, query));
  gst_query_parse_latency (query, &is_live, &least, NULL);
  fail_unless (is_live);
  return least;
}

static gboolean
is_discont (Rig *rig, gint index)
{
  return (rig_buffer (rig, index)->flags & GST_BUFFER_FLAG_DISCONT) != 0;
}

/* Moves the clock on, while the source waits. */
static void
stall (Rig *rig, GstClockTimeDiff time)
{
  rig_awaited_time (rig);
  gst_test_clock_advance_time (rig->clock, time);
}

GST_START_TEST (a_live_source_neither_prerolls_nor_seeks)
{
  g_autoptr (Rig) rig = sounding_rig ("is-live=true");
  g_autoptr (GstQuery) query = gst_query_new_seeking (GST_FORMAT_TIME);
  gboolean seekable;

  g_assert_cmpint (rig_set_state (rig, GST_STATE_PAUSED), ==, GST_STATE_CHANGE_NO_PREROLL);
  fail_unless (gst_element_query (rig->src, query));
  gst_query_parse_seeking (query, NULL, &seekable, NULL, NULL);
  fail_if (seekable);
  fail_if (rig_seek (rig, GST_SEEK_FLAG_FLUSH, GST_SECOND, NONE));
  fail_if (gst_element_seek_simple (rig->pipeline, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH, 0));
}
GST_END_TEST

GST_START_TEST (each_buffer_waits_for_its_own_time)
{
  g_autoptr (Rig) offline = rig_run (sounding_rig ("duration=0.1"));
  g_autoptr (Rig) rig = sounding_rig ("is-live=true duration=0.1");

  rig_play_live (rig);
  for (guint i = 0; i < 10; i++) {
    g_assert_cmpuint (rig_awaited_time (rig), ==, i * 10 * MS);
    g_assert_cmpuint (rig->buffers->len, ==, i);
    rig_tick (rig, 1);
    g_assert_cmpuint (rig_buffer (rig, -1)->pts, ==, i * 10 * MS);
  }
  rig_wait_for (rig, GST_MESSAGE_EOS);
  fail_unless (rig_same_bytes (rig, offline));
}
GST_END_TEST

GST_START_TEST (a_change_made_during_the_wait_is_in_that_buffer)
{
  g_autoptr (Rig) plain = sounding_rig ("is-live=true");
  g_autoptr (Rig) changed = sounding_rig ("is-live=true");

  rig_play_live (plain);
  rig_play_live (changed);
  g_object_set (changed->src, "level", -60.0, NULL);
  rig_tick (plain, 1);
  rig_tick (changed, 1);
  fail_if (rig_same_bytes (plain, changed));
}
GST_END_TEST

GST_START_TEST (joining_a_running_pipeline_starts_at_its_running_time)
{
  g_autoptr (Rig) rig = rig_new ("%s is-live=true", SUBJECT->factory);

  gst_element_set_locked_state (rig->src, TRUE);
  rig->clock = GST_TEST_CLOCK (gst_test_clock_new_with_start_time (100 * GST_SECOND));
  gst_pipeline_use_clock (GST_PIPELINE (rig->pipeline), GST_CLOCK (rig->clock));
  g_object_set (rig->sink, "async", FALSE, NULL);
  rig_set_state (rig, GST_STATE_PLAYING);
  gst_test_clock_advance_time (rig->clock, 7003 * MS);

  gst_element_set_locked_state (rig->src, FALSE);
  fail_unless (gst_element_sync_state_with_parent (rig->src));
  rig_tick (rig, 3);
  g_assert_cmpuint (rig_buffer (rig, 0)->pts, ==, 7003 * MS);
  g_assert_cmpuint (rig_buffer (rig, 0)->offset, ==, 0);
  rig_assert_unbroken (rig);
}
GST_END_TEST

GST_START_TEST (the_latency_is_one_buffer_and_a_change_is_announced)
{
  g_autoptr (Rig) rig = sounding_rig ("is-live=true");

  rig_play_live (rig);
  g_assert_cmpuint (latency_of (rig), ==, 10 * MS);
  g_assert_cmpuint (rig_count_messages (rig, GST_MESSAGE_LATENCY), ==, 0);

  g_object_set (rig->src, "samplesperbuffer", 2400, NULL);
  rig_tick (rig, 2);
  g_assert_cmpuint (latency_of (rig), ==, 50 * MS);
  g_assert_cmpuint (rig_buffer (rig, -1)->duration, ==, 50 * MS);
  g_assert_cmpuint (rig_count_messages (rig, GST_MESSAGE_LATENCY), ==, 1);

  rig_set_caps (rig, "rate=24000");
  rig_tick (rig, 3);
  g_assert_cmpuint (latency_of (rig), ==, 100 * MS);
  g_assert_cmpuint (rig_count_messages (rig, GST_MESSAGE_LATENCY), ==, 2);
  rig_assert_unbroken (rig);
}
GST_END_TEST

/* Pauses `element` while the clock moves on, and returns once the source waits again. */
static void
pause_for (Rig *rig, GstElement *element, GstClockTimeDiff time)
{
  rig_awaited_time (rig);
  gst_element_set_state (element, GST_STATE_PAUSED);
  g_assert_cmpuint (gst_test_clock_peek_id_count (rig->clock), ==, 0);
  gst_test_clock_advance_time (rig->clock, time);
  gst_element_set_state (element, GST_STATE_PLAYING);
  rig_awaited_time (rig);
}

GST_START_TEST (a_pause_loses_nothing)
{
  g_autoptr (Rig) offline = rig_run (sounding_rig ("duration=0.09"));
  g_autoptr (Rig) rig = sounding_rig ("is-live=true duration=0.09");

  rig_play_live (rig);
  rig_tick (rig, 3);
  pause_for (rig, rig->pipeline, 5 * GST_SECOND);
  g_assert_cmpuint (rig_awaited_time (rig), ==, 5030 * MS);
  rig_tick (rig, 3);
  rig_assert_unbroken (rig);

  /* Paused alone, it finds that running time has gone on without it. */
  pause_for (rig, rig->src, 2 * GST_SECOND);
  rig_tick (rig, 3);
  g_assert_cmpuint (rig_buffer (rig, 6)->pts, ==, 2050 * MS);
  fail_unless (is_discont (rig, 6));
  fail_if (is_discont (rig, 7));
  fail_unless (rig_same_bytes (rig, offline));
}
GST_END_TEST

GST_START_TEST (many_quick_pauses_neither_stall_it_nor_break_it)
{
  g_autoptr (Rig) offline = rig_run (sounding_rig ("duration=0.2"));
  g_autoptr (Rig) rig = sounding_rig ("is-live=true duration=0.2");

  rig_play_live (rig);
  for (guint i = 0; i < 20; i++) {
    pause_for (rig, rig->pipeline, 0);
    rig_tick (rig, 1);
  }
  rig_assert_unbroken (rig);
  fail_unless (rig_same_bytes (rig, offline));
}
GST_END_TEST

GST_START_TEST (running_time_that_starts_again_is_followed)
{
  g_autoptr (Rig) rig = sounding_rig ("is-live=true");

  rig_play_live (rig);
  rig_tick (rig, 20);
  rig_awaited_time (rig);
  rig_set_state (rig, GST_STATE_PAUSED);
  gst_element_set_start_time (rig->pipeline, 0);
  rig_set_state (rig, GST_STATE_PLAYING);
  rig_tick (rig, 1);
  g_assert_cmpuint (rig_buffer (rig, -1)->pts, ==, 0);
  g_assert_cmpuint (rig_buffer (rig, -1)->offset, ==, 20 * 480);
  fail_unless (is_discont (rig, -1));
}
GST_END_TEST

GST_START_TEST (a_source_too_far_behind_skips_to_now)
{
  g_autoptr (Rig) rig = sounding_rig ("is-live=true");

  rig_play_live (rig);
  stall (rig, 190 * MS);
  rig_tick (rig, 20);
  rig_assert_unbroken (rig);

  stall (rig, 310 * MS);
  rig_tick (rig, 2);
  g_assert_cmpuint (rig_buffer (rig, -2)->pts, ==, 500 * MS);
  g_assert_cmpuint (rig_buffer (rig, -2)->offset, ==, 24000);
  fail_unless (is_discont (rig, -2));
  fail_if (is_discont (rig, -1));
}
GST_END_TEST

GST_START_TEST (neither_max_lateness_0_nor_downstreams_latency_skips)
{
  g_autoptr (Rig) patient = sounding_rig ("is-live=true max-lateness=0");
  g_autoptr (Rig) held = sounding_rig ("is-live=true");

  rig_play_live (patient);
  stall (patient, 60 * GST_SECOND);
  rig_tick (patient, 3);
  rig_assert_unbroken (patient);

  rig_play_live (held);
  gst_pad_send_event (held->pad, gst_event_new_latency (GST_SECOND));
  rig_tick (held, 1);
  stall (held, GST_SECOND);
  rig_tick (held, 3);
  rig_assert_unbroken (held);
}
GST_END_TEST

GST_START_TEST (a_negative_offset_leaves_out_what_has_no_stamp)
{
  g_autoptr (Rig) rig = sounding_rig ("is-live=true timestamp-offset=-25000000");

  rig_play_live (rig);
  fail_unless (gst_test_clock_crank (rig->clock));
  g_assert_cmpuint (rig_awaited_time (rig), ==, 25 * MS);
  rig_tick (rig, 1);
  g_assert_cmpuint (rig_buffer (rig, 0)->pts, ==, 0);
  g_assert_cmpuint (rig_buffer (rig, 0)->offset, ==, 1200);
}
GST_END_TEST

GST_START_TEST (with_no_clock_it_runs_free)
{
  g_autoptr (Rig) rig = sounding_rig ("is-live=true duration=1");

  gst_pipeline_use_clock (GST_PIPELINE (rig->pipeline), NULL);
  rig_assert_unbroken (rig_run (rig));
  g_assert_cmpuint (rig_frames (rig), ==, 48000);
}
GST_END_TEST

GST_START_TEST (is_live_set_while_playing_waits_for_the_next_start)
{
  g_autoptr (Rig) rig = sounding_rig ("duration=0.1");

  rig_set_at (rig, 0.02, "is-live", "true");
  g_assert_cmpuint (rig_frames (rig_run (rig)), ==, 4800);
  rig_stop (rig);
  g_assert_cmpint (rig_set_state (rig, GST_STATE_PAUSED), ==, GST_STATE_CHANGE_NO_PREROLL);
}
GST_END_TEST

GST_START_TEST (a_harness_gets_a_buffer_for_each_crank)
{
  GstHarness *harness = gst_harness_new_with_padnames (SUBJECT->factory, NULL, "src");

  g_object_set (harness->element, "is-live", TRUE, NULL);
  gst_harness_play (harness);
  for (guint i = 0; i < 3; i++) {
    fail_unless (gst_harness_crank_single_clock_wait (harness));

    g_autoptr (GstBuffer) buffer = gst_harness_pull (harness);

    g_assert_cmpuint (GST_BUFFER_PTS (buffer), ==, i * 10 * MS);
  }
  gst_harness_teardown (harness);
}
GST_END_TEST

static Suite *
live_suite (void)
{
  Suite *suite = suite_create ("live");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  add_for_each_subject (tcase, a_live_source_neither_prerolls_nor_seeks);
  add_for_each_subject (tcase, each_buffer_waits_for_its_own_time);
  add_for_each_subject (tcase, a_change_made_during_the_wait_is_in_that_buffer);
  add_for_each_subject (tcase, joining_a_running_pipeline_starts_at_its_running_time);
  add_for_each_subject (tcase, the_latency_is_one_buffer_and_a_change_is_announced);
  add_for_each_subject (tcase, a_pause_loses_nothing);
  add_for_each_subject (tcase, many_quick_pauses_neither_stall_it_nor_break_it);
  add_for_each_subject (tcase, running_time_that_starts_again_is_followed);
  add_for_each_subject (tcase, a_source_too_far_behind_skips_to_now);
  add_for_each_subject (tcase, neither_max_lateness_0_nor_downstreams_latency_skips);
  add_for_each_subject (tcase, a_negative_offset_leaves_out_what_has_no_stamp);
  add_for_each_subject (tcase, with_no_clock_it_runs_free);
  add_for_each_subject (tcase, is_live_set_while_playing_waits_for_the_next_start);
  add_for_each_subject (tcase, a_harness_gets_a_buffer_for_each_crank);
  return suite;
}

GST_CHECK_MAIN (live)
