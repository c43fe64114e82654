/* Seeks and queries. */
#include "tests/elements/base/subjects.h"

#define FLUSH GST_SEEK_FLAG_FLUSH
#define SET GST_SEEK_TYPE_SET
#define KEEP GST_SEEK_TYPE_NONE

static void
assert_is_slice (Rig *part, Rig *whole, gsize first_frame, gsize frames)
{
  g_assert_cmpuint (rig_buffer (part, 0)->offset, ==, first_frame);
  g_assert_cmpuint (rig_frames (part), ==, frames);
  g_assert_cmpfloat (rig_slice_error (part, whole, first_frame), <, 1e-5);
}

GST_START_TEST (a_seek_gives_that_slice_of_a_straight_render)
{
  g_autoptr (Rig) whole = rig_run (sounding_rig ("duration=3 fade-in=1 fade-out=1"));
  g_autoptr (Rig) rig = sounding_rig ("duration=3 fade-in=1 fade-out=1");

  rig_preroll (rig);
  fail_unless (rig_seek (rig, FLUSH, 2250 * MS, NONE));
  assert_is_slice (rig_run (rig), whole, 108000, 36000);
  fail_unless (rig_seek (rig, FLUSH, 500 * MS, 1205 * MS));
  assert_is_slice (rig_run (rig), whole, 24000, 33840);
  g_assert_cmpuint (rig_buffer (rig, -1)->duration, ==, 5 * MS);
  fail_unless (rig_seek (rig, FLUSH, 0, NONE));
  fail_unless (rig_same_bytes (rig_run (rig), whole));
}
GST_END_TEST

GST_START_TEST (seeking_to_a_buffers_stamp_returns_that_frame)
{
  g_autoptr (Rig) whole = sounding_rig ("duration=0.05 samplesperbuffer=101");
  g_autoptr (Rig) rig = sounding_rig ("duration=0.05");

  rig_set_caps (whole, "rate=44100");
  rig_set_caps (rig, "rate=44100");
  rig_run (whole);
  rig_preroll (rig);
  for (gint i = 0; i < (gint) whole->buffers->len; i++) {
    fail_unless (rig_seek (rig, FLUSH, rig_buffer (whole, i)->pts, NONE));
    assert_is_slice (rig_run (rig), whole, i * 101, 2205 - i * 101);
    g_assert_cmpuint (rig_buffer (rig, 0)->pts, ==, rig_buffer (whole, i)->pts);
  }
}
GST_END_TEST

GST_START_TEST (an_empty_range_gives_a_segment_and_no_buffer)
{
  static const GstClockTime ranges[][2] = {
      {100 * MS, 100 * MS}, {0, 0}, {5 * GST_SECOND, NONE}, {G_MAXINT64, NONE}};

  for (guint i = 0; i < G_N_ELEMENTS (ranges); i++) {
    g_autoptr (Rig) rig = sounding_rig ("duration=1");

    rig_stop (rig);
    fail_unless (rig_seek (rig, FLUSH, ranges[i][0], ranges[i][1]));
    g_assert_cmpuint (rig_run (rig)->buffers->len, ==, 0);
    g_assert_cmpint (rig_find_event (rig, GST_EVENT_SEGMENT), >=, 0);
  }
}
GST_END_TEST

GST_START_TEST (seeks_in_time_frames_and_bytes_work_in_ready_too)
{
  static const struct {
    GstFormat format;
    gint64 start, stop;
  } cases[] = {
      {GST_FORMAT_TIME, 100 * MS, 300 * MS},
      {GST_FORMAT_DEFAULT, 4410, 13230},
      {GST_FORMAT_BYTES, 4410 * 8 + 3, 13230 * 8},
  };
  g_autoptr (Rig) whole = sounding_rig ("duration=0.5");

  rig_set_caps (whole, "rate=44100");
  rig_run (whole);
  for (guint i = 0; i < 2 * G_N_ELEMENTS (cases); i++) {
    g_autoptr (Rig) rig = sounding_rig ("duration=0.5");

    rig_set_caps (rig, "rate=44100");
    if (i % 2)
      rig_preroll (rig);
    else
      rig_stop (rig);
    fail_unless (gst_element_seek (
        rig->src, 1, cases[i / 2].format, FLUSH, SET, cases[i / 2].start, SET, cases[i / 2].stop));
    assert_is_slice (rig_run (rig), whole, 4410, 8820);
  }
}
GST_END_TEST

GST_START_TEST (a_seek_counts_back_from_the_end)
{
  g_autoptr (Rig) whole = rig_run (sounding_rig ("duration=0.5"));
  g_autoptr (Rig) rig = sounding_rig ("duration=0.5");

  rig_preroll (rig);
  fail_unless (gst_element_seek (rig->pipeline, 1, GST_FORMAT_TIME, FLUSH, GST_SEEK_TYPE_END,
      -200 * MS, GST_SEEK_TYPE_END, -100 * MS));
  assert_is_slice (rig_run (rig), whole, 14400, 4800);
}
GST_END_TEST

GST_START_TEST (segment_seeks_loop_with_no_gap_in_running_time)
{
  g_autoptr (Rig) rig = sounding_rig ("duration=1");
  gint64 position;

  rig_preroll (rig);
  fail_unless (rig_seek (rig, FLUSH | GST_SEEK_FLAG_SEGMENT, 100 * MS, 200 * MS));
  rig_run (rig);
  g_assert_cmpint (rig_find_event (rig, GST_EVENT_SEGMENT_DONE), ==, rig->events->len - 1);
  gst_event_parse_segment_done (rig->events->pdata[rig->events->len - 1], NULL, &position);
  g_assert_cmpint (position, ==, 200 * MS);
  g_assert_cmpint (rig_find_event (rig, GST_EVENT_EOS), ==, -1);

  fail_unless (rig_seek (rig, GST_SEEK_FLAG_NONE, 100 * MS, 200 * MS));
  g_assert_cmpuint (rig_run (rig)->buffers->len, ==, 20);
  for (gint i = 0; i < 20; i++) {
    g_assert_cmpuint (rig_buffer (rig, i)->running_time, ==, i * 10 * MS);
    g_assert_cmpuint (rig_buffer (rig, i)->offset, ==, 4800 + i % 10 * 480);
  }
}
GST_END_TEST

/* A glide is under way at the join, which starting afresh would cut short. */
GST_START_TEST (a_seek_to_the_very_next_frame_carries_on)
{
  g_autoptr (Rig) straight = sounding_rig ("duration=0.3");
  g_autoptr (Rig) joined = sounding_rig ("duration=0.3");

  rig_set_at (straight, 0.1, "level", "-50");
  rig_set_at (joined, 0.1, "level", "-50");
  rig_seek (joined, FLUSH | GST_SEEK_FLAG_SEGMENT, 0, 102 * MS + 7);
  rig_run (joined);
  fail_unless (rig_seek (joined, GST_SEEK_FLAG_NONE, 102 * MS + 7, NONE));
  fail_unless (rig_same_bytes (rig_run (joined), rig_run (straight)));
}
GST_END_TEST

GST_START_TEST (a_rate_is_left_to_downstream)
{
  g_autoptr (Rig) whole = rig_run (sounding_rig ("duration=0.3"));
  g_autoptr (Rig) rig = sounding_rig ("duration=0.3");
  gdouble multiplier;

  rig_preroll (rig);
  fail_unless (gst_element_seek (rig->pipeline, 2, GST_FORMAT_TIME, FLUSH, SET, 100 * MS, KEEP, 0));
  rig_preroll (rig);
  fail_unless (gst_element_seek (
      rig->pipeline, 3, GST_FORMAT_TIME, GST_SEEK_FLAG_INSTANT_RATE_CHANGE, KEEP, 0, KEEP, 0));
  assert_is_slice (rig_run (rig), whole, 4800, 9600);
  g_assert_cmpuint (rig_buffer (rig, 2)->running_time, ==, 10 * MS);

  gint change = rig_find_event (rig, GST_EVENT_INSTANT_RATE_CHANGE);

  g_assert_cmpint (change, >=, 0);
  gst_event_parse_instant_rate_change (rig->events->pdata[change], &multiplier, NULL);
  g_assert_cmpfloat (multiplier, ==, 1.5);
}
GST_END_TEST

GST_START_TEST (speed_cannot_change_between_a_flush_and_the_next_segment)
{
  g_autoptr (Rig) rig = sounding_rig ("");

  rig_preroll (rig);
  fail_unless (gst_pad_push_event (rig->pad, gst_event_new_flush_start ()));

  /* Flushed from outside, the source stays paused and sends no segment. */
  fail_unless (gst_pad_pause_task (rig->pad));
  fail_unless (gst_pad_push_event (rig->pad, gst_event_new_flush_stop (TRUE)));
  fail_if (gst_element_seek (
      rig->src, 3, GST_FORMAT_TIME, GST_SEEK_FLAG_INSTANT_RATE_CHANGE, KEEP, 0, KEEP, 0));
}
GST_END_TEST

GST_START_TEST (a_seek_that_cannot_be_done_disturbs_nothing)
{
  g_autoptr (Rig) rig = sounding_rig ("");

  rig_seek (rig, FLUSH, 0, 100 * MS);
  rig_preroll (rig);
  fail_if (gst_element_seek (rig->pipeline, -1, GST_FORMAT_TIME, FLUSH, SET, 0, SET, 50 * MS));
  fail_if (gst_element_seek (rig->src, 1, GST_FORMAT_TIME, FLUSH, SET, 200 * MS, KEEP, 0));
  fail_if (gst_element_seek (rig->src, 1, GST_FORMAT_BUFFERS, FLUSH, SET, 2, KEEP, 0));
  fail_if (gst_element_seek (rig->src, 1, GST_FORMAT_DEFAULT, FLUSH, SET, G_MAXINT64, SET, -1));
  rig_assert_unbroken (rig_run (rig));
  g_assert_cmpuint (rig_frames (rig), ==, 4800);
}
GST_END_TEST

static gint64
duration_in (Rig *rig, GstFormat format)
{
  gint64 duration = 0;

  fail_unless (gst_element_query_duration (rig->src, format, &duration));
  return duration;
}

static gint64
convert (Rig *rig, GstFormat from, gint64 value, GstFormat to)
{
  fail_unless (gst_element_query_convert (rig->src, from, value, to, &value));
  return value;
}

GST_START_TEST (queries_are_answered_in_time_frames_and_bytes)
{
  g_autoptr (Rig) rig = sounding_rig ("duration=2.00001");
  g_autoptr (GstQuery) seeking = gst_query_new_seeking (GST_FORMAT_TIME);
  g_autoptr (GstQuery) latency = gst_query_new_latency ();
  gboolean answer;
  gint64 value;

  g_assert_cmpint (duration_in (rig, GST_FORMAT_TIME), ==, 2000010000);
  rig_set_caps (rig, "rate=44100,format=S24LE");
  rig_seek (rig, FLUSH, 0, 1500 * MS);
  rig_run (rig);
  g_assert_cmpint (duration_in (rig, GST_FORMAT_DEFAULT), ==, 88200);
  g_assert_cmpint (duration_in (rig, GST_FORMAT_BYTES), ==, 88200 * 6);

  fail_unless (gst_element_query_position (rig->src, GST_FORMAT_DEFAULT, &value));
  g_assert_cmpint (value, ==, 66150);
  g_assert_cmpint (convert (rig, GST_FORMAT_BYTES, 6, GST_FORMAT_TIME), ==, 22675);
  g_assert_cmpint (convert (rig, GST_FORMAT_TIME, 22675, GST_FORMAT_DEFAULT), ==, 1);

  fail_unless (gst_element_query (rig->src, seeking));
  gst_query_parse_seeking (seeking, NULL, &answer, NULL, &value);
  fail_unless (answer);
  g_assert_cmpint (value, ==, 2000010000);

  fail_unless (gst_element_query (rig->src, latency));
  gst_query_parse_latency (latency, &answer, NULL, NULL);
  fail_if (answer);
}
GST_END_TEST

GST_START_TEST (the_position_in_frames_leaves_out_the_timestamp_offset)
{
  g_autoptr (Rig) rig = rig_run (sounding_rig ("duration=0.1 timestamp-offset=5000000000"));
  gint64 position;

  fail_unless (gst_element_query_position (rig->src, GST_FORMAT_DEFAULT, &position));
  g_assert_cmpint (position, ==, rig_buffer (rig, -1)->offset_end);
  fail_unless (gst_element_query_position (rig->src, GST_FORMAT_TIME, &position));
  g_assert_cmpint (position, ==, 5100 * MS);
}
GST_END_TEST

GST_START_TEST (an_endless_sound_has_no_duration_to_seek_from)
{
  g_autoptr (Rig) rig = rig_new ("%s is-live=false", SUBJECT->factory);

  rig_preroll (rig);
  g_assert_cmpint (duration_in (rig, GST_FORMAT_TIME), ==, -1);
  fail_if (gst_element_seek (rig->src, 1, GST_FORMAT_TIME, FLUSH, GST_SEEK_TYPE_END, 0, KEEP, 0));
  fail_if (gst_element_seek_simple (rig->src, GST_FORMAT_PERCENT, FLUSH, 1));
}
GST_END_TEST

static gint64
position_in (GstElement *element, GstFormat format)
{
  gint64 position = 0;

  fail_unless (gst_element_query_position (element, format, &position));
  return position;
}

GST_START_TEST (a_seek_past_the_end_leaves_the_position_at_the_end)
{
  g_autoptr (Rig) timed = sounding_rig ("duration=1");
  g_autoptr (Rig) natural = rig_new ("gamecuesrc is-live=false script=coin");
  Rig *rig = __i__ == 0 ? timed : natural;

  g_object_set (rig->sink, "sync", TRUE, NULL);
  rig_preroll (rig);
  fail_unless (rig_seek (rig, FLUSH, 50 * GST_SECOND, NONE));
  rig_preroll (rig);
  g_assert_cmpint (duration_in (rig, GST_FORMAT_TIME), >, 0);
  g_assert_cmpint (position_in (rig->src, GST_FORMAT_TIME), ==, duration_in (rig, GST_FORMAT_TIME));
  g_assert_cmpint (
      position_in (rig->pipeline, GST_FORMAT_TIME), ==, duration_in (rig, GST_FORMAT_TIME));
  g_assert_cmpint (position_in (rig->src, GST_FORMAT_PERCENT), ==, GST_FORMAT_PERCENT_MAX);
}
GST_END_TEST

GST_START_TEST (queries_and_seeks_take_percent)
{
  const gint64 quarter = GST_FORMAT_PERCENT_MAX / 4;
  g_autoptr (Rig) rig = sounding_rig ("duration=2");

  g_object_set (rig->sink, "sync", TRUE, NULL);
  rig_preroll (rig);
  fail_unless (gst_element_seek_simple (rig->pipeline, GST_FORMAT_PERCENT, FLUSH, quarter));
  rig_preroll (rig);
  g_assert_cmpuint (rig_buffer (rig, 0)->pts, ==, 500 * MS);
  g_assert_cmpint (position_in (rig->src, GST_FORMAT_PERCENT), ==, quarter * 51 / 50);
  g_assert_cmpint (position_in (rig->pipeline, GST_FORMAT_PERCENT), >=, quarter);
  g_assert_cmpint (position_in (rig->pipeline, GST_FORMAT_PERCENT), <=, quarter * 51 / 50);
  g_assert_cmpint (duration_in (rig, GST_FORMAT_PERCENT), ==, GST_FORMAT_PERCENT_MAX);
  g_assert_cmpint (convert (rig, GST_FORMAT_PERCENT, quarter, GST_FORMAT_DEFAULT), ==, 24000);
  g_assert_cmpint (convert (rig, GST_FORMAT_BYTES, 24000 * 8, GST_FORMAT_PERCENT), ==, quarter);
}
GST_END_TEST

static Suite *
seek_suite (void)
{
  Suite *suite = suite_create ("seek");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  add_for_each_subject (tcase, a_seek_gives_that_slice_of_a_straight_render);
  add_for_each_subject (tcase, seeking_to_a_buffers_stamp_returns_that_frame);
  add_for_each_subject (tcase, an_empty_range_gives_a_segment_and_no_buffer);
  add_for_each_subject (tcase, seeks_in_time_frames_and_bytes_work_in_ready_too);
  add_for_each_subject (tcase, a_seek_counts_back_from_the_end);
  add_for_each_subject (tcase, segment_seeks_loop_with_no_gap_in_running_time);
  add_for_each_subject (tcase, a_seek_to_the_very_next_frame_carries_on);
  add_for_each_subject (tcase, a_rate_is_left_to_downstream);
  add_for_each_subject (tcase, speed_cannot_change_between_a_flush_and_the_next_segment);
  add_for_each_subject (tcase, a_seek_that_cannot_be_done_disturbs_nothing);
  add_for_each_subject (tcase, queries_are_answered_in_time_frames_and_bytes);
  add_for_each_subject (tcase, the_position_in_frames_leaves_out_the_timestamp_offset);
  add_for_each_subject (tcase, an_endless_sound_has_no_duration_to_seek_from);
  add_for_each_subject (tcase, a_seek_past_the_end_leaves_the_position_at_the_end);
  add_for_each_subject (tcase, queries_and_seeks_take_percent);
  return suite;
}

GST_CHECK_MAIN (seek)
