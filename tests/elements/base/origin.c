/* What a live hum counts frames from. The reference is a seek in a hum that is not live. */
#include "tests/elements/base/subjects.h"

#define HUM "woprhumsrc seed=5 fade-in=0 fade-out=0 "
#define CLOCKED HUM "is-live=true origin=clock "

/* Not on a frame, at any rate. */
#define SOON (1000 * GST_SECOND + 1234567)
#define NTP_NOW (4000000000 * GST_SECOND - 10 * GST_SECOND + 1234567)

static Rig *
with_clock_at (Rig *rig, GstClockTime time)
{
  rig->clock = GST_TEST_CLOCK (gst_test_clock_new_with_start_time (time));
  gst_pipeline_use_clock (GST_PIPELINE (rig->pipeline), GST_CLOCK (rig->clock));
  g_object_set (rig->sink, "async", FALSE, NULL);
  return rig;
}

static Rig *
play_from (Rig *rig, GstClockTime time, guint n_buffers)
{
  rig_play_live (with_clock_at (rig, time));
  rig_tick (rig, n_buffers);
  return rig;
}

static void
pause_for (Rig *rig, GstElement *element, GstClockTimeDiff time)
{
  rig_awaited_time (rig);
  gst_element_set_state (element, GST_STATE_PAUSED);
  gst_test_clock_advance_time (rig->clock, time);
  gst_element_set_state (element, GST_STATE_PLAYING);
}

static Signal
samples_of (Rig *rig, gint index)
{
  const RigBuffer *buffer = rig_buffer (rig, index);

  return (Signal){(gconstpointer) (rig->bytes->data + buffer->first_byte),
      buffer->size / sizeof (gfloat), 1, rig->info.rate};
}

/* Of the last buffer. */
static GstClockTime
clock_time_of (Rig *rig)
{
  return gst_element_get_base_time (rig->src) + rig_buffer (rig, -1)->running_time;
}

/* The last buffer starts at `time`, which is on a frame, of the plain hum. */
static void
assert_is_hum_at (Rig *rig, GstClockTime time)
{
  g_autoptr (Rig) plain = rig_new (HUM);
  g_autoptr (GstCaps) caps = gst_audio_info_to_caps (&rig->info);
  guint64 frame = gst_util_uint64_scale_int_round (time, rig->info.rate, GST_SECOND);
  GstClockTime exact = gst_util_uint64_scale_int (frame, GST_SECOND, rig->info.rate);

  g_assert_cmpint (ABS (GST_CLOCK_DIFF (exact, time)), <=, 2);
  g_object_set (plain->filter, "caps", caps, NULL);
  fail_unless (rig_seek (plain, GST_SEEK_FLAG_FLUSH, exact, exact + 20 * MS));
  g_assert_cmpfloat (signal_rms (samples_of (rig_run (plain), 0)), >, 0.001);
  g_assert_cmpfloat (signal_max_difference (samples_of (rig, -1), samples_of (plain, 0)), <, 1e-5);
}

static gboolean
is_discont (Rig *rig, gint index)
{
  return (rig_buffer (rig, index)->flags & GST_BUFFER_FLAG_DISCONT) != 0;
}

GST_START_TEST (it_plays_the_frame_that_the_clock_has_reached)
{
  static const GstClockTime starts[] = {0, SOON, NTP_NOW};
  static const gchar *const caps[] = {"rate=48000", "rate=44100,channels=6", "rate=384000"};

  for (guint i = 0; i < G_N_ELEMENTS (caps); i++) {
    g_autoptr (Rig) rig = rig_new (CLOCKED);

    rig_set_caps (rig, caps[i]);
    play_from (rig, starts[__i__], 1);
    g_assert_cmpuint (rig_buffer (rig, 0)->pts, <, GST_SECOND / rig->info.rate);
    assert_is_hum_at (rig, clock_time_of (rig));
    rig_tick (rig, 20);
    assert_is_hum_at (rig, clock_time_of (rig));
    rig_assert_unbroken (rig);
  }
}
GST_END_TEST

GST_START_TEST (one_that_starts_later_makes_the_same_samples)
{
  g_autoptr (Rig) first = play_from (rig_new (CLOCKED "samplesperbuffer=48000"), NTP_NOW, 9);
  g_autoptr (Rig) second = play_from (rig_new (CLOCKED), NTP_NOW + 7 * GST_SECOND + 54321, 50);
  GstClockTimeDiff apart =
      GST_CLOCK_DIFF (gst_element_get_base_time (first->src) + rig_buffer (first, 0)->pts,
          gst_element_get_base_time (second->src) + rig_buffer (second, 0)->pts);

  g_assert_cmpfloat (rig_slice_error (second, first, llround (apart * 48e-6)), <, 1e-5);
}
GST_END_TEST

GST_START_TEST (with_running_time_one_that_joins_plays_that_frame)
{
  g_autoptr (Rig) rig = with_clock_at (rig_new (HUM "is-live=true origin=running-time"), SOON);

  gst_element_set_locked_state (rig->src, TRUE);
  rig_set_state (rig, GST_STATE_PLAYING);
  gst_test_clock_advance_time (rig->clock, 7003 * MS + 11);
  gst_element_set_locked_state (rig->src, FALSE);
  fail_unless (gst_element_sync_state_with_parent (rig->src));
  rig_tick (rig, 2);
  assert_near (rig_buffer (rig, 0)->pts, 7003 * MS, 21000);
  assert_is_hum_at (rig, rig_buffer (rig, -1)->pts);

  /* Running time stands still for the pipeline's pause, and not for the element's. */
  pause_for (rig, rig->pipeline, 5 * GST_SECOND);
  rig_tick (rig, 1);
  rig_assert_unbroken (rig);
  pause_for (rig, rig->src, 2 * GST_SECOND + 11);
  rig_tick (rig, 1);
  g_assert_cmpuint (rig_buffer (rig, -1)->pts, >, 9 * GST_SECOND);
  assert_is_hum_at (rig, rig_buffer (rig, -1)->pts);

  /* It can also start again. */
  rig_awaited_time (rig);
  rig_set_state (rig, GST_STATE_PAUSED);
  gst_element_set_start_time (rig->pipeline, 0);
  rig_set_state (rig, GST_STATE_PLAYING);
  rig_tick (rig, 1);
  assert_is_hum_at (rig, 0);
}
GST_END_TEST

GST_START_TEST (duration_and_fades_count_from_its_own_start_and_there_is_no_loop)
{
  g_autoptr (Rig) plain = play_from (rig_new (CLOCKED), NTP_NOW, 10);
  g_autoptr (Rig) rig = play_from (
      rig_new (CLOCKED "duration=0.1 fade-in=0.04 fade-out=0.03 loop-crossfade=0.05"), NTP_NOW, 10);

  rig_wait_for (rig, GST_MESSAGE_EOS);
  g_assert_cmpuint (rig_frames (rig), ==, 4800);
  g_assert_cmpuint (rig_buffer (rig, 0)->offset, ==, 0);
  for (gsize i = 0; i < 4800; i++) {
    gdouble gain = pow (sin (G_PI_2 * fmin (1, fmin (i / 1920.0, (4799 - i) / 1440.0))), 2);

    assert_near (
        signal_at (rig_signal (rig, 0), i), gain * signal_at (rig_signal (plain, 0), i), 1e-6);
  }
}
GST_END_TEST

GST_START_TEST (after_a_pause_it_is_with_the_clock_again)
{
  g_autoptr (Rig) rig = play_from (rig_new (CLOCKED "duration=0.06"), NTP_NOW, 2);
  const struct {
    GstElement *element;
    GstClockTimeDiff time;
  } pauses[] = {{rig->pipeline, 5 * GST_SECOND + 777}, {rig->pipeline, 3 * MS + 777},
      {rig->src, 2 * GST_SECOND + 777}};

  for (guint i = 0; i < G_N_ELEMENTS (pauses); i++) {
    pause_for (rig, pauses[i].element, pauses[i].time);
    rig_tick (rig, 1);
    fail_unless (is_discont (rig, -1));
    assert_is_hum_at (rig, clock_time_of (rig));
  }
  g_assert_cmpuint (clock_time_of (rig), >, NTP_NOW + 7 * GST_SECOND);
  rig_tick (rig, 1);
  rig_wait_for (rig, GST_MESSAGE_EOS);
  g_assert_cmpuint (rig_frames (rig), ==, 2880);
}
GST_END_TEST

GST_START_TEST (after_a_skip_it_is_with_the_clock)
{
  g_autoptr (Rig) rig = play_from (rig_new (CLOCKED), NTP_NOW, 2);

  rig_awaited_time (rig);
  gst_test_clock_advance_time (rig->clock, 3 * GST_SECOND + 777);
  rig_tick (rig, 1);
  g_assert_cmpuint (rig_buffer (rig, -1)->pts, >, 3 * GST_SECOND);
  assert_is_hum_at (rig, clock_time_of (rig));
}
GST_END_TEST

GST_START_TEST (with_new_caps_it_is_with_the_clock)
{
  static const gchar *const caps[] = {"rate=44100", "rate=44100,channels=6", "rate=8009"};
  g_autoptr (Rig) rig = play_from (rig_new (CLOCKED), NTP_NOW, 2);

  for (guint i = 0; i < G_N_ELEMENTS (caps); i++) {
    rig_awaited_time (rig);
    rig_set_caps (rig, caps[i]);
    rig_tick (rig, 3);
    assert_is_hum_at (rig, clock_time_of (rig));
  }
  g_assert_cmpint (rig->info.rate, ==, 8009);
  assert_near (rig_buffer (rig, -1)->pts, 100 * MS, MS);
}
GST_END_TEST

GST_START_TEST (a_timestamp_offset_moves_the_sound)
{
  static const gint64 offsets[] = {3 * MS + 7, -25 * (gint64) MS - 7};

  for (guint i = 0; i < G_N_ELEMENTS (offsets); i++) {
    g_autoptr (Rig) rig =
        with_clock_at (rig_new (CLOCKED "timestamp-offset=%" G_GINT64_FORMAT, offsets[i]), NTP_NOW);

    rig_play_live (rig);
    /* A negative one first waits for the frame that it puts at zero. */
    if (offsets[i] < 0)
      fail_unless (gst_test_clock_crank (rig->clock));
    rig_tick (rig, 2);
    assert_is_hum_at (rig, clock_time_of (rig) - offsets[i]);
  }
}
GST_END_TEST

static void
get_burst_times (Rig *rig, guint64 *time, guint64 *running_time)
{
  GstMessage *burst = rig_find_message (rig, GST_MESSAGE_ELEMENT, 0);

  fail_unless (burst != NULL);
  fail_unless (gst_structure_get (gst_message_get_structure (burst), "time", G_TYPE_UINT64, time,
      "running-time", G_TYPE_UINT64, running_time, NULL));
}

GST_START_TEST (a_bursts_times_are_the_streams_own)
{
  const GstClockTime start = NTP_NOW - 1234567;
  g_autoptr (Rig) plain = rig_new (HUM "post-messages=true");
  g_autoptr (Rig) rig = rig_new (CLOCKED "post-messages=true");
  guint64 burst_time, time, running_time;

  fail_unless (rig_seek (plain, GST_SEEK_FLAG_FLUSH, start, start + 30 * GST_SECOND));
  get_burst_times (rig_run (plain), &burst_time, &running_time);

  play_from (rig, burst_time - 25 * MS, 3);
  get_burst_times (rig, &time, &running_time);
  assert_near (time, 25 * MS, 2);
  assert_near (running_time, 25 * MS, 2);
}
GST_END_TEST

GST_START_TEST (it_does_nothing_unless_live)
{
  g_autoptr (Rig) plain = rig_run (rig_new (HUM "duration=0.1 loop-crossfade=0.05"));
  g_autoptr (Rig) rig = rig_new (HUM "duration=0.1 loop-crossfade=0.05 origin=clock");

  fail_unless (rig_same_bytes (rig_run (with_clock_at (rig, SOON)), plain));
}
GST_END_TEST

static Suite *
origin_suite (void)
{
  Suite *suite = suite_create ("origin");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  tcase_add_loop_test (tcase, it_plays_the_frame_that_the_clock_has_reached, 0, 3);
  tcase_add_test (tcase, one_that_starts_later_makes_the_same_samples);
  tcase_add_test (tcase, with_running_time_one_that_joins_plays_that_frame);
  tcase_add_test (tcase, duration_and_fades_count_from_its_own_start_and_there_is_no_loop);
  tcase_add_test (tcase, after_a_pause_it_is_with_the_clock_again);
  tcase_add_test (tcase, after_a_skip_it_is_with_the_clock);
  tcase_add_test (tcase, with_new_caps_it_is_with_the_clock);
  tcase_add_test (tcase, a_timestamp_offset_moves_the_sound);
  tcase_add_test (tcase, a_bursts_times_are_the_streams_own);
  tcase_add_test (tcase, it_does_nothing_unless_live);
  return suite;
}

GST_CHECK_MAIN (origin)
