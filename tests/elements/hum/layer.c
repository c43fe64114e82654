/* Machines and profiles in a hum layer of gamecuesrc. */
#include "tests/elements/cue/game.h"

#define LAYER(keys) PLAIN "params: {p: 1}\nmusic: {layers: {a: {smooth: 0.01, hum: {" keys "}}}}\n"
#define PUMP(keys) \
  "{base: none, partials: [[500, 1]], " \
  "properties: {level: -20, drift: 0, voice-drift: 0, shimmer: 0, " keys "}}"

/* Each file has a folder of its own, so the design's "pump.yaml" becomes a relative path. */
static Rig *
pump_game (const gchar *design, const gchar *profile, const gchar *script)
{
  Rig *rig = game_new (NULL, script, 1);
  g_autofree gchar *folder = g_path_get_dirname (rig_write_file (rig, "pump.yaml", profile));
  g_autofree gchar *name = g_path_get_basename (folder);
  g_autoptr (GString) text = g_string_new (design);
  g_autofree gchar *path = g_build_filename ("..", name, "pump.yaml", NULL);
  gssize at = strstr (design, "pump.yaml") - design;

  g_string_insert (g_string_erase (text, at, strlen ("pump.yaml")), at, path);
  g_object_set (rig->src, "design", rig_write_file (rig, "game.yaml", text->str), NULL);
  return rig;
}

GST_START_TEST (a_profile_gives_the_keys_that_are_left_out)
{
  g_autoptr (Rig) left_out =
      rig_run (pump_game (LAYER ("profile: pump.yaml, machine: rain"), PUMP ("speed: 2"), NULL));
  g_autoptr (Rig) given = rig_run (
      pump_game (LAYER ("profile: pump.yaml, level: -40, speed: 1"), PUMP ("speed: 2"), NULL));

  assert_near (game_amplitude (left_out, 0, 1000, 0.5), 0.1 * G_SQRT2, 0.002);
  assert_near (game_amplitude (given, 0, 500, 0.5), 0.01 * G_SQRT2, 0.0002);
}
GST_END_TEST

GST_START_TEST (speed_follows_a_param_at_the_layers_own_pace)
{
  g_autoptr (Rig) rig = rig_run (
      pump_game (LAYER ("profile: pump.yaml, speed: p"), PUMP ("smooth: 60"), "set,at=0.3,p=3"));

  assert_near (game_amplitude (rig, 0, 500, 0.25), 0.1 * G_SQRT2, 0.002);
  assert_near (game_amplitude (rig, 0, 1500, 0.9), 0.1 * G_SQRT2, 0.002);
}
GST_END_TEST

GST_START_TEST (a_machine_is_its_file)
{
  g_autoptr (Rig) machine = game_render (LAYER ("machine: Fridge"), NULL, 0.3);
  g_autoptr (Rig) file = game_render (LAYER ("profile: dsp/hum/machines/fridge.yaml"), NULL, 0.3);
  g_autoptr (Rig) wopr = game_render (LAYER (""), NULL, 0.3);

  fail_unless (rig_same_bytes (machine, file));
  fail_if (rig_same_bytes (machine, wopr));
}
GST_END_TEST

GST_START_TEST (a_profile_with_nothing_under_half_the_rate_is_silent)
{
  g_autoptr (Rig) rig =
      pump_game (LAYER ("profile: pump.yaml"), "{base: none, partials: [[9000, 1]]}", NULL);

  rig_set_caps (rig, "rate=8000");
  g_assert_cmpfloat (signal_peak (rig_signal (rig_run (rig), 0)), ==, 0);
}
GST_END_TEST

GST_START_TEST (a_bad_profile_is_an_error_with_both_places)
{
  g_autoptr (Rig) rig = pump_game (LAYER ("profile: pump.yaml"), "\npartials: [[-5, 1]]", NULL);
  g_autofree gchar *error = rig_run_to_error (rig);

  assert_contains (error, "game.yaml:5:");
  assert_contains (error, "pump.yaml:2:");
  assert_contains (error, "-5");
}
GST_END_TEST

GST_START_TEST (a_missing_profile_is_named)
{
  g_autoptr (Rig) rig = game_new (LAYER ("profile: absent.yaml"), NULL, 1);
  g_autofree gchar *error = rig_run_to_error (rig);

  assert_contains (error, "design-text:5:");
  assert_contains (error, "absent.yaml: No such file");
}
GST_END_TEST

GST_START_TEST (a_design_from_a_uri_reads_no_profile)
{
  g_autoptr (Rig) rig = game_new (NULL, NULL, 0.1);
  g_autofree gchar *design =
      g_strdup_printf (LAYER ("profile: '%s'"), rig_write_file (rig, "pump.yaml", PUMP ("")));
  g_autofree gchar *escaped = g_uri_escape_string (design, NULL, FALSE);
  g_autofree gchar *uri = g_strconcat ("gamecue://?design-text=", escaped, NULL);

  fail_unless (gst_uri_handler_set_uri (GST_URI_HANDLER (rig->src), uri, NULL));
  for (guint attempt = 0; attempt < 2; attempt++) {
    g_autofree gchar *error = rig_run_to_error (rig);

    assert_contains (error, "a design in a URI cannot read a profile");
    rig_stop (rig);
  }
  g_object_set (rig->src, "design-text", design, NULL);
  g_assert_cmpfloat (game_amplitude (rig_run (rig), 0, 500, 0.07), >, 0.1);
}
GST_END_TEST

static Suite *
layer_suite (void)
{
  Suite *suite = suite_create ("layer");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  tcase_add_test (tcase, a_profile_gives_the_keys_that_are_left_out);
  tcase_add_test (tcase, speed_follows_a_param_at_the_layers_own_pace);
  tcase_add_test (tcase, a_machine_is_its_file);
  tcase_add_test (tcase, a_profile_with_nothing_under_half_the_rate_is_silent);
  tcase_add_test (tcase, a_bad_profile_is_an_error_with_both_places);
  tcase_add_test (tcase, a_design_from_a_uri_reads_no_profile);
  tcase_add_test (tcase, a_missing_profile_is_named);
  return suite;
}

GST_CHECK_MAIN (layer)
