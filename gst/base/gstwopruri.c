#include "gst/base/gstwopruri.h"

#include "dsp/core/error.h"
#include "dsp/text/number.h"
#include "gst/base/gstwoprbasesrc.h"
#include "gst/base/gstwoproptions.h"
#include "gst/base/gstwoprpreset.h"

/* The element's data, under its object lock: the URI, and the properties that it set. */
#define TEXT_KEY "gst-wopr-uri"
#define PROPERTIES_KEY "gst-wopr-uri-properties"

/* Whether its keys can add work. It is only a flag, so GLib's own lock on the data is enough. */
#define NEEDS_BUDGET_KEY "gst-wopr-uri-needs-budget"

typedef struct {
  gchar *host;
  GstStructure *properties;
  GPtrArray *keys;
  GPtrArray *values;
} Parsed;

static void
parsed_clear (Parsed *parsed)
{
  g_free (parsed->host);
  gst_clear_structure (&parsed->properties);
  g_ptr_array_unref (parsed->keys);
  g_ptr_array_unref (parsed->values);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Parsed, parsed_clear)

#define refuse(error, ...) \
  (g_set_error (error, GST_URI_ERROR, GST_URI_ERROR_BAD_URI, __VA_ARGS__), FALSE)

static gboolean
may_set (const GParamSpec *pspec, const gchar *const *safe_strings)
{
  if (pspec->owner_type == GST_TYPE_OBJECT || !(pspec->flags & G_PARAM_WRITABLE) ||
      (pspec->flags & G_PARAM_DEPRECATED))
    return FALSE;
  return pspec->value_type != G_TYPE_STRING ||
      (safe_strings != NULL && g_strv_contains (safe_strings, pspec->name));
}

/* Each reader returns NULL, or else what it would have taken. GStreamer's own will not do: it takes
 * 010 for eight, and leaves the range to a warning from GObject. */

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
read_double (WoprUnit unit, gdouble min, gdouble max, const gchar *text, GValue *value)
{
  WoprQuantity quantity;
  gdouble number;

  if (wopr_parse_quantity (text, &quantity) && !wopr_unit_suits (quantity.unit, unit))
    return g_strdup (wopr_unit_advise (unit));
  if (!wopr_read_quantity ("", text, 0, unit, min, max, &number, NULL))
    return g_strdup_printf (
        "a number from %s to %s", wopr_format_number (min).text, wopr_format_number (max).text);
  g_value_set_double (value, number);
  return NULL;
}

static gchar *
read_integer (gint64 min, guint64 max, const gchar *text, GValue *value)
{
  GValue wide = G_VALUE_INIT;
  guint64 bits;

  if (max > G_MAXINT64
          ? !g_ascii_string_to_unsigned (text, 10, min, max, &bits, NULL)
          : !g_ascii_string_to_signed (text, 10, min, (gint64) max, (gint64 *) &bits, NULL))
    return g_strdup_printf (
        "a whole number from %" G_GINT64_FORMAT " to %" G_GUINT64_FORMAT, min, max);
  g_value_set_uint64 (g_value_init (&wide, G_TYPE_UINT64), bits);
  g_value_transform (&wide, value);
  return NULL;
}

static gchar *
read_enum (const GEnumClass *choices, const gchar *text, GValue *value)
{
  g_autoptr (GString) expected = g_string_new ("one of");

  for (guint i = 0; i < choices->n_values; i++) {
    if (g_ascii_strcasecmp (text, choices->values[i].value_nick) == 0) {
      g_value_set_enum (value, choices->values[i].value);
      return NULL;
    }
    g_string_append_printf (expected, "%s %s", i > 0 ? "," : "", choices->values[i].value_nick);
  }
  return g_strdup (expected->str);
}

static gchar *
read_seed (const gchar *text, GValue *value)
{
  if (g_ascii_strcasecmp (text, "random") == 0) {
    /* Not GLib's shared generator, which an app may have seeded. */
    g_autoptr (GRand) random = g_rand_new ();
    guint64 high = g_rand_int (random);

    g_value_set_uint64 (value, high << 32 | g_rand_int (random));
    return NULL;
  }

  g_autofree gchar *expected = read_integer (0, G_MAXUINT64, text, value);

  return expected != NULL ? g_strconcat (expected, " or random", NULL) : NULL;
}

#define RANGE(type) ((GParamSpec##type *) pspec)->minimum, ((GParamSpec##type *) pspec)->maximum

static gchar *
read_value (GParamSpec *pspec, const gchar *text, GValue *value)
{
  if (g_str_equal (pspec->name, "seed"))
    return read_seed (text, value);
  switch (G_TYPE_FUNDAMENTAL (pspec->value_type)) {
    case G_TYPE_ENUM:
      return read_enum (G_PARAM_SPEC_ENUM (pspec)->enum_class, text, value);
    case G_TYPE_BOOLEAN:
      return read_boolean (text, value);
    case G_TYPE_DOUBLE:
      return read_double (gst_wopr_param_get_unit (pspec), RANGE (Double), text, value);
    case G_TYPE_INT:
      return read_integer (RANGE (Int), text, value);
    case G_TYPE_UINT:
      return read_integer (RANGE (UInt), text, value);
    case G_TYPE_INT64:
      return read_integer (RANGE (Int64), text, value);
    case G_TYPE_UINT64:
      return read_integer (RANGE (UInt64), text, value);
    case G_TYPE_STRING:
      g_value_set_string (value, text);
      return NULL;
    default:
      return g_strdup ("set by a program");
  }
}

static gboolean
add_property (Parsed *parsed, GParamSpec *pspec, const gchar *text,
    const gchar *const *safe_strings, GError **error)
{
  GValue value = G_VALUE_INIT;

  if (!may_set (pspec, safe_strings))
    return refuse (error, "a URI cannot set '%s'", pspec->name);
  if (gst_structure_has_field (parsed->properties, pspec->name))
    return refuse (error, "'%s' is given twice", pspec->name);

  g_autofree gchar *expected = read_value (pspec, text, g_value_init (&value, pspec->value_type));

  if (expected != NULL)
    return refuse (error, "%s must be %s, not '%s'", pspec->name, expected, text);
  gst_structure_take_value (parsed->properties, pspec->name, &value);
  return TRUE;
}

static gchar *
unescape (const gchar *start, const gchar *end)
{
  g_autofree gchar *text = g_uri_unescape_segment (start, end, NULL);

  return text != NULL && g_utf8_validate (text, -1, NULL) ? g_steal_pointer (&text) : NULL;
}

static gboolean
add_pair (Parsed *parsed, GObjectClass *klass, const gchar *pair, const gchar *const *safe_strings,
    GError **error)
{
  const gchar *equals = strchr (pair, '=');

  if (equals == NULL || equals == pair)
    return refuse (error, "'%s' is not key=value", pair);

  g_autofree gchar *key = unescape (pair, equals);
  g_autofree gchar *value = unescape (equals + 1, NULL);

  if (key == NULL || value == NULL)
    return refuse (error, "'%s' has an escape that is not UTF-8 text", pair);

  GParamSpec *pspec =
      g_param_spec_is_valid_name (key) ? g_object_class_find_property (klass, key) : NULL;

  if (pspec != NULL)
    return add_property (parsed, pspec, value, safe_strings, error);
  if (g_ptr_array_find_with_equal_func (parsed->keys, key, g_str_equal, NULL))
    return refuse (error, "'%s' is given twice", key);
  g_ptr_array_add (parsed->keys, g_steal_pointer (&key));
  g_ptr_array_add (parsed->values, g_steal_pointer (&value));
  return TRUE;
}

static gboolean
parse (Parsed *parsed, GObjectClass *klass, const gchar *text, const gchar *const *safe_strings,
    GError **error)
{
  if (strlen (text) > GST_WOPR_URI_MAX_BYTES)
    return refuse (error, "it is longer than %d bytes", GST_WOPR_URI_MAX_BYTES);
  if (!g_utf8_validate (text, -1, NULL))
    return refuse (error, "it is not UTF-8 text");

  g_autoptr (GUri) uri = g_uri_parse (text, G_URI_FLAGS_NON_DNS | G_URI_FLAGS_ENCODED_QUERY, error);

  if (uri == NULL)
    return FALSE;

  const gchar *path = g_uri_get_path (uri);

  if (g_uri_get_userinfo (uri) || g_uri_get_port (uri) != -1 || g_uri_get_fragment (uri) ||
      (*path != '\0' && !g_str_equal (path, "/")))
    return refuse (error, "it can have no user, port, path or fragment");

  g_auto (GStrv) pairs = g_strsplit (g_uri_get_query (uri) ? g_uri_get_query (uri) : "", "&", -1);

  for (guint i = 0; pairs[i] != NULL; i++)
    if (*pairs[i] != '\0' && !add_pair (parsed, klass, pairs[i], safe_strings, error))
      return FALSE;
  g_ptr_array_add (parsed->keys, NULL);
  g_ptr_array_add (parsed->values, NULL);
  parsed->host = g_strdup (g_uri_get_host (uri) ? g_uri_get_host (uri) : "");
  return TRUE;
}

static gboolean
add_host (Parsed *parsed, GObjectClass *klass, const gchar *property, GError **error)
{
  if (property == NULL || *parsed->host == '\0')
    return TRUE;
  if (strchr (parsed->host, '=') != NULL)
    return refuse (error, "'%s' is out of place; settings go after a question mark, as in ?seed=7",
        parsed->host);
  return add_property (
      parsed, g_object_class_find_property (klass, property), parsed->host, NULL, error);
}

static gboolean
equals_key (gconstpointer key, gconstpointer name)
{
  return g_strcmp0 (key, name) == 0;
}

/* Never a saved preset, which is in a file and may name another. */
static gboolean
add_preset (Parsed *parsed, GstPreset *element, GError **error)
{
  g_auto (GStrv) names = gst_wopr_preset_list_shipped (element);
  guint index;

  if (names[0] == NULL ||
      !g_ptr_array_find_with_equal_func (parsed->keys, GST_WOPR_URI_PRESET_KEY, equals_key, &index))
    return TRUE;

  g_autofree gchar *name = g_ptr_array_steal_index (parsed->values, index);
  g_autoptr (GstStructure) preset = gst_wopr_preset_read_shipped (element, name);
  g_autofree gchar *expected = g_strjoinv (", ", names);

  g_ptr_array_remove_index (parsed->keys, index);
  if (preset == NULL)
    return refuse (error, "preset must be one of %s, not '%s'", expected, name);
  for (gint i = 0; i < gst_structure_n_fields (preset); i++) {
    const gchar *field = gst_structure_nth_field_name (preset, i);

    if (!gst_structure_has_field (parsed->properties, field))
      gst_structure_set_value (parsed->properties, field, gst_structure_get_value (preset, field));
  }
  return TRUE;
}

static void
apply (GObject *object, const gchar *text, const GstStructure *properties)
{
  GST_OBJECT_LOCK (object);
  g_autoptr (GstStructure) previous = g_object_steal_data (object, PROPERTIES_KEY);

  g_object_set_data_full (
      object, PROPERTIES_KEY, gst_structure_copy (properties), (GDestroyNotify) gst_structure_free);
  g_object_set_data_full (object, TEXT_KEY, g_strdup (text), g_free);
  GST_OBJECT_UNLOCK (object);

  for (gint i = 0; previous != NULL && i < gst_structure_n_fields (previous); i++)
    gst_wopr_base_src_reset_property (object, gst_structure_nth_field_name (previous, i));
  g_object_set (object, "is-live", FALSE, NULL);
  for (gint i = 0; i < gst_structure_n_fields (properties); i++) {
    const gchar *name = gst_structure_nth_field_name (properties, i);

    g_object_set_property (object, name, gst_structure_get_value (properties, name));
  }
}

static void
report (const gchar *text, const GError *cause, GError **error)
{
  g_autofree gchar *scheme = gst_uri_get_protocol (text);
  g_autofree gchar *message = wopr_finish_message (cause->message);

  /* gst_parse_launch () throws the error away, and would say only that there is no such source. */
  g_message ("Bad %s URI: %s", scheme, message);
  g_set_error (error, GST_URI_ERROR, GST_URI_ERROR_BAD_URI, "Bad %s URI: %s", scheme, message);
}

static gboolean
gives_any (const Parsed *parsed, const gchar *const *properties)
{
  for (guint i = 0; properties != NULL && properties[i] != NULL; i++)
    if (gst_structure_has_field (parsed->properties, properties[i]))
      return TRUE;
  return FALSE;
}

static gboolean
can_cost (const Parsed *parsed, const gchar *const *safe_strings)
{
  static const gchar *const costly[] = {"timestamp-offset", "samplesperbuffer", "fade-out", NULL};

  return gives_any (parsed, costly) || gives_any (parsed, safe_strings) ||
      parsed->keys->pdata[0] != NULL;
}

gboolean
gst_wopr_uri_set (GstURIHandler *handler, const gchar *text, const gchar *host_property,
    const gchar *const *safe_strings, GstWoprUriFunc take_rest, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_auto (Parsed) parsed = {
      .properties = gst_structure_new_empty ("properties"),
      .keys = g_ptr_array_new_with_free_func (g_free),
      .values = g_ptr_array_new_with_free_func (g_free),
  };

  GST_OBJECT_LOCK (handler);
  gboolean started = GST_BASE_SRC_IS_STARTED (handler) || GST_BASE_SRC_IS_STARTING (handler);
  GST_OBJECT_UNLOCK (handler);

  if (started) {
    g_set_error_literal (error, GST_URI_ERROR, GST_URI_ERROR_BAD_STATE,
        "The URI can be changed only in the NULL and READY states");
    return FALSE;
  }

  if (parse (&parsed, G_OBJECT_GET_CLASS (handler), text, safe_strings, &cause) &&
      add_host (&parsed, G_OBJECT_GET_CLASS (handler), host_property, &cause) &&
      add_preset (&parsed, GST_PRESET (handler), &cause)) {
    GstWoprUri rest = {parsed.host, (const gchar *const *) parsed.keys->pdata,
        (const gchar *const *) parsed.values->pdata};

    if (take_rest (GST_ELEMENT (handler), &rest, &cause)) {
      apply (G_OBJECT (handler), text, parsed.properties);
      g_object_set_data (
          G_OBJECT (handler), NEEDS_BUDGET_KEY, GINT_TO_POINTER (can_cost (&parsed, safe_strings)));
      return TRUE;
    }
  }
  report (text, cause, error);
  return FALSE;
}

gboolean
gst_wopr_uri_needs_budget (GObject *element)
{
  return g_object_get_data (element, NEEDS_BUDGET_KEY) != NULL;
}

gchar *
gst_wopr_uri_get (GstURIHandler *handler)
{
  GST_OBJECT_LOCK (handler);
  gchar *text = g_strdup (g_object_get_data (G_OBJECT (handler), TEXT_KEY));
  GST_OBJECT_UNLOCK (handler);
  return text;
}

GstURIType
gst_wopr_uri_get_type (GType type)
{
  return GST_URI_SRC;
}
