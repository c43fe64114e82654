/* Where woprhumsrc takes its machine from, and the properties and title that come with it. */
#include "dsp/hum/profile.h"
#include "tests/elements/base/rig.h"

#define TONE(hz, keys) "{base: none, partials: [[" #hz ", 1]], " keys "}"
#define QUIET_TONE TONE (400, "properties: {level: -40, hiss: true}")

static gdouble
pitch_hz (Rig *rig, gdouble from_s, gdouble to_s)
{
  return signal_strongest_hz (signal_slice (rig_signal (rig, 0), from_s, to_s), 20, 3999);
}

static gdouble
heard_db (Rig *rig, gdouble from_s, gdouble to_s)
{
  return to_db (signal_rms (signal_slice (rig_signal (rig, 0), from_s, to_s)));
}

static gdouble
get_level (Rig *rig)
{
  gdouble level_db;

  g_object_get (rig->src, "level", &level_db, NULL);
  return level_db;
}

GST_START_TEST (each_machine_is_its_file)
{
  g_autoptr (Rig) rig = rig_new ("woprhumsrc duration=0.2");
  g_autoptr (Rig) file = NULL;
  GParamSpec *pspec = g_object_class_find_property (G_OBJECT_GET_CLASS (rig->src), "machine");
  const GEnumValue *choice = g_enum_get_value (G_PARAM_SPEC_ENUM (pspec)->enum_class, __i__);
  gint machine;

  file = rig_new ("woprhumsrc duration=0.2 profile=dsp/hum/machines/%s.yaml", choice->value_nick);
  g_object_set (rig->src, "machine", __i__, NULL);
  g_object_get (rig->src, "machine", &machine, NULL);
  g_assert_cmpint (machine, ==, __i__);
  fail_unless (rig_same_bytes (rig_run (rig), rig_run (file)));
  g_assert_cmpfloat (heard_db (rig, 0, 0.2), >, -50);
}
GST_END_TEST

GST_START_TEST (text_wins_over_a_file_and_a_file_over_the_machine)
{
  g_autoptr (Rig) fan = rig_run (rig_new ("woprhumsrc duration=2 machine=fan"));
  g_autoptr (Rig) rig = rig_new ("woprhumsrc duration=2");

  g_object_set (rig->src, "profile-text", TONE (900, ""), "profile", "absent.yaml", NULL);
  rig_set_at (rig, 0.2, "profile", rig_write_file (rig, "a.yaml", TONE (400, "")));
  rig_set_at (rig, 0.5, "profile-text", NULL);
  rig_set_at (rig, 0.7, "machine", "fan");
  rig_set_at (rig, 1, "profile-text", TONE (700, ""));
  rig_set_at (rig, 1.2, "profile", "");
  rig_set_at (rig, 1.5, "profile-text", "");
  rig_run (rig);
  assert_near (pitch_hz (rig, 0.3, 0.5), 900, 18);
  assert_near (pitch_hz (rig, 0.8, 1), 400, 8);
  assert_near (pitch_hz (rig, 1.3, 1.5), 700, 14);
  g_assert_cmpfloat (signal_max_difference (signal_slice (rig_signal (rig, 0), 1.6, 2),
                         signal_slice (rig_signal (fan, 0), 1.6, 2)),
      <, 1e-5);
  g_assert_cmpuint (rig_count_messages (rig, GST_MESSAGE_WARNING), ==, 0);
}
GST_END_TEST

GST_START_TEST (bad_text_is_an_error_with_its_line)
{
  g_autoptr (Rig) rig = rig_new ("woprhumsrc duration=0.1");
  g_autofree gchar *error = NULL;

  g_object_set (rig->src, "profile-text", "base: fan\nproperties: {level: 9}", NULL);
  g_assert_cmpfloat (get_level (rig), ==, -18);
  error = rig_run_to_error (rig);
  fail_unless (strstr (error, "profile-text:2:21") != NULL, "%s", error);
}
GST_END_TEST

static void
set_by_uri (Rig *rig)
{
  fail_unless (gst_uri_handler_set_uri (GST_URI_HANDLER (rig->src), "woprhum://?level=-18", NULL));
}

static void
set_by_preset (Rig *rig)
{
  fail_unless (gst_preset_load_preset (GST_PRESET (rig->src), "default"));
}

static void
set_by_app (Rig *rig)
{
  g_object_set (rig->src, "level", -18.0, NULL);
}

static void
set_by_controller (Rig *rig)
{
  rig_ramp_property (rig, "level", -18, -18, 1);
}

static void (*const setters[]) (Rig *rig) = {
    NULL, set_by_app, set_by_uri, set_by_preset, set_by_controller};

GST_START_TEST (a_property_set_even_to_its_default_wins_over_the_profile)
{
  g_autoptr (Rig) rig = rig_new ("woprhumsrc duration=0.3");
  gdouble level_db = setters[__i__] != NULL ? -18 : -40;

  if (setters[__i__] != NULL)
    setters[__i__](rig);
  g_object_set (rig->src, "profile-text", QUIET_TONE, "shimmer", 0.0, NULL);
  assert_near (heard_db (rig_run (rig), 0.1, 0.2), level_db, 0.1);
  g_assert_cmpfloat (get_level (rig), ==, level_db);
}
GST_END_TEST

static void
note_name (GString *names, GParamSpec *pspec)
{
  g_string_append_printf (names, " %s", pspec->name);
}

GST_START_TEST (reading_gives_the_value_in_force_in_every_state)
{
  g_autoptr (Rig) rig = rig_new ("woprhumsrc duration=0.3 shimmer=0");
  g_autoptr (GString) notified = g_string_new (NULL);
  const gchar *path = rig_write_file (rig, "a.yaml", QUIET_TONE);

  g_signal_connect_swapped (rig->src, "notify", G_CALLBACK (note_name), notified);
  g_object_set (rig->src, "profile", path, NULL);
  g_signal_handlers_disconnect_by_data (rig->src, notified);
  g_assert_cmpfloat (get_level (rig), ==, -40);
  fail_unless (strstr (notified->str, " level") && strstr (notified->str, " hiss") &&
      !strstr (notified->str, " width"));

  /* A start reads the file again. */
  fail_unless (g_file_set_contents (path, TONE (400, "properties: {level: -30}"), -1, NULL));
  assert_near (heard_db (rig_run (rig), 0.1, 0.2), -30, 0.1);
  g_assert_cmpfloat (get_level (rig), ==, -30);
  g_object_set (rig->src, "profile-text", QUIET_TONE, NULL);
  g_assert_cmpfloat (get_level (rig), ==, -40);
  rig_stop (rig);
  g_assert_cmpfloat (get_level (rig), ==, -40);
  g_object_set (rig->src, "profile", NULL, "profile-text", NULL, NULL);
  g_assert_cmpfloat (get_level (rig), ==, -18);
}
GST_END_TEST

static gchar *
list_titles (Rig *rig)
{
  GString *titles = g_string_new (NULL);

  for (guint i = 0; i < rig->events->len; i++) {
    g_autofree gchar *title = NULL;
    GstTagList *tags;

    if (GST_EVENT_TYPE (rig->events->pdata[i]) != GST_EVENT_TAG)
      continue;
    gst_event_parse_tag (rig->events->pdata[i], &tags);
    fail_unless (gst_tag_list_get_string (tags, GST_TAG_TITLE, &title));
    g_string_append_printf (titles, "%s|", title);
  }
  return g_string_free (titles, FALSE);
}

GST_START_TEST (the_title_follows_the_profiles_name)
{
  g_autoptr (Rig) rig = rig_new ("woprhumsrc duration=0.6 machine=fan");
  g_autofree gchar *titles = NULL;

  rig_set_at (rig, 0.1, "seed", "1");
  rig_set_at (rig, 0.2, "profile-text", TONE (400, "name: 'Caf\303\251 %s <1>'"));
  rig_set_at (rig, 0.3, "machine", "wopr");
  rig_set_at (rig, 0.4, "profile-text", NULL);
  titles = list_titles (rig_run (rig));
  g_assert_cmpstr (titles, ==, "Fan|Caf\303\251 %s <1>|WOPR hum|");
}
GST_END_TEST

GST_START_TEST (a_flush_does_not_lose_a_new_title)
{
  g_autoptr (Rig) rig = rig_new ("woprhumsrc duration=0.1");
  g_autofree gchar *titles = NULL;

  rig_preroll (rig);
  gst_util_set_object_arg (G_OBJECT (rig->src), "machine", "fan");
  fail_unless (rig_seek (rig, GST_SEEK_FLAG_FLUSH, 0, GST_CLOCK_TIME_NONE));
  titles = list_titles (rig_run (rig));
  g_assert_cmpstr (titles, ==, "WOPR hum|Fan|");
}
GST_END_TEST

static Suite *
machines_suite (void)
{
  Suite *suite = suite_create ("machines");
  TCase *tcase = tcase_create ("general");

  suite_add_tcase (suite, tcase);
  tcase_add_loop_test (tcase, each_machine_is_its_file, 0, WOPR_HUM_N_MACHINES);
  tcase_add_test (tcase, text_wins_over_a_file_and_a_file_over_the_machine);
  tcase_add_test (tcase, bad_text_is_an_error_with_its_line);
  tcase_add_loop_test (
      tcase, a_property_set_even_to_its_default_wins_over_the_profile, 0, G_N_ELEMENTS (setters));
  tcase_add_test (tcase, reading_gives_the_value_in_force_in_every_state);
  tcase_add_test (tcase, the_title_follows_the_profiles_name);
  tcase_add_test (tcase, a_flush_does_not_lose_a_new_title);
  return suite;
}

GST_CHECK_MAIN (machines)
