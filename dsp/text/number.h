/* Numbers as people type them and read them, in any locale. */
#pragma once

#include <glib.h>

static inline const gchar *
wopr_skip_spaces (const gchar *text)
{
  while (g_ascii_isspace (*text))
    text++;
  return text;
}

static inline gsize
wopr_byte_order_mark_length (const gchar *text)
{
  return g_str_has_prefix (text, "\ufeff") ? sizeof "\ufeff" - 1 : 0;
}

/* The whole text, spaces around it aside, is one finite decimal number: `010` is ten, and `.5`,
 * `5.`, `+1` and `5e-2` are fine. Hexadecimal, `inf` and `nan` are not. */
gboolean wopr_parse_number (const gchar *text, gdouble *value);

/* How many bytes of unsigned decimal number the text starts with. */
gsize wopr_number_length (const gchar *text);

/* The whole text would be a number if its comma were a point. */
gboolean wopr_number_has_decimal_comma (const gchar *text);

typedef struct {
  gchar text[G_ASCII_DTOSTR_BUF_SIZE];
} WoprNumberText;

/* For messages, as an argument: wopr_format_number (value).text. */
WoprNumberText wopr_format_number (gdouble value);
