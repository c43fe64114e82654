/* Playing from the bank, and its actions. */
#include "tests/elements/cue/game.h"

#define NOTE "duration: 0.05, wet: 0, steps: [{tone: {freq: 1000 + 500 * variant, decay: 0.01}}]"

static const gchar design[] =
    PLAIN "bank:\n"
          "  sounds:\n"
          "    note: {variants: 3, " NOTE "}\n"
          "    only: {variants: 1, " NOTE "}\n"
          "    rare: {lazy: true, " NOTE "}\n"
          "cues:\n"
          "  note: {spread: 0, steps: [{bank: note}]}\n"
          "  pair: {spread: 0.1, steps: [{bank: only}, {at: 0.1, bank: only}]}\n"
          "  dull: {spread: 0, lowpass: [200, 400], steps: [{bank: only}]}\n"
          "  only: {spread: 0, steps: [{bank: only}]}\n"
          "  rare: {steps: [{bank: rare}]}\n";

/* Each variant is some seconds' work. */
#define SLOW_SOUND \
  "{duration: 60, variants: 2, reverb: hall, steps: [{repeat: 200, stack: {freq: 100 + i," \
  " wave: sawtooth, count: 64, hold: 60}}]}"
#define SLOW_DESIGN \
  "bank: {sounds: {slow: " SLOW_SOUND "}}\ncues: {slow: {steps: [{bank: slow}]}}\n"

static Rig *
render_many (const gchar *cue, guint count, gdouble spacing_s)
{
  g_autoptr (GString) script = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    g_string_append_printf (script, "%s,at=%f;", cue, i * spacing_s);
  return game_render (design, script->str, count * spacing_s + 0.1);
}

static gdouble
pitch_from (Rig *rig, gdouble time_s)
{
  return signal_crossing_hz (signal_slice (rig_signal (rig, 0), time_s + 0.012, time_s + 0.03));
}

GST_START_TEST (test_variants_are_picked_evenly_and_never_twice_running)
{
  g_autoptr (Rig) rig = render_many ("note", 150, 0.1);
  guint counts[3] = {0};
  glong last = -1;

  for (guint i = 0; i < 150; i++) {
    glong variant = lround ((pitch_from (rig, i * 0.1) - 1000) / 500);

    assert_near (variant, 1, 1);
    g_assert_cmpint (variant, !=, last);
    counts[last = variant]++;
  }
  for (guint i = 0; i < 3; i++)
    assert_near (counts[i], 50, 12);
}
GST_END_TEST;

GST_START_TEST (test_the_parts_of_a_play_share_one_speed_within_the_spread)
{
  g_autoptr (Rig) rig = render_many ("pair", 40, 0.2);
  gdouble lowest = G_MAXDOUBLE, highest = 0;

  for (guint i = 0; i < 40; i++) {
    gdouble freq_hz = pitch_from (rig, i * 0.2);

    assert_near (pitch_from (rig, i * 0.2 + 0.1), freq_hz, 0.5);
    lowest = MIN (lowest, freq_hz);
    highest = MAX (highest, freq_hz);
  }
  assert_near (lowest, 910, 12);
  assert_near (highest, 1090, 12);
}
GST_END_TEST;

GST_START_TEST (test_each_play_has_its_own_lowpass_within_the_range)
{
  g_autoptr (Rig) open = render_many ("only", 1, 0.1);
  g_autoptr (Rig) rig = render_many ("dull", 30, 0.1);
  gdouble lowest = 1, highest = 0;

  for (guint i = 0; i < 30; i++) {
    gdouble gain =
        game_amplitude (rig, 0, 1000, i * 0.1 + 0.02) / game_amplitude (open, 0, 1000, 0.02);

    lowest = MIN (lowest, gain);
    highest = MAX (highest, gain);
  }
  /* Two poles: the square of the corner over the frequency, and a little for resonance. */
  assert_near (lowest, 0.048, 0.01);
  assert_near (highest, 0.16, 0.02);
}
GST_END_TEST;

static void
drop_note (Rig *rig, gpointer user_data)
{
  fail_unless (game_ask (rig, "bank-drop", "note"));
}

/* Each drop sets the worker back to nothing, in mid-sound. */
GST_START_TEST (test_a_render_that_is_not_live_is_the_same_however_late_the_worker_is)
{
  const gchar *script = "note; note,at=0.1; rare,at=0.15; note,at=0.2; note,at=0.3";
  g_autoptr (Rig) prompt = game_render (design, script, 0.4);
  g_autoptr (Rig) late = game_new (design, script, 0.4);

  for (guint i = 0; i < 4; i++)
    rig_call_at (late, i * 0.1 + 0.01, drop_note, NULL);
  fail_unless (rig_same_bytes (prompt, rig_run (late)));
  g_assert_cmpuint (game_count (late, "started"), ==, 5);
}
GST_END_TEST;

static void
tick_until_playable (Rig *rig, const gchar *cue)
{
  while (!game_ask (rig, "can-play", cue))
    g_usleep (1000);
  rig_tick (rig, 1);
}

static Rig *
play_live (const gchar *text)
{
  Rig *rig = game_new (text, NULL, 0);

  g_object_set (rig->src, "is-live", TRUE, "post-messages", TRUE, NULL);
  rig_play_live (rig);
  rig_tick (rig, 1);
  return rig;
}

GST_START_TEST (test_live_a_lazy_sound_is_dropped_until_it_has_been_asked_for)
{
  g_autoptr (Rig) rig = play_live (design);

  fail_if (game_ask (rig, "bank-want", "nothing"));
  fail_if (game_ask (rig, "can-play", "rare"));
  game_play (rig, "rare", NULL);
  rig_tick (rig, 1);
  tick_until_playable (rig, "rare");
  game_play (rig, "rare", NULL);
  rig_tick (rig, 1);
  g_assert_cmpstr (game_fates (rig), ==, "not-ready started");

  fail_unless (game_ask (rig, "bank-drop", "rare"));
  fail_if (game_ask (rig, "can-play", "rare"));
  fail_unless (game_ask (rig, "bank-want", "rare"));
  tick_until_playable (rig, "rare");
}
GST_END_TEST;

GST_START_TEST (test_live_the_sounds_of_early_plays_render_before_the_first_buffer)
{
  g_autoptr (Rig) rig = game_new (design, "note", 1);

  g_object_set (rig->src, "is-live", TRUE, NULL);
  game_play (rig, "rare", NULL);
  rig_play_live (rig);
  rig_tick (rig, 1);
  g_assert_cmpstr (game_fates (rig), ==, "started started");
}
GST_END_TEST;

static void
tick_until_bank_ready (Rig *rig, guint times)
{
  while (rig_count_messages (rig, GST_MESSAGE_ELEMENT) < times) {
    g_usleep (1000);
    rig_tick (rig, 1);
  }
  rig_tick (rig, 5);
  g_assert_cmpuint (rig_count_messages (rig, GST_MESSAGE_ELEMENT), ==, times);
}

GST_START_TEST (test_bank_ready_comes_once_for_each_design_and_rate)
{
  g_autoptr (Rig) rig = play_live (design);
  guint64 bytes;

  tick_until_bank_ready (rig, 1);
  g_assert_cmpuint (game_stat (rig, "bank-done"), ==, 4);
  g_assert_cmpuint (game_stat (rig, "bank-total"), ==, 4);
  bytes = game_stat (rig, "bank-bytes");
  assert_near (bytes, 4 * 0.05 * 48000 * sizeof (gfloat), 8000);

  rig_set_caps (rig, "rate=96000");
  tick_until_bank_ready (rig, 2);
  assert_near (game_stat (rig, "bank-bytes"), 2.0 * bytes, 2000);
  g_object_set (rig->src, "design-text", PLAIN, NULL);
  tick_until_bank_ready (rig, 3);
}
GST_END_TEST;

GST_START_TEST (test_the_stream_goes_on_through_every_change_in_mid_render)
{
  g_autoptr (Rig) rig = play_live (SLOW_DESIGN);

  game_play (rig, "slow", NULL);
  rig_tick (rig, 2);
  fail_unless (game_ask (rig, "bank-drop", "slow"));
  fail_unless (game_ask (rig, "bank-want", "slow"));
  rig_set_caps (rig, "rate=44100");
  rig_tick (rig, 3);
  g_object_set (rig->src, "design-text", SLOW_DESIGN, NULL);
  rig_tick (rig, 3);
  g_assert_cmpstr (game_fates (rig), ==, "not-ready");
  g_assert_cmpuint (game_stat (rig, "bank-done"), ==, 0);
  g_assert_cmpint (rig_set_state (rig, GST_STATE_NULL), ==, GST_STATE_CHANGE_SUCCESS);
}
GST_END_TEST;

GST_START_TEST (test_a_bank_too_big_for_the_rate_fails_the_change_of_state)
{
  g_autoptr (Rig) rig =
      game_new ("bank: {sounds: {long: {duration: 60, variants: 4, lazy: true, " SHORT_TONE "}}}",
          NULL, 0.01);

  rig_set_caps (rig, "rate=384000");
  g_assert_cmpint (rig_set_state (rig, GST_STATE_PAUSED), ==, GST_STATE_CHANGE_FAILURE);
  g_assert_cmpuint (rig_count_messages (rig, GST_MESSAGE_ERROR), ==, 1);
  rig_stop (rig);
  rig_set_caps (rig, "rate=48000");
  g_assert_cmpuint (rig_frames (rig_run (rig)), ==, 480);
}
GST_END_TEST;

GST_START_TEST (test_a_flush_interrupts_the_wait_for_the_bank)
{
  g_autoptr (Rig) rig = game_new (SLOW_DESIGN, "slow", 0);

  rig_set_state (rig, GST_STATE_PAUSED);
  while (game_stat (rig, "bank-total") == 0)
    g_usleep (1000);
  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH, GST_SECOND, GST_CLOCK_TIME_NONE));
  g_assert_cmpuint (game_stat (rig, "bank-done"), ==, 0);
  rig_stop (rig);
  g_assert_cmpuint (rig->buffers->len, ==, 0);
}
GST_END_TEST;

static Suite *
cue_bank_suite (void)
{
  Suite *suite = suite_create ("cue_bank");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, test_variants_are_picked_evenly_and_never_twice_running);
  tcase_add_test (tests, test_the_parts_of_a_play_share_one_speed_within_the_spread);
  tcase_add_test (tests, test_each_play_has_its_own_lowpass_within_the_range);
  tcase_add_test (tests, test_a_render_that_is_not_live_is_the_same_however_late_the_worker_is);
  tcase_add_test (tests, test_live_a_lazy_sound_is_dropped_until_it_has_been_asked_for);
  tcase_add_test (tests, test_live_the_sounds_of_early_plays_render_before_the_first_buffer);
  tcase_add_test (tests, test_bank_ready_comes_once_for_each_design_and_rate);
  tcase_add_test (tests, test_the_stream_goes_on_through_every_change_in_mid_render);
  tcase_add_test (tests, test_a_bank_too_big_for_the_rate_fails_the_change_of_state);
  tcase_add_test (tests, test_a_flush_interrupts_the_wait_for_the_bank);
  return suite;
}

GST_CHECK_MAIN (cue_bank)
