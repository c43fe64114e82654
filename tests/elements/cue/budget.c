/* What a gamecue:// URI may cost. Unchecked, each that is refused here would take minutes or more,
 * or over 64 MiB. */
#include "tests/elements/cue/game.h"

#define LOUD "{repeat: 1000, stack: {freq: 99, count: 64, wave: sawtooth, hold: 60}}"
#define LARGE_BANK \
  "{cues: {a: {" SHORT_TONE "}}, bank: {sounds: {s: {lazy: true, duration: 60, variants: 8}}}}"
#define TAPS_4 "[4, 0], [4, 0], [4, 0], [4, 0]"

static Rig *
uri_game (const gchar *rest, const gchar *design)
{
  Rig *rig = game_new (NULL, NULL, 0);
  g_autofree gchar *escaped = g_uri_escape_string (design != NULL ? design : "", NULL, FALSE);
  g_autofree gchar *uri =
      g_strconcat ("gamecue://", rest, design != NULL ? "&design-text=" : "", escaped, NULL);

  fail_unless (gst_uri_handler_set_uri (GST_URI_HANDLER (rig->src), uri, NULL));
  return rig;
}

static const struct {
  const gchar *uri, *design, *blamed;
} refusals[] = {
    {"engine?duration=1e9&timestamp-offset=-100000000000000000", NULL, "timestamp-offset needs"},
    {"engine?fade-out=1&script=engine%3Bcoin%2Cat%3D1e9", NULL, "fade-out needs"},
    {"a?fade-out=1&at=1e9", "{cues: {a: {}}, music: {layers: {l: {hum: {}, gain: 1}}}}",
        "fade-out needs"},
    {"a?fade-out=1&at=1e9", "{cues: {a: {}}, music: {events: [{cue: a, beats: 1, if: beat < 0}]}}",
        "fade-out needs"},
    {"a?fade-out=1&at=1e9", "{cues: {a: {}}, music: {start: s, sections: {s: {tempo: 1000}}}}",
        "fade-out needs"},
    {"a?fade-out=1",
        "{cues: {a: {}}, music: {start: s, sections: {s: {meter: 64, bars: 4096, parts: [&p {cue: a, step: 1/64, notes: x, if: 0}, *p, *p, *p, *p, *p, *p, *p]}}}}",
        "fade-out needs"},
    {"a?samplesperbuffer=1000000&duration=60",
        "{cues: {a: {}}, music: {layers: {a: &l {hum: {machine: rain, speed: 4}}, "
        "b: *l, c: *l, d: *l, e: *l, f: *l, g: *l, h: *l}}}",
        "the first buffer needs"},
    {"a?",
        "{cues: {a: {}}, music: {layers: {a: &l {hum: {machine: server-room}}, "
        "b: *l, c: *l, d: *l, e: *l, f: *l, g: *l, h: *l}}}",
        "the space with the music needs more than the 64 MiB"},
    {"a?samplesperbuffer=1000000", "cues: {a: {steps: [" LOUD "]}}", "the first buffer needs"},
    {"a?",
        "{cues: {a: {steps: [{bank: s}]}}, bank: {sounds: {s: {duration: 60, steps: [" LOUD "]}}}}",
        "the bank needs more than the second of work"},
    {"a?", LARGE_BANK, "the bank needs more than the 64 MiB"},
    {"a?", "{cues: {a: {}}, space: {taps: [" TAPS_4 ", " TAPS_4 ", " TAPS_4 ", " TAPS_4 "]}}",
        "the space with the music needs more than the 64 MiB"},
};

GST_START_TEST (test_a_uri_past_its_budget_is_refused_with_the_cause)
{
  g_autoptr (Rig) rig = uri_game (refusals[__i__].uri, refusals[__i__].design);
  g_autofree gchar *error = NULL;

  if (strstr (refusals[__i__].blamed, "space") != NULL)
    rig_set_caps (rig, "rate=384000");
  error = rig_run_to_error (rig);
  assert_contains (error, refusals[__i__].blamed);
  g_assert_cmpuint (rig->bytes->len, ==, 0);
}
GST_END_TEST;

GST_START_TEST (test_aliases_cannot_make_a_short_uri_large)
{
  g_autoptr (GString) design = g_string_new ("cues: {a: {steps: [&s0 {tone: {freq: 1");
  g_autoptr (Rig) rig = NULL;
  g_autofree gchar *error = NULL;

  for (guint i = 0; i < 200; i++)
    g_string_append (design, "-time");
  g_string_append (design, "}}]}");
  for (guint i = 1; i <= 12; i++)
    g_string_append_printf (
        design, ", c%u: {steps: [&s%u {steps: [*s%u, *s%u]}]}", i, i, i - 1, i - 1);
  g_string_append (design, "}");
  rig = uri_game ("a?", design->str);
  error = rig_run_to_error (rig);
  assert_contains (error, "that a URI may use");
}
GST_END_TEST;

GST_START_TEST (test_a_uri_within_its_budget_sounds_as_the_properties_do)
{
  g_autoptr (Rig) uri = uri_game ("engine?fade-out=1&script=coin%2Cat%3D20", NULL);
  g_autoptr (Rig) plain = game_new (NULL, "coin,at=20; engine", 0);

  g_object_set (plain->src, "fade-out", 1.0, NULL);
  fail_unless (rig_same_bytes (rig_run (uri), rig_run (plain)));
}
GST_END_TEST;

GST_START_TEST (test_long_echoes_are_charged_only_for_their_run_up)
{
  g_autoptr (Rig) rig = uri_game ("?fade-out=1&script=set%2Cx%3D1%2Cat%3D2000%3Ba%2Cat%3D2001",
      "{params: {x: 0}, cues: {a: {}}, music: {layers: {"
      "a: &l {hum: {echo_feedback: 0.95, echo_delay_left: 4}, gain: x}, "
      "b: *l, c: *l, d: *l, e: *l, f: *l, g: *l, h: *l}}}");

  g_object_set (rig->src, "num-buffers", 1, NULL);
  g_assert_cmpuint (rig_run (rig)->bytes->len, >, 0);
}
GST_END_TEST;

GST_START_TEST (test_a_design_that_the_app_sets_is_not_charged)
{
  g_autoptr (Rig) rig = uri_game ("a?", "cues: {a: {}}");

  g_object_set (rig->src, "design-text", LARGE_BANK, NULL);
  g_assert_cmpfloat (game_amplitude (rig_run (rig), 0, 1000, 0.03), >, 0.05);
}
GST_END_TEST;

GST_START_TEST (test_a_uri_that_adds_no_work_leaves_the_app_unlimited)
{
  g_autoptr (Rig) rig = uri_game ("?seed=3", NULL);

  g_object_set (
      rig->src, "script", "set,intensity=1; coin,at=400", "fade-out", 2.0, "num-buffers", 1, NULL);
  g_assert_cmpuint (rig_run (rig)->bytes->len, >, 0);
}
GST_END_TEST;

static Suite *
cue_budget_suite (void)
{
  Suite *suite = suite_create ("cue_budget");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_loop_test (
      tests, test_a_uri_past_its_budget_is_refused_with_the_cause, 0, G_N_ELEMENTS (refusals));
  tcase_add_test (tests, test_aliases_cannot_make_a_short_uri_large);
  tcase_add_test (tests, test_a_uri_within_its_budget_sounds_as_the_properties_do);
  tcase_add_test (tests, test_long_echoes_are_charged_only_for_their_run_up);
  tcase_add_test (tests, test_a_design_that_the_app_sets_is_not_charged);
  tcase_add_test (tests, test_a_uri_that_adds_no_work_leaves_the_app_unlimited);
  return suite;
}

GST_CHECK_MAIN (cue_budget)
