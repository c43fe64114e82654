#include "dsp/text/yaml-node.h"

const WoprYamlNode *
wopr_yaml_get (const WoprYamlNode *map, const gchar *key)
{
  if (map == NULL || map->kind != WOPR_YAML_MAP)
    return NULL;
  for (guint i = 0; i < map->n_items; i++) {
    if (g_str_equal (map->keys[i]->text, key))
      return map->items[i];
  }
  return NULL;
}

gboolean
wopr_yaml_fail (const WoprYamlNode *node, GError **error, const gchar *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree gchar *message = g_strdup_vprintf (format, args);
  va_end (args);

  g_autofree gchar *printable = wopr_finish_message (message);

  g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID, "%s:%u:%u: %s", node->file, node->line,
      node->column, printable);
  return FALSE;
}
