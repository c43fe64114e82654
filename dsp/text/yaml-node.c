#include "dsp/text/yaml-node.h"

#include "dsp/text/number.h"

#include <string.h>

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

/* Past one byte. */
static const gchar *
step (const gchar *at, WoprYamlNode *place)
{
  if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
    place->line++;
    place->column = 1;
  } else if ((at[1] & 0xc0) != 0x80) {
    place->column++;
  }
  return at + 1;
}

/* Past an anchor, a tag and the header of a block, in which a byte of the text might be found. */
static const gchar *
skip_to_text (const gchar *at, WoprYamlNode *place)
{
  while (*at != '\0' && strchr ("&!|> \t", *at) != NULL) {
    gsize length = strcspn (at, *at == '|' || *at == '>' ? "\r\n" : " \t\r\n");
    gboolean is_header = *at == '|' || *at == '>';

    for (const gchar *end = at + MAX (length, 1); at < end;)
      at = step (at, place);
    if (is_header)
      break;
  }
  return at;
}

/* Quotes, indents and folding only add to the text, or change its spaces. So its other bytes are in
 * the file, in their order, unless they were escaped. */
WoprYamlNode
wopr_yaml_locate (const WoprYamlNode *scalar, gsize offset)
{
  WoprYamlNode place = {.file = scalar->file, .line = 1, .column = 1};
  const gchar *at = scalar->source;

  if (at == NULL)
    return *scalar;
  at += wopr_byte_order_mark_length (at);
  while (*at != '\0' && (place.line < scalar->line || place.column < scalar->column))
    at = step (at, &place);
  at = skip_to_text (at, &place);
  for (gsize i = 0; *at != '\0'; at = step (at, &place)) {
    while (i < offset && g_ascii_isspace (scalar->text[i]))
      i++;
    if (*at == scalar->text[i] && i++ == offset)
      return place;
  }
  return *scalar;
}
