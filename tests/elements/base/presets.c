/* Presets, saved under a home of the test's own. */
#include <glib/gstdio.h>
#include <locale.h>

#include "tests/elements/base/subjects.h"

static GParamSpec *
find (Rig *rig, const gchar *property)
{
  return g_object_class_find_property (G_OBJECT_GET_CLASS (rig->src), property);
}

static void
assert_same_properties (Rig *a, Rig *b)
{
  g_auto (GStrv) names = gst_preset_get_property_names (GST_PRESET (a->src));

  for (guint i = 0; names[i] != NULL; i++) {
    g_auto (GValue) of_a = G_VALUE_INIT;
    g_auto (GValue) of_b = G_VALUE_INIT;

    g_object_get_property (G_OBJECT (a->src), names[i], &of_a);
    g_object_get_property (G_OBJECT (b->src), names[i], &of_b);
    fail_unless (g_param_values_cmp (find (a, names[i]), &of_a, &of_b) == 0, "%s", names[i]);
  }
}

/* Every string to `text`, and every other to something not its default. */
static void
disturb (Rig *rig, const gchar *text)
{
  g_auto (GStrv) names = gst_preset_get_property_names (GST_PRESET (rig->src));

  for (guint i = 0; names[i] != NULL; i++) {
    GParamSpec *pspec = find (rig, names[i]);

    if (G_IS_PARAM_SPEC_STRING (pspec))
      g_object_set (rig->src, names[i], text, NULL);
    else if (G_IS_PARAM_SPEC_BOOLEAN (pspec))
      g_object_set (rig->src, names[i], !G_PARAM_SPEC_BOOLEAN (pspec)->default_value, NULL);
    else if (G_IS_PARAM_SPEC_DOUBLE (pspec))
      g_object_set (rig->src, names[i],
          (G_PARAM_SPEC_DOUBLE (pspec)->minimum + 2 * G_PARAM_SPEC_DOUBLE (pspec)->maximum) / 3,
          NULL);
    else if (G_IS_PARAM_SPEC_ENUM (pspec))
      g_object_set (rig->src, names[i], G_PARAM_SPEC_ENUM (pspec)->enum_class->maximum, NULL);
    else
      gst_util_set_object_arg (G_OBJECT (rig->src), names[i], "77");
  }
}

GST_START_TEST (a_preset_leaves_out_what_is_not_the_sound)
{
  static const gchar *const left_out[] = {"name", "parent", "blocksize", "num-buffers", "stats"};
  g_autoptr (Rig) rig = rig_new ("%s", SUBJECT->factory);
  g_auto (GStrv) names = gst_preset_get_property_names (GST_PRESET (rig->src));

  fail_unless (g_strv_contains ((const gchar *const *) names, "seed"));
  for (guint i = 0; i < G_N_ELEMENTS (left_out); i++)
    fail_if (g_strv_contains ((const gchar *const *) names, left_out[i]));
}
GST_END_TEST

GST_START_TEST (a_saved_preset_gives_back_every_value_exactly)
{
  static const gchar *const texts[] = {"plain.yaml", NULL,
      "my \"best\" d\303\251j\303\240\\n\n  vu; #1", "", "NULL", "\xff", "again"};

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++) {
    g_autoptr (Rig) saved = rig_new ("%s", SUBJECT->factory);
    g_autoptr (Rig) loaded = rig_new ("%s", SUBJECT->factory);

    disturb (saved, texts[i]);
    fail_unless (gst_preset_save_preset (GST_PRESET (saved->src), "mine"));
    g_object_set (loaded->src, find (loaded, "profile") ? "profile" : "design", "other", NULL);
    fail_unless (gst_preset_load_preset (GST_PRESET (loaded->src), "mine"));
    assert_same_properties (saved, loaded);
    fail_if (gst_preset_load_preset (GST_PRESET (loaded->src), "nonesuch"));
  }
}
GST_END_TEST

GST_START_TEST (a_shipped_preset_sounds_the_same_whatever_came_before)
{
  static const gchar *const shipped[] = {"busy-room", "default", "quiet-bed", "recording"};
  g_autoptr (Rig) plain = rig_run (rig_new ("woprhumsrc duration=2"));
  g_auto (GStrv) names = gst_preset_get_preset_names (GST_PRESET (plain->src));

  for (guint i = 0; i < G_N_ELEMENTS (shipped); i++) {
    g_autoptr (Rig) fresh = rig_new ("woprhumsrc duration=2");
    g_autoptr (Rig) used =
        rig_new ("woprhumsrc duration=2 machine=fan profile=other.yaml profile-text=x");
    g_auto (GStrv) properties = gst_preset_get_property_names (GST_PRESET (used->src));
    g_autofree gchar *comment = NULL;

    for (guint p = 0; properties[p] != NULL; p++) {
      GParamSpec *pspec = find (used, properties[p]);

      if (g_str_equal (pspec->name, "smooth"))
        continue;
      if ((pspec->flags & GST_PARAM_CONTROLLABLE) && G_IS_PARAM_SPEC_DOUBLE (pspec))
        g_object_set (used->src, pspec->name, G_PARAM_SPEC_DOUBLE (pspec)->maximum, NULL);
      else if (pspec->flags & GST_PARAM_CONTROLLABLE)
        g_object_set (used->src, pspec->name, !G_PARAM_SPEC_BOOLEAN (pspec)->default_value, NULL);
    }
    fail_unless (g_strv_contains ((const gchar *const *) names, shipped[i]));
    fail_unless (gst_preset_load_preset (GST_PRESET (fresh->src), shipped[i]));
    fail_unless (gst_preset_load_preset (GST_PRESET (used->src), shipped[i]));
    assert_same_properties (fresh, used);
    g_assert_cmpint (
        rig_same_bytes (rig_run (used), plain), ==, g_str_equal (shipped[i], "default"));

    fail_unless (gst_preset_get_meta (GST_PRESET (used->src), shipped[i], "comment", &comment));
    g_assert_nonnull (comment);
  }
}
GST_END_TEST

GST_START_TEST (a_saved_machine_sounds_the_same_whatever_came_before)
{
  static const gchar *const sources[] = {"machine=fan speed=1.2",
      "profile-text=\"{partials: [[300, 1]], properties: {level: -40, width: 1}}\""};
  g_autoptr (Rig) saved = rig_new ("woprhumsrc duration=0.2 %s", sources[__i__]);
  g_autoptr (Rig) loaded = rig_new ("woprhumsrc machine=rain level=-3 profile-text=x");

  fail_unless (gst_preset_save_preset (GST_PRESET (saved->src), "machine"));
  fail_unless (gst_preset_load_preset (GST_PRESET (loaded->src), "machine"));
  fail_unless (rig_same_bytes (rig_run (loaded), rig_run (saved)));
}
GST_END_TEST

/* The first is as version 0.1.0 saved them, less most options. */
static const gchar users_presets[] = "[_presets_]\nelement-name=GstWoprHumSrc\nversion=0.1.0\n"
                                     "[older]\nlevel=-25\nseed=4\n_meta/exact-profile=nothing\n"
                                     "[only-level]\nlevel=-25\n"
                                     "[only-machine]\nmachine=fan\n";

static const gchar *const outcomes[][3] = {
    {"older", "machine=fan speed=2 profile-text=x", "level=-25 seed=4"},
    {"only-level", "machine=fan speed=2", "machine=fan speed=2 level=-25"},
    {"only-machine", "level=-9", "machine=fan level=-9"},
};

GST_START_TEST (a_preset_that_lacks_properties_resets_only_those_newer_than_it)
{
  g_autoptr (Rig) loaded = rig_new ("woprhumsrc duration=0.2 %s", outcomes[__i__][1]);
  g_autoptr (Rig) expected = rig_new ("woprhumsrc duration=0.2 %s", outcomes[__i__][2]);

  fail_unless (gst_preset_load_preset (GST_PRESET (loaded->src), outcomes[__i__][0]));
  fail_unless (rig_same_bytes (rig_run (loaded), rig_run (expected)));
}
GST_END_TEST

GST_START_TEST (a_uri_takes_only_shipped_presets)
{
  g_autoptr (Rig) rig = rig_new ("woprhumsrc level=-3");
  GstURIHandler *handler = GST_URI_HANDLER (rig->src);
  gdouble level_db;

  fail_unless (gst_preset_save_preset (GST_PRESET (rig->src), "quiet-bed"));
  fail_if (gst_uri_handler_set_uri (handler, "woprhum://?preset=older", NULL));
  fail_unless (gst_uri_handler_set_uri (handler, "woprhum://?preset=quiet-bed", NULL));
  g_object_get (rig->src, "level", &level_db, NULL);
  g_assert_cmpfloat (level_db, ==, -32);
  fail_unless (gst_preset_delete_preset (GST_PRESET (rig->src), "quiet-bed"));
}
GST_END_TEST

GST_START_TEST (a_saved_preset_hides_the_shipped_one_until_deleted)
{
  g_autoptr (Rig) rig = rig_new ("woprhumsrc level=-3");
  GstPreset *preset = GST_PRESET (rig->src);
  gdouble level_db;

  fail_unless (gst_preset_save_preset (preset, "quiet-bed"));
  fail_unless (gst_preset_load_preset (preset, "default"));
  fail_unless (gst_preset_load_preset (preset, "quiet-bed"));
  g_object_get (preset, "level", &level_db, NULL);
  g_assert_cmpfloat (level_db, ==, -3);

  fail_unless (gst_preset_delete_preset (preset, "quiet-bed"));
  fail_unless (gst_preset_load_preset (preset, "quiet-bed"));
  g_object_get (preset, "level", &level_db, NULL);
  g_assert_cmpfloat (level_db, ==, -32);
}
GST_END_TEST

GST_START_TEST (metadata_leaves_a_shipped_preset_as_it_was)
{
  g_autoptr (Rig) before = rig_new ("woprhumsrc @preset=busy-room");
  g_autoptr (Rig) after = rig_new ("woprhumsrc profile=other.yaml");
  GstPreset *preset = GST_PRESET (after->src);
  g_autofree gchar *stars = NULL, *comment = NULL;

  fail_unless (gst_preset_set_meta (preset, "busy-room", "stars", "5"));
  fail_unless (gst_preset_load_preset (preset, "busy-room"));
  assert_same_properties (before, after);
  fail_unless (gst_preset_get_meta (preset, "busy-room", "stars", &stars));
  fail_unless (gst_preset_get_meta (preset, "busy-room", "comment", &comment));
  g_assert_cmpstr (stars, ==, "5");
  g_assert_nonnull (comment);
  fail_unless (gst_preset_delete_preset (preset, "busy-room"));
}
GST_END_TEST

/* As the manual advises, since a launch line loads `@preset` after the element's properties. */
GST_START_TEST (a_property_set_through_a_bin_overrides_the_preset)
{
  g_autoptr (GstElement) bin = gst_object_ref_sink (
      gst_parse_launch ("bin.( hum::level=-40 woprhumsrc name=hum @preset=quiet-bed )", NULL));
  gdouble level_db, width;

  gst_child_proxy_get (GST_CHILD_PROXY (bin), "hum::level", &level_db, "hum::width", &width, NULL);
  g_assert_cmpfloat (level_db, ==, -40);
  g_assert_cmpfloat (width, ==, 0.8);
}
GST_END_TEST

static Suite *
presets_suite (void)
{
  Suite *suite = suite_create ("presets");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  add_for_each_subject (tcase, a_preset_leaves_out_what_is_not_the_sound);
  add_for_each_subject (tcase, a_saved_preset_gives_back_every_value_exactly);
  tcase_add_test (tcase, a_shipped_preset_sounds_the_same_whatever_came_before);
  tcase_add_loop_test (tcase, a_saved_machine_sounds_the_same_whatever_came_before, 0, 2);
  tcase_add_loop_test (tcase, a_preset_that_lacks_properties_resets_only_those_newer_than_it, 0,
      G_N_ELEMENTS (outcomes));
  tcase_add_test (tcase, a_uri_takes_only_shipped_presets);
  tcase_add_test (tcase, a_saved_preset_hides_the_shipped_one_until_deleted);
  tcase_add_test (tcase, metadata_leaves_a_shipped_preset_as_it_was);
  tcase_add_test (tcase, a_property_set_through_a_bin_overrides_the_preset);
  return suite;
}

static void
remove_tree (const gchar *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);

  for (const gchar *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;) {
    g_autofree gchar *child = g_build_filename (path, name, NULL);

    remove_tree (child);
  }
  g_remove (path);
}

int
main (int argc, char **argv)
{
  g_autofree gchar *data_home = g_dir_make_tmp ("wopr-XXXXXX", NULL);
  g_autofree gchar *folder = g_build_filename (data_home, "gstreamer-1.0", "presets", NULL);
  g_autofree gchar *path = g_build_filename (folder, "GstWoprHumSrc.prs", NULL);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents (path, users_presets, -1, NULL));
  g_setenv ("XDG_DATA_HOME", data_home, TRUE);
  gst_check_init (&argc, &argv);
  setlocale (LC_ALL, "");

  int failures = gst_check_run_suite (presets_suite (), "presets", __FILE__);

  remove_tree (data_home);
  return failures;
}
