/* A property's value from the text of a URI or a preset. GStreamer's own reader will not do: it
 * takes 010 for eight, and leaves the range to a warning from GObject. */
#pragma once

#include <glib-object.h>

/* Initialises `value`, or fails with an error that names the property and what it takes. */
gboolean gst_wopr_value_from_text (
    GParamSpec *pspec, const gchar *text, GValue *value, GError **error);
