#include "dsp/text/schema.h"

#include "dsp/text/yaml.h"

#include <string.h>

static void
search (const WoprYamlNode *schema, const gchar *name, const gchar *key, GString *homes)
{
  if (wopr_yaml_get (wopr_yaml_get (schema, "properties"), key) != NULL)
    g_string_append_printf (homes, "%s%s", homes->len > 0 ? " or " : "", name);

  for (guint i = 0; i < schema->n_items; i++) {
    const gchar *word = schema->keys != NULL ? schema->keys[i]->text : "";
    const WoprYamlNode *part = schema->items[i];
    gboolean names_parts = g_str_equal (word, "properties") || g_str_equal (word, "definitions");
    gboolean is_entry = g_str_equal (word, "additionalProperties") || g_str_equal (word, "items");
    g_autofree gchar *inner = g_strconcat (is_entry ? "an entry of " : "", name, NULL);

    if (!names_parts)
      search (part, inner, key, homes);
    for (guint j = 0; names_parts && j < part->n_items; j++) {
      const WoprYamlNode *title = wopr_yaml_get (part->items[j], "title");

      search (part->items[j], title != NULL ? title->text : part->keys[j]->text, key, homes);
    }
  }
}

gchar *
wopr_schema_find_key (const gchar *schema, const gchar *key)
{
  g_autoptr (WoprYaml) yaml = wopr_yaml_load_text ("schema", schema, strlen (schema), NULL, NULL);
  GString *homes = g_string_new (NULL);

  search (wopr_yaml_root (yaml), "the top level", key, homes);
  return g_string_free (homes, homes->len == 0);
}
