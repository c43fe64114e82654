/* A music layer's `hum`. Its keys are the element's properties, whose - may be typed as the _ of
 * every other key. */
#include "dsp/cue/design/compiler.h"

static WoprHumProfile *
read_profile (WoprCompiler *compiler, const WoprYamlNode *node)
{
  const gchar *path = wopr_compiler_resolve_path (compiler, node, "profile", ".");
  WoprHumProfile *profile;

  if (path == NULL)
    return NULL;
  profile = wopr_hum_profile_load_file (path, compiler->error);
  if (profile == NULL)
    wopr_compiler_blame (compiler, node, "profile");
  return profile;
}

static gboolean
compile_profile (WoprCompiler *compiler, const WoprYamlNode *map, WoprLayerSpec *layer)
{
  const WoprYamlNode *path = wopr_yaml_get (map, "profile");
  guint machine = WOPR_HUM_MACHINE_WOPR;

  if (!wopr_yaml_read_keyword (wopr_yaml_get (map, "machine"), "machine", wopr_hum_machine_names,
          &machine, compiler->error))
    return FALSE;
  layer->hum.profile =
      path != NULL ? read_profile (compiler, path) : wopr_hum_profile_machine (machine);
  if (layer->hum.profile != NULL)
    g_ptr_array_add (compiler->store->profiles, layer->hum.profile);
  return layer->hum.profile != NULL;
}

static gboolean
compile_option (WoprCompiler *compiler, const WoprYamlNode *key, const WoprYamlNode *node,
    const WoprOption *option, WoprLayerSpec *layer)
{
  const WoprExpr **expr = &layer->hum.options[option - wopr_hum_options];
  gboolean is_on = FALSE;

  if (*expr != NULL) {
    return wopr_yaml_fail (
        key, compiler->error, "the key \"%s\" is repeated; remove one", option->name);
  }
  if (option->is_switch && wopr_yaml_read_boolean (node, option->name, &is_on, NULL)) {
    *expr = wopr_compiler_keep (compiler, wopr_expr_new_number (is_on));
    return TRUE;
  }
  return wopr_compile_value (
      compiler, node, option->name, wopr_option_unit (option), option->min, option->max, expr);
}

/* To each key's option, or to NULL for one that chooses the profile. */
static GTree *
list_keys (void)
{
  GTree *keys = g_tree_new (wopr_compare_labels);

  g_tree_insert (keys, (gpointer) "machine", NULL);
  g_tree_insert (keys, (gpointer) "profile", NULL);
  /* `smooth` is the layer's own. */
  for (const WoprOption *option = wopr_hum_options; option->name != NULL; option++)
    if (option->offset != offsetof (WoprHumSettings, smooth_s))
      g_tree_insert (keys, (gpointer) option->name, (gpointer) option);
  return keys;
}

gboolean
wopr_compile_hum (WoprCompiler *compiler, const WoprYamlNode *node, WoprLayerSpec *layer)
{
  g_autoptr (GTree) keys = list_keys ();

  if (!wopr_yaml_expect_map (node, "the hum", compiler->error))
    return FALSE;
  for (guint i = 0; i < node->n_items; i++) {
    gpointer option;

    if (!g_tree_lookup_extended (keys, node->keys[i]->text, NULL, &option)) {
      g_autoptr (GPtrArray) known = wopr_list_names (keys, NULL);

      return wopr_yaml_fail_key (
          node->keys[i], "the hum", (const gchar *const *) known->pdata, compiler->error);
    }
    if (option != NULL && !compile_option (compiler, node->keys[i], node->items[i], option, layer))
      return FALSE;
  }
  return compile_profile (compiler, node, layer);
}
