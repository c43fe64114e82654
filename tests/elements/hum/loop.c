/* loop-crossfade. */
#include <math.h>

#include "tests/elements/base/rig.h"

#define HUM "woprhumsrc burst-rate=600 "

GST_START_TEST (what_follows_the_end_is_crossfaded_into_the_start)
{
  g_autoptr (Rig) straight = rig_run (rig_new (HUM "duration=2 fade-in=0 fade-out=0"));
  g_autoptr (Rig) loop = rig_run (rig_new (HUM "duration=1.5 loop-crossfade=0.5"));
  Signal hum = rig_signal (straight, 1);

  g_assert_cmpuint (rig_frames (loop), ==, 72000);
  for (guint i = 0; i < 72000; i++) {
    gdouble expected = signal_at (hum, i);

    if (i < 24000)
      expected = expected * sin (G_PI_2 * i / 24000) +
          signal_at (hum, 72000 + i) * cos (G_PI_2 * i / 24000);
    assert_near (signal_at (rig_signal (loop, 1), i), expected, 1e-5);
  }
}
GST_END_TEST

GST_START_TEST (a_loop_seeks_and_is_the_same_at_any_buffer_size)
{
  g_autoptr (Rig) whole = rig_run (rig_new (HUM "duration=1 loop-crossfade=0.5"));
  g_autoptr (Rig) rig = rig_run (rig_new (HUM "duration=1 loop-crossfade=0.5 samplesperbuffer=37"));

  fail_unless (rig_same_bytes (rig, whole));
  for (guint start_ms = 100; start_ms < 1000; start_ms += 300) {
    fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH, start_ms * GST_MSECOND, GST_CLOCK_TIME_NONE));
    g_assert_cmpfloat (rig_slice_error (rig_run (rig), whole, start_ms * 48), <, 1e-5);
  }
}
GST_END_TEST

GST_START_TEST (the_crossfade_is_no_longer_than_the_loop)
{
  g_autoptr (Rig) whole = rig_run (rig_new (HUM "duration=0.2 loop-crossfade=0.2"));
  g_autoptr (Rig) longer = rig_run (rig_new (HUM "duration=0.2 loop-crossfade=9"));

  fail_unless (rig_same_bytes (longer, whole));
}
GST_END_TEST

GST_START_TEST (with_no_duration_there_is_no_loop)
{
  g_autoptr (Rig) plain = rig_run (rig_new (HUM "num-buffers=20"));
  g_autoptr (Rig) rig = rig_run (rig_new (HUM "num-buffers=20 loop-crossfade=1"));

  fail_unless (rig_same_bytes (rig, plain));
}
GST_END_TEST

GST_START_TEST (a_duration_changed_while_playing_is_no_loop_and_fades_out)
{
  g_autoptr (Rig) loop = rig_run (rig_new (HUM "duration=1 loop-crossfade=0.1"));
  g_autoptr (Rig) faded = rig_run (rig_new (HUM "duration=0.5"));
  g_autoptr (Rig) rig = rig_new (HUM "duration=1 loop-crossfade=0.1");

  rig_set_at (rig, 0.3, "duration", "0.5");
  rig_run (rig);
  g_assert_cmpfloat (signal_max_difference (signal_slice (rig_signal (rig, 0), 0, 0.4),
                         signal_slice (rig_signal (loop, 0), 0, 0.4)),
      ==, 0);
  g_assert_cmpfloat (signal_max_difference (signal_slice (rig_signal (rig, 0), 0.4, 0.5),
                         signal_slice (rig_signal (faded, 0), 0.4, 0.5)),
      <, 1e-5);
}
GST_END_TEST

GST_START_TEST (new_caps_do_not_make_a_changed_duration_a_loop)
{
  g_autoptr (Rig) faded = rig_new (HUM "duration=0.5");
  g_autoptr (Rig) rig = rig_new (HUM "duration=1 loop-crossfade=0.1");

  rig_set_at (rig, 0.3, "duration", "0.5");
  rig_set_caps_at (rig, 0.4, "rate=24000");
  rig_set_caps_at (faded, 0.4, "rate=24000");
  rig_run (rig);
  rig_run (faded);
  /* The recording is read at the new rate, so these are its last 0.1 s. */
  g_assert_cmpfloat (signal_max_difference (signal_slice (rig_signal (rig, 0), 0.8, 0.9),
                         signal_slice (rig_signal (faded, 0), 0.8, 0.9)),
      <, 1e-5);
}
GST_END_TEST

GST_START_TEST (a_seek_makes_a_changed_duration_a_loop)
{
  g_autoptr (Rig) loop = rig_run (rig_new (HUM "duration=0.5 loop-crossfade=0.1"));
  g_autoptr (Rig) rig = rig_run (rig_new (HUM "duration=1 loop-crossfade=0.1"));

  g_object_set (rig->src, "duration", 0.5, NULL);
  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH, 0, GST_CLOCK_TIME_NONE));
  fail_unless (rig_same_bytes (rig_run (rig), loop));
}
GST_END_TEST

static Suite *
loop_suite (void)
{
  Suite *suite = suite_create ("loop");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  tcase_add_test (tcase, what_follows_the_end_is_crossfaded_into_the_start);
  tcase_add_test (tcase, a_loop_seeks_and_is_the_same_at_any_buffer_size);
  tcase_add_test (tcase, the_crossfade_is_no_longer_than_the_loop);
  tcase_add_test (tcase, with_no_duration_there_is_no_loop);
  tcase_add_test (tcase, a_duration_changed_while_playing_is_no_loop_and_fades_out);
  tcase_add_test (tcase, new_caps_do_not_make_a_changed_duration_a_loop);
  tcase_add_test (tcase, a_seek_makes_a_changed_duration_a_loop);
  return suite;
}

GST_CHECK_MAIN (loop)
