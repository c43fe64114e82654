/* The rules by which plays start or are dropped. */
#include "tests/elements/cue/game.h"

#define TWO_VOICES "mix: {master: 1, sfx: 1, music: 1, voices: 2}\nchain: false\n"

static const gchar design[] =
    TWO_VOICES "cues:\n"
               "  blip: {" SHORT_TONE "}\n"
               "  free: {gap: 0, " SHORT_TONE "}\n"
               "  slow: {gap: 0.2, " SHORT_TONE "}\n"
               "  vital: {gap: 0, priority: true, " SHORT_TONE "}\n"
               "  tune: {music: true, " SHORT_TONE "}\n"
               "  beam: {held: true, " STEADY_TONE "}\n"
               "  far: {near: [500, 900], " SHORT_TONE "}\n"
               "  swarm: {gap: 0, priority: true, args: {size: 1024},"
               " steps: [{repeat: size, tone: {freq: 500, gain: 0.0001, decay: 0.005}}]}\n";

static const gchar *const cases[][2] = {
    {"set,sfx-volume=0; blip; tune; beam", "muted started started"},
    {"set,music-volume=0; blip; tune", "started muted"},
    {"set,mix.sfx=0; blip", "muted"},
    {"blip; blip,at=0.029; blip,at=0.03", "started gap started"},
    {"slow; slow,at=0.15; slow,at=0.2", "started gap started"},
    {"beam; beam", "started started"},
    {"free; free; free; vital; free,at=0.2", "started started voices started started"},
    {"free; free; tune; tune; tune", "started started started started started"},
    {"set,mix.voices=3; free; free; free; free", "started started started voices"},
    {"swarm; swarm; swarm; swarm; vital; vital,at=0.1",
        "started started started started voices started"},
    {"free,x=198; free,y=-199.5; far,x=400", "started distance started"},
    {"set,listener-x=1000; free,x=1000; free,x=0; beam,x=0", "started distance started"},
    {"swarm,size=1025; swarm,size=1", "invalid started"},
    {"blip,delay=0.2; stop,at=0.1", "cancelled"},
    /* The first reason that holds is the one given. */
    {"free; blip; blip,x=999; free,x=999; set,sfx-volume=0; blip",
        "started started gap voices muted"},
};

GST_START_TEST (test_each_play_meets_the_fate_that_the_rules_give)
{
  g_autoptr (Rig) rig = game_render (design, cases[__i__][0], 0.4);
  guint started = game_count (rig, "started");

  g_assert_cmpstr (game_fates (rig), ==, cases[__i__][1]);
  g_assert_cmpuint (game_count (rig, "finished"), ==, started);
  g_assert_cmpuint (game_stat (rig, "played"), ==, started);
  g_assert_cmpuint (game_stat (rig, "dropped"), ==, game_notifications (rig)->len - 2 * started);
}
GST_END_TEST;

GST_START_TEST (test_a_ladder_climbs_to_its_top_and_starts_again)
{
  g_autoptr (Rig) rig =
      game_render (PLAIN "cues: {step: {ladder: {within: 0.2, max: 2},"
                         " steps: [{tone: {freq: 1000 + 500 * rung, decay: 0.02}}]}}",
          "step; step,at=0.2; step,at=0.4; step,at=0.6; step,at=1", 1.2);
  const gdouble at_s[] = {0, 0.2, 0.4, 0.6, 1}, freq_hz[] = {1000, 1500, 2000, 2000, 1000};

  for (guint i = 0; i < G_N_ELEMENTS (at_s); i++)
    assert_near (signal_crossing_hz (signal_slice (rig_signal (rig, 0), at_s[i], at_s[i] + 0.1)),
        freq_hz[i], 1);
}
GST_END_TEST;

GST_START_TEST (test_past_its_polyphony_the_oldest_fades_in_5_ms)
{
  g_autoptr (Rig) rig = game_render (PLAIN "cues: {bell: {polyphony: 2, gain: 0.2, args: {f: 1},"
                                           " steps: [{tone: {freq: f, attack: 0.01, hold: 1}}]}}",
      "bell,f=203; bell,f=1000,at=0.1; bell,f=500,at=0.2", 0.3);

  g_assert_cmpuint (game_find (rig, "finished", 0)->id, ==, game_find (rig, "started", 0)->id);
  assert_near (game_find (rig, "finished", 0)->time, 0.205e9, 0.0013e9);
  assert_near (game_amplitude (rig, 0, 203, 0.25), 0, 0.001);
  assert_near (game_amplitude (rig, 0, 1000, 0.25), 0.2, 0.001);
  g_assert_cmpfloat (game_roughness (rig, 0.19, 0.22), <, 0.002);
}
GST_END_TEST;

GST_START_TEST (test_expressions_draw_the_documented_stream_whatever_is_dropped)
{
  g_autoptr (Rig) rig =
      game_render (PLAIN "cues: {dice: {steps: [{tone: {freq: 'rand(1000, 2000)', decay: 0.02}}]}}",
          "dice; dice,at=0.1,x=999; dice,at=0.2", 0.4);

  assert_near (signal_crossing_hz (signal_slice (rig_signal (rig, 0), 0, 0.1)),
      1000 + 1000 * (3777279546.0 / 4294967296.0), 0.5);
  assert_near (signal_crossing_hz (signal_slice (rig_signal (rig, 0), 0.2, 0.3)),
      1000 + 1000 * (2342155435.0 / 4294967296.0), 0.5);
}
GST_END_TEST;

GST_START_TEST (test_quantize_waits_for_the_beat_at_the_tempo_of_the_time)
{
  g_autoptr (Rig) rig = game_render (design,
      "free,at=0.1,quantize=1; free,at=1,quantize=2; set,at=1.5,mix.tempo=60;"
      "free,at=1.6,delay=1,quantize=1",
      4);
  const gdouble expected_s[] = {0.5, 1, 3.5};

  for (guint i = 0; i < G_N_ELEMENTS (expected_s); i++)
    assert_near (game_find (rig, "started", i)->time, expected_s[i] * 1e9, 1);
}
GST_END_TEST;

static Suite *
cue_rules_suite (void)
{
  Suite *suite = suite_create ("cue_rules");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (
      tests, test_each_play_meets_the_fate_that_the_rules_give, 0, G_N_ELEMENTS (cases));
  tcase_add_test (tests, test_a_ladder_climbs_to_its_top_and_starts_again);
  tcase_add_test (tests, test_past_its_polyphony_the_oldest_fades_in_5_ms);
  tcase_add_test (tests, test_expressions_draw_the_documented_stream_whatever_is_dropped);
  tcase_add_test (tests, test_quantize_waits_for_the_beat_at_the_tempo_of_the_time);
  return suite;
}

GST_CHECK_MAIN (cue_rules)
