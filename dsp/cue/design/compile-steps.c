/* Steps: their forms, and the keys that any of them takes. */
#include "dsp/cue/design/compiler.h"
#include "dsp/text/note.h"

#include <math.h>

/* A voice's form is FORM_VOICE + its WoprVoiceKind, and an import's is FORM_IMPORT + its kind. */
enum {
  FORM_USE,
  FORM_STEPS,
  FORM_SWITCH,
  FORM_VOICE,
  FORM_BANK = FORM_VOICE + WOPR_VOICE_BANK, /* its keys are the step's own */
  FORM_IMPORT,                              /* a bank part, with a sound of its own */
};

#define COMMON_KEYS "at", "if", "let", "repeat", "each", "every", "held"

static const gchar *const common_keys[] = {COMMON_KEYS, NULL};
static const gchar *const companions[][4] = {
    [FORM_USE] = {"with"},
    [FORM_SWITCH] = {"cases", "else"},
    [FORM_BANK] = {"gain", "send"},
    [FORM_IMPORT] = {"gain", "send", "loop", "stream"},
};

/* NULL past the last. */
static const gchar *
key_of (guint form)
{
  static const gchar *const keys[FORM_VOICE] = {"use", "steps", "switch"};

  if (form >= FORM_IMPORT)
    return wopr_import_key (form - FORM_IMPORT);
  return form < FORM_VOICE ? keys[form] : wopr_voice_step_key (form - FORM_VOICE);
}

static gboolean
compile_any (
    WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what, const WoprExpr **expr)
{
  return wopr_compile_value (compiler, node, what, WOPR_UNIT_ANY, -G_MAXDOUBLE, G_MAXDOUBLE, expr);
}

/* A number, or a word that is passed on. */
static gboolean
compile_either (WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what,
    const WoprExpr **expr, gboolean *is_word)
{
  *expr = wopr_compile_word_variable (compiler, node);
  *is_word = *expr != NULL;
  return *is_word || compile_any (compiler, node, what, expr);
}

static gboolean
compile_word (WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what, gdouble *number)
{
  if (!wopr_yaml_expect_scalar (node, what, compiler->error))
    return FALSE;
  if (!wopr_is_word (node->text) && !wopr_is_note (node->text)) {
    return wopr_yaml_fail (node, compiler->error,
        "%.64s takes words, because its default is one; write a word in place of \"%.64s\"", what,
        node->text);
  }
  *number = wopr_compiler_number_word (compiler, node->text);
  return TRUE;
}

gboolean
wopr_compile_lets (WoprCompiler *compiler, const WoprYamlNode *node, WoprLets *lets)
{
  if (node == NULL)
    return TRUE;
  if (!wopr_yaml_expect_map (node, "let", compiler->error))
    return FALSE;

  const WoprExpr **values = wopr_compiler_new (compiler, const WoprExpr *, node->n_items);

  *lets = (WoprLets){values, node->n_items, compiler->locals->len};
  compiler->defining = node;
  for (guint i = 0; i < node->n_items; i++) {
    const gchar *name = wopr_compiler_name (compiler, node->keys[i], WOPR_NAME_VARIABLE);
    gboolean is_word;

    if (name == NULL || !compile_either (compiler, node->items[i], name, &values[i], &is_word))
      return FALSE;
    wopr_scope_add (compiler, name, is_word, wopr_expr_get_unit (values[i]));
  }
  compiler->defining = NULL;
  return TRUE;
}

/* An argument whose default is a note also takes a frequency. */
static gboolean
is_frequency_for_note (WoprCompiler *compiler, const WoprYamlNode *node, const WoprVariable *arg)
{
  return arg->unit == WOPR_UNIT_HZ && !wopr_is_note (node->text) &&
      (!wopr_is_word (node->text) || wopr_scope_has (compiler, node->text));
}

static gboolean
compile_number_for (WoprCompiler *compiler, const WoprYamlNode *node, const WoprVariable *arg,
    const WoprExpr **expr)
{
  if (!wopr_compile_value (
          compiler, node, arg->name, wopr_variable_unit (arg), -G_MAXDOUBLE, G_MAXDOUBLE, expr))
    return FALSE;
  if (node != NULL && arg->takes_words)
    *expr = wopr_compiler_keep (compiler, wopr_expr_new_note_word (*expr));
  return TRUE;
}

static gboolean
compile_argument (WoprCompiler *compiler, const WoprYamlNode *node, const WoprVariable *arg,
    const WoprExpr **expr)
{
  gdouble word = 0;

  if (node == NULL || !arg->takes_words)
    return compile_number_for (compiler, node, arg, expr);
  *expr = wopr_compile_word_variable (compiler, node);
  if (*expr != NULL)
    return TRUE;
  if (is_frequency_for_note (compiler, node, arg)) {
    g_array_append_vals (compiler->maybe_words, &(WoprMaybeWord){node->text, expr}, 1);
    return compile_number_for (compiler, node, arg, expr);
  }
  if (!compile_word (compiler, node, arg->name, &word))
    return FALSE;
  *expr = wopr_compiler_keep (compiler, wopr_expr_new_number (word));
  return TRUE;
}

void
wopr_settle_maybe_words (WoprCompiler *compiler)
{
  for (guint i = 0; i < compiler->maybe_words->len; i++) {
    const WoprMaybeWord *given = &g_array_index (compiler->maybe_words, WoprMaybeWord, i);
    gint word = wopr_design_find_word (&compiler->store->design, given->text);

    if (word >= 0)
      *given->expr = wopr_compiler_keep (compiler, wopr_expr_new_number (word));
  }
}

gboolean
wopr_compile_with (WoprCompiler *compiler, const WoprYamlNode *node, const WoprRecipe *recipe,
    const WoprExpr *const **args)
{
  const WoprExpr **values = wopr_compiler_new (compiler, const WoprExpr *, recipe->n_args);
  const gchar *names[WOPR_MAX_ARGS + 1] = {NULL};

  for (guint i = 0; i < recipe->n_args; i++)
    names[i] = recipe->args[i].name;
  if (recipe->n_args == 0 && wopr_count_items (node) > 0) {
    return wopr_yaml_fail (node, compiler->error,
        "%s has no arguments; give it args, or remove this with", recipe->name);
  }
  if (!wopr_yaml_expect_map (node, "with", compiler->error))
    return FALSE;
  for (guint i = 0; i < wopr_count_items (node); i++) {
    const WoprYamlNode *key = node->keys[i];

    if (!g_strv_contains (names, key->text))
      return wopr_yaml_fail_unknown (key, "argument", key->text, names, compiler->error);
  }

  for (guint i = 0; i < recipe->n_args; i++) {
    if (!compile_argument (compiler, wopr_yaml_get (node, names[i]), &recipe->args[i], &values[i]))
      return FALSE;
  }
  *args = values;
  return TRUE;
}

static gboolean
compile_each (WoprCompiler *compiler, const WoprYamlNode *node, WoprLoop *loop)
{
  if (node->kind == WOPR_YAML_SCALAR) {
    loop->table = wopr_compiler_find (compiler, compiler->tables, node, "table");
    loop->n_items = loop->table != NULL ? loop->table->n_values : 0;
    return loop->table != NULL;
  }
  if (!wopr_yaml_expect_list (node, "each", compiler->error))
    return FALSE;

  const WoprExpr **items = wopr_compiler_new (compiler, const WoprExpr *, node->n_items);

  loop->items = items;
  loop->n_items = node->n_items;
  for (guint i = 0; i < node->n_items; i++) {
    if (!compile_any (compiler, node->items[i], "this entry", &items[i]))
      return FALSE;
  }
  return TRUE;
}

static gboolean
compile_loop (WoprCompiler *compiler, const WoprYamlNode *node, WoprStep *step)
{
  const WoprYamlNode *repeat = wopr_yaml_get (node, "repeat"), *each = wopr_yaml_get (node, "each");

  if (repeat == NULL && each == NULL)
    return TRUE;
  if (repeat != NULL && each != NULL) {
    return wopr_yaml_fail (each, compiler->error,
        "a step takes repeat or each, not both; put one of them in an inner list of steps");
  }

  WoprLoop *loop = wopr_compiler_new (compiler, WoprLoop, 1);

  if (each != NULL ? !compile_each (compiler, each, loop)
                   : !wopr_compile_value (compiler, repeat, "repeat", WOPR_UNIT_NONE, 0,
                         WOPR_MAX_PLAY_STEPS, &loop->count))
    return FALSE;
  step->loop = loop;
  loop->first_slot = compiler->locals->len;
  wopr_scope_add (compiler, "i", FALSE, WOPR_UNIT_NONE);
  wopr_scope_add (compiler, "n", FALSE, WOPR_UNIT_NONE);
  wopr_scope_add (compiler, "it", FALSE, WOPR_UNIT_NONE);
  return TRUE;
}

static gboolean
compile_cases (
    WoprCompiler *compiler, const WoprYamlNode *node, const gchar *word_subject, WoprStep *step)
{
  WoprCase *cases = wopr_compiler_new (compiler, WoprCase, node->n_items);
  g_autoptr (GTree) seen = g_tree_new (wopr_compare_doubles);

  step->choice.cases = cases;
  step->choice.n_cases = node->n_items;
  for (guint i = 0; i < node->n_items; i++) {
    const WoprYamlNode *key = node->keys[i];
    gdouble *value = &cases[i].value;

    if (g_str_equal (key->text, "else"))
      return wopr_yaml_fail (key, compiler->error, "else is not a case; put it beside cases");
    if (word_subject != NULL ? !compile_word (compiler, key, word_subject, value)
                             : !wopr_compile_constant (compiler, key, "this case", WOPR_UNIT_ANY,
                                   WOPR_RANGE_ANY, value))
      return FALSE;
    if (g_tree_lookup (seen, value) != NULL)
      return wopr_yaml_fail (key, compiler->error, "this case is repeated; remove one");
    g_tree_insert (seen, value, value);
    if (!wopr_compile_steps (compiler, node->items[i], &cases[i].steps))
      return FALSE;
  }
  return TRUE;
}

static gboolean
compile_switch (WoprCompiler *compiler, const WoprYamlNode *node, WoprStep *step)
{
  const WoprYamlNode *subject = wopr_yaml_get (node, "switch");
  const WoprYamlNode *cases = wopr_compiler_require (compiler, node, "the switch", "cases");
  gboolean is_word;

  step->kind = WOPR_STEP_SWITCH;
  return cases != NULL && wopr_yaml_expect_map (cases, "cases", compiler->error) &&
      compile_either (compiler, subject, "switch", &step->choice.subject, &is_word) &&
      compile_cases (compiler, cases, is_word ? subject->text : NULL, step) &&
      wopr_compile_steps (compiler, wopr_yaml_get (node, "else"), &step->choice.otherwise);
}

static gboolean
compile_use (WoprCompiler *compiler, const WoprYamlNode *node, WoprStep *step)
{
  step->kind = WOPR_STEP_USE;
  step->use.first_slot = compiler->locals->len;
  step->use.recipe = wopr_compiler_find (
      compiler, compiler->usable, wopr_yaml_get (node, "use"), "instrument or cue");
  return step->use.recipe != NULL &&
      wopr_compile_with (compiler, wopr_yaml_get (node, "with"), step->use.recipe, &step->use.args);
}

static gboolean
compile_form (WoprCompiler *compiler, const WoprYamlNode *node, guint form, WoprStep *step)
{
  const WoprYamlNode *value = wopr_yaml_get (node, key_of (form));

  if (form == FORM_USE)
    return compile_use (compiler, node, step);
  if (form == FORM_SWITCH)
    return compile_switch (compiler, node, step);
  if (form == FORM_STEPS) {
    step->kind = WOPR_STEP_GROUP;
    return wopr_compile_steps (compiler, value, &step->group);
  }
  step->kind = WOPR_STEP_VOICE;
  step->voice = form >= FORM_BANK ? wopr_compile_voice (compiler, node, WOPR_VOICE_BANK)
                                  : wopr_compile_voice (compiler, value, form - FORM_VOICE);
  return step->voice != NULL;
}

static gboolean
refuse_formless (WoprCompiler *compiler, const WoprYamlNode *node)
{
  g_autoptr (GString) forms = g_string_new (key_of (0));

  for (guint form = 1; key_of (form) != NULL; form++)
    g_string_append_printf (forms, ", %s", key_of (form));

  g_autofree gchar *all = g_strjoin (", ", forms->str, COMMON_KEYS, "with", "cases", "else", NULL);
  g_auto (GStrv) keys = g_strsplit (all, ", ", -1);

  return wopr_yaml_expect_keys (node, "a step", (const gchar *const *) keys, compiler->error) &&
      wopr_yaml_fail (node, compiler->error, "this step plays nothing; add one of %s", forms->str);
}

static gboolean
find_form (WoprCompiler *compiler, const WoprYamlNode *node, guint *form)
{
  const gchar *found = NULL;

  for (guint i = 0; node->kind == WOPR_YAML_MAP && i < node->n_items; i++) {
    for (guint candidate = 0; key_of (candidate) != NULL; candidate++) {
      if (!g_str_equal (node->keys[i]->text, key_of (candidate)))
        continue;
      if (found != NULL) {
        return wopr_yaml_fail (node->keys[i], compiler->error,
            "this step has both %s and %s; make them two steps", found, key_of (candidate));
      }
      found = key_of (candidate);
      *form = candidate;
    }
  }
  return found != NULL || refuse_formless (compiler, node);
}

/* A key on the wrong side of a voice's braces is the commonest slip. */
static gboolean
check_sides (WoprCompiler *compiler, const WoprYamlNode *node, WoprVoiceKind kind)
{
  const WoprYamlNode *voice = wopr_yaml_get (node, wopr_voice_step_key (kind));

  for (guint i = 0; i < node->n_items; i++) {
    if (wopr_voice_has_key (kind, node->keys[i]->text)) {
      return wopr_yaml_fail (node->keys[i], compiler->error,
          "%s is a key of the voice; move it inside %s", node->keys[i]->text,
          wopr_voice_step_key (kind));
    }
  }
  for (guint i = 0; voice->kind == WOPR_YAML_MAP && i < voice->n_items; i++) {
    if (g_strv_contains (common_keys, voice->keys[i]->text)) {
      return wopr_yaml_fail (voice->keys[i], compiler->error,
          "%s is a key of the step; move it out, beside %s", voice->keys[i]->text,
          wopr_voice_step_key (kind));
    }
  }
  return TRUE;
}

static gboolean
check_keys (WoprCompiler *compiler, const WoprYamlNode *node, guint form)
{
  const gchar *const *own = companions[MIN (form, FORM_IMPORT)];
  const gchar *keys[] = {key_of (form), COMMON_KEYS, own[0], own[1], own[2], own[3], NULL};

  return (form < FORM_VOICE || form >= FORM_BANK ||
             check_sides (compiler, node, form - FORM_VOICE)) &&
      wopr_yaml_expect_keys (node, "a step", keys, compiler->error);
}

/* An instrument cannot know what will use it. */
static gboolean
compile_every (WoprCompiler *compiler, const WoprYamlNode *node, WoprStep *step)
{
  const WoprDeclaration *owner = compiler->current;

  if (node != NULL && owner->kind != WOPR_RECIPE_INSTRUMENT &&
      !(owner->cue != NULL && owner->cue->held)) {
    return wopr_yaml_fail (node, compiler->error,
        "every repeats a step until its cue is stopped; %s",
        owner->cue != NULL ? "give the cue held: true, or use repeat"
                           : "in a bank sound, use repeat");
  }
  step->n_outer_slots = step->lets.values != NULL ? step->lets.first_slot : compiler->locals->len;
  return wopr_compile_value (
      compiler, node, "every", WOPR_UNIT_SECONDS, WOPR_RANGE_EVERY, &step->every_s);
}

static gboolean
compile_step (WoprCompiler *compiler, const WoprYamlNode *node, WoprStep *step)
{
  guint n_slots = compiler->locals->len, form = 0;

  *step = (WoprStep){.line = node->line, .column = node->column, .may_hold = TRUE};
  if (!find_form (compiler, node, &form) || !check_keys (compiler, node, form) ||
      !wopr_compile_flag (compiler, node, "held", &step->may_hold) ||
      !compile_loop (compiler, node, step) ||
      !wopr_compile_lets (compiler, wopr_yaml_get (node, "let"), &step->lets) ||
      !compile_every (compiler, wopr_yaml_get (node, "every"), step) ||
      !compile_any (compiler, wopr_yaml_get (node, "if"), "if", &step->condition) ||
      !wopr_compile_value (compiler, wopr_yaml_get (node, "at"), "at", WOPR_UNIT_SECONDS,
          WOPR_RANGE_TIME, &step->at_s) ||
      !compile_form (compiler, node, form, step))
    return FALSE;
  wopr_scope_cut (compiler, n_slots);
  return TRUE;
}

gboolean
wopr_compile_steps (WoprCompiler *compiler, const WoprYamlNode *node, WoprSteps *steps)
{
  if (node == NULL)
    return TRUE;
  if (!wopr_yaml_expect_list (node, "steps", compiler->error))
    return FALSE;

  WoprStep *items = wopr_compiler_new (compiler, WoprStep, node->n_items);

  *steps = (WoprSteps){items, node->n_items};
  for (guint i = 0; i < node->n_items; i++) {
    if (!compile_step (compiler, node->items[i], &items[i]))
      return FALSE;
  }
  return TRUE;
}
