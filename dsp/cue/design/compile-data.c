/* The sections `tables`, `params` and `waves`. */
#include "dsp/cue/design/compiler.h"
#include "dsp/text/note.h"

#include <math.h>

/* Each wave is built into tables when the design loads. These are the most that it costs. */
#define MAX_WAVES 128
#define WAVE_BYTES 1.5e6
#define HARMONIC_BYTES 8e3
#define WAVE_OPERATIONS_PER_BYTE 10
#define AMPLITUDE_OPERATIONS 20.0 /* for each of the expression's own, which may be a power */

#define FAINTEST_HARMONIC 1e-9

/* As WoprWaveShape. */
static const gchar *const standard_waves[] = {"sine", "triangle", "square", "sawtooth", "noise"};
#define NOISE (G_N_ELEMENTS (standard_waves) - 1)

gboolean
wopr_compile_tables (WoprCompiler *compiler, const WoprYamlNode *node)
{
  if (!wopr_yaml_expect_map (node, "tables", compiler->error))
    return FALSE;

  WoprTable *tables = wopr_compiler_new (compiler, WoprTable, wopr_count_items (node));

  compiler->defining = node;
  for (guint i = 0; i < wopr_count_items (node); i++) {
    const gchar *name = wopr_compiler_name (compiler, node->keys[i], WOPR_NAME_VARIABLE);

    if (name == NULL ||
        !wopr_compile_constants (
            compiler, node->items[i], name, G_MAXUINT, WOPR_UNIT_ANY, WOPR_RANGE_ANY, &tables[i]))
      return FALSE;
    g_tree_insert (compiler->tables, (gpointer) name, &tables[i]);
  }
  compiler->defining = NULL;
  return TRUE;
}

gboolean
wopr_compile_params (WoprCompiler *compiler, const WoprYamlNode *node)
{
  WoprDesignStore *store = compiler->store;

  if (!wopr_compiler_expect_map (compiler, node, "params", WOPR_MAX_PARAMS))
    return FALSE;

  WoprVariable *params = wopr_compiler_new (compiler, WoprVariable, wopr_count_items (node));

  store->design.params = params;
  store->design.n_params = wopr_count_items (node);
  for (guint i = 0; i < wopr_count_items (node); i++) {
    const WoprYamlNode *value = node->items[i];
    const gchar *name = wopr_compiler_name (compiler, node->keys[i], WOPR_NAME_PARAM);

    if (name == NULL)
      return FALSE;
    if (wopr_is_word (value->text) && !wopr_expr_is_keyword (value->text) &&
        !wopr_is_note (value->text) && g_ascii_strcasecmp (value->text, "pi") != 0) {
      return wopr_yaml_fail (value, compiler->error,
          "a param cannot be the word \"%.64s\"; write a number", value->text);
    }
    params[i].name = name;
    if (!wopr_compile_default (compiler, value, &params[i]))
      return FALSE;
    g_tree_insert (store->params, (gpointer) name, GUINT_TO_POINTER (i + 1));
  }
  return TRUE;
}

static gboolean
evaluate_harmonics (
    WoprCompiler *compiler, const WoprYamlNode *node, gdouble *amplitudes, guint n_harmonics)
{
  wopr_scope_add (compiler, "k", FALSE, WOPR_UNIT_NONE);

  const WoprExpr *expr = wopr_compile_expr (compiler, node, "amplitude", WOPR_UNIT_FACTOR);

  wopr_scope_cut (compiler, 0);
  if (expr == NULL)
    return FALSE;
  if ((wopr_expr_needs (expr) & ~(WOPR_NEEDS_ROOT | 1U << WOPR_SOURCE_LOCALS)) != 0) {
    return wopr_yaml_fail (node, compiler->error,
        "a wave is fixed when the file loads, but \"%.64s\" varies; use only k and constants",
        node->text);
  }
  if (!wopr_budget_spend (compiler->budget, 0,
          AMPLITUDE_OPERATIONS * n_harmonics * wopr_expr_count_operations (expr),
          "building the waves", compiler->error))
    return FALSE;
  for (guint i = 0; i < n_harmonics; i++) {
    gdouble k = i + 1;
    WoprExprInputs inputs = {{[WOPR_SOURCE_LOCALS] = &k}, compiler->store->design.mix.root_hz};

    amplitudes[i] = wopr_expr_evaluate (expr, &inputs, NULL);
    if (!(fabs (amplitudes[i]) <= 1e9)) {
      return wopr_yaml_fail (node, compiler->error,
          "amplitude is out of range for k = %u; keep it finite, and within 1e9 of 0", i + 1);
    }
  }
  return TRUE;
}

static gboolean
compile_harmonics (WoprCompiler *compiler, const WoprYamlNode *node, WoprTable *harmonics)
{
  static const gchar *const keys[] = {"harmonics", "amplitude", NULL};

  if (node->kind != WOPR_YAML_MAP) {
    return wopr_compile_constants (compiler, node, "a wave", WOPR_WAVE_MAX_HARMONICS,
        WOPR_UNIT_FACTOR, WOPR_RANGE_ANY, harmonics);
  }
  if (!wopr_yaml_expect_keys (node, "a wave", keys, compiler->error) ||
      wopr_compiler_require (compiler, node, "the wave", "harmonics") == NULL ||
      wopr_compiler_require (compiler, node, "the wave", "amplitude") == NULL ||
      !wopr_compile_count (compiler, wopr_yaml_get (node, "harmonics"), "harmonics", 1,
          WOPR_WAVE_MAX_HARMONICS, &harmonics->n_values))
    return FALSE;

  gdouble *amplitudes = wopr_compiler_new (compiler, gdouble, harmonics->n_values);

  harmonics->values = amplitudes;
  return evaluate_harmonics (
      compiler, wopr_yaml_get (node, "amplitude"), amplitudes, harmonics->n_values);
}

static gboolean
compile_wave (WoprCompiler *compiler, const WoprYamlNode *key, const WoprYamlNode *node)
{
  const gchar *name = wopr_compiler_name (compiler, key, WOPR_NAME_LABEL);
  WoprTable harmonics = {0};
  gdouble strongest = 0;

  if (name == NULL || !compile_harmonics (compiler, node, &harmonics))
    return FALSE;
  for (guint i = 0; i < harmonics.n_values; i++)
    strongest = MAX (strongest, fabs (harmonics.values[i]));
  if (strongest < FAINTEST_HARMONIC)
    return wopr_yaml_fail (node, compiler->error, "the wave is silent; give a harmonic some level");

  gdouble bytes = MIN (HARMONIC_BYTES * harmonics.n_values, WAVE_BYTES);

  if (!wopr_budget_spend (compiler->budget, bytes, bytes * WAVE_OPERATIONS_PER_BYTE,
          "building the waves", compiler->error))
    return FALSE;
  g_ptr_array_add (compiler->store->waves, wopr_wave_new (harmonics.values, harmonics.n_values));
  return wopr_compiler_define (compiler, compiler->waves, key, name,
      GUINT_TO_POINTER (G_N_ELEMENTS (standard_waves) + compiler->store->waves->len));
}

/* compiler->waves numbers them from 1: the standard ones, then the file's. */
gboolean
wopr_compile_waves (WoprCompiler *compiler, const WoprYamlNode *node)
{
  for (guint i = 0; i < G_N_ELEMENTS (standard_waves); i++)
    g_tree_insert (compiler->waves, (gpointer) standard_waves[i], GUINT_TO_POINTER (i + 1));

  if (!wopr_compiler_expect_map (compiler, node, "waves", MAX_WAVES))
    return FALSE;
  for (guint i = 0; i < wopr_count_items (node); i++) {
    if (!compile_wave (compiler, node->keys[i], node->items[i]))
      return FALSE;
  }
  return TRUE;
}

const WoprWave *
wopr_compiler_get_wave (const WoprCompiler *compiler, guint index)
{
  if (index < NOISE)
    return wopr_wave_standard (index);
  return index == NOISE ? NULL : compiler->store->waves->pdata[index - NOISE - 1];
}

gboolean
wopr_compile_wave_name (
    WoprCompiler *compiler, const WoprYamlNode *node, gboolean may_be_noise, const WoprWave **wave)
{
  guint index = WOPR_WAVE_SINE;

  if (node != NULL) {
    gpointer found = wopr_compiler_find (compiler, compiler->waves, node, "wave");

    if (found == NULL)
      return FALSE;
    index = GPOINTER_TO_UINT (found) - 1;
  }
  if (index == NOISE && !may_be_noise) {
    return wopr_yaml_fail (node, compiler->error,
        "only a layer's wave can be noise; use a noise voice, or in the music a band");
  }
  *wave = wopr_compiler_get_wave (compiler, index);
  return TRUE;
}
