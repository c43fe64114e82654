/* Gain, pitch, pan and distance, and moving them while a cue sounds. */
#include "tests/elements/cue/game.h"

static const gchar design[] =
    PLAIN "params: {boost: 1}\n"
          "cues:\n"
          "  beam: {held: true, gain: 0.5, " STEADY_TONE "}\n"
          "  blip: {gain: 0.5, pitch: 1.5, " SHORT_TONE "}\n"
          "  east: {held: true, gain: 0.5, x: 35, " STEADY_TONE "}\n"
          "  west: {held: true, gain: 0.5, pan: -1, " STEADY_TONE "}\n"
          "  low: {gain: 0.5, steps: [{tone: {freq: 103, hold: 5}}]}\n"
          "  motor:\n"
          "    held: true\n"
          "    gain: 0.5\n"
          "    smooth: 0.05\n"
          "    args: {rpm: 200}\n"
          "    steps:\n"
          "      - tone: {freq: 'rpm * rand(1, 1.2)', gain: boost, decay: 0.05}\n"
          "      - {if: rpm > 300, tone: {freq: 7000}}\n";

static const struct {
  const gchar *script;
  gdouble gain, pan;
} placements[] = {
    {"beam", 1, 0},
    {"beam,gain=0.5,pan=0.5", 0.5, 0.5},
    {"beam,x=35", 1, 0.25},
    {"beam,y=140", 0.25, 0},
    {"beam,x=-140", 0.25, -0.7},
    {"beam,x=140,pan=-1", 0.25, -1},
    {"beam,x=56,y=-42", 64.0 / 81, 0.4},
    {"set,listener-x=100,listener-y=50; beam,x=65,y=50", 1, -0.25},
    {"set,listener-x=100; beam", 1, 0},
    {"set,listener-angle=90; beam,x=0,y=35", 1, 0.25},
    {"east", 1, 0.25},
    {"east,x=-35", 1, -0.25},
    {"west", 1, -1},
    {"west,x=35", 1, 0.25},
    {"east; set,at=0.05,listener-x=175", 0.25, -0.7},
    {"beam,x=5000; update,at=0.05,cue=beam,x=35", 1, 0.25},
    {"beam; update,at=0.05,cue=beam,gain=0.5,pan=1", 0.5, 1},
    {"set,sfx-volume=0; beam; set,at=0.01,sfx-volume=1", 1, 0},
};

GST_START_TEST (test_a_cue_is_heard_where_it_is)
{
  g_autoptr (Rig) rig = game_render (design, placements[__i__].script, 0.6);
  gdouble angle = (placements[__i__].pan + 1) * G_PI / 4;
  gdouble level = 0.5 * placements[__i__].gain * G_SQRT2;

  assert_near (game_amplitude (rig, 0, 1000, 0.55), level * cos (angle), 0.001);
  assert_near (game_amplitude (rig, 1, 1000, 0.55), level * sin (angle), 0.001);
}
GST_END_TEST;

GST_START_TEST (test_pitch_is_playback_rate)
{
  g_autoptr (Rig) rig = game_render (design, "blip,pitch=2", 0.2);
  g_autoptr (Rig) bent = game_render (design, "beam; update,at=0.1,cue=beam,pitch=0.5", 0.6);

  assert_near (signal_crossing_hz (rig_signal (rig, 0)), 3000, 5);
  assert_near (signal_end (rig_signal (rig, 0), 0) / 48000.0, 0.12 / 3, 0.001);
  assert_near (signal_crossing_hz (signal_slice (rig_signal (bent, 0), 0.5, 0.58)), 500, 0.1);
}
GST_END_TEST;

GST_START_TEST (test_a_held_cue_follows_its_arguments_with_its_first_draws_and_steps)
{
  g_autoptr (Rig) rig = game_render (design, "motor; update,at=0.3,cue=motor,rpm=400", 1.2);
  Signal left = rig_signal (rig, 0);
  gdouble before_hz = signal_crossing_hz (signal_slice (left, 0.1, 0.3));

  assert_near (before_hz, 200 * (1 + 0.2 * 3777279546.0 / 4294967296.0), 0.05);
  assert_near (signal_crossing_hz (signal_slice (left, 0.9, 1.1)), 2 * before_hz, 0.1);
  assert_near (game_amplitude (rig, 0, 7000, 1), 0, 1e-4);
}
GST_END_TEST;

GST_START_TEST (test_a_held_cue_follows_a_param_with_its_smooth_then_decays)
{
  g_autoptr (Rig) rig =
      game_render (design, "motor,rpm=300; set,at=0.2,boost=0.5; stop,at=0.8,cue=motor", 1.3);
  gdouble freq_hz = signal_crossing_hz (signal_slice (rig_signal (rig, 0), 0.05, 0.2));

  assert_near (game_amplitude (rig, 0, freq_hz, 0.25), 0.25 + 0.25 / G_E, 0.005);
  assert_near (game_amplitude (rig, 0, freq_hz, 0.85), 0.25 / G_E, 0.003);
  assert_near (game_find (rig, "finished", 0)->time, 1.1e9, 0.005e9);
}
GST_END_TEST;

static const gchar *const changes[] = {
    "low; stop,at=0.1025,cue=low",
    "low; update,at=0.1025,cue=low,gain=0",
    "low; update,at=0.1025,cue=low,pan=1,pitch=2",
    "low,x=-40; set,at=0.1025,listener-angle=180",
    "low; set,at=0.1025,sfx-volume=0",
    "low; set,at=0.1025,mix.master=0",
    "motor,rpm=88; update,at=0.1025,cue=motor,rpm=250",
    "motor,rpm=88; stop,at=0.1025,cue=motor",
};

/* A cut would measure about 1, and a step of a thousandth 0.002. */
GST_START_TEST (test_no_change_clicks)
{
  g_autoptr (Rig) rig = game_render (design, changes[__i__], 0.5);

  g_assert_cmpfloat (signal_peak (signal_slice (rig_signal (rig, 0), 0.09, 0.1)), >, 0.45);
  g_assert_cmpfloat (game_roughness (rig, 0.05, 0.45), <, 0.001);
}
GST_END_TEST;

static const gchar *const steps[][2] = {{"level", "-120"}, {"width", "0"}, {"sfx-volume", "0"},
    {"listener-x", "200"}, {"listener-y", "200"}, {"listener-angle", "180"}};

GST_START_TEST (test_stepping_a_property_moves_the_sound_with_no_click)
{
  g_autoptr (Rig) rig = game_new (design, "low,x=-45,y=0", 0.5);
  Signal left;

  rig_set_at (rig, 0.1, steps[__i__][0], steps[__i__][1]);
  left = rig_signal (rig_run (rig), 0);
  g_assert_cmpfloat (signal_peak (signal_slice (left, 0.4, 0.45)), <,
      0.9 * signal_peak (signal_slice (left, 0.05, 0.1)));
  g_assert_cmpfloat (game_roughness (rig, 0.05, 0.45), <, 0.001);
}
GST_END_TEST;

static Suite *
cue_parameters_suite (void)
{
  Suite *suite = suite_create ("cue_parameters");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, test_a_cue_is_heard_where_it_is, 0, G_N_ELEMENTS (placements));
  tcase_add_test (tests, test_pitch_is_playback_rate);
  tcase_add_test (tests, test_a_held_cue_follows_its_arguments_with_its_first_draws_and_steps);
  tcase_add_test (tests, test_a_held_cue_follows_a_param_with_its_smooth_then_decays);
  tcase_add_loop_test (tests, test_no_change_clicks, 0, G_N_ELEMENTS (changes));
  tcase_add_loop_test (
      tests, test_stepping_a_property_moves_the_sound_with_no_click, 0, G_N_ELEMENTS (steps));
  return suite;
}

GST_CHECK_MAIN (cue_parameters)
