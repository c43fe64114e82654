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
    {"space", wopr_compile_space},
    {"chain", wopr_compile_chain},
    {"waves", wopr_compile_waves},
    {"instruments", wopr_declare_instruments},
    {"cues", wopr_declare_cues},
    {"bank", wopr_declare_bank},
    {"music", wopr_compile_music},
};

gpointer
wopr_compiler_keep (WoprCompiler *compiler, gpointer block)
{
  if (block != NULL)
    g_ptr_array_add (compiler->store->blocks, block);
  return block;
}

gpointer
wopr_compiler_allocate (WoprCompiler *compiler, gsize size, guint count)
{
  return wopr_compiler_keep (compiler, g_malloc0_n (MAX (count, 1), size));
}

static WoprDesignStore *
store_new (void)
{
  WoprDesignStore *store = g_atomic_rc_box_new0 (WoprDesignStore);

  store->blocks = g_ptr_array_new_with_free_func (g_free);
  store->waves = g_ptr_array_new_with_free_func ((GDestroyNotify) wopr_wave_free);
  store->names = g_string_chunk_new (1024);
  store->cues = wopr_label_table_new ();
  store->sounds = wopr_label_table_new ();
  store->held_args[FALSE] = wopr_label_table_new ();
  store->held_args[TRUE] = wopr_label_table_new ();
  store->words = wopr_word_table_new ();
  store->params = g_hash_table_new (wopr_table_hash_text, g_str_equal);
  return store;
}

static void
store_clear (gpointer data)
{
  WoprDesignStore *store = data;

  g_hash_table_unref (store->params);
  g_hash_table_unref (store->words);
  g_hash_table_unref (store->held_args[TRUE]);
  g_hash_table_unref (store->held_args[FALSE]);
  g_hash_table_unref (store->sounds);
  g_hash_table_unref (store->cues);
  g_string_chunk_free (store->names);
  g_ptr_array_unref (store->waves);
  g_ptr_array_unref (store->blocks);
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
  return wopr_compile_recipes (compiler) && wopr_link_recipes (compiler);
}

static WoprDesign *
compile (const WoprYaml *yaml, WoprBudget *budget, GError **error)
{
  WoprYamlSize size = wopr_yaml_get_size (yaml);

  if (!wopr_budget_spend (budget, size.nodes * NODE_BYTES + size.bytes * CHARACTER_BYTES,
          size.nodes * NODE_OPERATIONS + size.bytes * CHARACTER_OPERATIONS,
          "the design, with its aliases expanded,", error))
    return NULL;

  WoprDesignStore *store = store_new ();
  g_autoptr (WoprDesign) design = &store->design;
  g_autoptr (GHashTable) tables = g_hash_table_new (wopr_table_hash_text, g_str_equal);
  g_autoptr (GHashTable) waves = wopr_word_table_new ();
  g_autoptr (GHashTable) usable = wopr_label_table_new ();
  g_autoptr (GArray) declarations = g_array_new (FALSE, FALSE, sizeof (WoprDeclaration));
  WoprCompiler compiler = {.store = store,
      .budget = budget,
      .error = error,
      .tables = tables,
      .waves = waves,
      .usable = usable,
      .declarations = declarations};

  design->name = g_string_chunk_insert (store->names, wopr_yaml_root (yaml)->file);
  wopr_scope_init (&compiler);

  gboolean is_compiled = compile_sections (&compiler, wopr_yaml_root (yaml));

  wopr_scope_clear (&compiler);
  return is_compiled ? g_steal_pointer (&design) : NULL;
}

WoprDesign *
wopr_design_load_file (const gchar *path, GError **error)
{
  g_autoptr (WoprYaml) yaml = wopr_yaml_load_file (path, WOPR_DESIGN_SCHEMA, error);

  return yaml != NULL ? compile (yaml, NULL, error) : NULL;
}

WoprDesign *
wopr_design_load_text (
    const gchar *name, const gchar *text, gsize length, WoprBudget *budget, GError **error)
{
  g_autoptr (WoprYaml) yaml = wopr_yaml_load_text (name, text, length, WOPR_DESIGN_SCHEMA, error);

  return yaml != NULL ? compile (yaml, budget, error) : NULL;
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

WoprDesign *
wopr_design_ref (WoprDesign *design)
{
  return g_atomic_rc_box_acquire (design);
}

void
wopr_design_unref (WoprDesign *design)
{
  g_atomic_rc_box_release_full (design, store_clear);
}

static const WoprDesignStore *
store_of (const WoprDesign *design)
{
  return (const WoprDesignStore *) design;
}

static gint
find_index (GHashTable *table, const gchar *name)
{
  return name != NULL ? GPOINTER_TO_INT (g_hash_table_lookup (table, name)) - 1 : -1;
}

const WoprCue *
wopr_design_find_cue (const WoprDesign *design, const gchar *name)
{
  gint index = find_index (store_of (design)->cues, name);

  return index >= 0 ? &design->cues[index] : NULL;
}

const WoprCue *
wopr_design_find_held_cue_with (const WoprDesign *design, const gchar *arg, gboolean takes_words)
{
  gint index = find_index (store_of (design)->held_args[takes_words], arg);

  return index >= 0 ? &design->cues[index] : NULL;
}

gint
wopr_design_find_param (const WoprDesign *design, const gchar *name)
{
  return find_index (store_of (design)->params, name);
}

gint
wopr_design_find_sound (const WoprDesign *design, const gchar *name)
{
  return find_index (store_of (design)->sounds, name);
}

gint
wopr_design_find_word (const WoprDesign *design, const gchar *word)
{
  return find_index (store_of (design)->words, word);
}

gdouble
wopr_design_evaluate (const WoprExpr *expr, const WoprWorld *world, WoprRandom *random)
{
  gdouble clock[] = {[WOPR_CLOCK_TIME] = world->time_s, [WOPR_CLOCK_BEAT] = world->beat};
  WoprExprInputs inputs = {
      {[WOPR_SOURCE_PARAMS] = world->params, [WOPR_SOURCE_CLOCK] = clock}, world->root_hz};

  return wopr_expr_evaluate (expr, &inputs, random);
}

gdouble
wopr_design_evaluate_tracking (
    const WoprExpr *expr, const WoprWorld *world, WoprRandom *random, gboolean *is_time_varying)
{
  gdouble clock[] = {[WOPR_CLOCK_TIME] = world->time_s, [WOPR_CLOCK_BEAT] = world->beat};
  WoprExprInputs inputs = {
      {[WOPR_SOURCE_PARAMS] = world->params, [WOPR_SOURCE_CLOCK] = clock}, world->root_hz};
  WoprExprResult result =
      wopr_expr_trace (expr, &inputs, random, WOPR_NEEDS_RANDOM | 1U << WOPR_SOURCE_CLOCK);

  *is_time_varying |= result.varies;
  return result.value;
}

gboolean
wopr_design_expr_is_restless (const WoprExpr *expr)
{
  return (wopr_expr_needs (expr) & (WOPR_NEEDS_RANDOM | 1U << WOPR_SOURCE_CLOCK)) != 0;
}
