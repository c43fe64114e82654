/* gamecuesrc on the clock, alone and beside other elements. */
#include "tests/elements/base/log-watch.h"
#include "tests/elements/cue/game.h"

static Rig *
live_game (guint rate)
{
  g_autofree gchar *caps = g_strdup_printf ("rate=%u", rate);
  Rig *rig = game_new (NULL, NULL, 0);

  g_object_set (rig->src, "is-live", TRUE, NULL);
  rig_set_caps (rig, caps);
  rig_play_live (rig);
  rig_tick (rig, 3);
  rig_awaited_time (rig);
  return rig;
}

static const guint rates[] = {8000, 44100, 48000, 192000};

GST_START_TEST (test_a_play_during_the_wait_opens_the_very_next_buffer)
{
  g_autoptr (Rig) rig = live_game (rates[__i__]);

  game_play (rig, "coin", NULL);
  rig_tick (rig, 1);
  g_assert_cmpuint (signal_onset (rig_signal (rig, 0), 0), ==, rig_buffer (rig, -1)->offset + 1);
  g_assert_cmpuint (
      game_find (rig, "started", 0)->running_time, ==, rig_buffer (rig, -1)->running_time);
}
GST_END_TEST;

GST_START_TEST (test_eos_completes_with_the_clock_stopped_idle_or_in_mid_cue)
{
  for (guint n_cues = 0; n_cues < 2; n_cues++) {
    g_autoptr (Rig) rig = live_game (48000);

    if (n_cues > 0)
      game_play (rig, "crash", NULL);
    rig_tick (rig, 2);
    fail_unless (gst_element_send_event (rig->pipeline, gst_event_new_eos ()));
    rig_wait_for (rig, GST_MESSAGE_EOS);
    g_assert_cmpuint (game_count (rig, "finished"), ==, n_cues);
  }
}
GST_END_TEST;

GST_START_TEST (test_a_flush_before_the_first_buffer_forgets_the_notifications_that_it_would_carry)
{
  g_autoptr (Rig) rig = game_new (NULL, NULL, 0);

  g_object_set (rig->src, "is-live", TRUE, NULL);
  g_signal_emit_by_name (rig->src, "stop", game_play (rig, "coin", NULL));
  rig_play_live (rig);
  fail_unless (gst_element_send_event (rig->pipeline, gst_event_new_flush_start ()));
  fail_unless (gst_element_send_event (rig->pipeline, gst_event_new_flush_stop (FALSE)));
  rig_tick (rig, 1);
  g_assert_cmpuint (game_notifications (rig)->len, ==, 0);
}
GST_END_TEST;

GST_START_TEST (test_a_pause_takes_nothing_out_of_a_cue)
{
  g_autoptr (Rig) paused = live_game (48000);
  g_autoptr (Rig) straight = game_render (NULL, "crash,at=0.03; coin,at=0.05", 0.2);

  game_play (paused, "crash", NULL);
  rig_tick (paused, 2);
  rig_awaited_time (paused);
  rig_set_state (paused, GST_STATE_PAUSED);
  game_play (paused, "coin", NULL);
  rig_play_live (paused);
  rig_tick (paused, 10);
  g_assert_cmpfloat (rig_slice_error (paused, straight, 0), ==, 0);
}
GST_END_TEST;

GST_START_TEST (test_after_a_skip_what_was_due_plays_and_later_times_still_hold)
{
  g_autoptr (Rig) rig = live_game (48000);

  game_play (rig, "lane", "at=0.5");
  game_play (rig, "coin", "at=1.05");
  rig_tick (rig, 1);
  rig_awaited_time (rig);
  gst_test_clock_set_time (rig->clock, GST_SECOND);
  rig_tick (rig, 8);
  g_assert_cmpuint (game_find (rig, "started", 0)->running_time, ==, GST_SECOND);
  g_assert_cmpuint (game_find (rig, "started", 1)->running_time, ==, 1050 * GST_MSECOND);
}
GST_END_TEST;

static void
keep_bytes (GstElement *sink, GstBuffer *buffer, GstPad *pad, GByteArray *bytes)
{
  guint at = bytes->len;

  g_byte_array_set_size (bytes, at + gst_buffer_get_size (buffer));
  gst_buffer_extract (buffer, 0, bytes->data + at, bytes->len - at);
}

static GByteArray *
run_to_end (const gchar *line)
{
  g_autoptr (GstElement) pipeline = gst_parse_launch (line, NULL);
  g_autoptr (GstElement) sink = gst_bin_get_by_name (GST_BIN (pipeline), "sink");
  g_autoptr (GstMessage) end = NULL;
  GByteArray *bytes = g_byte_array_new ();

  g_object_set (sink, "signal-handoffs", TRUE, NULL);
  g_signal_connect (sink, "handoff", G_CALLBACK (keep_bytes), bytes);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  end = gst_bus_timed_pop_filtered (
      GST_ELEMENT_BUS (pipeline), GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
  gst_element_set_state (pipeline, GST_STATE_NULL);
  g_assert_cmpint (GST_MESSAGE_TYPE (end), ==, GST_MESSAGE_EOS);
  return bytes;
}

GST_START_TEST (test_untriggered_it_keeps_a_mixer_and_a_muxer_flowing)
{
  g_autoptr (GByteArray) file = run_to_end (
      "matroskamux name=mux ! fakesink name=sink  gamecuesrc is-live=false duration=1 ! mux. "
      "audiomixer name=mix ! audio/x-raw,format=F32LE,rate=48000,channels=2 ! mux. "
      "gamecuesrc is-live=false duration=1 ! mix. "
      "woprhumsrc duration=1 ! mix.");

  assert_near (file->len, 2 * 48000 * 8, 20000);
}
GST_END_TEST;

/* On the real clock. The mixer's long latency keeps a busy machine from making buffers late. */
GST_START_TEST (test_mixed_live_with_the_hum_no_cue_is_chopped)
{
  g_autoptr (Rig) alone = game_render (NULL, "start; coin,at=0.3", 0.5);
  g_autoptr (GByteArray) bytes = run_to_end (
      "audiomixer name=mix latency=30000000000 ! "
      "audio/x-raw,format=F32LE,rate=48000,channels=2 ! "
      "fakesink name=sink  woprhumsrc is-live=true level=-100 duration=0.8 max-lateness=0 ! mix. "
      "gamecuesrc script=\"start,at=0.1; coin,at=0.4\" duration=0.8 max-lateness=0 ! mix.");
  Signal mixed = {(const gfloat *) bytes->data, bytes->len / 8, 2, 48000};
  Signal cues = rig_signal (alone, 0);
  gsize start = signal_onset (mixed, 0.01) - signal_onset (cues, 0.01);

  g_assert_cmpuint (start + cues.frames, <=, mixed.frames);
  mixed.samples += 2 * start;
  mixed.frames = cues.frames;
  g_assert_cmpfloat (signal_max_difference (mixed, cues), <, 1e-4);
}
GST_END_TEST;

GST_START_TEST (test_a_fade_out_set_while_live_leads_into_the_end_of_the_script)
{
  g_autoptr (Rig) rig = game_new (
      PLAIN "cues: {beam: {held: true, " STEADY_TONE "}}", "beam,at=1000000; stop,at=1000001", 0);
  gdouble end_s;

  log_watch_start ("gamecuesrc");
  g_object_set (rig->src, "is-live", TRUE, NULL);
  rig_play_live (rig);
  rig_tick (rig, 1);
  g_object_set (rig->src, "fade-out", 0.6, NULL);
  while (!log_watch_has ("the script ends"))
    rig_tick (rig, 1);
  rig_awaited_time (rig);
  gst_test_clock_set_time (rig->clock, 1000000 * GST_SECOND);
  rig_tick (rig, 90);

  /* The decay and the quiet after it end at 1.07 s, so the fade is half way at 0.77 s. */
  end_s = (gdouble) rig_frames (rig) / 48000 - 0.9;
  assert_near (game_amplitude (rig, 0, 1000, end_s + 0.4), 0.3, 0.001);
  assert_near (game_amplitude (rig, 0, 1000, end_s + 0.77), 0.15, 0.01);
}
GST_END_TEST;

GST_START_TEST (test_hum_layers_that_start_together_come_in_one_by_one)
{
  g_autoptr (GString) design = g_string_new (PLAIN "music: {layers: {");
  g_autoptr (Rig) live = NULL;
  g_autoptr (Rig) offline = NULL;

  for (guint i = 0; i < 16; i++)
    g_string_append_printf (design, "l%u: {hum: {}, gain: 0.1, smooth: 0.002}, ", i);
  g_string_append (design, "}}");
  offline = game_render (design->str, NULL, 0.2);
  live = game_new (design->str, NULL, 0);
  g_object_set (live->src, "is-live", TRUE, NULL);
  rig_play_live (live);
  rig_tick (live, 20);
  g_assert_cmpfloat (rig_slice_error (live, offline, 0), >, 0.01);
  g_assert_cmpfloat (signal_max_difference (signal_slice (rig_signal (live, 0), 0.12, 0.18),
                         signal_slice (rig_signal (offline, 0), 0.12, 0.18)),
      <, 1e-4);
}
GST_END_TEST;

#define LATE_HUM(echo) \
  PLAIN "music: {layers: {l: {gain: time > 1.5, smooth: 0.002, hum: {burst_rate: 1200, " echo \
        ", echo_delay_left: 1, echo_delay_right: 1}}}}"

static gdouble
late_echoes (gboolean is_live)
{
  g_autoptr (Rig) wet = game_new (LATE_HUM ("echo: true"), NULL, is_live ? 0 : 2);
  g_autoptr (Rig) dry = game_new (LATE_HUM ("echo: false"), NULL, is_live ? 0 : 2);
  Rig *rigs[] = {wet, dry};

  for (guint i = 0; i < G_N_ELEMENTS (rigs); i++) {
    g_object_set (rigs[i]->src, "is-live", is_live, NULL);
    if (is_live) {
      rig_play_live (rigs[i]);
      rig_tick (rigs[i], 200);
    } else {
      rig_run (rigs[i]);
    }
  }
  g_assert_cmpfloat (signal_rms (signal_slice (rig_signal (wet, 0), 1.8, 1.9)), >, 0.01);
  return signal_max_difference (
      signal_slice (rig_signal (wet, 0), 1.5, 1.95), signal_slice (rig_signal (dry, 0), 1.5, 1.95));
}

GST_START_TEST (test_a_hum_layer_that_comes_in_does_not_work_out_earlier_echoes)
{
  g_assert_cmpfloat (late_echoes (FALSE), >, 0.001);
  g_assert_cmpfloat (late_echoes (TRUE), ==, 0);
}
GST_END_TEST;

static Suite *
cue_live_suite (void)
{
  Suite *suite = suite_create ("cue_live");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (
      tests, test_a_play_during_the_wait_opens_the_very_next_buffer, 0, G_N_ELEMENTS (rates));
  tcase_add_test (tests, test_eos_completes_with_the_clock_stopped_idle_or_in_mid_cue);
  tcase_add_test (
      tests, test_a_flush_before_the_first_buffer_forgets_the_notifications_that_it_would_carry);
  tcase_add_test (tests, test_a_pause_takes_nothing_out_of_a_cue);
  tcase_add_test (tests, test_after_a_skip_what_was_due_plays_and_later_times_still_hold);
  tcase_add_test (tests, test_untriggered_it_keeps_a_mixer_and_a_muxer_flowing);
  tcase_add_test (tests, test_mixed_live_with_the_hum_no_cue_is_chopped);
  tcase_add_test (tests, test_a_fade_out_set_while_live_leads_into_the_end_of_the_script);
  tcase_add_test (tests, test_hum_layers_that_start_together_come_in_one_by_one);
  tcase_add_test (tests, test_a_hum_layer_that_comes_in_does_not_work_out_earlier_echoes);
  return suite;
}

GST_CHECK_MAIN (cue_live)
