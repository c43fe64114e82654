/* GstPreset: GStreamer's own, for the user's files, and two things more. The element's shipped
 * presets are compiled in, so they go wherever the plugin does. And strings are kept exactly: the
 * stock methods drop a NULL one and garble one that needs escaping, so those are also saved as the
 * preset's metadata, in GVariant's text form, which then wins. */
#include "gst/base/gstwoprbasesrc-private.h"
#include "gst/base/gstwoprtext.h"

#define EXACT_TAG_PREFIX "exact-"
#define META_KEY_PREFIX "_meta/"

static GstPresetInterface stock;

/* The name of the preset that the stock method is loading, on this thread. */
static GPrivate loading;

static GParamSpec *
find_property (GstPreset *preset, const gchar *name)
{
  return g_object_class_find_property (G_OBJECT_GET_CLASS (preset), name);
}

static GKeyFile *
open_shipped (GstPreset *preset)
{
  const gchar *text = GST_WOPR_BASE_SRC_GET_CLASS (preset)->presets;
  GKeyFile *file = g_key_file_new ();

  if (text != NULL) {
    g_key_file_load_from_data (file, text, -1, G_KEY_FILE_NONE, NULL);
    g_key_file_remove_group (file, "_presets_", NULL);
  }
  return file;
}

static gboolean
is_saved (GstPreset *preset, const gchar *name)
{
  g_auto (GStrv) names = stock.get_preset_names (preset);

  return names != NULL && g_strv_contains ((const gchar *const *) names, name);
}

static gint
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const gchar *const *) a, *(const gchar *const *) b);
}

static gchar **
get_preset_names (GstPreset *preset)
{
  g_autoptr (GKeyFile) file = open_shipped (preset);
  g_auto (GStrv) shipped = g_key_file_get_groups (file, NULL);
  g_auto (GStrv) saved = stock.get_preset_names (preset);
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; shipped[i] != NULL; i++)
    g_ptr_array_add (names, g_strdup (shipped[i]));
  for (guint i = 0; saved != NULL && saved[i] != NULL; i++)
    if (!g_key_file_has_group (file, saved[i]))
      g_ptr_array_add (names, g_strdup (saved[i]));
  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return (gchar **) g_ptr_array_free (names, FALSE);
}

static gboolean
get_meta (GstPreset *preset, const gchar *name, const gchar *tag, gchar **value)
{
  if (is_saved (preset, name))
    return stock.get_meta (preset, name, tag, value);

  g_autoptr (GKeyFile) file = open_shipped (preset);
  g_autofree gchar *key = g_strconcat (META_KEY_PREFIX, tag, NULL);

  *value = g_key_file_get_value (file, name, key, NULL);
  return g_key_file_has_group (file, name);
}

/* A maybe-string, or NULL if the preset has no exact form of this property. */
static GVariant *
get_exact (GstPreset *preset, const gchar *name, const gchar *property)
{
  if (find_property (preset, property)->value_type != G_TYPE_STRING)
    return NULL;

  g_autofree gchar *tag = g_strconcat (EXACT_TAG_PREFIX, property, NULL);
  g_autofree gchar *text = NULL;

  get_meta (preset, name, tag, &text);
  return text ? g_variant_parse (G_VARIANT_TYPE ("may"), text, NULL, NULL, NULL) : NULL;
}

static gchar **
get_property_names (GstPreset *preset)
{
  static const gchar *const left_out[] = {
      "name", "parent", "blocksize", "num-buffers", "typefind", NULL};
  const gchar *being_loaded = g_private_get (&loading);
  gchar **names = stock.get_property_names (preset);
  guint kept = 0;

  for (guint i = 0; names[i] != NULL; i++) {
    g_autoptr (GVariant) exact = being_loaded ? get_exact (preset, being_loaded, names[i]) : NULL;

    if (exact != NULL || g_strv_contains (left_out, names[i]))
      g_free (names[i]);
    else
      names[kept++] = names[i];
  }
  names[kept] = NULL;
  return names;
}

static gboolean
load_saved (GstPreset *preset, const gchar *name)
{
  g_private_set (&loading, (gpointer) name);

  gboolean loaded = stock.load_preset (preset, name);

  g_private_set (&loading, NULL);
  return loaded;
}

static gboolean
load_shipped (GstPreset *preset, const gchar *name, GStrv properties)
{
  g_autoptr (GKeyFile) file = open_shipped (preset);

  for (guint i = 0; properties[i] != NULL; i++) {
    g_autofree gchar *text = g_key_file_get_string (file, name, properties[i], NULL);
    g_auto (GValue) value = G_VALUE_INIT;

    if (text &&
        gst_wopr_value_from_text (find_property (preset, properties[i]), text, &value, NULL))
      g_object_set_property (G_OBJECT (preset), properties[i], &value);
  }
  return g_key_file_has_group (file, name);
}

static gboolean
load_preset (GstPreset *preset, const gchar *name)
{
  g_auto (GStrv) properties = get_property_names (preset);

  if (!(is_saved (preset, name) ? load_saved (preset, name)
                                : load_shipped (preset, name, properties)))
    return FALSE;

  for (guint i = 0; properties[i] != NULL; i++) {
    g_autoptr (GVariant) exact = get_exact (preset, name, properties[i]);
    g_autoptr (GVariant) bytes = exact ? g_variant_get_maybe (exact) : NULL;

    if (exact != NULL)
      g_object_set (preset, properties[i], bytes ? g_variant_get_bytestring (bytes) : NULL, NULL);
  }
  return TRUE;
}

static gboolean
is_plain (const gchar *text)
{
  return text != NULL && *text != '\0' && !g_str_equal (text, "NULL") &&
      text[strspn (text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+/:.")] == '\0';
}

static gboolean
save_exact (GstPreset *preset, const gchar *name, const gchar *property)
{
  g_autofree gchar *tag = g_strconcat (EXACT_TAG_PREFIX, property, NULL);
  g_autoptr (GVariant) stale = get_exact (preset, name, property);
  g_autofree gchar *value = NULL;

  g_object_get (preset, property, &value, NULL);
  if (is_plain (value))
    return stale == NULL || stock.set_meta (preset, name, tag, NULL);

  /* Bytes, as a path need not be UTF-8. */
  g_autoptr (GVariant) exact = g_variant_ref_sink (g_variant_new_maybe (
      G_VARIANT_TYPE_BYTESTRING, value ? g_variant_new_bytestring (value) : NULL));
  g_autofree gchar *text = g_variant_print (exact, FALSE);

  return stock.set_meta (preset, name, tag, text);
}

static gboolean
save_preset (GstPreset *preset, const gchar *name)
{
  g_auto (GStrv) properties = get_property_names (preset);
  gboolean saved = stock.save_preset (preset, name);

  for (guint i = 0; saved && properties[i] != NULL; i++)
    if (find_property (preset, properties[i])->value_type == G_TYPE_STRING)
      saved = save_exact (preset, name, properties[i]);
  return saved;
}

void
gst_wopr_preset_interface_init (gpointer interface, gpointer data)
{
  GstPresetInterface *methods = interface;

  stock = *methods;
  methods->get_preset_names = get_preset_names;
  methods->get_property_names = get_property_names;
  methods->load_preset = load_preset;
  methods->save_preset = save_preset;
  methods->get_meta = get_meta;
}
