#include "dsp/text/yaml-map.h"

#include "dsp/text/lookup.h"
#include "dsp/text/yaml-mistakes.h"

static gboolean
is_merge_key (const WoprYamlNode *key)
{
  return g_str_equal (key->text, "<<");
}

/* Fills `own` with each key's place among `pairs`. */
static gboolean
index_keys (const GPtrArray *pairs, GTree *own, GError **error)
{
  for (guint i = 0; i < pairs->len; i += 2) {
    const WoprYamlNode *const *pair = (const WoprYamlNode *const *) &pairs->pdata[i];
    const WoprYamlNode *const *first = g_tree_lookup (own, pair[0]->text);

    if (pair[0]->kind == WOPR_YAML_LIST || pair[0]->kind == WOPR_YAML_MAP)
      return wopr_yaml_fail (pair[0], error, "a key must be a name; remove the brackets");
    if (i > 0 && pair[0]->after_tight_comma && pair[1]->kind == WOPR_YAML_NULL)
      return wopr_yaml_fail_decimal_comma (pair[-1], pair[0], error);
    if (first != NULL) {
      return wopr_yaml_fail (pair[0], error,
          "the key \"%.64s\" is repeated from line %u; remove or rename one", pair[0]->text,
          first[0]->line);
    }
    g_tree_insert (own, (gpointer) pair[0]->text, (gpointer) pair);
  }
  return TRUE;
}

typedef struct {
  GTree *own, *added;
  GPtrArray *keys, *values;
} MapBuilder;

/* A map's own value wins over a merged one, and an earlier merge over a later. */
static void
add_pair (MapBuilder *map, const WoprYamlNode *key, const WoprYamlNode *value)
{
  if (map->added != NULL) {
    const WoprYamlNode *const *own = g_tree_lookup (map->own, key->text);

    if (g_tree_lookup (map->added, key->text) != NULL)
      return;
    g_tree_insert (map->added, (gpointer) key->text, (gpointer) key);
    if (own != NULL) {
      key = own[0];
      value = own[1];
    }
  }
  g_ptr_array_add (map->keys, (gpointer) key);
  g_ptr_array_add (map->values, (gpointer) value);
}

static gboolean
merge (MapBuilder *map, const WoprYamlNode *key, const WoprYamlNode *value, GError **error)
{
  gboolean is_list = value->kind == WOPR_YAML_LIST;

  for (guint i = 0; i < (is_list ? value->n_items : 1); i++) {
    const WoprYamlNode *source = is_list ? value->items[i] : value;

    if (source->kind != WOPR_YAML_MAP)
      return wopr_yaml_fail (key, error, "<< merges maps; give it *name, or a list of those");
    for (guint j = 0; j < source->n_items; j++)
      add_pair (map, source->keys[j], source->items[j]);
  }
  return TRUE;
}

gboolean
wopr_yaml_build_map (const GPtrArray *pairs, GPtrArray *keys, GPtrArray *values, GError **error)
{
  g_autoptr (GTree) own = g_tree_new (wopr_compare_texts);

  if (!index_keys (pairs, own, error))
    return FALSE;

  g_autoptr (GTree) added =
      g_tree_lookup (own, "<<") != NULL ? g_tree_new (wopr_compare_texts) : NULL;
  MapBuilder map = {own, added, keys, values};

  for (guint i = 0; i < pairs->len; i += 2) {
    if (!is_merge_key (pairs->pdata[i]))
      add_pair (&map, pairs->pdata[i], pairs->pdata[i + 1]);
    else if (!merge (&map, pairs->pdata[i], pairs->pdata[i + 1], error))
      return FALSE;
  }
  return TRUE;
}
