/* A design's buses: gains, volumes, filters, reverb, pitch, ducks, levels and swaps. */
#include "tests/elements/cue/game.h"

#define BEAM(name, bus, freq) \
  "  " name ": {held: true, gain: 0.1, bus: " bus ", args: {f: " freq "}," \
  " steps: [{tone: {freq: f, attack: 0.001, decay: 0.002, send: 1}}]}\n"
#define CUES \
  "cues:\n" BEAM ("far", "world", "1000") BEAM ("step", "steps", "2000") \
      BEAM ("click", "ui", "3000") BEAM ("tune", "music", "4000")
#define DESIGN_WITH(mix, world, more) \
  mix "params: {p: 0}\nbuses: {world: {" world "}, steps: {to: world}, ui: {to: master}, " more \
      "}\n" CUES
#define DESIGN(world, more) DESIGN_WITH (PLAIN, world, more)
#define DESIGN_WITH_DIP \
  DESIGN ("", "") "  dip: {args: {to: 0, hold: 0}, duck: {to: to, hold: hold}}"
#define ALL "far; step; click; tune;"

static gdouble
gain_at (Rig *rig, gdouble freq_hz, gdouble time_s)
{
  return game_amplitude (rig, 0, freq_hz, time_s) / 0.1;
}

static gboolean
set_volume (Rig *rig, const gchar *bus, gdouble volume, gdouble fade_s)
{
  gboolean is_set = FALSE;

  g_signal_emit_by_name (rig->src, "set-bus-volume", bus, volume, fade_s, &is_set);
  return is_set;
}

static gdouble
get_level (Rig *rig, const gchar *bus)
{
  gdouble level_db = 0;

  g_signal_emit_by_name (rig->src, "get-bus-level", bus, &level_db);
  return level_db;
}

GST_START_TEST (test_gains_and_volumes_multiply_down_the_tree)
{
  g_autoptr (Rig) rig = game_new (DESIGN ("gain: 0.5", "master: {gain: 0.9}, sfx: {gain: 2}"),
      ALL "set-bus-volume,bus=steps,volume=0.25", 0.1);

  g_object_set (rig->src, "sfx-volume", 0.6, NULL);
  fail_unless (set_volume (rig, "music", 0.7, 0));
  rig_run (rig);
  assert_near (gain_at (rig, 1000, 0.05), 0.9 * 2 * 0.6 * 0.5, 1e-4);
  assert_near (gain_at (rig, 2000, 0.05), 0.9 * 2 * 0.6 * 0.5 * 0.25, 1e-4);
  assert_near (gain_at (rig, 3000, 0.05), 0.9, 1e-4);
  assert_near (gain_at (rig, 4000, 0.05), 0.9 * 0.7, 1e-4);
}
GST_END_TEST;

GST_START_TEST (test_a_volume_fades_in_a_straight_line_and_a_gain_glides)
{
  g_autoptr (Rig) rig = game_render (DESIGN ("gain: 1 - p, smooth: 0.2", ""),
      ALL "set-bus-volume,at=0.1,bus=ui,volume=0,fade=1; set,at=0.1,p=1", 1.2);

  for (guint quarter = 1; quarter < 4; quarter++)
    assert_near (gain_at (rig, 3000, 0.1 + quarter / 4.0), 1 - quarter / 4.0, 0.002);
  assert_near (gain_at (rig, 3000, 1.12), 0, 1e-4);
  assert_near (gain_at (rig, 1000, 0.3), 1 / G_E, 0.002);
}
GST_END_TEST;

GST_START_TEST (test_a_jump_and_a_fade_that_are_sent_together_both_count)
{
  g_autoptr (Rig) rig = game_new (DESIGN ("", ""), ALL, 0.6);
  gdouble volume;

  set_volume (rig, "music", 0, 0);
  set_volume (rig, "music", 0.8, 1);
  set_volume (rig, "sfx", 0.1, 0);
  g_object_set (rig->src, "sfx-volume", 0.5, NULL);
  g_object_get (rig->src, "music-volume", &volume, NULL);
  g_assert_cmpfloat (volume, ==, 0.8);
  rig_run (rig);
  assert_near (gain_at (rig, 4000, 0.5), 0.4, 0.002);
  assert_near (gain_at (rig, 1000, 0.5), 0.5, 0.002);
}
GST_END_TEST;

GST_START_TEST (test_actions_refuse_what_they_cannot_do)
{
  g_autoptr (Rig) rig = game_new (DESIGN ("", ""), NULL, 0.1);
  gboolean is_stopped = TRUE;

  fail_if (set_volume (rig, "nowhere", 1, 0) || set_volume (rig, NULL, 1, 0));
  fail_if (set_volume (rig, "ui", 1.1, 0) || set_volume (rig, "ui", NAN, 0));
  fail_if (set_volume (rig, "ui", 1, -1));
  fail_if (game_ask (rig, "pause-bus", "nowhere") || game_ask (rig, "resume-bus", "nowhere"));
  g_signal_emit_by_name (rig->src, "stop-bus", "nowhere", 0.0, &is_stopped);
  fail_if (is_stopped);
  g_assert_cmpfloat (get_level (rig, "nowhere"), ==, -INFINITY);
  fail_if (game_ask (rig, "run-script", "click; pause-bus,bus=iu"));
  fail_unless (game_ask (rig, "run-script", "far,at=0.05"));
  g_assert_cmpstr (game_fates (rig_run (rig)), ==, "started");
  assert_near (game_find (rig, "started", 0)->time, 0.05e9, 1);
}
GST_END_TEST;

static const gchar *const mistakes[][2] = {
    {"pause-bus,bus=wrld", "script:1:1: unknown bus \"wrld\"; did you mean \"world\"?"},
    {"far; stop-bus", "script:1:6: this command does not say which bus"},
    {"set-bus-volume,bus=ui", "needs a volume"},
    {"set-bus-volume,bus=ui,volume=2", "\"volume\" is 2; give it a number from 0 to 1"},
    {"resume-bus,bus=ui,fade=1", "unknown option \"fade\" for resume-bus"},
    {"far,fade=-1", "\"fade\" is -1"},
    {"far,paused=1", "unknown option \"paused\""},
    {"update,tag=a,z=up", "\"z\" is \"up\"; give it a number"},
};

GST_START_TEST (test_a_script_s_mistake_names_its_cause)
{
  g_autoptr (Rig) rig = game_new (DESIGN ("", ""), mistakes[__i__][0], 0.1);
  g_autofree gchar *error = rig_run_to_error (rig);

  assert_contains (error, mistakes[__i__][1]);
}
GST_END_TEST;

static const guint channel_counts[] = {1, 2, 5, 16};

GST_START_TEST (test_filters_are_butterworth_and_follow_params)
{
  g_autofree gchar *caps = g_strdup_printf ("channels=%u%s", channel_counts[__i__],
      channel_counts[__i__] > 2 ? ",channel-mask=(bitmask)0" : "");
  g_autoptr (Rig) rig =
      game_new (DESIGN ("lowpass: 20000 - 19000 * p, highpass: 100 + 400 * p, smooth: 0.02", ""),
          ALL "far,f=500; set,at=0.1,p=1", 0.6);

  rig_set_caps (rig, caps);
  rig_run (rig);
  assert_near (gain_at (rig, 2000, 0.05), 1, 0.001);
  for (guint octave = 0; octave < 3; octave++) {
    gdouble freq_hz = 500 << octave;

    assert_near (gain_at (rig, freq_hz, 0.5),
        butterworth_gain (freq_hz, 1000) * butterworth_gain (500, freq_hz), 0.001);
  }
  assert_near (gain_at (rig, 3000, 0.5), 1, 0.001);
}
GST_END_TEST;

GST_START_TEST (test_a_filter_muffles_the_echoes_too_and_sweeps_with_no_click)
{
  g_autoptr (Rig) rig = game_render (
      DESIGN_WITH (
          PLAIN_MIX_WITH ("space: 1") "chain: false\n"
                                      "space: {taps: [[0.1, 0]], lowpass: 20000, feedback: 0}\n",
          "lowpass: 20000 - 19800 * p", ""),
      "step; far,f=100; set,at=0.3,p=1", 1.2);
  g_autoptr (Rig) low =
      game_render (DESIGN ("lowpass: 20000 - 19800 * p", ""), "far,f=100; set,at=0.1,p=1", 0.6);

  assert_near (gain_at (rig, 2000, 0.25), 2, 0.05);
  assert_near (gain_at (rig, 2000, 1.1), 0.02, 0.001);
  g_assert_cmpfloat (game_roughness (low, 0.05, 0.6), <, 1e-5);
}
GST_END_TEST;

GST_START_TEST (test_a_reverb_decays_in_its_time_in_every_speaker_and_ends_in_silence)
{
  g_autoptr (Rig) rig =
      game_new (PLAIN "buses: {sfx: {reverb: {decay: 0.5, wet: 1}}}\n"
                      "cues: {pop: {steps: [{noise: {freq: 800, decay: 0.005}}]}}",
          "pop; pause-bus,at=0.1,bus=sfx", 2);

  rig_set_caps (rig, "channels=6,channel-mask=(bitmask)0x3f");
  rig_run (rig);
  for (guint channel = 0; channel < 6; channel++) {
    Signal signal = rig_signal (rig, channel);

    if (channel == 3)
      g_assert_cmpfloat (signal_peak (signal), ==, 0);
    else
      assert_near (to_db (signal_rms (signal_slice (signal, 0.15, 0.35)) /
                       signal_rms (signal_slice (signal, 0.65, 0.85))),
          60, 6);
    g_assert_cmpfloat (signal_peak (signal_slice (signal, 1.8, 2)), ==, 0);
  }
}
GST_END_TEST;

GST_START_TEST (test_a_reverb_s_wet_follows_a_param_and_a_script_waits_for_its_tail)
{
  const gchar *design = DESIGN ("reverb: {decay: 1, wet: p}", "");
  g_autoptr (Rig) dry = game_render (design, "step; stop,at=0.2", 0);
  g_autoptr (Rig) wet = game_render (design, "step; set,at=0.05,p=1; stop,at=0.2", 0);

  assert_near (rig_frames (dry) / 48000.0, 0.22, 0.01);
  assert_near (rig_frames (wet) / 48000.0, 1.2, 0.3);
}
GST_END_TEST;

GST_START_TEST (test_pitch_is_the_tape_speed_of_the_plays_below)
{
  g_autoptr (Rig) rig =
      game_render (DESIGN ("pitch: 1 - p / 2, smooth: 0.01",
                       "sfx: {pitch: 1.5}") "  shot: {bus: steps, " SHORT_TONE "}",
          "step; click; set,at=0.1,p=1; shot,at=0.5,gain=0.01", 0.8);

  assert_near (
      signal_amplitude_at (signal_slice (rig_signal (rig, 0), 0.3, 0.5), 1500), 0.1, 0.001);
  assert_near (gain_at (rig, 3000, 0.4), 1, 0.001);
  assert_near (game_find (rig, "finished", 0)->time, (0.5 + 0.12 / 0.75) * 1e9, 0.002e9);
}
GST_END_TEST;

GST_START_TEST (test_the_deepest_duck_wins_while_its_bus_sounds)
{
  g_autoptr (Rig) rig =
      game_render (DESIGN ("ducks: {music: 0.6, ui: 0.5}",
                       "talk: {to: master, ducks: {music: 0.3}}, music: {smooth: 0.05}")
                       BEAM ("line", "talk", "5000"),
          "click; tune; step,at=0.2; line,at=0.7; stop,at=1.2,cue=line; stop,at=1.8,cue=step", 2.4);
  const gdouble expected[][3] = {
      {0.1, 1, 1}, {0.6, 0.6, 0.5}, {1.1, 0.3, 0.5}, {1.7, 0.6, 0.5}, {2.3, 1, 1}};

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++) {
    assert_near (gain_at (rig, 4000, expected[i][0]), expected[i][1], 0.002);
    assert_near (gain_at (rig, 3000, expected[i][0]), expected[i][2], 0.002);
  }
}
GST_END_TEST;

GST_START_TEST (test_a_cue_s_duck_cuts_short_no_other_and_the_command_replaces_them)
{
  g_autoptr (Rig) cues = game_render (DESIGN_WITH_DIP,
      "tune; dip,to=0.6,hold=5; dip,at=0.3,to=0.2,hold=1; dip,at=0.6,to=0.9,hold=0.1", 5);
  g_autoptr (Rig) command =
      game_render (DESIGN_WITH_DIP, "tune; dip,to=0.2,hold=5; duck,at=0.3,to=0.9,hold=1", 1);

  assert_near (gain_at (cues, 4000, 1.2), 0.2, 0.002);
  assert_near (gain_at (cues, 4000, 1.9), 0.6 - 0.4 / G_E, 0.005);
  assert_near (gain_at (cues, 4000, 4.9), 0.6, 0.005);
  assert_near (gain_at (command, 4000, 0.9), 0.9, 0.002);
}
GST_END_TEST;

GST_START_TEST (test_a_seventeenth_duck_becomes_one_with_the_sixteenth)
{
  g_autoptr (GString) script = g_string_new ("tune;");

  /* Each is shallower and longer than the one before, so that none hides another. */
  for (gint i = 0; i < 14 + __i__; i++)
    g_string_append_printf (script, "dip,to=%de-2,hold=%de-2;", i + 1, i + 10);
  g_string_append (script, "dip,to=0.4,hold=0.5; dip,to=0.8,hold=5");

  g_autoptr (Rig) rig = game_render (DESIGN_WITH_DIP, script->str, 4.5);

  assert_near (gain_at (rig, 4000, 4.4), __i__ ? 0.4 : 0.8, 0.005);
}
GST_END_TEST;

GST_START_TEST (test_a_layer_and_an_event_play_on_the_bus_that_they_name)
{
  g_autoptr (Rig) rig = game_render (
      PLAIN_MIX_WITH (
          "root: 1000") "chain: false\n"
                        "params: {p: 1}\nbuses: {wind: {gain: 0.5}}\n"
                        "cues: {drip: {bus: wind, gain: 0.1, steps: [{tone: {freq: 3000, hold: 0.2}}]}}\n"
                        "music: {events: [{cue: drip, beats: 100}], layers: {\n"
                        "  own: {bus: wind, drone: {notes: [0]}, gain: 0.1 * p, smooth: 0.005},\n"
                        "  other: {drone: {notes: [12]}, gain: 0.1, smooth: 0.005}}}",
      "pause-bus,at=0.3,bus=music; set,at=0.5,p=0.5", 0.7);

  assert_near (gain_at (rig, 1000, 0.15) / gain_at (rig, 2000, 0.15), 0.5, 0.002);
  assert_near (gain_at (rig, 3000, 0.15), 0.5, 0.002);
  assert_near (gain_at (rig, 2000, 0.4), 0, 1e-4);
  assert_near (gain_at (rig, 1000, 0.65) / gain_at (rig, 1000, 0.4), 0.5, 0.002);
}
GST_END_TEST;

GST_START_TEST (test_a_level_is_the_peak_of_the_last_50_ms)
{
  g_autoptr (Rig) rig = game_new (DESIGN ("gain: 0.5", ""), NULL, 0);
  guint id = game_play (rig, "step", NULL);

  g_object_set (rig->src, "is-live", TRUE, NULL);
  rig_play_live (rig);
  rig_tick (rig, 3);
  assert_near (get_level (rig, "steps"), -20, 0.01);
  assert_near (get_level (rig, "world"), -26.02, 0.01);
  assert_near (get_level (rig, "master"), -26.02, 0.01);
  g_assert_cmpfloat (get_level (rig, "ui"), ==, -INFINITY);
  g_signal_emit_by_name (rig->src, "stop", id);
  rig_tick (rig, 4);
  assert_near (get_level (rig, "steps"), -20, 0.01);
  rig_tick (rig, 3);
  g_assert_cmpfloat (get_level (rig, "steps"), ==, -INFINITY);
  g_assert_cmpfloat (get_level (rig, "master"), ==, -INFINITY);
}
GST_END_TEST;

GST_START_TEST (test_a_volume_lasts_by_name_through_swaps_and_seeks)
{
  g_autoptr (Rig) rig = game_new (DESIGN ("", ""), "click; click,at=0.35,f=5000", 0.5);

  set_volume (rig, "ui", 0.5, 0);
  rig_set_at (rig, 0.1, "design-text", PLAIN "buses: {a: {gain: 0}, b: {gain: 0}, c: {gain: 0}}");
  rig_set_at (rig, 0.3, "design-text", PLAIN "buses: {ui: {}}\ncues:\n" BEAM ("click", "ui", "1"));
  rig_run (rig);
  assert_near (gain_at (rig, 3000, 0.25), 0.5, 0.001);
  assert_near (gain_at (rig, 5000, 0.45), 0.5, 0.001);
  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH, 0, GST_CLOCK_TIME_NONE));
  assert_near (gain_at (rig_run (rig), 5000, 0.45), 0.5, 0.001);
}
GST_END_TEST;

static const gchar *const swaps[] = {
    DESIGN ("gain: 0.3, lowpass: 60", ""),
    DESIGN ("to: master", "sfx: {gain: 0.2}"),
    DESIGN ("reverb: {decay: 0.3}", ""),
    PLAIN,
};

GST_START_TEST (test_a_swap_of_buses_makes_no_click)
{
  g_autoptr (Rig) rig = game_new (
      DESIGN ("highpass: 150, reverb: {damping: 200}", "sfx: {gain: 0.2}"), "step,f=100", 0.8);

  rig_set_at (rig, 0.3025, "design-text", swaps[__i__]);
  rig_run (rig);
  g_assert_cmpfloat (game_roughness (rig, 0.29, 0.8), <, 1e-4);
  g_assert_cmpfloat (signal_rms (signal_slice (rig_signal (rig, 0), 0.7, 0.8)), >, 0.002);
}
GST_END_TEST;

GST_START_TEST (test_only_the_last_four_old_reverbs_ring_on)
{
  const gchar *design = DESIGN ("reverb: {decay: 9}", "");
  /* A faint sound goes on, since a reverb that is silent does not count. */
  g_autoptr (Rig) rig = game_new (design, "step; far,gain=0.002; stop,at=0.1,cue=step", 1.5);

  for (guint i = 0; i < 4; i++)
    rig_set_at (rig, 0.2 + 0.1 * i, "design-text", design);
  rig_set_at (rig, 1, "design-text", design);
  rig_run (rig);
  g_assert_cmpfloat (signal_peak (signal_slice (rig_signal (rig, 0), 0.9, 1)), >, 4e-3);
  g_assert_cmpfloat (signal_peak (signal_slice (rig_signal (rig, 0), 1.3, 1.5)), <, 1e-3);
}
GST_END_TEST;

GST_START_TEST (test_a_reverb_rings_through_a_reload_unchanged)
{
  const gchar *design = DESIGN ("reverb: {decay: 1}", "");
  g_autoptr (Rig) straight = game_render (design, "step; stop,at=0.3", 0.8);
  g_autoptr (Rig) reloaded = game_new (design, "step; stop,at=0.3", 0.8);

  rig_set_at (reloaded, 0.4, "design-text", design);
  g_assert_cmpfloat (signal_peak (signal_slice (rig_signal (straight, 0), 0.5, 0.6)), >, 1e-3);
  g_assert_cmpfloat (rig_slice_error (rig_run (reloaded), straight, 0), <, 1e-6);
}
GST_END_TEST;

static gchar *
design_with_every_bus (gchar letter)
{
  GString *design = g_string_new (PLAIN "buses:\n");

  for (guint i = 0; i < 61; i++)
    g_string_append_printf (design, "  %c%u: {to: %c%u, gain: 0.99}\n", letter, i, letter, i + 1);
  g_string_truncate (design, design->len - strlen ("{to: a61, gain: 0.99}\n"));
  g_string_append_printf (design, "{gain: 0.99}\ncues:\n" BEAM ("deep", "%c0", "1000"), letter);
  return g_string_free (design, FALSE);
}

GST_START_TEST (test_two_designs_with_the_most_buses_swap)
{
  g_autofree gchar *first = design_with_every_bus ('a'), *second = design_with_every_bus ('b');
  g_autoptr (Rig) rig = game_new (first, "deep; deep,at=0.2,f=2000", 0.7);

  rig_set_at (rig, 0.1, "design-text", second);
  rig_run (rig);
  assert_near (gain_at (rig, 1000, 0.05), pow (0.99, 61), 0.001);
  assert_near (gain_at (rig, 2000, 0.6), pow (0.99, 61), 0.001);
}
GST_END_TEST;

GST_START_TEST (test_a_design_s_own_names_win)
{
  g_autoptr (Rig) rig = game_render (PLAIN
      "world: {}\nparams: {listener_z: 0}\ncues:\n"
      "  pause-bus: {held: true, gain: 0.1, smooth: 0, args: {z: 1, fade: 1, paused: no},\n"
      "    steps: [{tone: {freq: z + listener_z, gain: fade * (paused != no)}}]}\n"
      "  other: {held: true, gain: 0.1, smooth: 0, " STEADY_TONE "}",
      "pause-bus,z=2000,fade=0.5,paused=yes,tag=a; other,tag=a; update,at=0.1,tag=a,z=4; "
      "set,at=0.1,listener_z=2996",
      0.3);

  assert_near (gain_at (rig, 2000, 0.05), 0.5, 0.001);
  assert_near (gain_at (rig, 3000, 0.25), 0.5, 0.001);
  assert_near (gain_at (rig, 1000, 0.25), 0.25, 0.001);
}
GST_END_TEST;

static Suite *
cue_buses_suite (void)
{
  Suite *suite = suite_create ("cue_buses");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, test_gains_and_volumes_multiply_down_the_tree);
  tcase_add_test (tests, test_a_volume_fades_in_a_straight_line_and_a_gain_glides);
  tcase_add_test (tests, test_a_jump_and_a_fade_that_are_sent_together_both_count);
  tcase_add_test (tests, test_actions_refuse_what_they_cannot_do);
  tcase_add_loop_test (tests, test_a_script_s_mistake_names_its_cause, 0, G_N_ELEMENTS (mistakes));
  tcase_add_loop_test (
      tests, test_filters_are_butterworth_and_follow_params, 0, G_N_ELEMENTS (channel_counts));
  tcase_add_test (tests, test_a_filter_muffles_the_echoes_too_and_sweeps_with_no_click);
  tcase_add_test (tests, test_a_reverb_decays_in_its_time_in_every_speaker_and_ends_in_silence);
  tcase_add_test (tests, test_a_reverb_s_wet_follows_a_param_and_a_script_waits_for_its_tail);
  tcase_add_test (tests, test_pitch_is_the_tape_speed_of_the_plays_below);
  tcase_add_test (tests, test_the_deepest_duck_wins_while_its_bus_sounds);
  tcase_add_test (tests, test_a_cue_s_duck_cuts_short_no_other_and_the_command_replaces_them);
  tcase_add_loop_test (tests, test_a_seventeenth_duck_becomes_one_with_the_sixteenth, 0, 2);
  tcase_add_test (tests, test_a_layer_and_an_event_play_on_the_bus_that_they_name);
  tcase_add_test (tests, test_a_level_is_the_peak_of_the_last_50_ms);
  tcase_add_test (tests, test_a_volume_lasts_by_name_through_swaps_and_seeks);
  tcase_add_loop_test (tests, test_a_swap_of_buses_makes_no_click, 0, G_N_ELEMENTS (swaps));
  tcase_add_test (tests, test_only_the_last_four_old_reverbs_ring_on);
  tcase_add_test (tests, test_a_reverb_rings_through_a_reload_unchanged);
  tcase_add_test (tests, test_two_designs_with_the_most_buses_swap);
  tcase_add_test (tests, test_a_design_s_own_names_win);
  return suite;
}

GST_CHECK_MAIN (cue_buses)
