#include "dsp/text/expr.h"
#include "dsp/text/note.h"
#include "tests/dsp/text/mistake.h"
#include "tests/support/measure.h"

#include <math.h>

/* The scope: x is 3, the word w is the one that starts with g, f is the note A4, and t is a table.
 */
static gdouble locals[] = {3, 'g', 0};
static const WoprTable table = {(const gdouble[]){10, 20, 30}, 3, WOPR_UNIT_NONE};
static const WoprExprInputs inputs = {{[WOPR_SOURCE_LOCALS] = locals}, 440};

static gboolean
find_variable (gpointer user_data, const gchar *name, WoprBinding *binding)
{
  gboolean is_word = g_str_equal (name, "w");

  if (g_str_equal (name, "f")) {
    *binding = (WoprBinding){WOPR_SOURCE_LOCALS, 2, TRUE, WOPR_UNIT_HZ};
    return TRUE;
  }
  *binding = (WoprBinding){WOPR_SOURCE_LOCALS, is_word, is_word, WOPR_UNIT_NONE};
  return is_word || g_str_equal (name, "x");
}

static const WoprTable *
find_table (gpointer user_data, const gchar *name)
{
  return g_str_equal (name, "t") ? &table : NULL;
}

static gdouble
number_word (gpointer user_data, const gchar *word)
{
  return word[0];
}

static void
fail_unknown (gpointer user_data, const WoprYamlNode *node, const gchar *name, gboolean is_table,
    GError **error)
{
  wopr_yaml_fail (node, error, "no %s %s", is_table ? "table" : "name", name);
}

static WoprExpr *
compile (const gchar *text, GError **error)
{
  static const WoprExprScope scope = {find_variable, find_table, number_word, fail_unknown, NULL};
  WoprYamlNode node = {.kind = WOPR_YAML_SCALAR, .file = "t.yaml", .text = text};

  return wopr_expr_compile (&node, "it", WOPR_UNIT_ANY, &scope, error);
}

static void
load (const gchar *text, GError **error)
{
  g_free (compile (text, error));
}

static gdouble
evaluate (const gchar *text, WoprRandom *random)
{
  g_autoptr (GError) error = NULL;
  g_autofree WoprExpr *expr = compile (text, &error);

  g_assert_no_error (error);
  return wopr_expr_evaluate (expr, &inputs, random);
}

static const struct {
  const gchar *text;
  gdouble value;
} laws[] = {{"1 + 2 * x", 7}, {"(1 + 2) * x", 9}, {"10 - x - 2", 5}, {"12 / x / 2", 2},
    {"2 ^ x ^ 2", 512}, {"-x ^ 2", -9}, {"2 ^ -1", 0.5}, {"- -x", 3}, {"+x", 3}, {"x-1", 2},
    {"010 + .5 + 5e-1", 11}, {"7 % x", 1}, {"-7 % x", 2}, {"7 % -x", -2}, {"5.5 % 2", 1.5},
    {"x < 3", 0}, {"x <= 3", 1}, {"x > 2", 1}, {"x >= 4", 0}, {"x == 1 + 2", 1}, {"x != 3", 0},
    {"1 or 0 and 0", 1}, {"not x == 4", 1}, {"not 0 and 0", 0}, {"2 AND -5", 1}, {"TRUE", 1},
    {"false or false", 0}, {"not 0 / 0", 1}, {"t[1.9]", 20}, {"t[-5]", 10}, {"t[1 / 0]", 30},
    {"t[t[0] - 9]", 20}, {"if(x > 2, 5, 6)", 5}, {"if(0, 1 / 0, 6)", 6}, {"hz(12)", 880},
    {"hz(-24)", 110}, {"db(-20)", 0.1}, {"min(x, 2)", 2}, {"Max (x, 2)", 3}, {"clamp(x, 4, 9)", 4},
    {"clamp(x, 0, 1)", 1}, {"abs(-x)", 3}, {"floor(-0.5)", -1}, {"sqrt(x * x)", 3},
    {"presence(0.3, 0.3)", 0.5}, {"presence(0.2, 0.3)", 0}, {"presence(0.35, 0.3)", 0.84375},
    {"presence(0.25, 0.5, 1)", 0.15625}, {"presence(1, 1, 0)", 1}, {"w == grass", 1},
    {"w != dry-sand and w == w", 1}, {"x\n+ 1\n", 4}, {"sin(pi / 6)", 0.5}, {"cos(PI)", -1},
    {"exp(log(x) * 2)", 9}, {"log(10)", G_LN10}, {"round(2.5)", 3}, {"round(-x / 2)", -2},
    {"round(0.49)", 0}, {"lerp(10, 20, x)", 40}, {"len(t)", 3}, {"2 kHz + x * 10hz", 2030},
    {"x * 50ms + 1e3MS + .5s", 1.65}, {"-20dB", 0.1}, {"x * -20 dB", 0.3}, {"1 - 20dB", -9},
    {"-(20dB)", -10}, {"-20dB ^ 2", 0.01}, {"db(-20dB)", 0.1}, {"db(-14dB - 6dB) * 20dB", 1},
    {"A4", 440}, {"A0 * 2", 55}, {"C#4 - Db4", 0}, {"B#3 / C4", 1}, {"(A#4 / A4) ^ 12", 2},
    {"1 / 5ms", 200}};

static void
test_operators_and_functions_follow_their_laws (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (laws); i++) {
    g_test_message ("%s", laws[i].text);
    assert_near (evaluate (laws[i].text, NULL), laws[i].value, 1e-12);
  }
}

static void
test_nan_is_not_hidden (void)
{
  static const gchar *const texts[] = {"t[0 / 0]", "min(0 / 0, 1)", "max(1, 0 / 0)",
      "clamp(sqrt(-1), 0, 1)", "1 % 0", "presence(0 / 0, 1)"};

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_true (isnan (evaluate (texts[i], NULL)));
}

static void
test_draws_run_left_to_right_and_none_is_skipped (void)
{
  const gdouble first = 3777279546 / 0x1p32, second = 2342155435 / 0x1p32;
  WoprRandom random = wopr_random_from_seed (0);

  assert_near (evaluate ("rand(10, 20) - rand(0, 1)", &random), 10 + 10 * first - second, 1e-12);

  random = wopr_random_from_seed (0);
  assert_near (
      evaluate ("if(0 and pick(t), irand(1, 1), rand(0, 1))", &random), 1692513196 / 0x1p32, 1e-12);
}

static void
test_irand_and_pick_reach_both_ends_evenly (void)
{
  static const gchar *const texts[] = {"irand(-1, 1) + 1", "irand(2, 0)", "pick(t) / 10 - 1"};
  WoprRandom random = wopr_random_from_seed (5);

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++) {
    guint counts[3] = {0};

    for (guint draw = 0; draw < 3000; draw++) {
      gdouble value = evaluate (texts[i], &random);

      g_assert_true (value == 0 || value == 1 || value == 2);
      counts[(guint) value]++;
    }
    for (guint j = 0; j < 3; j++)
      assert_near (counts[j], 1000, 100);
  }
}

static guint
needs (const gchar *text)
{
  g_autofree WoprExpr *expr = compile (text, NULL);

  return wopr_expr_needs (expr);
}

static void
test_an_expression_knows_what_it_needs (void)
{
  g_assert_cmpuint (needs ("db(t[1]) * 2"), ==, 0);
  g_assert_cmpuint (needs ("hz(x)"), ==, WOPR_NEEDS_ROOT | 1U << WOPR_SOURCE_LOCALS);
  g_assert_cmpuint (needs ("pick(t)"), ==, WOPR_NEEDS_RANDOM);
}

static WoprExprResult
trace (const gchar *text, guint varying)
{
  g_autofree WoprExpr *expr = compile (text, NULL);
  WoprRandom random = wopr_random_from_seed (0);

  return wopr_expr_trace (expr, &inputs, &random, varying);
}

static void
test_a_trace_follows_short_circuits (void)
{
  /* hz() reads the root, which is held still, and keeps these from being folded at load. */
  static const gchar *const steady[] = {"hz(0)", "hz(0) < 1 and x", "x and hz(0) < 1",
      "hz(0) or rand(0, 1)", "if(hz(0), 2, x)", "if(not hz(0), pick(t), 2)",
      "hz(0) < 1 or (hz(0) < 2 and x % 2 == 0)"};
  static const gchar *const varying[] = {"x", "-x", "t[x]", "pick(t)", "irand(1, 2)", "0 * x",
      "hz(0) and x", "x or hz(0) < 1", "x < 1 and x < 2", "x or x", "if(x, 1, 2)",
      "if(hz(0), x, 2)", "if(not hz(0), 2, x)", "clamp(1, 0, x)", "clamp(1, x, 2)"};
  const guint mask = WOPR_NEEDS_RANDOM | 1U << WOPR_SOURCE_LOCALS;

  for (guint i = 0; i < G_N_ELEMENTS (steady); i++)
    g_assert_false (trace (steady[i], mask).varies);
  for (guint i = 0; i < G_N_ELEMENTS (varying); i++)
    g_assert_true (trace (varying[i], mask).varies);
  g_assert_true (trace ("hz(0)", WOPR_NEEDS_ROOT).varies);
  for (guint i = 0; i < G_N_ELEMENTS (laws); i++)
    assert_near (trace (laws[i].text, mask).value, laws[i].value, 1e-12);
}

static void
test_length_and_depth_stop_at_their_limits (void)
{
  static const gchar *const openers[] = {"(", "-", "not ", "2^", "t[", "abs("};
  g_autoptr (GString) text = g_string_new ("x");

  append_repeated (text, "+x", 511);
  g_assert_cmpfloat (evaluate (text->str, NULL), ==, 3 * 512);
  append_repeated (text, "+x", 1);
  assert_refused (load, text->str, "1,024 characters");

  /* The most operations for each character. */
  g_string_assign (text, "-f");
  append_repeated (text, "+f", 511);
  g_assert_cmpfloat (evaluate (text->str, NULL), ==, 440 * 510);

  g_string_truncate (text, 0);
  append_repeated (text, "x+1*(", 64);
  g_string_append (text, "x");
  append_repeated (text, ")", 64);
  g_assert_cmpfloat (evaluate (text->str, NULL), ==, 3 * 65);

  for (guint i = 0; i < G_N_ELEMENTS (openers); i++) {
    g_string_truncate (text, 0);
    append_repeated (text, openers[i], 200);
    assert_refused (load, text->str, "limit of 64");
  }
}

static const Mistake mistakes[] = {
    {"name", "x + y", "no name y"},
    {"table", "u[0]", "no table u"},
    {"function", "sqr(x)", "did you mean \"sqrt\""},
    {"too-few", "rand(1)", "write rand(low, high)"},
    {"none", "abs()", "cannot take 0 values"},
    {"comma", "x * 1,5", "decimal comma"},
    {"comma-in-call", "rand(0,5, 1)", "decimal comma"},
    {"unit", "440Hertz", "from \"Hertz\" on; put an operator"},
    {"mixed-units", "rand(50ms, 2 * C4)", "mixes a time with a frequency"},
    {"note-as-semitones", "hz(C4)", "hz() takes semitones"},
    {"small-note", "c4", "no name c4"},
    {"length-of-a-number", "len(x)", "no table x"},
    {"hexadecimal", "0x10", "from \"x10\" on"},
    {"unfinished", "x +", "ends too soon"},
    {"unclosed", "(x", "add )"},
    {"assignment", "x = 1", "=="},
    {"chain", "0 < x < 1", "a < b and b < c"},
    {"word-as-number", "w + 1", "w is a word"},
    {"pick-of-a-list", "pick(1, 2)", "the name of a table"},
};

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  locals[2] = wopr_note_to_word ("A4");
  g_test_add_func ("/expr/laws", test_operators_and_functions_follow_their_laws);
  g_test_add_func ("/expr/nan", test_nan_is_not_hidden);
  g_test_add_func ("/expr/draws", test_draws_run_left_to_right_and_none_is_skipped);
  g_test_add_func ("/expr/even-picks", test_irand_and_pick_reach_both_ends_evenly);
  g_test_add_func ("/expr/needs", test_an_expression_knows_what_it_needs);
  g_test_add_func ("/expr/trace", test_a_trace_follows_short_circuits);
  g_test_add_func ("/expr/limits", test_length_and_depth_stop_at_their_limits);
  add_mistakes ("/expr/refuses", load, mistakes, G_N_ELEMENTS (mistakes));
  return g_test_run ();
}
