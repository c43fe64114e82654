#include "gst/base/gstwoprtext.h"

#include "dsp/core/error.h"
#include "dsp/text/number.h"

/* Each reader returns NULL, or else says what it would have taken. */

static gchar *
read_boolean (const gchar *text, GValue *value)
{
  static const gchar *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};

  for (guint i = 0; i < G_N_ELEMENTS (words); i++) {
    if (g_ascii_strcasecmp (text, words[i]) == 0) {
      g_value_set_boolean (value, i % 2);
      return NULL;
    }
  }
  return g_strdup ("true or false");
}

static gchar *
read_double (const GParamSpecDouble *range, const gchar *text, GValue *value)
{
  gdouble number;

  if (!wopr_parse_number (text, &number) || number < range->minimum || number > range->maximum)
    return g_strdup_printf ("a number from %s to %s", wopr_format_number (range->minimum).text,
        wopr_format_number (range->maximum).text);
  g_value_set_double (value, number);
  return NULL;
}

static gchar *
read_signed (gint64 min, gint64 max, const gchar *text, GValue *value)
{
  GValue wide = G_VALUE_INIT;
  gint64 number;

  if (!g_ascii_string_to_signed (text, 10, min, max, &number, NULL))
    return g_strdup_printf (
        "a whole number from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT, min, max);
  g_value_set_int64 (g_value_init (&wide, G_TYPE_INT64), number);
  g_value_transform (&wide, value);
  return NULL;
}

static gchar *
read_uint64 (const GParamSpecUInt64 *range, const gchar *text, GValue *value)
{
  guint64 number;

  if (!g_ascii_string_to_unsigned (text, 10, range->minimum, range->maximum, &number, NULL))
    return g_strdup_printf ("a whole number from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT,
        range->minimum, range->maximum);
  g_value_set_uint64 (value, number);
  return NULL;
}

static gchar *
read_value (GParamSpec *pspec, const gchar *text, GValue *value)
{
  switch (pspec->value_type) {
    case G_TYPE_BOOLEAN:
      return read_boolean (text, value);
    case G_TYPE_DOUBLE:
      return read_double (G_PARAM_SPEC_DOUBLE (pspec), text, value);
    case G_TYPE_INT:
      return read_signed (
          G_PARAM_SPEC_INT (pspec)->minimum, G_PARAM_SPEC_INT (pspec)->maximum, text, value);
    case G_TYPE_UINT:
      return read_signed (
          G_PARAM_SPEC_UINT (pspec)->minimum, G_PARAM_SPEC_UINT (pspec)->maximum, text, value);
    case G_TYPE_INT64:
      return read_signed (
          G_PARAM_SPEC_INT64 (pspec)->minimum, G_PARAM_SPEC_INT64 (pspec)->maximum, text, value);
    case G_TYPE_UINT64:
      return read_uint64 (G_PARAM_SPEC_UINT64 (pspec), text, value);
    case G_TYPE_STRING:
      g_value_set_string (value, text);
      return NULL;
    default:
      return g_strdup ("set by a program");
  }
}

gboolean
gst_wopr_value_from_text (GParamSpec *pspec, const gchar *text, GValue *value, GError **error)
{
  g_autofree gchar *expected = read_value (pspec, text, g_value_init (value, pspec->value_type));

  if (expected == NULL)
    return TRUE;
  g_value_unset (value);
  g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID, "%s must be %s, not '%s'", pspec->name,
      expected, text);
  return FALSE;
}
