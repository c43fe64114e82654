/* GstURIHandler for scheme://host?key=value&key=value. A URI may come from a stranger's playlist,
 * so it is short, and it cannot name a file. A subclass implements the interface like this:
 *
 *   iface->get_type = gst_wopr_uri_get_type;
 *   iface->get_protocols = ...;
 *   iface->get_uri = gst_wopr_uri_get;
 *   iface->set_uri = a function that calls gst_wopr_uri_set ();
 */
#pragma once

#include <gst/gst.h>

#define GST_WOPR_URI_MAX_BYTES 4096

/* For an element that ships presets, this key gives one's values to the properties left out. */
#define GST_WOPR_URI_PRESET_KEY "preset"

/* Its strings are unescaped, and valid UTF-8. */
typedef struct {
  const gchar *host; /* "" if there is none */

  /* The keys that are not properties, each once and in order, and their values. NULL-terminated. */
  const gchar *const *keys;
  const gchar *const *values;
} GstWoprUri;

/* Checks the host and the other keys. If they are good it acts on them, as nothing can fail after
 * it; if not it changes nothing, and sets an error in any domain that says what is wrong. */
typedef gboolean (*GstWoprUriFunc) (GstElement *element, const GstWoprUri *uri, GError **error);

/* Reads the keys that are properties and calls `take_rest`. If all is well, the last URI's
 * properties are unset, is-live becomes false, and this one's are set. A host is the value of
 * `host_property`, unless that is NULL. A string property is refused unless it is in
 * `safe_strings`, which is NULL-terminated or NULL; a URI that gives one of those needs a budget.
 */
gboolean gst_wopr_uri_set (GstURIHandler *handler, const gchar *text, const gchar *host_property,
    const gchar *const *safe_strings, GstWoprUriFunc take_rest, GError **error);

/* Whether a URI has been set whose keys can add to the work before the first buffer. */
gboolean gst_wopr_uri_needs_budget (GObject *element);

/* NULL until one is set. */
gchar *gst_wopr_uri_get (GstURIHandler *handler);

GstURIType gst_wopr_uri_get_type (GType type);
