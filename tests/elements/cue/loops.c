/* Loops of sounds that the bank renders. */
#include "tests/elements/cue/game.h"

#define LOOP(points, voice) \
  PLAIN "bank: {sounds: {a: {duration: 0.4, variants: 1, drive: 0, loop: " points \
        ", steps: [{tone: {" voice "}}]}}}\n" \
        "cues: {a: {held: true, gain: 1, spread: 0, steps: [{bank: a}]}}\n"

static gdouble
peak (Rig *rig, gdouble from_s, gdouble to_s)
{
  return signal_peak (signal_slice (rig_signal (rig, 0), from_s, to_s));
}

GST_START_TEST (a_steady_sound_keeps_its_level_until_stop)
{
  g_autoptr (Rig) rig = game_render (
      __i__ ? LOOP ("true", "freq: 400, hold: 9") : LOOP ("[0.1, 0.3]", "freq: 400, hold: 9"),
      "a; stop,at=1.5", 0);

  for (guint i = 20; i < 300; i++)
    assert_near (
        peak (rig, i * 0.005, (i + 1) * 0.005) / peak (rig, 0.2, 0.205), 1, __i__ ? 0.1 : 1e-3);
  assert_near (signal_end (rig_signal (rig, 0), 0), 1.515 * 48000, 1);
}
GST_END_TEST

GST_START_TEST (ends_that_do_not_meet_make_no_click)
{
  g_autoptr (Rig) rig =
      game_render (LOOP ("[0.1, 0.3013]", "freq: 200, hold: 9"), "a,pitch=1.1", 1);

  g_assert_cmpfloat (game_roughness (rig, 0.05, 1), <, 0.002);
  g_assert_cmpfloat (peak (rig, 0.9, 1), >, 0.6);
}
GST_END_TEST

GST_START_TEST (a_beat_repeats_at_the_duration_with_its_attack)
{
  g_autoptr (Rig) rig = game_render (LOOP ("true", "freq: 400, decay: 0.01"), "a", 1.2);
  Signal all = rig_signal (rig, 0);

  g_assert_cmpfloat (peak (rig, 0.8, 0.81), >, 0.7);
  g_assert_cmpfloat (
      signal_max_difference (signal_slice (all, 0, 0.4), signal_slice (all, 0.8, 1.2)), <, 1e-4);
}
GST_END_TEST

GST_START_TEST (with_no_loop_a_rendered_sound_plays_on_after_stop)
{
  g_autoptr (Rig) rig = game_render (LOOP ("false", "freq: 400, hold: 9"), "a; stop,at=0.1", 1);

  assert_near (signal_end (rig_signal (rig, 0), 0), 0.4 * 48000, 4);
}
GST_END_TEST

static Suite *
loops_suite (void)
{
  Suite *suite = suite_create ("loops");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  tcase_add_loop_test (tcase, a_steady_sound_keeps_its_level_until_stop, 0, 2);
  tcase_add_test (tcase, ends_that_do_not_meet_make_no_click);
  tcase_add_test (tcase, a_beat_repeats_at_the_duration_with_its_attack);
  tcase_add_test (tcase, with_no_loop_a_rendered_sound_plays_on_after_stop);
  return suite;
}

GST_CHECK_MAIN (loops)
