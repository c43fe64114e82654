/* sfxr and ZzFX sounds, as gamecuesrc plays them. */
#include "tests/elements/cue/game.h"

#include <glib/gstdio.h>

#define CUE(step) PLAIN "cues: {a: {gain: 1, steps: [" step "]}}"
/* A sine with a period of 398 ticks. */
#define SFXR_SINE "{\"wave_type\": 2, \"p_base_freq\": 0.5, \"p_env_sustain\": 0.5}"
#define SFXR_HZ (8 * 44100.0 / 398)

static gdouble
hz_between (Rig *rig, gdouble from_s, gdouble to_s)
{
  return signal_crossing_hz (signal_slice (rig_signal (rig, 0), from_s, to_s));
}

GST_START_TEST (test_a_sound_keeps_its_pitch_level_and_length_at_any_rate)
{
  static const gchar *const rates[] = {"rate=22050", "rate=44100", "rate=96000"};
  g_autoptr (Rig) rig = game_new (CUE ("{zzfx: '[2,0,1000,,.2,.001]'}"), "a", 0.3);
  Signal left;

  rig_set_caps (rig, rates[__i__]);
  left = rig_signal (rig_run (rig), 0);
  assert_near (hz_between (rig, 0.01, 0.19), 1000, 0.01);
  assert_near (game_amplitude (rig, 0, 1000, 0.1), 0.6, 0.003);
  assert_near ((gdouble) signal_end (left, 0.001) / left.rate, 0.2012, 0.0005);
}
GST_END_TEST;

GST_START_TEST (test_zzfx_randomness_is_the_speed_of_each_play)
{
  g_autoptr (GString) script = g_string_new (NULL);
  g_autoptr (Rig) rig = NULL;
  gdouble lowest = INFINITY, highest = 0;

  for (guint i = 0; i < 40; i++)
    g_string_append_printf (script, "a,at=%ue-1;", i);
  rig = game_render (CUE ("{zzfx: '[,.2,1000,,.06,0]'}"), script->str, 4);
  for (guint i = 0; i < 40; i++) {
    Signal play = signal_slice (rig_signal (rig, 0), 0.1 * i, 0.1 * (i + 1));
    gdouble speed = hz_between (rig, 0.1 * i + 0.005, 0.1 * i + 0.045) / 1000;

    assert_near ((gdouble) signal_end (play, 0.001) / play.rate, 0.0602 / speed, 0.0005);
    lowest = MIN (lowest, speed);
    highest = MAX (highest, speed);
  }
  assert_near (lowest, 0.83, 0.03);
  assert_near (highest, 1.17, 0.03);
}
GST_END_TEST;

GST_START_TEST (test_zzfx_randomness_leaves_the_other_parts_alone)
{
  g_autoptr (Rig) rig =
      game_render (CUE ("{zzfx: '[,.5,,,,.01]'}, {sfxr: " SFXR_SINE "}"), "a; a,at=1", 1.5);

  assert_near (hz_between (rig, 0.1, 0.4), SFXR_HZ, 0.01);
  assert_near (hz_between (rig, 1.1, 1.4), SFXR_HZ, 0.01);
}
GST_END_TEST;

GST_START_TEST (test_a_file_is_found_beside_the_design_and_read_at_each_load)
{
  g_autoptr (Rig) rig = game_new (NULL, "a", 0.5);
  const gchar *design = rig_write_file (rig, "d.yaml", CUE ("{sfxr: sine.json}"));
  g_autofree gchar *folder = g_path_get_dirname (design);
  g_autofree gchar *sound = g_build_filename (folder, "sine.json", NULL);

  fail_unless (g_file_set_contents (sound, SFXR_SINE, -1, NULL));
  g_object_set (rig->src, "design", design, NULL);
  assert_near (hz_between (rig_run (rig), 0.1, 0.4), SFXR_HZ, 0.01);
  rig_stop (rig);
  fail_unless (g_file_set_contents (sound, "{\"wave_type\": 2, \"p_base_freq\": 1}", -1, NULL));
  g_object_set (rig->src, "design", design, NULL);
  assert_near (hz_between (rig_run (rig), 0.01, 0.1), 8 * 44100.0 / 99, 0.1);
  g_unlink (sound);
}
GST_END_TEST;

GST_START_TEST (test_a_missing_file_is_named_with_its_line)
{
  g_autoptr (Rig) rig = game_new (NULL, "a", 0.5);
  g_autofree gchar *error = NULL;

  g_object_set (rig->src, "design", rig_write_file (rig, "d.yaml", CUE ("{sfxr: no.sfs}")), NULL);
  error = rig_run_to_error (rig);
  assert_contains (error, "d.yaml:4:36: in its sfxr file, ");
  assert_contains (error, "no.sfs: No such file");
}
GST_END_TEST;

static Rig *
uri_game (const gchar *design)
{
  Rig *rig = game_new (NULL, NULL, 0);
  g_autofree gchar *escaped = g_uri_escape_string (design, NULL, FALSE);
  g_autofree gchar *uri = g_strconcat ("gamecue://a?design-text=", escaped, NULL);

  fail_unless (gst_uri_handler_set_uri (GST_URI_HANDLER (rig->src), uri, NULL));
  return rig;
}

GST_START_TEST (test_a_uri_can_hold_a_sound)
{
  g_autoptr (Rig) rig = uri_game (CUE ("{sfxr: " SFXR_SINE "}"));

  assert_near (hz_between (rig_run (rig), 0.1, 0.4), SFXR_HZ, 0.01);
}
GST_END_TEST;

static const struct {
  const gchar *design, *says;
} refusals[] = {
    {CUE ("{sfxr: jump.sfs}"), "a design in a URI cannot read"},
    {CUE ("{sfxr: [&s {p_env_sustain: 5}, *s, *s, *s]}"), "the bank needs more than the second"},
    {CUE ("{zzfx: [&s '[,,,,59]', *s, *s, *s]}"), "the bank needs more than the second"},
};

GST_START_TEST (test_a_uri_reads_no_file_and_pays_for_its_sounds)
{
  g_autoptr (Rig) rig = uri_game (refusals[__i__].design);
  g_autofree gchar *error = rig_run_to_error (rig);

  assert_contains (error, refusals[__i__].says);
}
GST_END_TEST;

static Suite *
cue_retro_suite (void)
{
  Suite *suite = suite_create ("cue_retro");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (tests, test_a_sound_keeps_its_pitch_level_and_length_at_any_rate, 0, 3);
  tcase_add_test (tests, test_zzfx_randomness_is_the_speed_of_each_play);
  tcase_add_test (tests, test_zzfx_randomness_leaves_the_other_parts_alone);
  tcase_add_test (tests, test_a_file_is_found_beside_the_design_and_read_at_each_load);
  tcase_add_test (tests, test_a_missing_file_is_named_with_its_line);
  tcase_add_test (tests, test_a_uri_can_hold_a_sound);
  tcase_add_loop_test (
      tests, test_a_uri_reads_no_file_and_pays_for_its_sounds, 0, G_N_ELEMENTS (refusals));
  return suite;
}

GST_CHECK_MAIN (cue_retro)
