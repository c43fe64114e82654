/* What GST_DEBUG=gamecuesrc:4 says of a play that makes no sound. */
#include "tests/elements/base/log-watch.h"
#include "tests/elements/cue/game.h"

static const gchar design[] =
    "mix: {voices: 2}\n"
    "params: {zero: 0}\n"
    "bank: {sounds: {thud: {duration: 0.5, steps: [{tone: {freq: 99, hold: 1}}]},\n"
    "  flat: {duration: 0.01, steps: [{tone: {freq: 99 / zero}}]},\n"
    "  slow: {lazy: true, duration: 60, steps: [{repeat: 999, stack: {freq: 99, count: 64,"
    " hold: 60}}]}}}\n"
    "cues:\n"
    "  nan: {steps: [{tone: {freq: 99 / zero}}]}\n"
    "  odd: {args: {k: 2}, steps: [{switch: k, cases: {1: [{tone: {freq: 99}}]}}]}\n"
    "  beam: {held: true, args: {k: 1}, steps: [{tone: {freq: 99 / k}}]}\n"
    "  blip: {" SHORT_TONE "}\n"
    "  free: {gap: 0, " SHORT_TONE "}\n"
    "  slow: {gap: 0.2, " SHORT_TONE "}\n"
    "  tune: {music: true, " SHORT_TONE "}\n"
    "  flat: {steps: [{bank: flat}]}\n"
    "  late: {steps: [{bank: slow}]}\n"
    "  swarm: {gap: 0, priority: true, args: {k: 1024}, steps: [{repeat: k, tone: {freq: 99}}]}\n"
    "  hail: {gap: 0, priority: true, steps: [{repeat: 1024, bank: thud}]}\n"
    "  sums: {gap: 0, priority: true, steps: [{repeat: 60000, steps: []}]}\n"
    "  click: {gap: 0, bus: menu, " SHORT_TONE "}\n"
    "buses: {menu: {voices: 1}}\n";

#define TIMES_4(text) text text text text
#define TIMES_64(text) TIMES_4 (TIMES_4 (TIMES_4 (text)))

static const gchar *const cases[][2] = {
    {"set,sfx-volume=0; blip", "dropped blip (1) as muted: sfx-volume or mix.sfx is 0"},
    {"set,mix.music=0; tune", "as muted: music-volume or mix.music is 0"},
    {"blip; blip", "dropped blip (2) as gap: the cue last played less than mix.gap ago"},
    {"slow; slow", "as gap: the cue last played less than its own gap ago"},
    {"free; free; free", "as voices: as many effects as mix.voices allows"},
    {TIMES_4 ("swarm;") "swarm", "as voices: its voices do not fit in the pool of 4096"},
    {TIMES_4 ("hail;") "hail", "as voices: its voices do not fit in the pool of 4096"},
    {"set-bus-volume,bus=menu,volume=0; click",
        "as muted: the gain or the volume of this bus is 0: menu"},
    {"click; click",
        "as voices: as many plays as its voices allows are sounding on this bus: menu"},
    {TIMES_64 ("sums;"), "as voices: the budget for planning is spent"},
    {"swarm,k=1025", "as invalid: it passes the limit of 1024 voices in one play"},
    {"blip,x=999", "as distance: its distance gain is under 0.03"},
    {"blip,delay=0.05; stop,at=0.01", "as cancelled: it was stopped before it started"},
    {"blip,delay=9", "as cancelled: EOS or a seek came before it started"},
    {"nan", "nan (1): design-text:7:17: this voice is left out, because one of its numbers is not"},
    {"odd", "odd (1): design-text:8:31: this switch has no case that matches"},
    {"beam; update,at=0.05,cue=beam,k=0", "beam (1): design-text:9:44: this voice is left out"},
    {"flat", "flat (1): design-text:4:34: this voice is left out"},
};

GST_START_TEST (test_each_silence_has_its_cause)
{
  g_autoptr (Rig) rig = game_new (design, cases[__i__][0], 0.1);

  log_watch_start ("gamecuesrc");
  rig_run (rig);
  log_watch_assert (cases[__i__][1]);
}
GST_END_TEST;

GST_START_TEST (test_a_sound_that_is_not_ready_is_named)
{
  g_autoptr (Rig) rig = game_new (design, NULL, 0);

  log_watch_start ("gamecuesrc");
  g_object_set (rig->src, "is-live", TRUE, NULL);
  rig_play_live (rig);
  game_play (rig, "late", NULL);
  rig_tick (rig, 1);
  log_watch_assert ("dropped late (1) as not-ready: this bank sound has no sample yet: slow");
}
GST_END_TEST;

GST_START_TEST (test_a_swap_and_the_plays_that_it_spoils_are_logged)
{
  g_autoptr (Rig) rig = game_new (design, "blip,at=0.2; odd,k=1,at=0.2", 0.3);

  log_watch_start ("gamecuesrc");
  rig_set_at (rig, 0.1, "design-text", "cues: {odd: {}}");
  rig_run (rig);
  log_watch_assert ("swapping to design-text at frame 4800");
  log_watch_assert ("dropped blip (1) as invalid: the new design has no such cue");
  log_watch_assert ("dropped odd (2) as invalid: the new design's cue does not take its arguments");
}
GST_END_TEST;

static Suite *
cue_log_suite (void)
{
  Suite *suite = suite_create ("cue_log");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, test_each_silence_has_its_cause, 0, G_N_ELEMENTS (cases));
  tcase_add_test (tests, test_a_sound_that_is_not_ready_is_named);
  tcase_add_test (tests, test_a_swap_and_the_plays_that_it_spoils_are_logged);
  return suite;
}

GST_CHECK_MAIN (cue_log)
