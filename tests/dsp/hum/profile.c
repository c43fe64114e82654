/* Reading profiles, and the examples that we ship. */
#include <string.h>

#include "dsp/core/error.h"
#include "dsp/hum/profile-private.h"
#include "dsp/text/schema.h"
#include "dsp/text/yaml.h"
#include "tests/dsp/hum/recording.h"

#define SPECTRUM "spectrum: [[1, 0], [2, 0]]"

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
      {"base: none", "p.yaml:1:1: the profile makes no sound*"},
      {"base: frige", "p.yaml:1:7: *\"fridge\"*"},
      {"name: [a]", "p.yaml:1:7: *name*"},
      {"properties: {levl: -3}", "p.yaml:1:14: *\"level\"*"},
      {"properties: {speed: 5}", "p.yaml:1:21: speed is 5*0 to 4"},
      {"properties: {echo: 7}", "p.yaml:1:20: *echo*"},
      {"properties: {seed: 3}", "p.yaml:1:14: a profile has no seed*"},
      {"properties: {burst_rate: 3, burst-rate: 4}", "p.yaml:1:29: *\"burst-rate\" is repeated*"},
      {"{base: fan, noise: [{" SPECTRUM ", pulse: [&p {cycle: shaft, gains: [1]}, *p]}]}",
          "p.yaml:1:69: *\"shaft\" already*"},
      {"noise: [{" SPECTRUM ", gust: [&g {level: 3, shared: true}, *g]}]",
          "p.yaml:1:*: *shared gust with this time already*"},
      {"tone_level: 99", "p.yaml:1:13: tone_level is 99*"},
      {"cycles: {a: {}}", "p.yaml:1:10: cycle \"a\" has no freq*"},
      {"cycles: {a: {freq: 0}}", "p.yaml:1:20: freq is 0*"},
      {"cycles: {a: {freq: 9, harmonics: [[1, 90]]}}", "p.yaml:1:39: *phase in turns is 90*"},
      {"cycles: {a: {freq: 9, harmonics: [[1]]}}", "p.yaml:1:35: *[amplitude, phase]*"},
      {"{base: fan, cycles: {}}", "p.yaml:1:21: the base's noise pulses*\"shaft\"*"},
      {"noise: {spectrum: []}", "p.yaml:1:8: *noise*list*"},
      {"noise: [{level: 0}]", "p.yaml:1:9: the noise has no spectrum*"},
      {"noise: [{spectrum: [[9, 0]]}]", "p.yaml:1:20: the spectrum has no width*"},
      {"noise: [{spectrum: [[9, 0], [8, 0]]}]", "p.yaml:1:30: 8 Hz comes after 9 Hz*"},
      {"noise: [{spectrum: [[0, 0], [8, 0]]}]", "p.yaml:1:22: *frequency is 0*"},
      {"noise: [{" SPECTRUM ", density: 0}]", "p.yaml:1:47: density is 0*"},
      {"noise: [{" SPECTRUM ", gust: {pitch: 3}}]", "p.yaml:1:52: pitch is 3*"},
      {"noise: [{" SPECTRUM ", pulse: {gains: [1]}}]", "p.yaml:1:45: the pulse has no cycle*"},
      {"noise: [{" SPECTRUM ", pulse: {cycle: a, gains: [1]}}]",
          "p.yaml:1:53: unknown cycle \"a\"; add*"},
      {"{base: fan, noise: [{" SPECTRUM ", pulse: {cycle: shft, gains: [1]}}]}",
          "p.yaml:1:65: *\"shaft\"*"},
      {"{base: fan, noise: [{" SPECTRUM ", pulse: {cycle: shaft, gains: [0]}}]}",
          "p.yaml:1:79: no gain is above 0*"},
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
  assert_limit ("cycles:", "  c#: {freq: 9}", 16, "p.yaml:18:3: *17 cycles*16");
  assert_limit ("cycles:\n a: {freq: 9, harmonics: [1]}\n b:\n  freq: 9\n  harmonics:", "  - #",
      4095, "p.yaml:4101:5: *too many harmonics*4096*");
  assert_limit ("noise:", "- {spectrum: [[#, 0], [99, 0]]}", 16, "p.yaml:18:3: *17 noises*16");
  assert_limit ("noise:\n- spectrum:", "  - [#, 0]", 256, "p.yaml:259:5: *257 points*256");
  assert_limit ("noise:\n- " SPECTRUM "\n  gust:", "  - time: #", 4, "p.yaml:8:5: *5 gusts*4");
  assert_limit ("base: fan\nnoise:\n- " SPECTRUM "\n  pulse:\n   cycle: shaft\n   gains:", "   - #",
      256, "p.yaml:263:6: *257 gains*256");
  assert_limit ("cycles: {c1: &c {freq: 9}, c2: *c, c3: *c, c4: *c, c5: *c}\n"
                "noise:\n- " SPECTRUM "\n  pulse:",
      "  - {cycle: c#, gains: [1]}", 4, "p.yaml:9:5: *5 pulses*4");

  g_autofree gchar *name = g_strdup_printf ("name: a%0255d", 0);
  g_autofree gchar *longer = g_strconcat (name, "a", NULL);
  g_autoptr (WoprHumProfile) named = load (name, NULL);

  g_assert_nonnull (named);
  assert_refused (longer, "p.yaml:1:7: *256 bytes*");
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
test_only_a_rate_that_leaves_nothing_is_refused (void)
{
  static const gchar *const texts[] = {"partials: [[9000, 1], [5000, 1], [50, 0]]",
      "{base: none, noise: [{spectrum: [[5000, 0], [9000, 0]]}]}",
      "{base: none, cycles: {a: {freq: 2500, harmonics: [0, 1]}}}",
      "{base: none, bursts: {a: {partials: [[5000, 1]]}}}"};

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++) {
    g_autoptr (WoprHumProfile) profile = load (texts[i], NULL);
    g_autoptr (GError) error = NULL;

    g_assert_true (wopr_hum_profile_check_rate (profile, 10001, NULL));
    g_assert_false (wopr_hum_profile_check_rate (profile, 10000, &error));
    assert_message (error, "p.yaml: *5000 Hz*10000 Hz*");
  }
}

static void
test_a_base_gives_what_is_left_out (void)
{
  g_autoptr (WoprHumProfile) fan = load ("base: fan\nproperties: {drift_time: 7, hiss: on}", NULL);
  WoprHumSettings set = wopr_hum_settings_unset (), settings;

  set.shimmer_db = 5;
  settings = wopr_hum_profile_resolve (fan, &set);
  g_assert_cmpstr (wopr_hum_profile_get_name (fan), ==, "Fan");
  g_assert_cmpuint (fan->n_noises, ==, 1);
  g_assert_cmpfloat (settings.shimmer_db, ==, 5);
  g_assert_cmpfloat (settings.drift_time_s, ==, 7);
  g_assert_cmpfloat (settings.hiss, ==, 1);
  g_assert_cmpfloat (settings.drift, ==, 0.002);
  g_assert_cmpfloat (settings.shimmer_time_s, ==, 4);
}

static void
test_no_base_has_only_what_it_is_given (void)
{
  const gchar *options = "hiss=1 hiss-level=0 rumble-level=0 burst-rate=600 drift=0 shimmer=0";
  g_autoptr (Recording) bare =
      record ((Setup){.profile = "{base: none, partials: [[2000, 1]]}", .options = options}, 2);
  g_autoptr (Recording) rumbling = record (
      (Setup){.profile = "{base: none, partials: [[2000, 1]], rumble: {}}", .options = options}, 2);

  g_assert_cmpuint (bare->bursts->len, ==, 0);
  g_assert_cmpfloat (signal_band_db (recording_channel (bare, 0), 4096, 0, 1800), <, -100);
  assert_near (signal_band_db (recording_channel (rumbling, 0), 4096, 0, 1800), -18, 1.5);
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
test_the_schema_has_each_option_and_machine (void)
{
  g_autoptr (WoprYaml) schema =
      wopr_yaml_load_text ("schema", WOPR_PROFILE_SCHEMA, strlen (WOPR_PROFILE_SCHEMA), NULL, NULL);
  const WoprYamlNode *keys = wopr_yaml_get (wopr_yaml_root (schema), "properties");
  const WoprYamlNode *bases = wopr_yaml_get (wopr_yaml_get (keys, "base"), "enum");
  const WoprYamlNode *options = wopr_yaml_get (wopr_yaml_get (keys, "properties"), "properties");

  g_assert_cmpuint (bases->n_items, ==, WOPR_HUM_N_MACHINES + 1);
  for (guint i = 0; i < WOPR_HUM_N_MACHINES; i++)
    g_assert_cmpstr (bases->items[i]->text, ==, wopr_hum_machine_names[i]);
  g_assert_cmpuint (options->n_items, ==, WOPR_HUM_N_OPTIONS);
  for (const WoprOption *option = wopr_hum_options; option->name != NULL; option++) {
    const WoprYamlNode *key = wopr_yaml_get (options, option->name);

    g_assert_nonnull (key);
    if (option->is_switch)
      continue;
    g_assert_cmpfloat (
        g_ascii_strtod (wopr_yaml_get (key, "minimum")->text, NULL), ==, option->min);
    g_assert_cmpfloat (
        g_ascii_strtod (wopr_yaml_get (key, "maximum")->text, NULL), ==, option->max);
  }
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
  g_test_add_func ("/hum/profile/only-a-rate-that-leaves-nothing-is-refused",
      test_only_a_rate_that_leaves_nothing_is_refused);
  g_test_add_func (
      "/hum/profile/a-base-gives-what-is-left-out", test_a_base_gives_what_is_left_out);
  g_test_add_func (
      "/hum/profile/no-base-has-only-what-it-is-given", test_no_base_has_only_what_it_is_given);
  g_test_add_func (
      "/hum/profile/what-is-left-out-is-the-woprs", test_what_is_left_out_is_the_woprs);
  g_test_add_func (
      "/hum/profile/a-profiles-bursts-replace-the-woprs", test_a_profiles_bursts_replace_the_woprs);
  g_test_add_func (
      "/hum/profile/the-examples-sound-as-described", test_the_examples_sound_as_described);
  g_test_add_func ("/hum/profile/the-schema-has-each-option-and-machine",
      test_the_schema_has_each_option_and_machine);
  return g_test_run ();
}
