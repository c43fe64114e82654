/* Reading profiles, and the examples that we ship. */
#include <string.h>

#include "dsp/core/error.h"
#include "dsp/hum/profile-private.h"
#include "tests/dsp/hum/recording.h"

static WoprHumProfile *
load (const gchar *text, GError **error)
{
  return wopr_hum_profile_load_text ("p.yaml", text, strlen (text), error);
}

static void
assert_message (const GError *error, const gchar *pattern)
{
  g_assert_error (error, WOPR_ERROR, WOPR_ERROR_INVALID);
  if (!g_pattern_match_simple (pattern, error->message))
    g_assert_cmpstr (error->message, ==, pattern);
}

static void
assert_refused (const gchar *text, const gchar *pattern)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (load (text, &error));
  assert_message (error, pattern);
}

static void
test_each_mistake_gives_its_place_and_cause (void)
{
  static const gchar *const cases[][2] = {
      {"version: 2", "p.yaml:1:10: *version*"},
      {"[1, 2]", "p.yaml:1:1: *"},
      {"version: 1\npartails: []", "p.yaml:2:1: *\"partails\"*\"partials\"*"},
      {"partials: []", "p.yaml:1:11: partials is empty*"},
      {"partials:", "p.yaml:1:*: partials is empty*"},
      {"partials: [50, 1]", "p.yaml:1:12: *[Hz, amplitude]*"},
      {"partials: [[50, 1], [-3, 1]]", "p.yaml:1:22: *frequency is -3*more than 0"},
      {"partials: [[0, 1]]", "p.yaml:1:13: *frequency is 0*"},
      {"partials: [[low, 1]]", "p.yaml:1:13: *number*"},
      {"partials: [[50, -1]]", "p.yaml:1:17: *amplitude is -1*"},
      {"partials: [[50, 0]]", "p.yaml:1:11: every partial's amplitude is 0*"},
      {"bursts: [ping]", "p.yaml:1:9: *bursts*"},
      {"bursts: {relay: {}}", "p.yaml:1:10: burst \"relay\" has no partials*"},
      {"bursts: {relay: {partials: []}}", "p.yaml:1:28: partials is empty*"},
      {"bursts: {\"\": {partials: [[9, 1]]}}", "p.yaml:1:10: *no name*"},
      {"bursts: {a: {partials: [[9, 0], [8, 1]]}}", "p.yaml:1:29: *put a louder one first"},
      {"bursts: {ping: {weight: 0}}", "p.yaml:1:25: weight is 0*"},
      {"bursts: {ping: {atack: 1}}", "p.yaml:1:17: *\"attack\"*"},
      {"bursts: {ping: {hold: 72}}", "p.yaml:1:23: hold is 72*0 to 10"},
      {"bursts: {ping: {spread: 1.5}}", "p.yaml:1:25: spread is 1.5*"},
      {"timing: {gap: [0.009, 1]}", "p.yaml:1:16: gap is 0.009*0.01*"},
      {"timing: {rest: [2, 1]}", "p.yaml:1:16: *shortest first"},
      {"timing: {rest: 2}", "p.yaml:1:16: *[shortest, longest]*"},
      {"hiss: {cutof: 900}", "p.yaml:1:8: *\"cutoff\"*"},
      {"rumble: {tilt: 0}", "p.yaml:1:16: tilt is 0*"},
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (cases[i][0], cases[i][1]);
}

/* `item` may hold a #, which becomes its number. */
static void
assert_limit (const gchar *head, const gchar *item, guint limit, const gchar *pattern)
{
  g_autoptr (GString) text = g_string_new (head);
  g_auto (GStrv) halves = g_strsplit (item, "#", 2);

  for (guint i = 1; i <= limit + 1; i++) {
    if (i > limit) {
      g_autoptr (WoprHumProfile) at_limit = load (text->str, NULL);

      g_assert_nonnull (at_limit);
    }
    g_string_append_printf (text, "\n%s%u%s", halves[0], i, halves[1]);
  }
  assert_refused (text->str, pattern);
}

static void
test_limits_are_exact (void)
{
  assert_limit ("partials:", "- [#, 1]", 4096, "p.yaml:4098:3: *4097 partials*4096");
  assert_limit ("bursts:", "  k#: {partials: [[9, 1]]}", 64, "p.yaml:66:3: *65 kinds*64");
  assert_limit ("bursts:\n a:\n  partials:", "  - [#, 1]", 32, "p.yaml:36:5: *33 partials*32");
}

static void
test_a_missing_file_is_named (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (wopr_hum_profile_load_file ("no-such-profile.yaml", &error));
  g_assert_error (error, WOPR_ERROR, WOPR_ERROR_UNREADABLE);
  g_assert_nonnull (strstr (error->message, "no-such-profile.yaml"));
}

static void
test_a_partial_that_could_pass_nyquist_is_refused (void)
{
  g_autoptr (WoprHumProfile) drone = load ("partials: [[50, 1], [3950, 1]]", NULL);
  g_autoptr (WoprHumProfile) burst = load ("bursts: {a: {partials: [[5000, 1]]}}", NULL);
  g_autoptr (GError) drone_error = NULL;
  g_autoptr (GError) burst_error = NULL;
  WoprHumSettings settings = wopr_hum_settings_default ();

  g_assert_true (wopr_hum_profile_check_rate (drone, &settings, 8052, NULL));
  g_assert_false (wopr_hum_profile_check_rate (drone, &settings, 8051, &drone_error));
  assert_message (drone_error, "p.yaml:1:22: *3950 Hz*4025.8* Hz*8051 Hz*");
  settings.drift = 0;
  g_assert_true (wopr_hum_profile_check_rate (drone, &settings, 8000, NULL));
  g_assert_false (wopr_hum_profile_check_rate (burst, &settings, 8000, &burst_error));
  assert_message (burst_error, "p.yaml:1:26: *5000 Hz*");
}

static void
test_what_is_left_out_is_the_woprs (void)
{
  static const gchar *const texts[] = {"version: 1", "{}",
      "bursts: {ping: {level: -19}, pong: {}}\ntiming: {gap: [0.08, 0.42]}\nhiss: {tilt: 200}\nrumble:"};
  g_autoptr (Recording) builtin = record ((Setup){.options = "hiss=1 burst-rate=400"}, 3);

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++) {
    g_autoptr (Recording) recording =
        record ((Setup){.profile = texts[i], .options = "hiss=1 burst-rate=400"}, 3);

    g_assert_cmpfloat (recording_difference (recording, builtin, 0), ==, 0);
  }
}

static void
test_a_profiles_bursts_replace_the_woprs (void)
{
  g_autoptr (WoprHumProfile) profile =
      load ("bursts: {pong: {}, relay: {partials: [[900, 1]]}}", NULL);

  g_assert_cmpuint (profile->n_kinds, ==, 2);
  g_assert_cmpint (wopr_hum_profile_find_burst (profile, "relay"), ==, 1);
  g_assert_cmpint (wopr_hum_profile_find_burst (profile, "ping"), ==, -1);
}

static void
test_the_examples_sound_as_described (void)
{
  static const struct {
    const gchar *file;
    gdouble strongest_hz;
  } examples[] = {{"transformer.yaml", 100}, {"server-room.yaml", 347.5}, {"starship.yaml", 61.8}};

  for (guint i = 0; i < G_N_ELEMENTS (examples); i++) {
    g_autofree gchar *here = g_path_get_dirname (__FILE__);
    g_autofree gchar *path =
        g_build_filename (here, "../../../examples/profiles", examples[i].file, NULL);
    g_autofree gchar *text = NULL;
    g_autoptr (WoprHumProfile) profile = wopr_hum_profile_load_file (path, NULL);
    g_autoptr (Recording) recording = NULL;

    g_assert_nonnull (profile);
    g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
    recording = record (
        (Setup){.profile = text, .options = "drift=0 voice-drift=0 shimmer=0", .rate = 16000}, 20);
    g_assert_true (wopr_hum_profile_check_rate (profile, 8000, NULL));
    assert_near (
        signal_strongest_hz (signal_thinned (recording_channel (recording, 0), 4), 20, 1900),
        examples[i].strongest_hz, 0.02);
    assert_near (to_db (signal_rms (recording_channel (recording, 0))), -18, 0.3);
    g_assert_cmpfloat (signal_peak (recording_channel (recording, 0)), <, 0.7);
    g_assert_cmpuint (recording->bursts->len, >, 3);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/hum/profile/each-mistake-gives-its-place-and-cause",
      test_each_mistake_gives_its_place_and_cause);
  g_test_add_func ("/hum/profile/limits-are-exact", test_limits_are_exact);
  g_test_add_func ("/hum/profile/a-missing-file-is-named", test_a_missing_file_is_named);
  g_test_add_func ("/hum/profile/a-partial-that-could-pass-nyquist-is-refused",
      test_a_partial_that_could_pass_nyquist_is_refused);
  g_test_add_func (
      "/hum/profile/what-is-left-out-is-the-woprs", test_what_is_left_out_is_the_woprs);
  g_test_add_func (
      "/hum/profile/a-profiles-bursts-replace-the-woprs", test_a_profiles_bursts_replace_the_woprs);
  g_test_add_func (
      "/hum/profile/the-examples-sound-as-described", test_the_examples_sound_as_described);
  return g_test_run ();
}
