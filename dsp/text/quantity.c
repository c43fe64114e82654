#include "dsp/text/quantity.h"

#include <math.h>
#include <string.h>

#include "dsp/core/error.h"
#include "dsp/text/note.h"
#include "dsp/text/number.h"

#define MAX_EXACT_LENGTH 48

static const struct {
  const gchar *symbol;
  WoprUnit unit;
  gint exponent;
} symbols[] = {
    {"Hz", WOPR_UNIT_HZ, 0},
    {"kHz", WOPR_UNIT_HZ, 3},
    {"s", WOPR_UNIT_SECONDS, 0},
    {"ms", WOPR_UNIT_SECONDS, -3},
    {"dB", WOPR_UNIT_DB, 0},
};

/* Moves the point in the text: 4.1 / 1000 is not quite the double that 0.0041 is. */
static gdouble
read_scaled (const gchar *digits, gsize length, gint exponent)
{
  gchar text[MAX_EXACT_LENGTH + sizeof "e-3"];

  if (length > MAX_EXACT_LENGTH || strspn (digits, G_CSET_DIGITS ".") < length)
    return g_ascii_strtod (digits, NULL) * pow (10, exponent);
  g_snprintf (text, sizeof text, "%.*se%d", (gint) length, digits, exponent);
  return g_ascii_strtod (text, NULL);
}

gsize
wopr_scan_quantity (const gchar *text, WoprQuantity *quantity)
{
  gsize length = wopr_number_length (text);

  if (length == 0)
    return 0;

  const gchar *symbol = wopr_skip_spaces (text + length), *end = symbol;

  while (g_ascii_isalnum (*end) || *end == '_')
    end++;
  for (guint i = 0; end > symbol && i < G_N_ELEMENTS (symbols); i++) {
    if (symbol + strlen (symbols[i].symbol) == end &&
        g_ascii_strncasecmp (symbol, symbols[i].symbol, end - symbol) == 0) {
      *quantity = (WoprQuantity){read_scaled (text, length, symbols[i].exponent), symbols[i].unit};
      return end - text;
    }
  }
  *quantity = (WoprQuantity){g_ascii_strtod (text, NULL), WOPR_UNIT_NONE};
  return length;
}

gboolean
wopr_parse_quantity (const gchar *text, WoprQuantity *quantity)
{
  const gchar *start = wopr_skip_spaces (text), *digits = start + (*start == '+' || *start == '-');
  gsize length = wopr_scan_quantity (digits, quantity);

  if (length == 0 && digits == start && (length = wopr_note_length (start)) > 0)
    *quantity = (WoprQuantity){wopr_note_hz (start), WOPR_UNIT_HZ};
  if (length == 0 || *wopr_skip_spaces (digits + length) != '\0')
    return FALSE;
  if (*start == '-')
    quantity->number = -quantity->number;
  return isfinite (quantity->number);
}

gboolean
wopr_unit_suits (WoprUnit written, WoprUnit wanted)
{
  return written == WOPR_UNIT_NONE || written == wanted || wanted == WOPR_UNIT_ANY ||
      (written == WOPR_UNIT_DB && wanted == WOPR_UNIT_FACTOR);
}

gdouble
wopr_quantity_value (WoprQuantity quantity, WoprUnit wanted)
{
  /* To the last bit as db() has it. */
  if (quantity.unit == WOPR_UNIT_DB && wanted != WOPR_UNIT_DB)
    return pow (10, quantity.number / 20);
  return quantity.number;
}

const gchar *
wopr_unit_describe (WoprUnit unit)
{
  static const gchar *const names[] = {"a number", "a frequency", "a time", "a level"};

  return names[unit <= WOPR_UNIT_DB ? unit : WOPR_UNIT_NONE];
}

const gchar *
wopr_unit_advise (WoprUnit wanted)
{
  static const gchar *const advice[] = {
      [WOPR_UNIT_NONE] = "a number with no unit",
      [WOPR_UNIT_HZ] = "a frequency, as in 440, 2kHz or A4",
      [WOPR_UNIT_SECONDS] = "a time, as in 0.05 or 50ms",
      [WOPR_UNIT_DB] = "a level in dB, as in -6 or -6dB",
      [WOPR_UNIT_FACTOR] = "a factor, as in 0.5 or -6dB",
      [WOPR_UNIT_ANY] = "a number",
  };

  return advice[wanted];
}

WoprUnit
wopr_option_unit (const WoprOption *option)
{
  /* What is neither measured in a unit that can be written, nor an amplitude: a member's whole
   * name, or its last word. */
  static const gchar *const plain[] = {"angle", "beats", "bpm", "cents", "count", "curve", "deg",
      "duty", "far", "minute", "near", "pan", "pan_max", "pan_width", "paused", "pitch", "ratio",
      "sound", "speed", "voices", "vx", "vy", "vz", "x", "y", "z", NULL};
  const gchar *name = option->c_name != NULL ? option->c_name : option->name, *word = name;

  for (const gchar *at = name; *at != '\0'; at++) {
    if (!g_ascii_isalnum (*at))
      word = at + 1;
  }
  if (g_str_equal (word, "hz"))
    return WOPR_UNIT_HZ;
  if (g_str_equal (word, "s"))
    return WOPR_UNIT_SECONDS;
  if (g_str_equal (word, "db"))
    return WOPR_UNIT_DB;
  return g_strv_contains (plain, word) || g_strv_contains (plain, name) ? WOPR_UNIT_NONE
                                                                        : WOPR_UNIT_FACTOR;
}

gboolean
wopr_read_quantity (const gchar *key, const gchar *text, gdouble number, WoprUnit unit, gdouble min,
    gdouble max, gdouble *value, GError **error)
{
  WoprQuantity quantity = {number, WOPR_UNIT_NONE};

  if (text != NULL && !wopr_parse_quantity (text, &quantity)) {
    g_set_error (
        error, WOPR_ERROR, WOPR_ERROR_INVALID, "\"%s\" is \"%s\"; give it a number", key, text);
    return FALSE;
  }
  if (!wopr_unit_suits (quantity.unit, unit)) {
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID, "\"%s\" is \"%s\", which is %s; give it %s",
        key, text, wopr_unit_describe (quantity.unit), wopr_unit_advise (unit));
    return FALSE;
  }
  number = wopr_quantity_value (quantity, unit);
  if (!(number >= min && number <= max)) {
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID,
        "\"%s\" is %s; give it a number from %s to %s", key, wopr_format_number (number).text,
        wopr_format_number (min).text, wopr_format_number (max).text);
    return FALSE;
  }
  *value = number;
  return TRUE;
}
