#include "dsp/text/json.h"

#include <stdlib.h>
#include <string.h>

/* The value of the \uXXXX at `at`, or 0. */
static gunichar
read_escape (const gchar *at, const gchar *end)
{
  gchar digits[5] = "";

  if (end - at >= 6 && at[0] == '\\' && at[1] == 'u')
    memcpy (digits, at + 2, 4);
  return strtoul (digits, NULL, 16);
}

/* From its opening quote. Returns where it ends. */
static const gchar *
copy_string (const gchar *at, const gchar *end, GString *yaml)
{
  for (g_string_append_c (yaml, *at++); at < end && *at != '"';) {
    gunichar high = read_escape (at, end) - 0xd800;
    gunichar low = high < 0x400 ? read_escape (at + 6, end) - 0xdc00 : 0x400;
    gssize length = low < 0x400 ? 12 : 1 + (*at == '\\' && at + 1 < end);

    if (low < 0x400)
      g_string_append_printf (yaml, "\\U%08X", 0x10000 + (high << 10) + low);
    else if (*at == '\x7f')
      g_string_append (yaml, "\\x7F");
    else
      g_string_append_len (yaml, at, length);
    at += length;
  }
  g_string_append_len (yaml, at, at < end);
  return at + (at < end);
}

GString *
wopr_json_to_yaml (const gchar *text, gsize length)
{
  g_autoptr (GString) yaml = g_string_new (NULL);
  gssize after_token = 0;

  for (gsize at = length >= 3 && memcmp (text, "\ufeff", 3) == 0 ? 3 : 0; at < length;) {
    gchar c = text[at];
    gboolean is_space = g_ascii_isspace (c);

    if (!is_space &&
        (after_token == 0 ? c != '{' : strchr ("{}[]:,\"+-.0123456789Etrufalsen", c) == NULL))
      return NULL;
    if (c == '"')
      at = copy_string (text + at, text + length, yaml) - text;
    else
      g_string_insert_c (yaml, c == ':' ? after_token : -1, text[at++] == '\t' ? ' ' : c);
    if (!is_space)
      after_token = (gssize) yaml->len;
  }
  return g_steal_pointer (&yaml);
}
