/* URIs. */
#include <locale.h>

#include "tests/elements/base/subjects.h"

/* The error's text, or NULL. */
static gchar *
set_uri (Rig *rig, const gchar *base, const gchar *rest)
{
  g_autofree gchar *uri = g_strconcat (base, rest, NULL);
  g_autoptr (GError) error = NULL;
  gboolean accepted = gst_uri_handler_set_uri (GST_URI_HANDLER (rig->src), uri, &error);

  g_assert_cmpint (accepted, ==, error == NULL);
  return accepted ? NULL : g_strdup (error->message);
}

static gdouble
get_number (Rig *rig, const gchar *property)
{
  GValue value = G_VALUE_INIT;

  g_object_get_property (G_OBJECT (rig->src), property, g_value_init (&value, G_TYPE_DOUBLE));
  return g_value_get_double (&value);
}

GST_START_TEST (keys_set_properties_and_the_source_is_not_live)
{
  const gchar *query = "?seed=010&level=%2D24.5&fade_out=1e-1&&post-messages=Yes&";
  g_autoptr (Rig) rig = rig_new ("%s is-live=true", SUBJECT->factory);
  gboolean is_live;
  gboolean posts;

  g_assert_null (set_uri (rig, SUBJECT->uri, query));
  g_assert_cmpfloat (get_number (rig, "seed"), ==, 10);
  g_assert_cmpfloat (get_number (rig, "level"), ==, -24.5);
  g_assert_cmpfloat (get_number (rig, "fade-out"), ==, 0.1);
  g_object_get (rig->src, "is-live", &is_live, "post-messages", &posts, NULL);
  fail_unless (!is_live && posts);

  g_autofree gchar *uri = gst_uri_handler_get_uri (GST_URI_HANDLER (rig->src));

  fail_unless (g_str_has_prefix (uri, SUBJECT->uri) && g_str_has_suffix (uri, query));
}
GST_END_TEST

GST_START_TEST (a_number_takes_its_own_unit_and_no_other)
{
  g_autoptr (Rig) rig = rig_new ("%s", SUBJECT->factory);

  g_assert_null (set_uri (rig, SUBJECT->uri, "?level=-24dB&fade-out=50ms&duration=2%20s"));
  g_assert_cmpfloat (get_number (rig, "level"), ==, -24);
  g_assert_cmpfloat (get_number (rig, "fade-out"), ==, 0.05);
  g_assert_cmpfloat (get_number (rig, "duration"), ==, 2);

  g_autofree gchar *error = set_uri (rig, SUBJECT->uri, "?duration=2Hz");

  fail_unless (error != NULL && strstr (error, "duration must be a time") != NULL);
}
GST_END_TEST

GST_START_TEST (a_second_uri_inherits_nothing_from_the_first)
{
  g_autoptr (Rig) rig = rig_new ("%s duration=4", SUBJECT->factory);

  g_assert_null (set_uri (rig, SUBJECT->uri, "?seed=7&fade-in=3"));
  g_assert_null (set_uri (rig, SUBJECT->uri, ""));
  g_assert_cmpfloat (get_number (rig, "seed"), ==, 0);
  g_assert_cmpfloat (get_number (rig, "fade-in"), ==, SUBJECT->fade_in_s);
  g_assert_cmpfloat (get_number (rig, "duration"), ==, 4);
}
GST_END_TEST

GST_START_TEST (a_bad_uri_names_its_fault_and_changes_nothing)
{
  static const gchar *const cases[][2] = {
      {"?seed=1&duration=-1", "duration must be a number from 0 to"},
      {"?seed=1&duration=nan", "not 'nan'"},
      {"?seed=1&duration=1,5", "not '1,5'"},
      {"?seed=1&duration=", "not ''"},
      {"?seed=-1", "seed must be a whole number from 0"},
      {"?seed=1&samplesperbuffer=2000000000", "to 1048576"},
      {"?seed=1&is-live=maybe", "true or false"},
      {"?seed=1&seed=2", "twice"},
      {"?seed", "'seed' is not key=value"},
      {"?seed=1&name=x", "cannot set 'name'"},
      {"?seed=1&parent=x", "cannot set 'parent'"},
      {"?seed=%ff", "UTF-8"},
      {"?seed=1%00", "UTF-8"},
      {"?seed=%1b%25s", "not '?%s'"},
      {"/a.yaml?seed=1", "path"},
      {"?seed=1#t=3", "fragment"},
  };
  g_autoptr (Rig) rig = rig_new ("%s", SUBJECT->factory);
  g_autofree gchar *padding = g_strnfill (5000, '&');
  g_autofree gchar *long_query = g_strconcat ("?seed=1", padding, NULL);

  g_assert_null (set_uri (rig, SUBJECT->uri, "?seed=7"));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree gchar *error = set_uri (rig, SUBJECT->uri, cases[i][0]);

    fail_unless (error && strstr (error, cases[i][1]), "%s gave: %s", cases[i][0], error);
  }

  g_autofree gchar *too_long = set_uri (rig, SUBJECT->uri, long_query);

  g_assert_nonnull (strstr (too_long, "4096 bytes"));
  g_assert_cmpfloat (get_number (rig, "seed"), ==, 7);
}
GST_END_TEST

/* Cues and their arguments depend on the design, so they may be refused only at the start. */
GST_START_TEST (an_unknown_name_or_a_file_is_an_error_that_names_it)
{
  static const gchar *const cases[][2] = {{"?wibble=2", "wibble"}, {"nonesuch", "nonesuch"},
      {"?profile=1", "profile"}, {"?design=1", "design"}};

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Rig) rig = rig_new ("%s duration=0.1", SUBJECT->factory);
    g_autofree gchar *error = set_uri (rig, SUBJECT->uri, cases[i][0]);

    if (error == NULL)
      error = rig_run_to_error (rig);
    fail_unless (strstr (error, cases[i][1]) && strstr (error, "URI"), "%s", error);
  }
}
GST_END_TEST

GST_START_TEST (the_uri_cannot_change_while_playing)
{
  g_autoptr (Rig) rig = sounding_rig ("");

  rig_preroll (rig);

  g_autofree gchar *error = set_uri (rig, SUBJECT->uri, "?seed=1");

  g_assert_nonnull (strstr (error, "READY"));
}
GST_END_TEST

static GstMessage *
play (const gchar *player, const gchar *base, const gchar *query)
{
  g_autofree gchar *uri = g_strconcat (base, query, NULL);
  g_autoptr (GstElement) playbin = gst_object_ref_sink (gst_element_factory_make (player, NULL));

  g_object_set (
      playbin, "uri", uri, "audio-sink", gst_element_factory_make ("fakesink", NULL), NULL);
  /* Otherwise playbin 1.22 leaks a volume element, and the leaks tracer fails the test. */
  gst_util_set_object_arg (G_OBJECT (playbin), "flags", "audio+native-audio");
  gst_element_set_state (playbin, GST_STATE_PLAYING);

  GstMessage *message = gst_bus_timed_pop_filtered (
      GST_ELEMENT_BUS (playbin), NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);

  gst_element_set_state (playbin, GST_STATE_NULL);
  return message;
}

GST_START_TEST (playbin_plays_a_uri_or_says_what_is_wrong_with_it)
{
  g_autoptr (GstMessage) good = play ("playbin", SUBJECT->uri, "?duration=0.1");
  g_autoptr (GstMessage) bad = play ("playbin", SUBJECT->uri, "?duration=long");
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (GST_MESSAGE_TYPE (good), ==, GST_MESSAGE_EOS);
  gst_message_parse_error (bad, &error, NULL);
  g_assert_nonnull (strstr (error->message, "duration must be a number"));
}
GST_END_TEST

GST_START_TEST (a_hum_starts_at_once_whatever_its_offset)
{
  g_autoptr (Rig) rig = rig_new ("woprhumsrc");

  g_assert_null (set_uri (rig, "woprhum://", "?duration=1e9&timestamp-offset=-100000000000000000"));
  rig_preroll (rig);
  g_assert_cmpuint (rig_buffer (rig, 0)->offset, ==, G_GUINT64_CONSTANT (48000) * 100000000);
}
GST_END_TEST

GST_START_TEST (a_random_seed_is_new_each_time_and_can_be_read)
{
  g_autoptr (Rig) rig = rig_new ("%s", SUBJECT->factory);
  guint64 seeds[2];

  for (guint i = 0; i < G_N_ELEMENTS (seeds); i++) {
    g_random_set_seed (1);
    g_assert_null (set_uri (rig, SUBJECT->uri, "?seed=random"));
    g_object_get (rig->src, "seed", &seeds[i], NULL);
  }
  g_assert_cmpuint (seeds[0], !=, seeds[1]);
}
GST_END_TEST

/* Each follows a URI that set other things. */
static const gchar *const hum_uris[][2] = {
    {"", ""},
    {"fan", "machine=fan"},
    {"Server-Room/?level=-30", "machine=server-room level=-30"},
    {"?machine=rain&speed=0.5&origin=clock", "machine=rain speed=0.5"},
    {"?preset=busy-room", "@preset=busy-room"},
    {"?level=-18&preset=quiet-bed",
        "width=0.8 hiss=true drift=0.002 shimmer=1 shimmer-time=8 bursts=false"},
    {"fan?preset=default",
        "machine=fan level=-18 width=0.6 spacing=0.00045 drift=0.004 drift-time=3 "
        "voice-drift=0.0008 shimmer=2 shimmer-time=4"},
};

GST_START_TEST (a_hum_uri_sounds_as_its_properties_do)
{
  g_autoptr (Rig) rig = rig_new ("woprhumsrc duration=0.2");
  g_autoptr (Rig) expected = rig_new ("woprhumsrc duration=0.2 %s", hum_uris[__i__][1]);

  g_assert_null (set_uri (rig, "woprhum://", "wind?preset=recording&level=-3&speed=2"));
  g_assert_null (set_uri (rig, "woprhum://", hum_uris[__i__][0]));
  fail_unless (rig_same_bytes (rig_run (rig), rig_run (expected)));
}
GST_END_TEST

GST_START_TEST (a_bad_hum_uri_names_the_choices)
{
  static const gchar *const cases[][2] = {
      {"frige", "one of wopr, transformer,"},
      {"?machine=4", "not '4'"},
      {"?origin=now", "one of start, running-time, clock"},
      {"fan?machine=rain", "'machine' is given twice"},
      {"seed=7", "after a question mark"},
      {"?preset=loud", "quiet-bed"},
      {"?preset=default&preset=default", "twice"},
      {"?presets=default", "did you mean 'preset'"},
      {"?preset=default&wibble=1", "'wibble' is not a property"},
      {"?seed=any", "or random"},
      {"?profile-text=base:%20fan", "cannot set 'profile-text'"},
  };
  g_autoptr (Rig) rig = rig_new ("woprhumsrc");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree gchar *error = set_uri (rig, "woprhum://", cases[i][0]);

    fail_unless (error && strstr (error, cases[i][1]), "%s gave: %s", cases[i][0], error);
  }
}
GST_END_TEST

static Suite *
uri_suite (void)
{
  Suite *suite = suite_create ("uri");
  TCase *tcase = tcase_create ("general");

  setlocale (LC_ALL, "");
  suite_add_tcase (suite, tcase);
  add_for_each_subject (tcase, keys_set_properties_and_the_source_is_not_live);
  add_for_each_subject (tcase, a_number_takes_its_own_unit_and_no_other);
  add_for_each_subject (tcase, a_second_uri_inherits_nothing_from_the_first);
  add_for_each_subject (tcase, a_bad_uri_names_its_fault_and_changes_nothing);
  add_for_each_subject (tcase, an_unknown_name_or_a_file_is_an_error_that_names_it);
  add_for_each_subject (tcase, the_uri_cannot_change_while_playing);
  add_for_each_subject (tcase, playbin_plays_a_uri_or_says_what_is_wrong_with_it);
  tcase_add_test (tcase, a_hum_starts_at_once_whatever_its_offset);
  add_for_each_subject (tcase, a_random_seed_is_new_each_time_and_can_be_read);
  tcase_add_loop_test (tcase, a_hum_uri_sounds_as_its_properties_do, 0, G_N_ELEMENTS (hum_uris));
  tcase_add_test (tcase, a_bad_hum_uri_names_the_choices);
  return suite;
}

GST_CHECK_MAIN (uri)
