/* The music as the engine plays it: its bus, its events and its duck. */
#include "tests/elements/cue/game.h"

static const gchar design[] =
    "mix: {master: 1, sfx: 1, music: 1, root: 1000, tempo: 133, voices: 1}\n"
    "chain: false\n"
    "params: {bed: 0, pulse: 0}\n"
    "cues:\n"
    "  tick: {args: {f: 500}, steps: [{tone: {freq: f, decay: 0.005}}]}\n"
    "  boom: {duck: {to: 0.25, hold: 0.5}, steps: [{tone: {freq: 5000, decay: 0.005}}]}\n"
    "  beam: {held: true, gain: 0.1, steps: [{tone: {freq: 3000}}]}\n"
    "music:\n"
    "  layers: {bed: {drone: {notes: [[0, 0]], wave: sine}, gain: 0.2 * bed, smooth: 0.02}}\n"
    "  events: [{cue: tick, beats: 2, if: pulse > 0, with: {f: 2000}}]\n";

static void
duck (Rig *rig, gpointer user_data)
{
  g_signal_emit_by_name (rig->src, "duck", 0.25, 0.5);
}

static const gchar *const ducks[] = {"set,bed=1; beam; duck,at=1,to=0.25,hold=0.5",
    "set,bed=1,mix.voices=2; beam; boom,at=1", "set,bed=1; beam"};

GST_START_TEST (test_a_duck_dips_the_music_alone_with_its_time_constants)
{
  g_autoptr (Rig) rig = game_new (design, ducks[__i__], 2.3);

  if (__i__ == 2)
    rig_call_at (rig, 1, duck, NULL);
  rig_run (rig);
  assert_near (game_amplitude (rig, 0, 1000, 0.98), 0.2, 0.001);
  assert_near (game_amplitude (rig, 0, 1000, 1.04), 0.05 + 0.15 / G_E, 0.001);
  assert_near (game_amplitude (rig, 0, 1000, 1.48), 0.05, 0.001);
  assert_near (game_amplitude (rig, 0, 1000, 2.1), 0.2 - 0.15 / G_E, 0.001);
  assert_near (game_amplitude (rig, 0, 3000, 1.3), 0.1, 0.0005);
}
GST_END_TEST;

GST_START_TEST (test_events_are_on_the_beat_to_the_frame_after_an_hour)
{
  g_autoptr (Rig) rig = game_new (design, "set,at=3600.5,pulse=1", 3603);
  const gdouble frames_per_event = 2 * 60.0 / 133 * 48000;

  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH, 3600 * GST_SECOND, GST_CLOCK_TIME_NONE));
  rig_run (rig);
  g_assert_cmpuint (game_count (rig, "started"), ==, 3);
  for (guint i = 0; i < 3; i++)
    assert_near (
        game_find (rig, "started", i)->time * 48e-6, round ((3991 + i) * frames_per_event), 0.001);
  g_assert_cmpuint (signal_onset (rig_signal (rig, 0), 0), ==, lround (frames_per_event) + 1);
  g_assert_cmpfloat (game_amplitude (rig, 0, 2000, 0.91), >, 0.05);
}
GST_END_TEST;

GST_START_TEST (test_events_play_on_the_music_bus_whatever_the_effects_do)
{
  g_autoptr (Rig) full = game_render (design, "beam; set,pulse=1,sfx-volume=0", 1);
  g_autoptr (Rig) muted = game_render (design, "set,pulse=1,music-volume=0,bed=1", 1);

  g_assert_cmpstr (game_fates (full), ==, "started started started");
  g_assert_cmpfloat (game_amplitude (full, 0, 2000, 0.91), >, 0.05);
  g_assert_cmpstr (game_fates (muted), ==, "muted muted");
  g_assert_cmpfloat (signal_peak (rig_signal (muted, 0)), ==, 0);
}
GST_END_TEST;

GST_START_TEST (test_the_music_fades_after_the_last_command_of_a_script)
{
  g_autoptr (Rig) rig = game_render (design, "set,bed=1,pulse=1; tick,at=1", 0);

  assert_near (game_amplitude (rig, 0, 1000, 0.98), 0.2, 0.001);
  assert_near (game_amplitude (rig, 0, 1000, 2), 0.03, 0.01);
  g_assert_cmpuint (game_count (rig, "started"), ==, 2 + 1);
  assert_near (rig_frames (rig) / 48000.0, 5.3, 0.3);
}
GST_END_TEST;

static Suite *
cue_music_suite (void)
{
  Suite *suite = suite_create ("cue_music");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (
      tests, test_a_duck_dips_the_music_alone_with_its_time_constants, 0, G_N_ELEMENTS (ducks));
  tcase_add_test (tests, test_events_are_on_the_beat_to_the_frame_after_an_hour);
  tcase_add_test (tests, test_events_play_on_the_music_bus_whatever_the_effects_do);
  tcase_add_test (tests, test_the_music_fades_after_the_last_command_of_a_script);
  return suite;
}

GST_CHECK_MAIN (cue_music)
