/* Numbers with units: 440Hz, 2 kHz, 50ms, 0.2s and -6dB, in any letter case. */
#pragma once

#include "dsp/core/option.h"

/* What a number is written in, or what a key takes. Every key takes a number with no unit. */
typedef enum {
  WOPR_UNIT_NONE,
  WOPR_UNIT_HZ,
  WOPR_UNIT_SECONDS,
  WOPR_UNIT_DB,
  /* Only of keys. Each of these reads dB as the factor that they stand for. */
  WOPR_UNIT_FACTOR,
  WOPR_UNIT_ANY,
} WoprUnit;

typedef struct {
  gdouble number; /* in Hz, seconds or dB */
  WoprUnit unit;
} WoprQuantity;

/* Reads the unsigned number that the text starts with, and any unit. Returns the bytes taken. */
gsize wopr_scan_quantity (const gchar *text, WoprQuantity *quantity);

/* The whole text is one finite number, with any sign and unit, or a note. */
gboolean wopr_parse_quantity (const gchar *text, WoprQuantity *quantity);

gboolean wopr_unit_suits (WoprUnit written, WoprUnit wanted);
gdouble wopr_quantity_value (WoprQuantity quantity, WoprUnit wanted);

/* For messages: "a time", and "a time, as in 0.05 or 50ms". */
const gchar *wopr_unit_describe (WoprUnit unit);
const gchar *wopr_unit_advise (WoprUnit wanted);

/* From the name of its member, as in decay_s, freq_hz and level_db. */
WoprUnit wopr_option_unit (const WoprOption *option);

/* Reads an option that must be from `min` to `max`: `text`, or `number` if that is NULL. It
 * allocates only for an error. */
gboolean wopr_read_quantity (const gchar *key, const gchar *text, gdouble number, WoprUnit unit,
    gdouble min, gdouble max, gdouble *value, GError **error);

/* The same, in the option's own unit and range. A game sends thousands of numbers a second, and
 * those need no unit. */
static inline gboolean
wopr_read_option (const WoprOption *option, const gchar *key, const gchar *text, gdouble number,
    gdouble *value, GError **error)
{
  if (text != NULL || !(number >= option->min && number <= option->max))
    return wopr_read_quantity (
        key, text, number, wopr_option_unit (option), option->min, option->max, value, error);
  *value = number;
  return TRUE;
}
