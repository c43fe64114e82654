/* The five arcade cues of the built-in design. */
#include "tests/elements/cue/game.h"

#define AUDIBLE (1.0 / 32768)

static Rig *
render_at (const gchar *script, guint rate)
{
  g_autofree gchar *caps = g_strdup_printf ("rate=%u", rate);
  Rig *rig = game_new (NULL, script, 0);

  rig_set_caps (rig, caps);
  return rig_run (rig);
}

static Signal
sounding_part (Rig *rig)
{
  Signal signal = rig_signal (rig, 0);

  signal.frames = signal_end (signal, AUDIBLE);
  return signal;
}

static const guint rates[] = {22050, 48000, 192000};

GST_START_TEST (test_each_starts_and_ends_softly_and_keeps_off_the_rail)
{
  const gchar *names[] = {"coin", "near_miss", "lane", "crash", "start"};

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autoptr (Rig) rig = render_at (names[i], rates[__i__]);
    Signal cue = rig_signal (rig, 0);

    g_assert_cmpfloat (signal_at (cue, 0), ==, 0);
    g_assert_cmpfloat (fabs (signal_at (cue, signal_end (cue, 0) - 1)), <, 400 * AUDIBLE);
    assert_near (signal_peak (cue), 0.46, 0.44);
  }
}
GST_END_TEST;

GST_START_TEST (test_they_stand_in_their_arrangement)
{
  g_autoptr (Rig) coin_rig = render_at ("coin", rates[__i__]);
  g_autoptr (Rig) crash_rig = render_at ("crash", rates[__i__]);
  g_autoptr (Rig) lane_rig = render_at ("lane", rates[__i__]);
  Signal coin = sounding_part (coin_rig), crash = sounding_part (crash_rig);
  Signal lane = sounding_part (lane_rig);

  assert_near (signal_crossing_hz (coin), 1200, 400);
  g_assert_cmpfloat (signal_crossing_hz (coin), >, 2 * signal_crossing_hz (crash));
  g_assert_cmpuint (crash.frames, >, 4 * coin.frames);
  g_assert_cmpfloat (signal_peak (crash), >=, signal_peak (coin));
  g_assert_cmpuint (lane.frames, <, coin.frames);
  g_assert_cmpfloat (signal_peak (lane), <, signal_peak (coin));
  g_assert_cmpfloat (signal_rms (lane), <, signal_rms (coin));
}
GST_END_TEST;

GST_START_TEST (test_combo_8_is_half_an_octave_up)
{
  g_autoptr (Rig) plain = render_at ("coin", 48000);
  g_autoptr (Rig) combo = render_at ("coin,combo=8", 48000);

  assert_near (
      signal_crossing_hz (sounding_part (combo)) / signal_crossing_hz (sounding_part (plain)),
      G_SQRT2, 0.01);
}
GST_END_TEST;

#define THREE_COINS "coin,at=0.005; coin,at=0.01; coin,at=0.015"

GST_START_TEST (test_four_coins_overlap_and_a_fifth_takes_the_oldest_with_no_click)
{
  g_autoptr (Rig) four = game_render (NULL, "coin;" THREE_COINS, 0.2);
  g_autoptr (Rig) five = game_render (NULL, "coin;" THREE_COINS "; coin,at=0.02", 0.2);
  g_autoptr (Rig) rest = game_render (NULL, THREE_COINS "; coin,at=0.02", 0.2);
  g_autoptr (Rig) oldest = game_render (NULL, "coin", 0.2);

  assert_near (game_find (four, "finished", 0)->time, 0.085e9, 0.002e9);
  assert_near (game_find (five, "finished", 0)->time, 0.025e9, 0.002e9);

  /* What is left of the oldest, as a share of how it would have gone on, slides down in 5 ms. */
  for (gsize i = 900; i < 1400; i++) {
    gdouble whole = signal_at (rig_signal (oldest, 0), i);
    gdouble share =
        (signal_at (rig_signal (five, 0), i) - signal_at (rig_signal (rest, 0), i)) / whole;

    if (fabs (whole) > 0.01)
      assert_near (share, 1 - wopr_raised_cosine (((gdouble) i - 960) / 240), 0.05);
  }
}
GST_END_TEST;

static Suite *
cue_arcade_suite (void)
{
  Suite *suite = suite_create ("cue_arcade");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (
      tests, test_each_starts_and_ends_softly_and_keeps_off_the_rail, 0, G_N_ELEMENTS (rates));
  tcase_add_loop_test (tests, test_they_stand_in_their_arrangement, 0, G_N_ELEMENTS (rates));
  tcase_add_test (tests, test_combo_8_is_half_an_octave_up);
  tcase_add_test (tests, test_four_coins_overlap_and_a_fifth_takes_the_oldest_with_no_click);
  return suite;
}

GST_CHECK_MAIN (cue_arcade)
