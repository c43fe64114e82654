/* Options as GObject properties, and as the fields of an action. As a property, a switch is a
 * boolean, and any other a double. */
#pragma once

#include <glib-object.h>
#include <math.h>

#include "dsp/text/quantity.h"

/* A property's unit is what a URI may write its value in. Returns `pspec`. */
static inline GParamSpec *
gst_wopr_param_with_unit (GParamSpec *pspec, WoprUnit unit)
{
  g_param_spec_set_qdata (pspec, g_quark_from_static_string ("wopr-unit"), GUINT_TO_POINTER (unit));
  return pspec;
}

static inline WoprUnit
gst_wopr_param_get_unit (GParamSpec *pspec)
{
  return GPOINTER_TO_UINT (g_param_spec_get_qdata (pspec, g_quark_try_string ("wopr-unit")));
}

/* Row i gets the id `first_id` + i. Each is readable and writable, and has `flags` too. */
static inline void
gst_wopr_options_install (
    GObjectClass *klass, guint first_id, const WoprOption *options, GParamFlags flags)
{
  flags |= G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  for (const WoprOption *row = options; row->name != NULL; row++)
    g_object_class_install_property (klass, first_id++,
        row->is_switch
            ? g_param_spec_boolean (row->name, row->nick, row->blurb, row->initial != 0, flags)
            : gst_wopr_param_with_unit (g_param_spec_double (row->name, row->nick, row->blurb,
                                            row->min, row->max, row->initial, flags),
                  wopr_option_unit (row)));
}

static inline gdouble
gst_wopr_option_from_value (const GValue *value)
{
  return G_VALUE_HOLDS_BOOLEAN (value) ? g_value_get_boolean (value) : g_value_get_double (value);
}

static inline void
gst_wopr_option_to_value (gdouble number, GValue *value)
{
  if (G_VALUE_HOLDS_BOOLEAN (value))
    g_value_set_boolean (value, number != 0);
  else
    g_value_set_double (value, number);
}

/* Gives a string as `text`, borrowed, with a `number` of NAN; and anything else as `number`, with a
 * `text` of NULL. FALSE if it is neither. */
static inline gboolean
gst_wopr_option_read_field (const GValue *value, const gchar **text, gdouble *number)
{
  GValue converted = G_VALUE_INIT;

  *text = NULL;
  *number = NAN;
  if (G_VALUE_HOLDS_DOUBLE (value))
    *number = g_value_get_double (value);
  else if (G_VALUE_HOLDS_STRING (value) && g_value_get_string (value) != NULL)
    *text = g_value_get_string (value);
  else if (G_VALUE_HOLDS_BOOLEAN (value))
    *number = g_value_get_boolean (value);
  else if (g_value_transform (value, g_value_init (&converted, G_TYPE_DOUBLE)))
    *number = g_value_get_double (&converted);
  else
    return FALSE;
  return TRUE;
}
