/* The action signals, the notifications and the upstream event. */
#include "tests/elements/cue/game.h"

static const gchar design[] = PLAIN
    "params: {note: 1000}\n"
    "cues:\n"
    "  soft-blip: {" SHORT_TONE "}\n"
    "  sing: {args: {kind: plain}, steps: [{tone: {freq: note, decay: 0.01}}]}\n"
    "  beam: {held: true, gain: 0.5, args: {f: 1000}, steps: [{tone: {freq: f, decay: 0.01}}]}\n";

GST_START_TEST (test_a_play_sent_in_any_state_before_playing_sounds_at_the_start)
{
  g_autoptr (Rig) rig = game_new (design, NULL, 0.2);
  guint first = game_play (rig, "soft_blip", NULL), second;

  rig_set_state (rig, GST_STATE_READY);
  second = game_play (rig, "soft-blip", "at=-3");
  rig_run (rig);
  g_assert_cmpuint (game_find (rig, "started", 0)->id, ==, first);
  g_assert_cmpuint (game_find (rig, "started", 1)->id, ==, second);
  g_assert_cmpstr (game_find (rig, "started", 0)->name, ==, "soft-blip");
  assert_near (game_amplitude (rig, 0, 1000, 0.02), 0.6, 0.001);
}
GST_END_TEST;

GST_START_TEST (test_a_play_sent_after_a_seek_in_ready_sounds_at_the_start)
{
  g_autoptr (Rig) rig = game_new (design, NULL, 1.2);
  guint id;

  rig_set_state (rig, GST_STATE_READY);
  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH, GST_SECOND, GST_CLOCK_TIME_NONE));
  id = game_play (rig, "soft_blip", NULL);
  rig_run (rig);
  g_assert_cmpuint (game_find (rig, "started", 0)->id, ==, id);
  assert_near (game_amplitude (rig, 0, 1000, 0.02), 0.3, 0.001);
}
GST_END_TEST;

GST_START_TEST (test_a_play_is_settled_though_a_seek_stops_short_of_its_target)
{
  g_autoptr (Rig) rig = game_new (design, "soft-blip", 0);

  rig_set_state (rig, GST_STATE_READY);
  fail_unless (rig_seek (rig, 0, 100 * GST_SECOND, GST_CLOCK_TIME_NONE));
  game_play (rig, "beam", NULL);
  g_assert_cmpstr (game_fates (rig_run (rig)), ==, "cancelled");
}
GST_END_TEST;

static const gchar *const refusals[][2] = {{"nothing", NULL}, {NULL, NULL}, {"sing", "pitch=17"},
    {"sing", "gian=1"}, {"sing", "kind=3"}, {"sing", "gain=loud"}, {"sing", "pan=<1,2>"},
    {"sing", "delay=-1"}, {"beam", "f=(double)nan"}};

GST_START_TEST (test_a_bad_play_returns_zero_and_is_not_notified)
{
  g_autoptr (Rig) rig = game_new (design, NULL, 0.05);

  g_assert_cmpuint (game_play (rig, refusals[__i__][0], refusals[__i__][1]), ==, 0);
  g_assert_cmpuint (game_notifications (rig_run (rig))->len, ==, 0);
}
GST_END_TEST;

static void
refill (Rig *rig, gpointer user_data)
{
  g_assert_cmpuint (game_play (rig, "sing", "at=1e6"), !=, 0);
  g_assert_cmpuint (game_play (rig, "sing", NULL), ==, 0);
}

GST_START_TEST (test_4096_plays_can_wait_and_eos_settles_them_and_refuses_more)
{
  g_autoptr (Rig) rig = game_new (design, NULL, 0.1);

  game_play (rig, "beam", NULL);
  for (guint i = 1; i < 4096; i++)
    g_assert_cmpuint (game_play (rig, "sing", "at=1e6"), !=, 0);
  g_assert_cmpuint (game_play (rig, "sing", NULL), ==, 0);
  rig_call_at (rig, 0.05, refill, NULL);
  rig_run (rig);
  g_assert_cmpuint (game_count (rig, "finished"), ==, 1);
  g_assert_cmpuint (game_count (rig, "cancelled"), ==, 4096);
  g_assert_cmpuint (game_play (rig, "sing", NULL), ==, 0);

  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH, 0, GST_CLOCK_TIME_NONE));
  rig_stop (rig);
  g_assert_cmpuint (game_play (rig, "sing", NULL), !=, 0);
}
GST_END_TEST;

static void
play_three_ways (Rig *rig, gpointer user_data)
{
  game_play (rig, "sing", "at=0.01");
  game_play (rig, "sing", "delay=0.1001");
  game_play (rig, "sing", "at=(float)0.25, gain=(uint)1, pitch=1/2, kind=odd, tag=7");
}

GST_START_TEST (test_at_counts_from_the_first_frame_and_delay_from_now)
{
  g_autoptr (Rig) rig = game_new (design, NULL, 0.4);
  const guint frames[] = {4410, 4410 + 4414, 11025};

  rig_set_caps (rig, "rate=44100");
  rig_call_at (rig, 0.1, play_three_ways, NULL);
  rig_run (rig);
  for (guint i = 0; i < G_N_ELEMENTS (frames); i++)
    assert_near (game_find (rig, "started", i)->time, frames[i] * 1e9 / 44100, 1);
}
GST_END_TEST;

static void
stop_by_id (Rig *rig, gpointer id)
{
  g_signal_emit_by_name (rig->src, "stop", GPOINTER_TO_UINT (id));
}

static void
stop_all_then_play (Rig *rig, gpointer user_data)
{
  game_play (rig, "sing", NULL);
  g_signal_emit_by_name (rig->src, "stop-all");
  game_play (rig, "sing", NULL);
}

GST_START_TEST (test_stop_releases_what_sounds_and_cancels_what_waits)
{
  g_autoptr (Rig) rig = game_new (design, "sing,at=0.8", 1);
  guint low = game_play (rig, "beam", NULL), late = game_play (rig, "beam", "at=0.4");

  game_play (rig, "beam", "f=3000");
  rig_call_at (rig, 0.05, stop_by_id, GUINT_TO_POINTER (0));
  rig_call_at (rig, 0.2, stop_by_id, GUINT_TO_POINTER (low));
  rig_call_at (rig, 0.2, stop_by_id, GUINT_TO_POINTER (late));
  rig_call_at (rig, 0.5, stop_all_then_play, NULL);
  rig_run (rig);
  g_assert_cmpstr (game_fates (rig), ==, "started started cancelled cancelled cancelled started");
  g_assert_cmpuint (game_find (rig, "cancelled", 0)->id, ==, late);
  g_assert_cmpuint (game_find (rig, "finished", 0)->id, ==, low);
  assert_near (game_find (rig, "finished", 0)->time, 0.26e9, 0.003e9);
  assert_near (game_amplitude (rig, 0, 3000, 0.45), 0.5, 0.001);
  g_assert_cmpfloat (signal_peak (signal_slice (rig_signal (rig, 0), 0.6, 1)), ==, 0);
}
GST_END_TEST;

static void
update_many_times (Rig *rig, gpointer id)
{
  game_update (rig, GPOINTER_TO_UINT (id), "gain=0.5, f=50");
  for (guint i = 0; i < 10000; i++)
    game_update (rig, GPOINTER_TO_UINT (id), "f=3000");
  game_update (rig, GPOINTER_TO_UINT (id), "gain=-1, f=10");
}

GST_START_TEST (test_updates_merge_and_reach_a_play_that_has_not_started)
{
  g_autoptr (Rig) rig = game_new (design, NULL, 0.6);
  guint id = game_play (rig, "beam", NULL);

  game_update (rig, id, "f=2000");
  rig_call_at (rig, 0.1, update_many_times, GUINT_TO_POINTER (id));
  rig_run (rig);
  assert_near (game_amplitude (rig, 0, 2000, 0.02), 0.5, 0.001);
  assert_near (game_amplitude (rig, 0, 3000, 0.55), 0.25, 0.001);
}
GST_END_TEST;

static gdouble
note_from (Rig *rig, gdouble time_s)
{
  return signal_crossing_hz (signal_slice (rig_signal (rig, 0), time_s, time_s + 0.05));
}

GST_START_TEST (test_a_param_outlasts_a_seek_but_not_ready)
{
  g_autoptr (Rig) rig = game_new (design, "sing", 0.1);

  fail_if (game_set_param (rig, "nothing", 1));
  fail_if (game_set_param (rig, "note", NAN));
  fail_if (game_set_param (rig, "mix.tempo", -1));
  fail_unless (game_set_param (rig, "mix.space", 0.1));
  fail_unless (game_set_param (rig, "note", 2000));
  assert_near (note_from (rig_run (rig), 0), 2000, 1);
  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH, 0, GST_CLOCK_TIME_NONE));
  assert_near (note_from (rig_run (rig), 0), 2000, 1);
  rig_stop (rig);
  assert_near (note_from (rig_run (rig), 0), 1000, 1);
}
GST_END_TEST;

GST_START_TEST (test_each_play_sees_the_params_that_were_set_before_it)
{
  g_autoptr (Rig) rig = game_new (design, NULL, 0.1);

  for (guint note = 2000; note <= 4000; note += 2000) {
    game_set_param (rig, "note", note);
    game_play (rig, "sing", NULL);
  }
  rig_run (rig);
  g_assert_cmpfloat (game_amplitude (rig, 0, 2000, 0.01), >, 0.1);
  g_assert_cmpfloat (game_amplitude (rig, 0, 4000, 0.01), >, 0.1);
}
GST_END_TEST;

GST_START_TEST (test_a_flush_forgets_ids_and_a_seek_without_one_settles_them)
{
  g_autoptr (Rig) rig = game_new (design, NULL, 0);
  guint kept;

  game_play (rig, "beam", NULL);
  game_play (rig, "sing", "at=0.05");
  rig_preroll (rig);
  game_play (rig, "sing", NULL);
  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_SEGMENT, 0, GST_SECOND / 10));
  rig_preroll (rig);
  kept = game_play (rig, "beam", NULL);
  game_play (rig, "sing", "at=5");
  rig_run (rig);
  g_assert_cmpstr (game_fates (rig), ==, "started started");
  g_assert_cmpuint (game_count (rig, "finished"), ==, 0);

  fail_unless (rig_seek (rig, GST_SEEK_FLAG_SEGMENT, 0, GST_SECOND / 10));
  rig_run (rig);
  g_assert_cmpuint (game_find (rig, "finished", 0)->id, ==, kept);
  g_assert_cmpuint (game_find (rig, "finished", 0)->running_time, ==, GST_SECOND / 10);
  g_assert_cmpuint (game_count (rig, "cancelled"), ==, 1);
}
GST_END_TEST;

GST_START_TEST (test_notifications_are_posted_as_messages_too)
{
  g_autoptr (Rig) rig = game_new (design, "sing,at=0.5; sing,at=0.5,x=999", 1);
  const gchar *expected[] = {"bank-ready;",
      ("cue-started, id=(uint)1, name=(string)sing, time=(guint64)500000000, "
       "running-time=(guint64)600000000;"),
      "cue-dropped, id=(uint)2, name=(string)sing, reason=(string)distance;", "cue-finished, id="};

  g_object_set (
      rig->src, "post-messages", TRUE, "timestamp-offset", (gint64) GST_SECOND / 10, NULL);
  rig_run (rig);
  g_assert_cmpuint (rig_count_messages (rig, GST_MESSAGE_ELEMENT), ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++) {
    g_autofree gchar *text = gst_structure_to_string (
        gst_message_get_structure (rig_find_message (rig, GST_MESSAGE_ELEMENT, i)));

    assert_contains (text, expected[i]);
  }
}
GST_END_TEST;

static void
check_stats (Rig *rig, gpointer user_data)
{
  g_assert_cmpuint (game_stat (rig, "cues"), ==, 2);
  g_assert_cmpuint (game_stat (rig, "voices"), ==, 2 + 6);
}

GST_START_TEST (test_cues_and_stats_say_what_there_is)
{
  g_autoptr (Rig) own = game_new (design, NULL, 0);
  g_autoptr (Rig) rig = game_new (NULL, "coin; crash", 1);
  g_auto (GStrv) cues = NULL;

  g_object_get (own->src, "cues", &cues, NULL);
  fail_unless (g_strv_equal (
      (const gchar *const *) cues, (const gchar *const[]){"soft-blip", "sing", "beam", NULL}));
  fail_unless (game_ask (own, "can-play", "soft_blip"));
  fail_if (game_ask (own, "can-play", "coin"));

  rig_call_at (rig, 0.02, check_stats, NULL);
  g_assert_cmpuint (game_stat (rig_run (rig), "voices"), ==, 0);
}
GST_END_TEST;

static void
send_events (Rig *rig, gpointer user_data)
{
  fail_unless (game_send_event (rig, "script=\"sing; set,at=0.1,note=3000; sing,at=0.1\""));
  fail_unless (game_send_event (rig, "script=\"sing,at=0.2\", target=src"));
  fail_if (game_send_event (rig, "script=sing, target=another"));
  fail_if (game_send_event (rig, "script=\"sing; snig\""));
  fail_if (game_send_event (rig, "script=3"));
}

GST_START_TEST (test_an_event_runs_its_script_from_receipt_or_warns_and_runs_nothing)
{
  g_autoptr (Rig) rig = game_new (design, NULL, 1);
  g_autoptr (GError) warning = NULL;

  rig_call_at (rig, 0.5, send_events, NULL);
  rig_run (rig);
  g_assert_cmpstr (game_fates (rig), ==, "started started started");
  for (guint i = 0; i < 3; i++)
    assert_near (game_find (rig, "started", i)->time, 0.5e9 + i * 0.1e9, 1);
  assert_near (note_from (rig, 0.6), 3000, 1);
  g_assert_cmpuint (rig_count_messages (rig, GST_MESSAGE_WARNING), ==, 2);
  gst_message_parse_warning (rig_find_message (rig, GST_MESSAGE_WARNING, 0), &warning, NULL);
  assert_contains (warning->message, "script:1:7: unknown cue \"snig\"");
}
GST_END_TEST;

GST_START_TEST (test_updates_merge_across_plays_and_a_later_stop_all_still_counts)
{
  g_autoptr (Rig) rig =
      game_new (PLAIN "cues: {blip: {" SHORT_TONE "}, beam: {held: true, args: {f: 1},"
                      " steps: [{tone: {freq: f, attack: 0.001}}]}}",
          NULL, 0.1);
  guint beam;

  for (guint i = 0; i < 2; i++) {
    game_play (rig, "blip", NULL);
    g_signal_emit_by_name (rig->src, "stop-all");
  }
  beam = game_play (rig, "beam", NULL);
  game_update (rig, beam, "f=300,gain=0.5");
  game_play (rig, "blip", "gain=0");
  game_update (rig, beam, "f=2000");
  g_assert_cmpstr (game_fates (rig_run (rig)), ==, "cancelled cancelled started started");
  assert_near (game_amplitude (rig, 0, 2000, 0.05), 0.15, 0.001);
}
GST_END_TEST;

static Suite *
cue_actions_suite (void)
{
  Suite *suite = suite_create ("cue_actions");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, test_a_play_sent_in_any_state_before_playing_sounds_at_the_start);
  tcase_add_test (tests, test_a_play_sent_after_a_seek_in_ready_sounds_at_the_start);
  tcase_add_test (tests, test_a_play_is_settled_though_a_seek_stops_short_of_its_target);
  tcase_add_loop_test (
      tests, test_a_bad_play_returns_zero_and_is_not_notified, 0, G_N_ELEMENTS (refusals));
  tcase_add_test (tests, test_4096_plays_can_wait_and_eos_settles_them_and_refuses_more);
  tcase_add_test (tests, test_at_counts_from_the_first_frame_and_delay_from_now);
  tcase_add_test (tests, test_stop_releases_what_sounds_and_cancels_what_waits);
  tcase_add_test (tests, test_updates_merge_and_reach_a_play_that_has_not_started);
  tcase_add_test (tests, test_a_param_outlasts_a_seek_but_not_ready);
  tcase_add_test (tests, test_each_play_sees_the_params_that_were_set_before_it);
  tcase_add_test (tests, test_a_flush_forgets_ids_and_a_seek_without_one_settles_them);
  tcase_add_test (tests, test_notifications_are_posted_as_messages_too);
  tcase_add_test (tests, test_cues_and_stats_say_what_there_is);
  tcase_add_test (tests, test_an_event_runs_its_script_from_receipt_or_warns_and_runs_nothing);
  tcase_add_test (tests, test_updates_merge_across_plays_and_a_later_stop_all_still_counts);
  return suite;
}

GST_CHECK_MAIN (cue_actions)
