/* Which plays sound: virtual plays, stealing, and plays that pile up. */
#include "tests/elements/cue/game.h"

#define TONE \
  "args: {f: 1000}, gain: 0.1, steps: [{tone: {freq: f, attack: 0.001, hold: 1, decay: 0.01}}]"
#define DESIGN(mix) \
  "mix: {master: 1, sfx: 1, music: 1, voices: 2, " mix "}\nchain: false\nspace: false\n" \
  "params: {where: 999}\nbuses: {few: {voices: 1}, below: {to: few}}\n" \
  "cues:\n" \
  "  beam: {held: true, " TONE "}\n" \
  "  pair: {held: true, polyphony: 2, " TONE "}\n" \
  "  tied: {held: true, y: where, " TONE "}\n" \
  "  long: {gap: 0, " TONE "}\n" \
  "  hit: {" TONE "}\n" \
  "  bell: {gap: 0, virtual: true, " TONE "}\n" \
  "  vital: {gap: 0, priority: true, " TONE "}\n" \
  "  one: {gap: 0, bus: few, " TONE "}\n" \
  "  sub: {gap: 0, bus: below, " TONE "}\n" \
  "  tune: {music: true, " TONE "}\n" \
  "  swarm: {gap: 0, priority: true, steps: [{repeat: 1024, tone: {freq: 50, gain: 0}}]}\n" \
  "  choir: {held: true, steps: [{repeat: 1024, tone: {freq: 50, gain: 0}}]}\n"

#define TIMES_4(text) text text text text

/* Those of 1 to 4 kHz that sound, as in "1 3". */
static gchar *
list_heard (Rig *rig, gdouble time_s)
{
  GString *heard = g_string_new (NULL);

  for (guint khz = 1; khz <= 4; khz++)
    if (game_amplitude (rig, 0, 1000 * khz, time_s) > 0.001)
      g_string_append_printf (heard, heard->len > 0 ? " %u" : "%u", khz);
  return g_string_free (heard, FALSE);
}

GST_START_TEST (test_engines_that_nobody_hears_do_not_silence_a_jump)
{
  g_autoptr (GString) script = g_string_new (NULL);
  g_autoptr (Rig) rig = NULL;

  for (guint i = 0; i < 14; i++)
    g_string_append (script, "engine,x=5000;");
  rig = game_render (NULL, g_string_append (script, "jump")->str, 0.1);
  g_assert_cmpuint (game_count (rig, "started"), ==, 15);
  g_assert_cmpfloat (signal_peak (rig_signal (rig, 0)), >, 0.05);
}
GST_END_TEST;

GST_START_TEST (test_a_far_hit_does_not_drop_a_near_one)
{
  g_autoptr (Rig) both = game_render (NULL, "hit,x=190; hit,x=5", 0.1);
  g_autoptr (Rig) near = game_render (NULL, "hit,x=5", 0.1);

  g_assert_cmpstr (game_fates (both), ==, "started started");
  assert_near (signal_rms (rig_signal (both, 0)) / signal_rms (rig_signal (near, 0)), 1, 0.1);
}
GST_END_TEST;

static const struct {
  const gchar *design, *script, *fates, *heard; /* at 0.8 s */
} cases[] = {
    /* Out of earshot or on a muted bus, a play takes no place, and gives up the one that it had. */
    {DESIGN (""), "long; long,f=2000; beam,x=999; bell,x=999", "started started started started",
        "1 2"},
    {DESIGN (""),
        "beam; beam; set,at=0.1,listener-x=999; update,at=0.1,cue=beam,x=0; long,at=0.1,f=2000",
        "started started started", "2"},
    {DESIGN (""), "set,sfx-volume=0; beam; bell,f=2000; beam,f=3000; set,at=0.1,sfx-volume=1",
        "started started started", "1 2"},
    /* One that returns waits for a place, and the loudest gets it. */
    {DESIGN (""), "long; long,f=2000; beam,f=3000,x=999; set,at=0.1,listener-x=999",
        "started started started", "1 2"},
    {DESIGN (""),
        "long; hit,f=2000; beam,f=3000,x=900; beam,f=4000,x=999; set,at=0.1,listener-x=999;"
        "stop,at=0.5,cue=hit",
        "started started started started", "1 4"},
    {DESIGN (""),
        "long; long; beam,f=3000,x=999; update,at=0.1,cue=beam,x=0; set,at=0.5,mix.voices=3",
        "started started started", "1 3"},
    {DESIGN (""), "tied; set,at=0.5,where=0", "started", "1"},
    /* Polyphony. */
    {DESIGN (""), "pair; pair,f=2000; pair,f=3000,x=999; update,at=0.1,cue=pair,x=0",
        "started started started", "1 2"},
    {DESIGN (""), "pair; pair,f=2000,x=999; pair,f=3000,x=999; update,at=0.1,cue=pair,x=0",
        "started started started", "1 3"},
    /* The gap: 0.51 is not 6 dB down, and 0.49 is. */
    {DESIGN (""), "hit,y=101; hit,f=2000", "started gap", "1"},
    {DESIGN (""), "hit,y=104; hit,f=2000; set,mix.voices=3; hit,f=3000,y=10", "started started gap",
        "1 2"},
    /* A bus's voices. */
    {DESIGN (""), "sub; one,f=2000; sub,f=3000; long,f=4000", "started voices voices started",
        "1 4"},
    /* Stealing. */
    {DESIGN ("steal: oldest"), "long; long,f=2000,gain=0.1; long,at=0.1,f=3000",
        "started started started", "2 3"},
    {DESIGN ("steal: quietest"), "long; long,f=2000,y=150; long,at=0.1,f=3000",
        "started started started", "1 3"},
    {DESIGN ("steal: quietest"), "long; long,f=2000; long,at=0.1,f=3000", "started started started",
        "2 3"},
    {DESIGN ("steal: quietest"), "long; long,f=2000; long,f=3000,gain=0.5",
        "started started voices", "1 2"},
    {DESIGN ("steal: oldest"), "tune,f=4000; vital; long,f=2000; long,f=3000",
        "started started started started", "1 3 4"},
    {DESIGN ("steal: oldest"), "long; sub,f=2000; one,f=3000", "started started started", "1 3"},
    {DESIGN ("steal: oldest"), "long; long,f=2000; long,f=3000,x=999", "started started distance",
        "1 2"},
    {DESIGN ("steal: oldest"), "pair; pair,f=2000; pair,f=3000", "started started started", "2 3"},
    /* The pool. */
    {DESIGN (""), TIMES_4 ("swarm;") "vital; tune,f=2000", TIMES_4 ("started ") "voices started",
        "2"},
    {DESIGN (""), TIMES_4 (TIMES_4 ("choir,x=999;")) "beam,x=999; long",
        TIMES_4 (TIMES_4 ("started ")) "voices started", "1"},
};

GST_START_TEST (test_the_rules_choose_which_plays_sound)
{
  g_autoptr (Rig) rig = game_render (cases[__i__].design, cases[__i__].script, 0.85);
  g_autofree gchar *heard = list_heard (rig, 0.8);

  g_assert_cmpstr (game_fates (rig), ==, cases[__i__].fates);
  g_assert_cmpstr (heard, ==, cases[__i__].heard);
  g_assert_cmpuint (game_count (rig, "finished"), ==, game_count (rig, "started"));
}
GST_END_TEST;

GST_START_TEST (test_a_stolen_play_fades_and_finishes)
{
  g_autoptr (Rig) rig =
      game_render (DESIGN ("steal: oldest"), "long,f=103; long,f=50; long,at=0.1,gain=0", 0.2);

  g_assert_cmpuint (game_find (rig, "finished", 0)->id, ==, game_find (rig, "started", 0)->id);
  assert_near (game_find (rig, "finished", 0)->time, 0.105e9, 0.0013e9);
  g_assert_cmpfloat (game_roughness (rig, 0.05, 0.2), <, 1e-3);
}
GST_END_TEST;

static const gchar *const voices[] = {
    "tone: {freq: 333, wave: sawtooth, lowpass: 2000, hold: 3}",
    "tone: {freq: 333, vibrato: [7, 30], hold: 3}",
    "fm: {freq: 333, ratio: 1.7, index_to: 2, index_decay: 0.01, tremolo: [3, 1], decay: 1}",
    "stack: {freq: 111, to: 222, wave: square, attack: 2}",
    "noise: {freq: 900, hold: 3}",
    "bank: long",
    "at: 1.2, tone: {freq: 333, decay: 0.5}",
};

static const gchar *const absences[] = {
    "far,y=999; update,at=1.5,cue=far,y=0",
    "far,y=0; set,at=0.1,listener-y=999; set,at=1.5,listener-y=0",
    "far; set-bus-volume,at=0.1,bus=sfx,volume=0,fade=0.1; set-bus-volume,at=1.5,bus=sfx,volume=1,fade=0.1",
};

GST_START_TEST (test_a_virtual_play_returns_where_it_would_have_been)
{
  g_autofree gchar *design = g_strdup_printf (PLAIN
      "bank: {sounds: {long: {duration: 2.5, variants: 1, steps: [{noise: {freq: 700, hold: 3}}]}}}\n"
      "cues: {far: {virtual: true, smooth: 0.01, steps: [{%s}]}}",
      voices[__i__]);
  g_autoptr (Rig) present = game_render (design, "far", 0);

  for (guint i = 0; i < G_N_ELEMENTS (absences); i++) {
    g_autoptr (Rig) rig = game_render (design, absences[i], 0);

    g_assert_cmpfloat (signal_peak (signal_slice (rig_signal (rig, 0), 0.3, 1.5)), ==, 0);
    g_assert_cmpfloat (signal_rms (signal_slice (rig_signal (rig, 0), 1.7, 2)), >, 0.01);
    g_assert_cmpfloat (signal_max_difference (signal_slice (rig_signal (rig, 0), 1.7, 2),
                           signal_slice (rig_signal (present, 0), 1.7, 2)),
        <, 1e-3);
    g_assert_cmpuint (
        game_find (rig, "finished", 0)->time, ==, game_find (present, "finished", 0)->time);
  }
}
GST_END_TEST;

GST_START_TEST (test_a_virtual_play_returns_with_no_click_and_with_what_changed_meanwhile)
{
  g_autoptr (Rig) rig = game_render (DESIGN (""),
      "beam,f=3000,y=999; update,at=0.2,cue=beam,f=100; set,at=0.4003,listener-y=999", 0.8);

  g_assert_cmpfloat (game_roughness (rig, 0.3, 0.8), <, 2e-4);
  assert_near (signal_crossing_hz (signal_slice (rig_signal (rig, 0), 0.41, 0.5)), 100, 0.5);
}
GST_END_TEST;

static const struct {
  const gchar *script;
  gdouble end_s;
} endings[] = {
    {"bell,x=999", 1.061},
    {"bell,x=999; update,at=0.5,cue=bell,pitch=0.5", 1.622},
    {"bell,x=999; pause-bus,at=0.5,bus=sfx; resume-bus,at=0.8,bus=sfx", 1.361},
    {"beam,x=999; stop,at=0.5", 0.56},
    {"beam,x=999; stop,at=0.5,fade=1", 1.5},
};

GST_START_TEST (test_a_virtual_play_ends_on_time)
{
  g_autoptr (Rig) rig = game_render (DESIGN (""), endings[__i__].script, 2);

  assert_near (game_find (rig, "finished", 0)->time, endings[__i__].end_s * 1e9, 0.003e9);
  g_assert_cmpfloat (signal_peak (rig_signal (rig, 0)), ==, 0);
}
GST_END_TEST;

/* Rendered, or even visited in each block, these would take years. */
GST_START_TEST (test_thousands_of_virtual_plays_cost_nothing_as_time_passes)
{
  g_autoptr (GString) script = g_string_new (NULL);
  g_autoptr (Rig) rig = NULL;

  for (guint i = 1; i <= 4000; i++)
    g_string_append_printf (script, "beam,x=%u,f=%u;", 1000 * i, i);
  rig = game_new (DESIGN (""), g_string_append (script, "set,at=1e6,listener-x=2e6")->str, 2e6);
  rig_preroll (rig);
  g_assert_cmpuint (game_stat (rig, "virtual"), ==, 4000);
  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH, 1000000 * GST_SECOND, 1000001 * GST_SECOND));
  assert_near (game_amplitude (rig_run (rig), 0, 2000, 0.9), 0.1, 1e-4);
}
GST_END_TEST;

#define COINS PLAIN "cues: {coin: {gain: 0.05, args: {k: 0}, " SHORT_TONE "}, beam: {held: true}}"

static Rig *
live_game (const gchar *script)
{
  Rig *rig = game_new (COINS, script, script != NULL ? 9 : 0);

  g_object_set (rig->src, "is-live", TRUE, NULL);
  return rig;
}

GST_START_TEST (test_past_the_virtual_voices_a_new_play_is_dropped_and_a_sounding_one_stays)
{
  const gchar *design = PLAIN
      "world: {far: 9}\n"
      "cues: {a: {held: true, gain: 0.1, args: {c: 1}, steps: [{repeat: c, tone: {freq: 1000}}]}}";
  g_autoptr (GString) script = g_string_new ("a,tag=near,x=0;");

  for (guint i = 0; i < 16384 / 1024; i++)
    g_string_append (script, "a,x=99,c=1024;");
  g_string_append (script, "a,x=99; update,at=0.1,tag=near,x=99; update,at=0.6,tag=near,x=0");

  g_autoptr (Rig) rig = game_render (design, script->str, 1);

  g_assert_cmpuint (game_count (rig, "started"), ==, 17);
  g_assert_cmpuint (game_count (rig, "voices"), ==, 1);
  assert_near (game_amplitude (rig, 0, 1000, 0.55), 0, 1e-4);
  assert_near (game_amplitude (rig, 0, 1000, 0.95), game_amplitude (rig, 0, 1000, 0.08), 1e-3);
  g_assert_cmpfloat (game_amplitude (rig, 0, 1000, 0.95), >, 0.05);
}
GST_END_TEST;

GST_START_TEST (test_identical_plays_sent_during_a_pause_sound_once)
{
  g_autoptr (Rig) rig = live_game (NULL);

  for (guint i = 0; i < 3; i++)
    game_play (rig, "coin", NULL);
  rig_play_live (rig);
  rig_tick (rig, 15);
  rig_awaited_time (rig);
  rig_set_state (rig, GST_STATE_PAUSED);
  for (guint i = 0; i < 10; i++)
    game_play (rig, "coin", NULL);
  game_play (rig, "coin", "k=1,gain=0");
  game_play (rig, "beam", NULL);
  game_play (rig, "beam", NULL);
  rig_play_live (rig);
  rig_tick (rig, 5);
  assert_near (game_amplitude (rig, 0, 1000, 0.03), 3 * 0.05, 1e-4);
  assert_near (game_amplitude (rig, 0, 1000, 0.18), 0.05, 1e-4);
  g_assert_cmpuint (game_count (rig, "late"), ==, 9);
  g_assert_cmpuint (game_count (rig, "started"), ==, 7);
}
GST_END_TEST;

GST_START_TEST (test_only_512_different_plays_are_checked_for_being_late)
{
  g_autoptr (GString) script = g_string_new (NULL);

  for (guint i = 1; i <= 513; i++)
    g_string_append_printf (script, "coin,at=0.3,k=%u;", i);
  g_string_append (script, "coin,at=0.4,k=512; coin,at=0.4,k=513");

  g_autoptr (Rig) rig = live_game (script->str);

  rig_play_live (rig);
  rig_tick (rig, 1);
  rig_awaited_time (rig);
  gst_test_clock_set_time (rig->clock, GST_SECOND);
  rig_tick (rig, 8);
  g_assert_cmpuint (game_count (rig, "late"), ==, 1);
  fail_unless (g_str_has_suffix (game_fates (rig), "started late started"));
}
GST_END_TEST;

GST_START_TEST (test_after_a_skip_only_those_that_were_due_together_sound_together)
{
  g_autoptr (Rig) rig =
      live_game ("coin,at=0.3; coin,at=0.3; coin,at=0.4; coin,at=0.5; coin,at=1.02");

  rig_play_live (rig);
  rig_tick (rig, 1);
  rig_awaited_time (rig);
  gst_test_clock_set_time (rig->clock, GST_SECOND);
  rig_tick (rig, 8);
  g_assert_cmpstr (game_fates (rig), ==, "started started late late started");
}
GST_END_TEST;

/* The stream waits on its clock, and so is stalled for at least as long as the test sleeps. */
GST_START_TEST (test_identical_plays_sent_during_a_stall_sound_once)
{
  g_autoptr (Rig) rig = live_game (NULL);

  rig_play_live (rig);
  rig_tick (rig, 1);
  rig_awaited_time (rig);
  for (guint i = 0; i < 3; i++) {
    game_ask (rig, "run-script", "coin; coin");
    g_usleep (30000);
  }
  rig_tick (rig, 1);
  g_assert_cmpstr (game_fates (rig), ==, "started started late late late late");
}
GST_END_TEST;

static Suite *
cue_virtual_suite (void)
{
  Suite *suite = suite_create ("cue_virtual");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, test_engines_that_nobody_hears_do_not_silence_a_jump);
  tcase_add_test (tests, test_a_far_hit_does_not_drop_a_near_one);
  tcase_add_loop_test (tests, test_the_rules_choose_which_plays_sound, 0, G_N_ELEMENTS (cases));
  tcase_add_test (tests, test_a_stolen_play_fades_and_finishes);
  tcase_add_loop_test (
      tests, test_a_virtual_play_returns_where_it_would_have_been, 0, G_N_ELEMENTS (voices));
  tcase_add_test (tests, test_a_virtual_play_returns_with_no_click_and_with_what_changed_meanwhile);
  tcase_add_loop_test (tests, test_a_virtual_play_ends_on_time, 0, G_N_ELEMENTS (endings));
  tcase_add_test (tests, test_thousands_of_virtual_plays_cost_nothing_as_time_passes);
  tcase_add_test (
      tests, test_past_the_virtual_voices_a_new_play_is_dropped_and_a_sounding_one_stays);
  tcase_add_test (tests, test_identical_plays_sent_during_a_pause_sound_once);
  tcase_add_test (tests, test_only_512_different_plays_are_checked_for_being_late);
  tcase_add_test (tests, test_after_a_skip_only_those_that_were_due_together_sound_together);
  tcase_add_test (tests, test_identical_plays_sent_during_a_stall_sound_once);
  return suite;
}

GST_CHECK_MAIN (cue_virtual)
