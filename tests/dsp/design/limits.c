/* What is just within each limit works, and what is just past it is refused. */
#include "dsp/cue/design/recipe.h"
#include "tests/dsp/design/load.h"

#include <string.h>

typedef struct {
  const gchar *name, *before, *item, *after;
  guint limit;
} Count;

static const Count counts[] = {
    {"cues", "cues:\n", "  c#: {steps: [tone: {freq: 1}]}\n", "", 10000},
    {"args", "cues: {a: {args: {", "a#: 1, ", "}}}", 32},
    {"params", "params: {", "p#: 1, ", "}", 256},
    {"buses", "buses: {master: , sfx: , music: , ", "b#: , ", "}", 61},
    {"taps", "space: {taps: [", "[4, 0], ", "]}", 16},
    {"waves", "waves: {", "w#: [1], ", "}", 128},
    {"harmonics", "waves: {w: [", "1, ", "]}", 1024},
    {"reverbs", "bank: {reverbs: {", "r#: {length: 1}, ", "}}", 64},
    {"modes", "bank: {reverbs: {room: {modes: [", "99, ", "]}}}", 64},
    {"layers", "music: {layers: {", "l#: {hum: }, ", "}}", 64},
    {"notes", "music: {layers: {l: {drone: {notes: [", "0, ", "]}}}}", 64},
    {"events", "cues: {a: }\nmusic: {events: [", "{cue: a, beats: 1}, ", "]}", 1024},
    {"voices", "cues: {a: {steps: [", "tone: {freq: 1}, ", "]}}", 1024},
    {"names", "cues: {a: {let: {", "v#: 1, ", "}}}", 4096},
};

static gchar *
spell (const Count *count, guint n_items)
{
  GString *text = g_string_new (count->before);

  append_repeated (text, count->item, n_items);
  return g_string_free (g_string_append (text, count->after), FALSE);
}

static void
test_a_count_stops_at_its_limit (gconstpointer data)
{
  const Count *count = data;
  g_autofree gchar *most = spell (count, count->limit), *more = spell (count, count->limit + 1);

  wopr_design_unref (load_design (most));
  assert_refused (try_design, more, "limit");
}

/* The cue `a` reaches a tone through instruments, each of which has `uses` steps of the next. */
static gchar *
spell_chain (guint length, guint uses, const gchar *last_steps)
{
  GString *text = g_string_new ("cues: {a: {steps: [use: u0]}}\ninstruments:\n");

  for (guint i = 0; i + 1 < length; i++) {
    g_autofree gchar *use = g_strdup_printf ("use: u%u, ", i + 1);

    g_string_append_printf (text, "  u%u: {steps: [", i);
    append_repeated (text, use, uses);
    g_string_append (text, "]}\n");
  }
  g_string_append_printf (text, "  u%u: {steps: [%s]}", length - 1, last_steps);
  return g_string_free (text, FALSE);
}

static void
test_a_chain_of_use_stops_before_the_stack_does (void)
{
  g_autofree gchar *longest = spell_chain (255, 1, "tone: {freq: 7}");
  g_autofree gchar *longer = spell_chain (256, 1, "tone: {freq: 7}");
  g_autofree gchar *endless = spell_chain (30000, 1, "");
  g_autoptr (Fixture) fixture = fixture_new (longest);

  g_assert_true (fixture_play (fixture, "a"));
  assert_voices (fixture, "7@0");
  assert_refused (try_design, longer, "limit of 256");
  assert_refused (try_design, endless, "limit of 256");
}

static void
test_what_is_sure_to_multiply_is_refused_at_load (void)
{
  g_autofree gchar *loud = spell_chain (100, 2, "tone: {freq: 7}");
  g_autofree gchar *silent = spell_chain (100, 2, "");

  assert_refused (try_design, loud, "1,024 voices");
  assert_refused (try_design, silent, "65,536 steps");
  assert_refused (try_design,
      "cues: {a: {steps: [@{repeat: 33, steps: [{repeat: 32, tone: {freq: 1}}]}]}}",
      "1,024 voices; repeat less");
  assert_refused (try_design,
      "cues: {a: {steps: [@{repeat: 999, steps: [{repeat: 999, if: 0, steps: []}]}]}}",
      "65,536 steps");
}

static gboolean
plays_with (const gchar *steps, gdouble count)
{
  g_autofree gchar *text = g_strdup_printf ("cues: {a: {args: {c: 0}, steps: [%s]}}", steps);
  g_autoptr (Fixture) fixture = fixture_new (text);

  fixture->inputs.args = &count;
  return fixture_play (fixture, "a");
}

static void
test_what_may_multiply_stops_as_it_runs (void)
{
  g_assert_true (plays_with ("{repeat: 2000, if: i < c, tone: {freq: 1}}", 1024));
  g_assert_false (plays_with ("{repeat: 2000, if: i < c, tone: {freq: 1}}", 1025));
  g_assert_true (plays_with ("{repeat: c, steps: []}", 65536));
  g_assert_false (plays_with ("{repeat: c, steps: []}", 65537));
  g_assert_false (plays_with ("{repeat: c, steps: []}", 1e300));
  g_assert_false (plays_with ("{repeat: c, steps: [{repeat: c, if: 0, steps: []}]}", 60000));
  g_assert_false (plays_with ("{repeat: c, steps: [{repeat: 0, steps: []}]}", 60000));
}

static void
test_arithmetic_is_counted_too (void)
{
  g_autoptr (GString) step = g_string_new ("{repeat: c, steps: [], if: i");

  append_repeated (step, "+i", 499);
  g_string_append (step, "}");
  g_assert_true (plays_with (step->str, 100));
  g_assert_false (plays_with (step->str, 5000));
}

static void
test_lists_of_sounds_cannot_grow_without_bound (void)
{
  g_autoptr (GString) text = g_string_new ("bank:\n  sounds:\n");

  append_repeated (text, "    s#: {duration: 1}\n", 4000);
  g_string_append (text, "instruments: {any: {steps: [{switch: time, cases: {");
  append_repeated (text, "#: [bank: s#], ", 4000);
  g_string_append (text, "}}]}}\ncues:\n");
  append_repeated (text, "  c#: {steps: [use: any]}\n", 4000);
  assert_refused (try_design, text->str, "16,000,000");
}

static void
test_aliases_share_an_expression_where_it_means_the_same (void)
{
  g_autoptr (Fixture) fixture = fixture_new (
      "params: {p: 1}\ncues: {a: {steps: ["
      "{at: &e p + 1, tone: {freq: 1}}, {at: *e, tone: {freq: 2}},"
      "{let: {p: 5}, at: *e, tone: {freq: 3}}, {let: {q: 0, p: 7}, at: *e, tone: {freq: 4}}]}}");
  const WoprStep *steps = fixture->design->cues[0].recipe->steps.items;

  g_assert_true (steps[0].at_s == steps[1].at_s);
  g_assert_true (fixture_play (fixture, "a"));
  assert_voices (fixture, "1@2 2@2 3@6 4@8");
}

/* One expression of 1,000 characters, 16,000 times over. */
static gchar *
spell_aliases (void)
{
  GString *text = g_string_new ("params: {p: 1}\ncues: {a: {steps: [&s {steps: [], each: [&e p");

  append_repeated (text, "+p", 499);
  append_repeated (text, ", *e", 124);
  g_string_append (text, "]}");
  append_repeated (text, ", *s", 127);
  return g_string_free (g_string_append (text, "]}}"), FALSE);
}

static void
assert_over_budget (const gchar *text, const gchar *says)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (wopr_design_load_text ("t.yaml", text, strlen (text), &(WoprBudget){0}, &error));
  assert_error_says (error, says);
}

static void
test_a_budget_refuses_a_short_design_that_costs_much (void)
{
  g_autofree gchar *aliases = spell_aliases ();
  g_autoptr (GString) large = g_string_new ("waves: {w: &w {harmonics: 1024, amplitude: 1");
  g_autoptr (GString) slow = g_string_new (large->str);

  append_repeated (slow, "+k", 499);
  g_string_append (large, "}");
  g_string_append (slow, "}");
  append_repeated (large, ", w#: *w", 127);
  append_repeated (slow, ", w#: *w", 127);
  assert_over_budget (aliases, "with its aliases expanded, needs more than the 64 MiB");
  assert_over_budget (g_string_append (large, "}")->str, "building the waves needs more");
  assert_over_budget (g_string_append (slow, "}")->str, "more than the second of work");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (counts); i++) {
    g_autofree gchar *path = g_strconcat ("/limits/count/", counts[i].name, NULL);

    g_test_add_data_func (path, &counts[i], test_a_count_stops_at_its_limit);
  }
  g_test_add_func ("/limits/chain", test_a_chain_of_use_stops_before_the_stack_does);
  g_test_add_func ("/limits/at-load", test_what_is_sure_to_multiply_is_refused_at_load);
  g_test_add_func ("/limits/as-it-runs", test_what_may_multiply_stops_as_it_runs);
  g_test_add_func ("/limits/arithmetic", test_arithmetic_is_counted_too);
  g_test_add_func ("/limits/sounds", test_lists_of_sounds_cannot_grow_without_bound);
  g_test_add_func ("/limits/aliases", test_aliases_share_an_expression_where_it_means_the_same);
  g_test_add_func ("/budget/refuses", test_a_budget_refuses_a_short_design_that_costs_much);
  return g_test_run ();
}
