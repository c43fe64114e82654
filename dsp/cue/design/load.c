/* Compiles a file into a design, one section after another. */
#include "dsp/cue/design/compiler.h"
#include "dsp/text/schema.h"

#include <string.h>

#define NEWEST_VERSION 1

/* The most that compiling costs for each node and each character of a file, so that a budget can
 * refuse before the work starts. Waves cost more, and pay for themselves. */
#define NODE_BYTES 160.0
#define NODE_OPERATIONS 500.0
#define CHARACTER_BYTES 16.0
#define CHARACTER_OPERATIONS 100.0

extern const unsigned char wopr_builtin_design[];

static const struct {
  const gchar *key;
  gboolean (*compile) (WoprCompiler *compiler, const WoprYamlNode *node);
} sections[] = {
    {"mix", wopr_compile_mix},
    {"tables", wopr_compile_tables},
    {"params", wopr_compile_params},
    {"world", wopr_compile_world},
    {"buses", wopr_compile_buses},
    {"space", wopr_compile_space},
    {"chain", wopr_compile_chain},
    {"waves", wopr_compile_waves},
    {"instruments", wopr_declare_instruments},
    {"cues", wopr_declare_cues},
    {"bank", wopr_declare_bank},
    {"music", wopr_compile_music},
};

static gboolean
compile_body (WoprCompiler *compiler, const WoprDeclaration *declaration)
{
  WoprRecipe *recipe = declaration->recipe;
  const WoprYamlNode *body = declaration->body;

  compiler->current = declaration;
  wopr_scope_cut (compiler, 0);
  for (guint i = 0; i < recipe->n_args; i++)
    wopr_scope_add (
        compiler, recipe->args[i].name, recipe->args[i].takes_words, recipe->args[i].unit);

  return wopr_compile_lets (compiler, wopr_yaml_get (body, "let"), &recipe->lets) &&
      (declaration->kind != WOPR_RECIPE_CUE || wopr_compile_cue_keys (compiler, body, recipe)) &&
      wopr_compile_steps (compiler, wopr_yaml_get (body, "steps"), &recipe->steps);
}

static gboolean
compile_sections (WoprCompiler *compiler, const WoprYamlNode *root)
{
  /* Editors read $schema in a JSON file. */
  const gchar *keys[G_N_ELEMENTS (sections) + 3] = {
      [G_N_ELEMENTS (sections)] = "version", "$schema"};

  for (guint i = 0; i < G_N_ELEMENTS (sections); i++)
    keys[i] = sections[i].key;
  if (!wopr_yaml_check_version (root, NEWEST_VERSION, compiler->error) ||
      !wopr_yaml_expect_keys (root, "a sound design", keys, compiler->error))
    return FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (sections); i++) {
    if (!sections[i].compile (compiler, wopr_yaml_get (root, sections[i].key)))
      return FALSE;
  }
  for (guint i = 0; i < compiler->declarations->len; i++) {
    if (!compile_body (compiler, &g_array_index (compiler->declarations, WoprDeclaration, i)))
      return FALSE;
  }
  wopr_settle_maybe_words (compiler);
  return wopr_settle_choices (compiler) && wopr_link_recipes (compiler);
}

static WoprDesign *
compile (const WoprYaml *yaml, const gchar *folder, WoprBudget *budget, GError **error)
{
  WoprYamlSize size = wopr_yaml_get_size (yaml);

  if (!wopr_budget_spend (budget, size.nodes * NODE_BYTES + size.bytes * CHARACTER_BYTES,
          size.nodes * NODE_OPERATIONS + size.bytes * CHARACTER_OPERATIONS,
          "the design, with its aliases expanded,", error))
    return NULL;

  WoprDesignStore *store = wopr_design_store_new ();
  g_autoptr (WoprDesign) design = &store->design;
  g_autoptr (GTree) tables = g_tree_new (wopr_compare_texts);
  g_autoptr (GTree) waves = g_tree_new (wopr_compare_words);
  g_autoptr (GTree) usable = g_tree_new (wopr_compare_labels);
  g_autoptr (GTree) step_sounds = g_tree_new (wopr_compare_texts);
  g_autoptr (GArray) declarations = g_array_new (FALSE, FALSE, sizeof (WoprDeclaration));
  g_autoptr (GArray) maybe_words = g_array_new (FALSE, FALSE, sizeof (WoprMaybeWord));
  WoprCompiler compiler = {.store = store,
      .budget = budget,
      .folder = folder,
      .error = error,
      .tables = tables,
      .waves = waves,
      .usable = usable,
      .step_sounds = step_sounds,
      .declarations = declarations,
      .maybe_words = maybe_words};

  design->name = g_string_chunk_insert (store->names, wopr_yaml_root (yaml)->file);
  wopr_scope_init (&compiler);

  gboolean is_compiled = compile_sections (&compiler, wopr_yaml_root (yaml));

  wopr_scope_clear (&compiler);
  return is_compiled ? g_steal_pointer (&design) : NULL;
}

WoprDesign *
wopr_design_load_yaml (const WoprYaml *file, GError **error)
{
  g_autofree gchar *folder = g_path_get_dirname (wopr_yaml_get_name (file));

  return compile (file, folder, NULL, error);
}

WoprDesign *
wopr_design_load_file (const gchar *path, GError **error)
{
  g_autoptr (WoprYaml) yaml = wopr_yaml_load_file (path, WOPR_DESIGN_SCHEMA, error);

  return yaml != NULL ? wopr_design_load_yaml (yaml, error) : NULL;
}

WoprDesign *
wopr_design_load_text (
    const gchar *name, const gchar *text, gsize length, WoprBudget *budget, GError **error)
{
  g_autoptr (WoprYaml) yaml = wopr_yaml_load_text (name, text, length, WOPR_DESIGN_SCHEMA, error);

  return yaml != NULL ? compile (yaml, NULL, budget, error) : NULL;
}

WoprDesign *
wopr_design_load_text_in (
    const gchar *folder, const gchar *name, const gchar *text, gsize length, GError **error)
{
  g_autoptr (WoprYaml) yaml = wopr_yaml_load_text (name, text, length, WOPR_DESIGN_SCHEMA, error);

  return yaml != NULL ? compile (yaml, folder, NULL, error) : NULL;
}

static gpointer
load_builtin (gpointer unused)
{
  const gchar *text = (const gchar *) wopr_builtin_design;
  g_autoptr (GError) error = NULL;
  WoprDesign *design = wopr_design_load_text ("builtin.yaml", text, strlen (text), NULL, &error);

  if (design == NULL)
    g_error ("%s", error->message);
  return design;
}

WoprDesign *
wopr_design_builtin (void)
{
  static GOnce once = G_ONCE_INIT;

  return wopr_design_ref (g_once (&once, load_builtin, NULL));
}
