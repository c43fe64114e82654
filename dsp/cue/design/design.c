/* A compiled design: what it owns, and how it is looked up. */
#include "dsp/cue/design/compiler.h"
#include "dsp/text/note.h"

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

gdouble
wopr_compiler_number_word (WoprCompiler *compiler, const gchar *word)
{
  WoprDesignStore *store = compiler->store;

  if (g_tree_lookup (store->words, word) == NULL) {
    g_tree_insert (store->words, g_string_chunk_insert (store->names, word),
        GINT_TO_POINTER (g_tree_nnodes (store->words) + 1));
  }
  return wopr_design_find_word (&store->design, word);
}

WoprDesignStore *
wopr_design_store_new (void)
{
  WoprDesignStore *store = g_atomic_rc_box_new0 (WoprDesignStore);

  store->blocks = g_ptr_array_new_with_free_func (g_free);
  store->waves = g_ptr_array_new_with_free_func ((GDestroyNotify) wopr_wave_free);
  store->profiles = g_ptr_array_new_with_free_func ((GDestroyNotify) wopr_hum_profile_unref);
  store->bank_sounds = g_array_new (FALSE, FALSE, sizeof (WoprBankSound));
  store->names = g_string_chunk_new (1024);
  store->buses = g_tree_new (wopr_compare_labels);
  store->cues = g_tree_new (wopr_compare_labels);
  store->sections = g_tree_new (wopr_compare_labels);
  store->sounds = g_tree_new (wopr_compare_labels);
  store->held_args[FALSE] = g_tree_new (wopr_compare_labels);
  store->held_args[TRUE] = g_tree_new (wopr_compare_labels);
  store->words = g_tree_new (wopr_compare_words);
  store->params = g_tree_new (wopr_compare_texts);
  return store;
}

static void
store_clear (gpointer data)
{
  WoprDesignStore *store = data;

  g_tree_unref (store->params);
  g_tree_unref (store->words);
  g_tree_unref (store->held_args[TRUE]);
  g_tree_unref (store->held_args[FALSE]);
  g_tree_unref (store->sounds);
  g_tree_unref (store->sections);
  g_tree_unref (store->cues);
  g_tree_unref (store->buses);
  g_string_chunk_free (store->names);
  g_array_unref (store->bank_sounds);
  g_ptr_array_unref (store->profiles);
  g_ptr_array_unref (store->waves);
  g_ptr_array_unref (store->blocks);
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
find_index (GTree *table, const gchar *name)
{
  return name != NULL ? GPOINTER_TO_INT (g_tree_lookup (table, name)) - 1 : -1;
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

const WoprSection *
wopr_design_find_section (const WoprDesign *design, const gchar *name)
{
  gint index = find_index (store_of (design)->sections, name);

  return index >= 0 ? &design->music.sections[index] : NULL;
}

gint
wopr_design_find_bus (const WoprDesign *design, const gchar *name)
{
  return find_index (store_of (design)->buses, name);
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
  if (word != NULL && wopr_is_note (word))
    return wopr_note_to_word (word);
  return find_index (store_of (design)->words, word);
}

gdouble
wopr_design_evaluate (
    const WoprExpr *expr, const WoprWorld *world, WoprRandom *random, gboolean *is_time_varying)
{
  WoprClockValues clock = wopr_world_get_clock (world);
  WoprExprInputs inputs = {
      {[WOPR_SOURCE_PARAMS] = world->params, [WOPR_SOURCE_CLOCK] = clock.all}, world->root_hz};
  WoprExprResult result =
      wopr_expr_trace (expr, &inputs, random, WOPR_NEEDS_RANDOM | 1U << WOPR_SOURCE_CLOCK);

  *is_time_varying |= result.varies;
  return result.value;
}

gboolean
wopr_design_expr_reads_time (const WoprExpr *expr)
{
  return (wopr_expr_needs (expr) & (WOPR_NEEDS_RANDOM | 1U << WOPR_SOURCE_CLOCK)) != 0;
}
