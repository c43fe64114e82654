/* What the names in an expression mean at each point of the file. */
#include "dsp/cue/design/compiler.h"

typedef struct {
  const gchar *name;
  gboolean is_word;
  WoprUnit unit;
  gpointer hidden; /* what `slots` held for the name before */
} Local;

typedef struct {
  const gchar *name;
  WoprExprSource source;
  guint index;
  const gchar *home; /* where it has a meaning */
} Builtin;

#define IN_A_LOOP "in a step with repeat or each; pass it to an instrument through with"

static const Builtin builtins[] = {
    {"time", WOPR_SOURCE_CLOCK, WOPR_CLOCK_TIME, NULL},
    {"beat", WOPR_SOURCE_CLOCK, WOPR_CLOCK_BEAT, NULL},
    {"tempo", WOPR_SOURCE_CLOCK, WOPR_CLOCK_TEMPO, NULL},
    {"bar", WOPR_SOURCE_CLOCK, WOPR_CLOCK_BAR, NULL},
    {"rung", WOPR_SOURCE_PLAY, WOPR_PLAY_RUNG, "in a cue or an instrument; use it there"},
    {"variant", WOPR_SOURCE_PLAY, WOPR_PLAY_VARIANT,
        "in a bank sound or an instrument; use it there"},
    {"i", WOPR_SOURCE_LOCALS, WOPR_LOOP_I, IN_A_LOOP},
    {"n", WOPR_SOURCE_LOCALS, WOPR_LOOP_N, IN_A_LOOP},
    {"it", WOPR_SOURCE_LOCALS, WOPR_LOOP_IT, IN_A_LOOP},
};

void
wopr_scope_init (WoprCompiler *compiler)
{
  compiler->locals = g_array_new (FALSE, FALSE, sizeof (Local));
  compiler->expressions = g_hash_table_new (NULL, NULL);
  compiler->slots = g_tree_new (wopr_compare_texts);
}

void
wopr_scope_clear (WoprCompiler *compiler)
{
  g_tree_unref (compiler->slots);
  g_hash_table_unref (compiler->expressions);
  g_array_unref (compiler->locals);
}

void
wopr_scope_add (WoprCompiler *compiler, const gchar *name, gboolean is_word, WoprUnit unit)
{
  Local local = {name, is_word, unit, g_tree_lookup (compiler->slots, name)};

  g_array_append_val (compiler->locals, local);
  g_tree_insert (compiler->slots, (gpointer) name, GUINT_TO_POINTER (compiler->locals->len));
  if (compiler->current != NULL) {
    WoprRecipe *recipe = compiler->current->recipe;

    recipe->n_slots = MAX (recipe->n_slots, compiler->locals->len);
  }
}

void
wopr_scope_cut (WoprCompiler *compiler, guint n_slots)
{
  for (guint slot = compiler->locals->len; slot > n_slots; slot--) {
    const Local *local = &g_array_index (compiler->locals, Local, slot - 1);

    if (local->hidden != NULL)
      g_tree_insert (compiler->slots, (gpointer) local->name, local->hidden);
    else
      g_tree_remove (compiler->slots, local->name);
  }
  g_array_set_size (compiler->locals, n_slots);
}

static const Builtin *
find_builtin (const gchar *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (builtins); i++) {
    if (g_str_equal (name, builtins[i].name))
      return &builtins[i];
  }
  return NULL;
}

/* Designs had these names for their own before expressions did, and a design's meaning holds. */
static gboolean
is_unreserved (WoprExprSource source, guint index)
{
  return source == WOPR_SOURCE_CLOCK && index >= WOPR_CLOCK_TEMPO;
}

gboolean
wopr_scope_is_builtin (const gchar *name)
{
  const Builtin *builtin = find_builtin (name);

  return builtin != NULL && !is_unreserved (builtin->source, builtin->index);
}

/* A loop's names are locals, and are found as such. */
static gboolean
is_at_home (const WoprCompiler *compiler, const Builtin *builtin)
{
  if (builtin->source != WOPR_SOURCE_PLAY)
    return builtin->source == WOPR_SOURCE_CLOCK;
  return compiler->current != NULL &&
      compiler->current->kind !=
      (builtin->index == WOPR_PLAY_RUNG ? WOPR_RECIPE_SOUND : WOPR_RECIPE_CUE);
}

static gboolean
find_variable (gpointer user_data, const gchar *name, WoprBinding *binding)
{
  const WoprCompiler *compiler = user_data;
  guint slot = GPOINTER_TO_UINT (g_tree_lookup (compiler->slots, name));

  if (slot > 0) {
    const Local *local = &g_array_index (compiler->locals, Local, slot - 1);

    *binding = (WoprBinding){WOPR_SOURCE_LOCALS, slot - 1, local->is_word, local->unit};
    return TRUE;
  }

  gint param = wopr_design_find_param (&compiler->store->design, name);
  const Builtin *builtin = find_builtin (name);

  if (param >= 0)
    *binding =
        (WoprBinding){WOPR_SOURCE_PARAMS, param, FALSE, compiler->store->design.params[param].unit};
  else if (builtin != NULL && is_at_home (compiler, builtin))
    *binding = (WoprBinding){builtin->source, builtin->index, FALSE, WOPR_UNIT_NONE};
  else
    return FALSE;
  return TRUE;
}

gboolean
wopr_scope_has (WoprCompiler *compiler, const gchar *name)
{
  WoprBinding binding;

  return find_variable (compiler, name, &binding) && !is_unreserved (binding.source, binding.index);
}

static const WoprTable *
find_table (gpointer user_data, const gchar *name)
{
  const WoprCompiler *compiler = user_data;

  return g_tree_lookup (compiler->tables, name);
}

static gdouble
number_word (gpointer user_data, const gchar *word)
{
  return wopr_compiler_number_word (user_data, word);
}

static gboolean
is_defined_later (const WoprYamlNode *map, const WoprYamlNode *use, const gchar *name)
{
  const WoprYamlNode *value = wopr_yaml_get (map, name);

  return value != NULL &&
      (value->line != use->line ? value->line > use->line : value->column > use->column);
}

static void
fail_unknown (gpointer user_data, const WoprYamlNode *node, const gchar *name, gboolean is_table,
    GError **error)
{
  const WoprCompiler *compiler = user_data;
  const Builtin *builtin = find_builtin (name);

  if (!is_table && builtin != NULL) {
    wopr_yaml_fail (node, error, "unknown name \"%s\": it exists only %s", name, builtin->home);
    return;
  }
  if (!is_table && find_table (user_data, name) != NULL) {
    wopr_yaml_fail (node, error, "%s is a table; write %s[index] or pick(%s)", name, name, name);
    return;
  }
  if (is_defined_later (compiler->defining, node, name)) {
    wopr_yaml_fail (
        node, error, "%.64s is used before it is defined; move its definition up", name);
    return;
  }

  g_autoptr (GPtrArray) known = is_table
      ? wopr_list_names (compiler->tables, NULL)
      : wopr_list_names (compiler->slots, compiler->store->params);

  for (guint i = 0; !is_table && i < G_N_ELEMENTS (builtins); i++) {
    if (is_at_home (compiler, &builtins[i]))
      g_ptr_array_insert (known, (gint) known->len - 1, (gpointer) builtins[i].name);
  }
  wopr_yaml_fail_unknown (
      node, is_table ? "table" : "name", name, (const gchar *const *) known->pdata, error);
}

const WoprExpr *
wopr_compile_expr (
    WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what, WoprUnit unit)
{
  WoprExprScope scope = {find_variable, find_table, number_word, fail_unknown, compiler};

  if (!wopr_yaml_expect_scalar (node, what, compiler->error))
    return NULL;

  g_autofree WoprExpr *expr = wopr_expr_compile (node, what, unit, &scope, compiler->error);
  const WoprExpr *earlier = g_hash_table_lookup (compiler->expressions, node);

  /* An alias gives the same node again, but its names may mean something else here. */
  if (expr != NULL && earlier != NULL && wopr_expr_equal (expr, earlier))
    return earlier;
  g_hash_table_insert (compiler->expressions, (gpointer) node, expr);
  return wopr_compiler_keep (compiler, g_steal_pointer (&expr));
}

const WoprExpr *
wopr_compile_word_variable (WoprCompiler *compiler, const WoprYamlNode *node)
{
  WoprBinding binding;

  if (!find_variable (compiler, node->text, &binding) || !binding.is_word)
    return NULL;
  return wopr_compiler_keep (compiler, wopr_expr_new_variable (binding));
}
