/* The laws of a design with a `world`. */
#include "tests/elements/cue/game.h"

#define CUES \
  "cues:\n" \
  "  beam: {held: true, gain: 0.1, args: {f: 200}, steps: [{tone: {freq: f, attack: 0.001}}]}\n" \
  "  wide: {held: true, gain: 0.1, near: [10, 500], steps: [{tone: {freq: 200}}]}\n" \
  "  odd: {held: true, gain: 0.1, args: {f: 200}, steps: [{fm: {freq: f, index: 0}}]}\n" \
  "  shot: {gain: 0.1, steps: [{tone: {freq: 200, hold: 1}}]}\n"
#define WORLD PLAIN "world: {near: 2, far: 100, speed_of_sound: 300}\n" CUES

static Rig *
render_in (const gchar *caps, const gchar *script, gdouble duration_s)
{
  Rig *rig = game_new (WORLD, script, duration_s);

  rig_set_caps (rig, caps);
  return rig_run (rig);
}

static gdouble
gain_of (Rig *rig, guint channel, gdouble freq_hz)
{
  return signal_amplitude_at (signal_slice (rig_signal (rig, channel), 0.05, 0.15), freq_hz) / 0.1;
}

static const struct {
  const gchar *script;
  gdouble gain, pan;
} places[] = {
    {"beam", 1, 0},
    {"beam,y=2", 1, 0},
    {"beam,y=8", 0.25, 0},
    {"beam,y=80", 0.025, 0},
    {"beam,y=90", 2.0 / 90 / 2, 0},
    {"beam,y=100", 0, 0},
    {"shot,y=75", 2.0 / 75, 0},
    {"wide,y=200", 0.05, 0},
    {"beam,x=3,y=4", 0.4, 0.6},
    {"beam,x=-3,y=-4", 0.4, -0.6},
    {"beam,x=3,y=4,z=12", 2.0 / 13, 0.6},
    {"beam,z=-20", 0.1, 0},
    {"beam,x=1", 1, 0.5},
    {"beam,x=4,pan=-1", 0.5, -1},
    {"set,listener-x=10,listener-z=3,listener-angle=90; beam,x=10,y=4,z=0", 0.4, 1},
};

GST_START_TEST (test_distance_gives_the_gain_and_the_bearing_gives_the_pan)
{
  g_autoptr (Rig) stereo = render_in ("channels=2", places[__i__].script, 0.2);
  gdouble gain = places[__i__].gain, angle = (places[__i__].pan + 1) * G_PI_4;

  assert_near (gain_of (stereo, 0, 200), gain * G_SQRT2 * cos (angle), 0.003 * gain + 1e-6);
  assert_near (gain_of (stereo, 1, 200), gain * G_SQRT2 * sin (angle), 0.003 * gain + 1e-6);
}
GST_END_TEST;

#define FIVE_ONE "channels=6,channel-mask=(bitmask)0x3f"
#define RING_OF_16 "channels=16,channel-mask=(bitmask)0"

/* Each channel's share of the power. */
static const struct {
  const gchar *caps, *script;
  gdouble power, shares[WOPR_MAX_CHANNELS];
} directions[] = {
    {"channels=1", "beam,x=2", 1, {1}},
    {FIVE_ONE, "beam,y=2", 2, {0, 0, 1}},
    {FIVE_ONE, "beam,y=-2", 2, {0, 0, 0, 0, 0.5, 0.5}},
    {FIVE_ONE, "beam,x=0", 2, {0.2, 0.2, 0.2, 0, 0.2, 0.2}},
    {FIVE_ONE, "beam", 2, {0.5, 0.5}},
    {FIVE_ONE, "beam,y=-2,pan=1", 2, {0, 1}},
    {"channels=3,channel-mask=(bitmask)0", "odd,y=-2", 2, {0, 0, 1}},
    /* Front, rear and side, all on the left. */
    {"channels=3,channel-mask=(bitmask)0x411", "beam,x=-1,y=-1.732", 2, {0, 1}},
    {"channels=3,channel-mask=(bitmask)0x411", "beam,x=-2", 2, {0, 0, 1}},
    {RING_OF_16, "beam,x=2", 2, {[4] = 0.5, 0.5}},
    {RING_OF_16, "odd,x=-2", 2, {[12] = 0.5, 0.5}},
    /* A quarter of the way from the speaker at 45° to the one at 135°. */
    {"channels=4,channel-mask=(bitmask)0", "set,listener-angle=67.5; beam,y=2", 2,
        {0, 0.85355, 0.14645}},
};

GST_START_TEST (test_a_play_comes_from_the_two_speakers_around_it)
{
  g_autoptr (Rig) rig = render_in (directions[__i__].caps, directions[__i__].script, 0.2);

  for (gint channel = 0; channel < GST_AUDIO_INFO_CHANNELS (&rig->info); channel++)
    assert_near (pow (gain_of (rig, channel, 200), 2) / directions[__i__].power,
        directions[__i__].shares[channel], 0.004);
}
GST_END_TEST;

GST_START_TEST (test_passing_through_or_over_the_listener_is_smooth)
{
  g_autoptr (Rig) rig = render_in (__i__ % 2 ? FIVE_ONE : "channels=2",
      __i__ / 2 ? "beam,x=-4,z=3; update,cue=beam,x=4,fade=1"
                : "beam,x=-4; update,cue=beam,x=4,fade=1",
      1);

  for (guint step = 2; step < 49; step++)
    assert_near (game_amplitude (rig, 0, 200, 0.02 * step),
        game_amplitude (rig, 0, 200, 0.02 * (step - 1)), 0.01);
  g_assert_cmpfloat (game_roughness (rig, 0.01, 1), <, 1e-4);
}
GST_END_TEST;

static gdouble
one_pole_gain (gdouble freq_hz, gdouble corner_hz)
{
  gdouble pole = exp (-WOPR_TAU * corner_hz / 48000);

  return (1 - pole) / sqrt (1 - 2 * pole * cos (WOPR_TAU * freq_hz / 48000) + pole * pole);
}

/* A tone is rendered in a batch, and an fm is not. */
GST_START_TEST (test_a_jump_from_ahead_to_behind_makes_no_click)
{
  g_autoptr (Rig) rig =
      render_in ("channels=2", "beam,y=2,f=103; update,at=0.1025,cue=beam,y=-2", 0.3);

  g_assert_cmpfloat (game_roughness (rig, 0.05, 0.25), <, 2e-4);
}
GST_END_TEST;

GST_START_TEST (test_behind_and_far_are_duller)
{
  const gdouble cases[][2] = {{2, 1e9}, {-2, 4000}, {51, 10000}, {-51, 1 / (1 / 4e3 + 1 / 1e4)}};

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree gchar *script =
        g_strdup_printf ("%s,f=8000,y=%g", __i__ ? "odd" : "beam", cases[i][0]);
    g_autoptr (Rig) rig = render_in ("channels=2", script, 0.2);

    assert_near (
        gain_of (rig, 0, 8000) * fabs (cases[i][0]) / 2, one_pole_gain (8000, cases[i][1]), 0.002);
  }
}
GST_END_TEST;

static const struct {
  const gchar *script;
  gdouble ratio;
} shifts[] = {
    {"beam,y=10,vy=-60", 300.0 / 240},
    {"beam,x=6,z=8,vx=30,vz=40", 300.0 / 350},
    {"beam,y=10,vx=99", 1},
    {"set,listener-vx=30; beam,x=10,vx=-50", 330.0 / 250},
    {"set,listener-vy=-30,listener-vz=50; beam,y=10", 0.9},
    {"beam,y=10,vy=-400", 2},
    {"beam,y=10,vy=1e12", 0.5},
    {"set,listener-vx=30; beam", 1},
    {"beam,y=10; update,at=0.05,cue=beam,vy=100", 0.75},
};

GST_START_TEST (test_doppler_follows_the_speeds_along_the_line)
{
  g_autoptr (Rig) rig = render_in ("channels=2", shifts[__i__].script, 0.7);

  assert_near (signal_crossing_hz (signal_slice (rig_signal (rig, 1), 0.45, 0.6)) / 200,
      shifts[__i__].ratio, 1e-4);
}
GST_END_TEST;

GST_START_TEST (test_without_a_world_or_a_speed_of_sound_the_new_numbers_are_ignored)
{
  const gchar *design = __i__ == 0 ? PLAIN CUES : PLAIN "world: {}\n" CUES;
  g_autoptr (Rig) plain = game_render (design, "beam,x=9,y=-5", 0.1);
  g_autoptr (Rig) rig =
      game_new (design, __i__ == 0 ? "beam,x=9,y=-5,z=500,vx=90" : "beam,x=9,y=-5,vx=90", 0.1);

  g_object_set (rig->src, "listener-z", 70.0, "listener-vy", 50.0, NULL);
  g_assert_cmpfloat (signal_rms (rig_signal (plain, 1)), >, 0.005);
  fail_unless (rig_same_bytes (rig_run (rig), plain));
}
GST_END_TEST;

static Suite *
cue_world_suite (void)
{
  Suite *suite = suite_create ("cue_world");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (
      tests, test_distance_gives_the_gain_and_the_bearing_gives_the_pan, 0, G_N_ELEMENTS (places));
  tcase_add_loop_test (
      tests, test_a_play_comes_from_the_two_speakers_around_it, 0, G_N_ELEMENTS (directions));
  tcase_add_loop_test (tests, test_passing_through_or_over_the_listener_is_smooth, 0, 4);
  tcase_add_test (tests, test_a_jump_from_ahead_to_behind_makes_no_click);
  tcase_add_loop_test (tests, test_behind_and_far_are_duller, 0, 2);
  tcase_add_loop_test (
      tests, test_doppler_follows_the_speeds_along_the_line, 0, G_N_ELEMENTS (shifts));
  tcase_add_loop_test (
      tests, test_without_a_world_or_a_speed_of_sound_the_new_numbers_are_ignored, 0, 2);
  return suite;
}

GST_CHECK_MAIN (cue_world)
