/* JSON is YAML, except for three things that libyaml refuses. */
#pragma once

#include <glib.h>

/* Respells a tab outside the root, a line break before a colon, and a pair of surrogate escapes.
 * Each value keeps its line. NULL if the text has anything but JSON's own characters. */
GString *wopr_json_to_yaml (const gchar *text, gsize length);
