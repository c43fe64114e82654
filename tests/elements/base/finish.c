/* The action `finish`. */
#include "tests/elements/base/subjects.h"

static void
finish (Rig *rig, gdouble fade_s)
{
  g_signal_emit_by_name (rig->src, "finish", fade_s);
}

static void
finish_in_ms (Rig *rig, gpointer fade_ms)
{
  finish (rig, GPOINTER_TO_UINT (fade_ms) / 1000.0);
}

static Rig *
finish_at (Rig *rig, gdouble time_s, guint fade_ms)
{
  rig_call_at (rig, time_s, finish_in_ms, GUINT_TO_POINTER (fade_ms));
  return rig;
}

static gdouble
falling (gsize position, gsize length)
{
  return 0.5 + 0.5 * cos (G_PI * position / (length - 1));
}

/* From `start` to its end, `rig` is `plain` under a raised cosine that falls from `gain`. */
static void
assert_falls (Rig *rig, Rig *plain, gsize start, gsize length, gdouble gain)
{
  g_assert_cmpuint (rig_frames (rig), ==, start + length);
  for (gint channel = 0; channel < rig->info.channels; channel++)
    for (gsize i = start; i < start + length; i++)
      assert_near (signal_at (rig_signal (rig, channel), i),
          gain * falling (i - start, length) * signal_at (rig_signal (plain, channel), i), 1e-6);
}

static Rig *
render_plain (const Subject *subject)
{
  Rig *plain = rig_run (rig_new ("%s duration=1 fade-out=0", subject->sounding));

  g_assert_cmpfloat (signal_rms (rig_signal (plain, 0)), >, 0.005);
  return plain;
}

GST_START_TEST (it_fades_for_its_time_and_then_ends)
{
  static const guint fades_ms[] = {0, 10, 123, 800};
  g_autoptr (Rig) plain = render_plain (SUBJECT);

  for (guint i = 0; i < G_N_ELEMENTS (fades_ms); i++) {
    g_autoptr (Rig) rig = rig_run (finish_at (sounding_rig ("fade-out=0"), 0.1, fades_ms[i]));

    g_assert_cmpmem (rig->bytes->data, 4800 * 8, plain->bytes->data, 4800 * 8);
    assert_falls (rig, plain, 4800, MAX (fades_ms[i], 10) * 48, 1);
    rig_assert_unbroken (rig);
  }
}
GST_END_TEST

GST_START_TEST (live_it_keeps_to_the_clock_and_waits_through_a_pause)
{
  g_autoptr (Rig) plain = render_plain (SUBJECT);
  g_autoptr (Rig) rig = sounding_rig ("is-live=true");

  rig_play_live (rig);
  rig_tick (rig, 10);
  rig_awaited_time (rig);
  rig_set_state (rig, GST_STATE_PAUSED);
  finish (rig, 0.2);
  gst_test_clock_advance_time (rig->clock, 5 * GST_SECOND);
  rig_play_live (rig);
  rig_tick (rig, 19);
  g_assert_cmpuint (rig_awaited_time (rig), ==, 5290 * MS);
  rig_tick (rig, 1);
  rig_wait_for (rig, GST_MESSAGE_EOS);
  assert_falls (rig, plain, 4800, 9600, 1);
}
GST_END_TEST

GST_START_TEST (before_the_start_it_waits_and_ready_forgets_it)
{
  g_autoptr (Rig) plain = render_plain (SUBJECT);
  g_autoptr (Rig) rig = sounding_rig ("duration=1 fade-out=0");

  finish (rig, 0.3);
  finish (rig, 0.2);
  finish (rig, 0.4);
  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH, 0, NONE));
  assert_falls (rig_run (rig), plain, 0, 9600, 1);

  finish (rig, 0.1);
  rig_stop (rig);
  fail_unless (rig_same_bytes (rig_run (rig), plain));
}
GST_END_TEST

GST_START_TEST (before_the_start_it_lets_the_sound_fade_in)
{
  g_autoptr (Rig) plain = render_plain (SUBJECT);
  g_autoptr (Rig) rig = sounding_rig ("fade-in=0.01");

  finish (rig, 0.5);
  rig_run (rig);
  g_assert_cmpfloat (signal_at (rig_signal (rig, 0), 0), ==, 0);
  assert_near (signal_rms (signal_slice (rig_signal (rig, 0), 0.01, 0.03)) /
          signal_rms (signal_slice (rig_signal (plain, 0), 0.01, 0.03)),
      1, 0.01);
}
GST_END_TEST

GST_START_TEST (of_two_the_sooner_end_holds)
{
  g_autoptr (Rig) plain = render_plain (SUBJECT);
  g_autoptr (Rig) later = finish_at (finish_at (sounding_rig (""), 0.1, 400), 0.3, 500);
  g_autoptr (Rig) sooner = finish_at (finish_at (sounding_rig (""), 0.1, 400), 0.3, 50);

  assert_falls (rig_run (later), plain, 4800, 19200, 1);
  assert_falls (rig_run (sooner), plain, 14400, 2400, falling (9600, 19200));
}
GST_END_TEST

GST_START_TEST (in_another_fade_it_falls_from_the_present_gain)
{
  g_autoptr (Rig) plain = render_plain (SUBJECT);
  g_autoptr (Rig) rising = finish_at (sounding_rig ("fade-in=0.4"), 0.2, 600);
  g_autoptr (Rig) ending = finish_at (sounding_rig ("duration=0.8 fade-out=0.8"), 0.4, 50);

  assert_falls (rig_run (rising), plain, 9600, 28800, 0.5);
  g_assert_cmpuint (rig_frames (rig_run (ending)), ==, 19200 + 2400);
  for (gsize i = 19200; i < rig_frames (ending); i++)
    assert_near (signal_at (rig_signal (ending, 0), i),
        fmin (falling (i, 38400), 0.5 * falling (i - 19200, 2400)) *
            signal_at (rig_signal (plain, 0), i),
        1e-4);
}
GST_END_TEST

GST_START_TEST (it_is_shortened_to_fit_an_end_that_comes_sooner)
{
  g_autoptr (Rig) plain = render_plain (SUBJECT);
  g_autoptr (Rig) timed = finish_at (sounding_rig ("duration=0.3"), 0.1, 5000);
  g_autoptr (Rig) stopped = finish_at (sounding_rig (""), 0.1, 5000);

  assert_falls (rig_run (timed), plain, 4800, 9600, 1);
  fail_unless (rig_seek (stopped, GST_SEEK_FLAG_FLUSH, 0, 300 * MS));
  assert_falls (rig_run (stopped), plain, 4800, 9600, 1);
}
GST_END_TEST

GST_START_TEST (it_goes_on_round_a_loop_and_ends_it)
{
  g_autoptr (Rig) plain = rig_run (rig_new ("woprhumsrc duration=0.2 loop-crossfade=0.1"));
  g_autoptr (Rig) rig = rig_new ("woprhumsrc duration=0.2 loop-crossfade=0.1");

  rig_seek (rig, GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_SEGMENT, 0, NONE);
  finish_at (rig, 0.1, 450);
  for (guint lap = 0; lap < 2; lap++) {
    rig_run (rig);
    fail_unless (rig_seek (rig, GST_SEEK_FLAG_SEGMENT, 0, NONE));
  }
  rig_wait_for (rig, GST_MESSAGE_EOS);
  g_assert_cmpuint (rig_frames (rig), ==, 4800 + 21600);
  for (gsize i = 4800; i < rig_frames (rig); i++)
    assert_near (signal_at (rig_signal (rig, 0), i),
        falling (i - 4800, 21600) * signal_at (rig_signal (plain, 0), i % 9600), 1e-6);
}
GST_END_TEST

GST_START_TEST (a_flushing_seek_takes_it_back)
{
  g_autoptr (Rig) plain = render_plain (SUBJECT);
  g_autoptr (Rig) ended = rig_run (finish_at (sounding_rig ("duration=1 fade-out=0"), 0.1, 100));
  g_autoptr (Rig) paused = sounding_rig ("duration=1 fade-out=0");

  fail_unless (rig_seek (ended, GST_SEEK_FLAG_FLUSH, 0, NONE));
  fail_unless (rig_same_bytes (rig_run (ended), plain));

  rig_preroll (paused);
  finish (paused, 0.1);
  fail_unless (rig_seek (paused, GST_SEEK_FLAG_FLUSH, 0, NONE));
  fail_unless (rig_same_bytes (rig_run (paused), plain));
}
GST_END_TEST

GST_START_TEST (a_flush_takes_it_back)
{
  g_autoptr (Rig) rig = sounding_rig ("is-live=true");

  finish (rig, 0.03);
  rig_play_live (rig);
  rig_tick (rig, 2);
  rig_awaited_time (rig);
  gst_element_send_event (rig->src, gst_event_new_flush_start ());
  gst_element_send_event (rig->src, gst_event_new_flush_stop (FALSE));
  rig_tick (rig, 5);
  g_assert_cmpint (rig_find_event (rig, GST_EVENT_EOS), ==, -1);
}
GST_END_TEST

GST_START_TEST (it_keeps_its_time_and_gain_at_a_new_rate)
{
  g_autoptr (Rig) plain = sounding_rig ("duration=1");
  g_autoptr (Rig) rig = finish_at (sounding_rig (""), 0.1, 400);

  rig_set_caps_at (plain, 0.3, "rate=24000");
  rig_set_caps_at (rig, 0.3, "rate=24000");
  rig_run (plain);
  rig_run (rig);
  g_assert_cmpuint (rig_frames (rig), ==, 14400 + 4800);
  for (gsize i = 0; i < 4800; i++)
    assert_near (signal_at (rig_signal (rig, 0), 14400 + i),
        falling (4800 + i, 9600) * signal_at (rig_signal (plain, 0), 14400 + i), 1e-4);
}
GST_END_TEST

GST_START_TEST (a_sent_eos_cuts_it_short)
{
  g_autoptr (Rig) rig = sounding_rig ("is-live=true fade-out=0.05");

  finish (rig, 5);
  rig_play_live (rig);
  rig_tick (rig, 10);
  rig_awaited_time (rig);
  fail_unless (gst_element_send_event (rig->src, gst_event_new_eos ()));
  rig_wait_for (rig, GST_MESSAGE_EOS);
  g_assert_cmpuint (rig_frames (rig), ==, 4800 + 2400);
  g_assert_cmpfloat (signal_at (rig_signal (rig, 0), 7199), ==, 0);
}
GST_END_TEST

GST_START_TEST (a_time_out_of_range_does_nothing)
{
  g_autoptr (Rig) plain = render_plain (SUBJECT);
  g_autoptr (Rig) rig = sounding_rig ("duration=1 fade-out=0");

  finish (rig, -1);
  finish (rig, NAN);
  finish (rig, INFINITY);
  fail_unless (rig_same_bytes (rig_run (rig), plain));
}
GST_END_TEST

static Suite *
finish_suite (void)
{
  Suite *suite = suite_create ("finish");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  add_for_each_subject (tcase, it_fades_for_its_time_and_then_ends);
  add_for_each_subject (tcase, live_it_keeps_to_the_clock_and_waits_through_a_pause);
  add_for_each_subject (tcase, before_the_start_it_waits_and_ready_forgets_it);
  add_for_each_subject (tcase, before_the_start_it_lets_the_sound_fade_in);
  add_for_each_subject (tcase, of_two_the_sooner_end_holds);
  add_for_each_subject (tcase, in_another_fade_it_falls_from_the_present_gain);
  add_for_each_subject (tcase, it_is_shortened_to_fit_an_end_that_comes_sooner);
  tcase_add_test (tcase, it_goes_on_round_a_loop_and_ends_it);
  add_for_each_subject (tcase, a_flushing_seek_takes_it_back);
  add_for_each_subject (tcase, a_flush_takes_it_back);
  add_for_each_subject (tcase, it_keeps_its_time_and_gain_at_a_new_rate);
  add_for_each_subject (tcase, a_sent_eos_cuts_it_short);
  add_for_each_subject (tcase, a_time_out_of_range_does_nothing);
  return suite;
}

GST_CHECK_MAIN (finish)
