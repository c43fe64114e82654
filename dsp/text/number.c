#include "dsp/text/number.h"

#include <math.h>
#include <string.h>

static gsize
count_digits (const gchar *text)
{
  return strspn (text, "0123456789");
}

static const gchar *
skip_sign (const gchar *text)
{
  return *text == '+' || *text == '-' ? text + 1 : text;
}

gsize
wopr_number_length (const gchar *text)
{
  gsize digits = count_digits (text);
  const gchar *end = text + digits;

  if (*end == '.') {
    digits += count_digits (end + 1);
    end = text + digits + 1;
  }
  if (digits == 0)
    return 0;
  if (*end == 'e' || *end == 'E') {
    const gchar *exponent = skip_sign (end + 1);

    if (g_ascii_isdigit (*exponent))
      end = exponent + count_digits (exponent);
  }
  return end - text;
}

gboolean
wopr_parse_number (const gchar *text, gdouble *value)
{
  const gchar *digits = skip_sign (wopr_skip_spaces (text));
  gsize length = wopr_number_length (digits);

  if (length == 0 || *wopr_skip_spaces (digits + length) != '\0')
    return FALSE;

  gdouble parsed = g_ascii_strtod (text, NULL);

  if (!isfinite (parsed))
    return FALSE;
  *value = parsed;
  return TRUE;
}

gboolean
wopr_number_has_decimal_comma (const gchar *text)
{
  const gchar *whole = skip_sign (wopr_skip_spaces (text));
  const gchar *comma = whole + count_digits (whole);

  return *comma == ',' && g_ascii_isdigit (comma[1]) &&
      *wopr_skip_spaces (comma + 1 + wopr_number_length (comma + 1)) == '\0';
}

WoprNumberText
wopr_format_number (gdouble value)
{
  WoprNumberText number;

  g_ascii_formatd (number.text, sizeof number.text, "%.10g", value);
  return number;
}
