#include "tests/dsp/design/load.h"

#include <math.h>
#include <string.h>

/* The first draws from seed 0. */
#define DRAW_1 (3777279546 / 0x1p32)
#define DRAW_2 (2342155435 / 0x1p32)
#define DRAW_3 (1692513196 / 0x1p32)

/* Plays the design's cue `a`. */
static void
assert_plays (const gchar *text, const gchar *voices)
{
  g_autoptr (Fixture) fixture = fixture_new (text);

  g_assert_true (fixture_play (fixture, "a"));
  assert_voices (fixture, voices);
}

static void
test_at_adds_up_through_groups_and_uses (void)
{
  assert_plays ("cues: {a: {steps: [{at: 1, steps: [{at: 0.5, use: b}, tone: {freq: 2}]},"
                "  tone: {freq: 3}]}}\n"
                "instruments: {b: {steps: [{at: 0.25, tone: {freq: 1}}]}}",
      "1@1.75 2@1 3@0");
}

static void
test_loops_bind_i_n_and_it (void)
{
  assert_plays (
      "cues: {a: {steps: [{repeat: 2.9, at: it, tone: {freq: 10 * n + i}}]}}", "20@0 21@1");
  assert_plays ("tables: {t: [5, 7]}\n"
                "cues: {a: {steps: [{each: t, at: i / n, tone: {freq: it}}]}}",
      "5@0 7@0.5");
  assert_plays (
      "cues: {a: {steps: [{repeat: 0, tone: {freq: 1}}, {each: [], tone: {freq: 1}}]}}", "");
}

static void
test_an_inner_loop_hides_the_outer_until_it_ends (void)
{
  assert_plays ("cues: {a: {steps: [{each: [10, 20], let: {row: i}, steps: ["
                "  {each: [it + 1, it + 2], at: row, tone: {freq: it}}, tone: {freq: it}]}]}}",
      "11@0 12@0 10@0 21@1 22@1 20@0");
}

static void
test_lets_run_in_order_and_before_if (void)
{
  assert_plays (
      "params: {p: 1}\n"
      "cues: {a: {args: {f: 2}, let: {g: f + p, p: g * 10}, steps: ["
      "  {repeat: 3, let: {f: f + i}, if: f != 3, tone: {freq: f + p}}, tone: {freq: f}]}}",
      "32@0 34@0 2@0");
}

static void
test_a_use_has_names_of_its_own (void)
{
  assert_plays (
      "instruments:\n"
      "  outer: {args: {f: 1, g: 2}, let: {h: f + g}, steps: ["
      "    {use: inner, with: {g: f, f: g}}, tone: {freq: h}]}\n"
      "  inner: {args: {f: 0, g: 0}, steps: [{at: g, tone: {freq: f}}]}\n"
      "cues: {a: {let: {f: 7}, steps: [{use: outer, with: {f: f + 1}}, tone: {freq: f}]}}",
      "2@8 10@0 7@0");
}

static void
test_a_used_cue_gives_only_its_lets_and_steps (void)
{
  g_autoptr (Fixture) fixture = fixture_new (
      "cues: {a: {steps: [{use: b-b, with: {f: 3}}]},"
      "  b_b: {args: {f: 1}, let: {g: 2 * f}, gain: 9, pitch: 2, held: true, steps: [tone: {freq: g}]}}");

  g_assert_true (fixture_play (fixture, "a"));
  assert_voices (fixture, "6@0");
  g_assert_cmpfloat (fixture->values.gain * fixture->plan.voices[0].gain, ==, 0.3);
  g_assert_false (fixture->plan.voices[0].held);
}

static void
test_words_are_passed_on_and_switched (void)
{
  g_autoptr (Fixture) fixture = fixture_new (
      "instruments: {step: {args: {on: ice}, steps: [{switch: on, else: [tone: {freq: 9}],"
      "  cases: {ice: [tone: {freq: 1}], dry-grass: [tone: {freq: 2}]}}]}}\n"
      "cues: {a: {args: {ground: dry_grass}, let: {same: ground}, steps: [{use: step, with: {on: same}},"
      "  use: step, {use: step, with: {on: mud}, if: ground != ice}]}}");
  gdouble ground;

  g_assert_true (fixture_play (fixture, "a"));
  assert_voices (fixture, "2@0 1@0 9@0");

  fixture->inputs.args = &ground;
  ground = wopr_design_find_word (fixture->design, "ICE");
  g_assert_true (fixture_play (fixture, "a"));
  assert_voices (fixture, "1@0 1@0");

  ground = wopr_design_find_word (fixture->design, "lava");
  g_assert_true (fixture_play (fixture, "a"));
  assert_voices (fixture, "9@0 1@0 9@0");
}

static void
test_a_switch_takes_numbers_too (void)
{
  assert_plays ("cues: {a: {steps: [{repeat: 3, at: i, switch: i * 2,"
                "  cases: {0: [tone: {freq: 5}], 4: [tone: {freq: 6}]}}]}}",
      "5@0 6@2");
}

static void
test_steps_see_the_world (void)
{
  g_autoptr (Fixture) fixture =
      fixture_new ("params: {p: 0}\n"
                   "cues: {a: {steps: [{each: [time, beat, p, rung, hz(12)], tone: {freq: it}}]}}");

  fixture->inputs = (WoprPlayInputs){{(const gdouble[]){3}, 1, 2, .root_hz = 100}, NULL, 4};
  g_assert_true (fixture_play (fixture, "a"));
  assert_voices (fixture, "1@0 2@0 3@0 4@0 200@0");
}

static void
test_no_draw_depends_on_the_order_of_keys (void)
{
  g_autoptr (Fixture) fixture =
      fixture_new ("instruments: {b: {args: {f: 0, g: 0}, steps: [tone: {freq: f, gain: g}]}}\n"
                   "cues:\n"
                   "  a: {steps: [{at: &r 'rand(0, 1)', tone: {freq: *r, gain: *r}}]}\n"
                   "  c: {steps: [{tone: {gain: *r, freq: *r}, at: *r}]}\n"
                   "  d: {steps: [{with: {g: *r, f: *r}, use: b, at: *r}]}\n");

  for (guint i = 0; i < fixture->design->n_cues; i++) {
    g_assert_true (fixture_play (fixture, fixture->design->cues[i].name));
    g_assert_cmpfloat (fixture->plan.voices[0].at_s, ==, DRAW_1);
    g_assert_cmpfloat (fixture->plan.voices[0].freq_hz, ==, DRAW_2);
    g_assert_cmpfloat (fixture->plan.voices[0].gain, ==, DRAW_3);
  }
}

static void
test_the_stream_moves_on_by_what_a_play_draws (void)
{
  g_autoptr (Fixture) fixture = fixture_new (
      "cues: {a: {gain: &r 'rand(0, 1)', let: {f: *r}, steps: [tone: {freq: f, gain: *r}]}}");
  WoprRandom random = wopr_random_from_seed (0);

  wopr_planner_begin (
      fixture->planner, fixture->design->cues, &fixture->inputs, &random, &fixture->values);
  g_assert_cmpfloat (fixture->values.gain, ==, DRAW_2);
  g_assert_cmpuint (random.state, ==, 2342155435U);
  g_assert_true (wopr_planner_expand (fixture->planner, &random, &fixture->plan));
  g_assert_cmpuint (random.state, ==, 1692513196U);
}

static void
test_wild_numbers_are_clamped_or_drop_their_voice (void)
{
  g_autoptr (Fixture) fixture = fixture_new (
      "cues: {a: {args: {z: 0}, gain: z / z, pitch: 1 / z, near: [5, z], lowpass: [z / z, 9], steps: ["
      "  tone: {freq: 1 / z}, tone: {freq: 1, decay: z / z}, {at: 1 / z, tone: {freq: 2}},"
      "  {repeat: z / z, tone: {freq: 3}}, {if: z / z, tone: {freq: 4}}, layer: {freq: 5, duration: z},"
      "  {at: z - 1, stack: {freq: 1e9 + z, gain: z - 1e30, count: 99 + z, lowpass: z, decay: z}}]}}");

  g_assert_true (fixture_play (fixture, "a"));
  assert_voices (fixture, "100000@0");

  const WoprVoiceSpec *voice = fixture->plan.voices;

  g_assert_true (voice->gain == -1000 && voice->stack.count == 64 && voice->lowpass_hz == 1 &&
      voice->decay_s > 0);
  g_assert_true (
      fixture->values.gain == 0.3 && fixture->values.pitch == 16 && fixture->values.far > 5);
  g_assert_true (isnan (fixture->values.lowpass_max_hz));
}

static void
assert_warning (const WoprPlanWarning *warning, guint line, guint column, const gchar *cause)
{
  g_assert_cmpuint (warning->line, ==, line);
  g_assert_cmpuint (warning->column, ==, column);
  g_assert_nonnull (strstr (warning->text, cause));
}

static void
test_a_step_that_is_silent_by_mistake_is_named_once (void)
{
  g_autoptr (Fixture) fixture =
      fixture_new ("cues: {b: {}, a: {args: {z: 0}, steps: [\n"
                   " {repeat: 20, tone: {freq: 1 / z}},\n"
                   " {switch: z, cases: {1: []}, else: []},\n"
                   " {switch: z, cases: {0: []}}, {switch: z, cases: {1: []}},\n"
                   " {at: z / z, tone: {freq: 1}}]}}");

  g_assert_cmpstr (fixture->design->name, ==, "t.yaml");
  g_assert_true (fixture_play (fixture, "a"));
  g_assert_null (fixture->plan.failure);
  g_assert_cmpuint (fixture->plan.n_warnings, ==, 3);
  assert_warning (&fixture->plan.warnings[0], 2, 2, "not finite");
  assert_warning (&fixture->plan.warnings[1], 4, 31, "no case");
  assert_warning (&fixture->plan.warnings[2], 5, 2, "not finite");
  g_assert_true (fixture_play (fixture, "b"));
  g_assert_cmpuint (fixture->plan.n_warnings, ==, 0);
}

static void
test_warnings_are_bounded (void)
{
  g_autoptr (GString) text = g_string_new ("cues: {a: {steps: [");

  for (guint i = 0; i < 2 * WOPR_MAX_PLAN_WARNINGS; i++)
    g_string_append (text, "tone: {freq: 1 / time}, ");

  g_autoptr (Fixture) fixture = fixture_new (g_string_append (text, "]}}")->str);

  g_assert_true (fixture_play (fixture, "a"));
  g_assert_cmpuint (fixture->plan.n_warnings, ==, WOPR_MAX_PLAN_WARNINGS);
}

static void
test_a_failed_play_names_its_limit (void)
{
  g_autoptr (GString) text =
      g_string_new ("cues: {voices: {steps: [{repeat: 2000 + time, tone: {freq: 1}}]},"
                    " steps: {steps: [{repeat: 1e6 + time, steps: []}]},"
                    " operations: {steps: [{repeat: 60000 + time, steps: [], if: time");

  for (guint i = 0; i < 100; i++)
    g_string_append (text, " + time");

  g_autoptr (Fixture) fixture = fixture_new (g_string_append (text, "}]}}")->str);

  for (guint i = 0; i < fixture->design->n_cues; i++) {
    g_assert_false (fixture_play (fixture, fixture->design->cues[i].name));
    g_assert_nonnull (strstr (fixture->plan.failure, fixture->design->cues[i].name));
  }
}

static void
test_only_some_voices_of_a_held_cue_are_held (void)
{
  g_autoptr (Fixture) fixture =
      fixture_new ("bank: {sounds: {s: {duration: 1}}}\n"
                   "instruments: {b: {steps: [tone: {freq: 1}]}}\n"
                   "cues: {a: {held: true, steps: [{use: b, held: false}, use: b, bank: s,"
                   "  layer: {freq: 1, duration: 1}]}}");

  g_assert_true (fixture_play (fixture, "a"));
  g_assert_cmpuint (fixture->plan.n_voices, ==, 4);
  for (guint i = 0; i < 4; i++)
    g_assert_cmpint (fixture->plan.voices[i].held, ==, i == 1 || i == 2);
}

static void
revise (Fixture *fixture, gdouble first_arg, gdouble arg_now)
{
  WoprPlayInputs first = fixture->inputs, now = fixture->inputs;

  first.args = &first_arg;
  now.args = &arg_now;
  wopr_planner_revise (fixture->planner, fixture->design->cues, &first, &now,
      wopr_random_from_seed (0), &fixture->values, &fixture->plan);
}

static void
test_a_revision_keeps_the_structure_and_moves_the_numbers (void)
{
  g_autoptr (Fixture) fixture = fixture_new (
      "instruments: {b: {args: {f: 0}, let: {g: f * 10}, steps: [stack: {freq: g, count: f}]}}\n"
      "cues: {a: {args: {v: 0}, gain: v, steps: [{repeat: v, at: v, tone: {freq: v + n}},"
      "  {if: v > 2, tone: {freq: 99}}, {each: [v], use: b, with: {f: it}},"
      "  {switch: v, cases: {2: [tone: {freq: v}]}}]}}");

  revise (fixture, 2, 5);
  assert_voices (fixture, "7@2 7@2 50@0 5@0");
  g_assert_cmpuint (fixture->plan.voices[2].stack.count, ==, 2);
  g_assert_cmpfloat (fixture->values.gain, ==, 5);
}

static void
test_a_revision_keeps_the_draws (void)
{
  g_autoptr (Fixture) fixture = fixture_new (
      "cues: {a: {args: {v: 0}, let: {f: 'if(v > 2, 0, rand(0, 1))'}, pitch: 'rand(0, v)',"
      "  steps: [tone: {freq: 'f + rand(0, v)'}]}}");

  revise (fixture, 2, 5);
  assert_near (fixture->values.pitch, 5 * DRAW_2, 1e-12);
  assert_near (fixture->plan.voices[0].freq_hz, 5 * DRAW_3, 1e-12);
  revise (fixture, 5, 2);
  assert_near (fixture->plan.voices[0].freq_hz, DRAW_1 + 2 * DRAW_3, 1e-12);
}

static void
test_a_revision_silences_what_it_spoils_and_revives_nothing (void)
{
  g_autoptr (Fixture) fixture = fixture_new (
      "cues: {a: {args: {v: 0}, steps: [tone: {freq: 1 / v}, tone: {freq: 1 / (1 - v)}]}}");

  revise (fixture, 1, 0);
  assert_voices (fixture, "1@0");
  g_assert_cmpfloat (fixture->plan.voices[0].gain, ==, 0);
}

static void
test_a_cue_lists_each_sound_that_it_can_reach_once (void)
{
  g_autoptr (WoprDesign) design = load_design (
      "bank: {sounds: {s0: &s {duration: 1}, s1: *s, s2: *s, s3: *s}}\n"
      "cues: {a: {steps: [bank: s3, use: c, use: b, use: b]}, c: {steps: [use: b]}, d: {}}\n"
      "instruments: {b: {steps: [{switch: time, cases: {1: [bank: s1]}, else: [steps: [bank: s3]]}]}}");
  static const guint of_a[] = {3, 1}, of_c[] = {1, 3};
  const WoprCue *cues = design->cues;

  g_assert_cmpmem (cues[0].sounds, cues[0].n_sounds * sizeof (guint), of_a, sizeof of_a);
  g_assert_cmpmem (cues[1].sounds, cues[1].n_sounds * sizeof (guint), of_c, sizeof of_c);
  g_assert_cmpuint (cues[2].n_sounds, ==, 0);
}

static void
test_names_may_match_what_they_cannot_be_taken_for (void)
{
  assert_plays ("params: {x: 2}\n"
                "instruments: {stop: {args: {gain: 1, at: 3}, steps: [tone: {freq: at * x}]}}\n"
                "cues: {floor: {steps: [use: stop]}, a: {let: {pitch: 1}, steps: [use: floor]}}",
      "6@0");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/steps/at", test_at_adds_up_through_groups_and_uses);
  g_test_add_func ("/steps/loops", test_loops_bind_i_n_and_it);
  g_test_add_func ("/steps/nested-loops", test_an_inner_loop_hides_the_outer_until_it_ends);
  g_test_add_func ("/steps/let", test_lets_run_in_order_and_before_if);
  g_test_add_func ("/steps/use", test_a_use_has_names_of_its_own);
  g_test_add_func ("/steps/used-cue", test_a_used_cue_gives_only_its_lets_and_steps);
  g_test_add_func ("/steps/words", test_words_are_passed_on_and_switched);
  g_test_add_func ("/steps/number-switch", test_a_switch_takes_numbers_too);
  g_test_add_func ("/steps/world", test_steps_see_the_world);
  g_test_add_func ("/steps/key-order", test_no_draw_depends_on_the_order_of_keys);
  g_test_add_func ("/steps/stream", test_the_stream_moves_on_by_what_a_play_draws);
  g_test_add_func ("/steps/wild-numbers", test_wild_numbers_are_clamped_or_drop_their_voice);
  g_test_add_func ("/steps/warnings", test_a_step_that_is_silent_by_mistake_is_named_once);
  g_test_add_func ("/steps/many-warnings", test_warnings_are_bounded);
  g_test_add_func ("/steps/failure", test_a_failed_play_names_its_limit);
  g_test_add_func ("/steps/held", test_only_some_voices_of_a_held_cue_are_held);
  g_test_add_func ("/steps/sounds", test_a_cue_lists_each_sound_that_it_can_reach_once);
  g_test_add_func ("/steps/names", test_names_may_match_what_they_cannot_be_taken_for);
  g_test_add_func ("/revise/structure", test_a_revision_keeps_the_structure_and_moves_the_numbers);
  g_test_add_func ("/revise/draws", test_a_revision_keeps_the_draws);
  g_test_add_func ("/revise/spoilt", test_a_revision_silences_what_it_spoils_and_revives_nothing);
  return g_test_run ();
}
