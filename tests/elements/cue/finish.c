/* `finish` in scripts and events, and what becomes of the plays. */
#include "tests/elements/cue/game.h"

#define MOTOR_AND(cues) PLAIN "cues: {motor: {held: true, " STEADY_TONE "}, " cues "}\n"
#define MOTOR MOTOR_AND ("blip: {" SHORT_TONE "}")
#define TWO_FINISHES "motor; finish,at=0.1003,seconds=0.5; finish,at=0.3007,seconds=0.2"

static void
finish (Rig *rig, gpointer unused)
{
  g_signal_emit_by_name (rig->src, "finish", 0.25);
}

static void
send_event (Rig *rig, gpointer fields)
{
  fail_unless (game_send_event (rig, fields));
}

GST_START_TEST (test_a_script_and_an_event_sound_as_the_action_does)
{
  g_autoptr (Rig) action = game_new (MOTOR, "motor", 9);
  g_autoptr (Rig) script = game_render (MOTOR, "motor; finish,at=0.2,seconds=0.25", 0);
  g_autoptr (Rig) timed = game_render (MOTOR, "motor; finish,at=0.2,seconds=0.25", 9);
  g_autoptr (Rig) event = game_new (MOTOR, "motor", 9);

  rig_call_at (action, 0.2, finish, NULL);
  rig_call_at (event, 0.1, send_event, "script=\"finish,at=0.1,seconds=0.25\"");
  g_assert_cmpuint (rig_frames (rig_run (action)), ==, 21600);
  assert_near (
      game_amplitude (action, 0, 1000, 0.325) / game_amplitude (action, 0, 1000, 0.1), 0.5, 0.01);
  fail_unless (rig_same_bytes (script, action));
  fail_unless (rig_same_bytes (timed, action));
  fail_unless (rig_same_bytes (rig_run (event), action));
}
GST_END_TEST;

GST_START_TEST (test_it_is_exact_to_the_frame_at_any_buffer_size_and_has_no_click)
{
  static const gint sizes[] = {1, 37, 30011};
  g_autoptr (Rig) usual = game_render (MOTOR, TWO_FINISHES, 0);

  g_assert_cmpuint (rig_frames (usual), ==, llround (0.5007 * 48000));
  g_assert_cmpfloat (
      game_roughness (usual, 0.09, 0.5), <=, 1.2 * game_roughness (usual, 0.02, 0.09));
  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++) {
    g_autoptr (Rig) other = game_new (MOTOR, TWO_FINISHES, 0);

    g_object_set (other->src, "samplesperbuffer", sizes[i], NULL);
    fail_unless (rig_same_bytes (rig_run (other), usual));
  }
}
GST_END_TEST;

GST_START_TEST (test_a_seek_and_a_query_find_a_scripts_finish)
{
  g_autoptr (Rig) whole = game_render (MOTOR, TWO_FINISHES, 0);
  g_autoptr (Rig) part = game_new (MOTOR, TWO_FINISHES, 0);
  gint64 frames = 0;

  rig_preroll (part);
  fail_unless (gst_element_query_duration (part->src, GST_FORMAT_DEFAULT, &frames));
  g_assert_cmpuint (frames, ==, rig_frames (whole));

  fail_unless (rig_seek (part, GST_SEEK_FLAG_FLUSH, 400 * GST_MSECOND, GST_CLOCK_TIME_NONE));
  g_assert_cmpuint (rig_frames (rig_run (part)), ==, rig_frames (whole) - 19200);
  g_assert_cmpfloat (rig_slice_error (part, whole, 19200), ==, 0);

  fail_unless (rig_seek (part, GST_SEEK_FLAG_FLUSH, 9 * GST_SECOND, GST_CLOCK_TIME_NONE));
  g_assert_cmpuint (rig_frames (rig_run (part)), ==, 0);
}
GST_END_TEST;

GST_START_TEST (test_a_scripts_finish_keeps_its_time_at_a_new_rate)
{
  g_autoptr (Rig) rig = game_new (MOTOR, "motor; finish,at=0.1,seconds=0.4", 0);

  rig_set_caps_at (rig, 0.3, "rate=24000");
  g_assert_cmpuint (rig_frames (rig_run (rig)), ==, 14400 + 4800);
  g_assert_cmpfloat (signal_at (rig_signal (rig, 0), 14400 + 4799), ==, 0);
}
GST_END_TEST;

GST_START_TEST (test_every_id_is_settled_once)
{
  static const gchar *const scripts[] = {"motor; blip,at=0.4; blip,at=0.1,delay=5",
      "motor; blip,at=0.4; blip,at=0.1,delay=5; finish,at=0.2,seconds=0.25"};
  g_autoptr (Rig) rig = game_new (MOTOR, scripts[__i__], 9);

  game_play (rig, "blip", "at=7");
  if (__i__ == 0)
    rig_call_at (rig, 0.2, finish, NULL);
  rig_run (rig);
  g_assert_cmpstr (game_fates (rig), ==, "started started cancelled cancelled");
  g_assert_cmpuint (game_count (rig, "finished"), ==, 2);
  g_assert_cmpuint (game_notifications (rig)->len, ==, 6);
  g_assert_cmpuint (game_play (rig, "blip", NULL), ==, 0);
}
GST_END_TEST;

GST_START_TEST (test_a_designs_own_names_win)
{
  static const gchar own[] = MOTOR_AND ("finish: {args: {seconds: fast}, " SHORT_TONE "}");
  g_autoptr (Rig) rig = game_new (own, "motor; finish,seconds=slow", 0.5);
  g_autoptr (Rig) capital = game_render (MOTOR_AND ("Finish: {" SHORT_TONE "}"), "Finish", 0.5);

  rig_call_at (rig, 0.2, send_event, "script=finish");
  g_assert_cmpuint (rig_frames (rig_run (rig)), ==, 24000);
  g_assert_cmpstr (game_find (rig, "started", 1)->name, ==, "finish");
  g_assert_cmpstr (game_find (rig, "started", 2)->name, ==, "finish");
  g_assert_cmpstr (game_fates (capital), ==, "started");

  /* A design that lacks the cue does not turn the script's play into the command. */
  g_object_set (rig->src, "design-text", MOTOR, NULL);
  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH, 0, GST_CLOCK_TIME_NONE));
  g_assert_cmpuint (rig_frames (rig_run (rig)), ==, 24000);
  g_assert_cmpuint (game_count (rig, "invalid"), ==, 1);
}
GST_END_TEST;

GST_START_TEST (test_a_mistake_is_named)
{
  static const gchar *const cases[][2] = {
      {"finish,seconds=-1", "script:1:8: \"seconds\" is -1; give it a number from 0"},
      {"finish,second=1", "did you mean \"seconds\"?"},
      {"finnish", "did you mean \"finish\"?"},
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Rig) rig = game_new (MOTOR, cases[i][0], 0);
    g_autofree gchar *error = rig_run_to_error (rig);

    assert_contains (error, cases[i][1]);
  }
}
GST_END_TEST;

static Suite *
finish_suite (void)
{
  Suite *suite = suite_create ("finish");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, test_a_script_and_an_event_sound_as_the_action_does);
  tcase_add_test (tests, test_it_is_exact_to_the_frame_at_any_buffer_size_and_has_no_click);
  tcase_add_test (tests, test_a_seek_and_a_query_find_a_scripts_finish);
  tcase_add_test (tests, test_a_scripts_finish_keeps_its_time_at_a_new_rate);
  tcase_add_loop_test (tests, test_every_id_is_settled_once, 0, 2);
  tcase_add_test (tests, test_a_designs_own_names_win);
  tcase_add_test (tests, test_a_mistake_is_named);
  return suite;
}

GST_CHECK_MAIN (finish)
