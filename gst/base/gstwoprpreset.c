#include "gst/base/gstwoprpreset.h"

#include "gst/base/gstwoprbasesrc.h"

#define EXACT_TAG_PREFIX "exact-"
#define META_KEY_PREFIX "_meta/"

static GstPresetInterface stock;

static gboolean
is_string (GstPreset *preset, const gchar *property)
{
  return G_IS_PARAM_SPEC_STRING (
      g_object_class_find_property (G_OBJECT_GET_CLASS (preset), property));
}

static GKeyFile *
open_shipped (GstPreset *preset)
{
  const gchar *text = GST_WOPR_BASE_SRC_GET_CLASS (preset)->presets;
  GKeyFile *file = g_key_file_new ();

  if (text != NULL)
    g_key_file_load_from_data (file, text, -1, G_KEY_FILE_NONE, NULL);
  return file;
}

GStrv
gst_wopr_preset_list_shipped (GstPreset *preset)
{
  g_autoptr (GKeyFile) file = open_shipped (preset);

  return g_key_file_get_groups (file, NULL);
}

static gint
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const gchar *const *) a, *(const gchar *const *) b);
}

static gchar **
get_preset_names (GstPreset *preset)
{
  g_auto (GStrv) shipped = gst_wopr_preset_list_shipped (preset);
  g_auto (GStrv) saved = stock.get_preset_names (preset);
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; shipped[i] != NULL; i++)
    g_ptr_array_add (names, g_strdup (shipped[i]));
  for (guint i = 0; saved != NULL && saved[i] != NULL; i++)
    if (!g_strv_contains ((const gchar *const *) shipped, saved[i]))
      g_ptr_array_add (names, g_strdup (saved[i]));
  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return (gchar **) g_ptr_array_free (names, FALSE);
}

static gboolean
get_meta (GstPreset *preset, const gchar *name, const gchar *tag, gchar **value)
{
  g_auto (GStrv) names = get_preset_names (preset);
  g_autoptr (GKeyFile) file = open_shipped (preset);
  g_autofree gchar *key = g_strconcat (META_KEY_PREFIX, tag, NULL);

  if (!stock.get_meta (preset, name, tag, value) || *value == NULL)
    *value = g_key_file_get_value (file, name, key, NULL);
  return g_strv_contains ((const gchar *const *) names, name);
}

/* A maybe-string, or NULL if the saved preset has no exact form of this property. */
static GVariant *
get_exact (GstPreset *preset, const gchar *name, const gchar *property)
{
  g_autofree gchar *tag = g_strconcat (EXACT_TAG_PREFIX, property, NULL);
  g_autofree gchar *text = NULL;

  if (is_string (preset, property))
    stock.get_meta (preset, name, tag, &text);
  return text ? g_variant_parse (G_VARIANT_TYPE ("may"), text, NULL, NULL, NULL) : NULL;
}

static gchar **
get_property_names (GstPreset *preset)
{
  static const gchar *const left_out[] = {
      "name", "parent", "blocksize", "num-buffers", "typefind", NULL};
  gchar **names = stock.get_property_names (preset);
  guint kept = 0;

  for (guint i = 0; names[i] != NULL; i++) {
    if (g_strv_contains (left_out, names[i]))
      g_free (names[i]);
    else
      names[kept++] = names[i];
  }
  names[kept] = NULL;
  return names;
}

/* Leaves out a property that is notified only because it takes its value from another, as from a
 * profile: the preset did not give it. */
static void
add_property_name (GstWoprBaseSrc *spare, GParamSpec *pspec, GHashTable *names)
{
  const GstWoprBaseSrcClass *klass = GST_WOPR_BASE_SRC_GET_CLASS (spare);

  if (klass->is_unset == NULL || !klass->is_unset (spare, pspec))
    g_hash_table_add (names, (gpointer) pspec->name);
}

static gboolean
must_reset (GstPreset *preset, GHashTable *loaded, const gchar *property)
{
  const GstWoprPresetResets *resets = GST_WOPR_BASE_SRC_GET_CLASS (preset)->preset_resets;

  return resets != NULL && g_hash_table_contains (loaded, resets->given) &&
      g_strv_contains (resets->others, property);
}

/* Returns whether it set anything. The stock method loads into a spare element, which shows what
 * the preset has, and keeps a garbled string away from one that may be playing. */
static gboolean
load_saved (GstPreset *preset, const gchar *name, GStrv properties)
{
  g_autoptr (GHashTable) loaded = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GObject) spare = gst_object_ref_sink (g_object_new (G_OBJECT_TYPE (preset), NULL));

  g_signal_connect (spare, "notify", G_CALLBACK (add_property_name), loaded);
  stock.load_preset (GST_PRESET (spare), name);
  for (guint i = 0; properties[i] != NULL; i++) {
    g_autoptr (GVariant) exact = get_exact (preset, name, properties[i]);
    g_autoptr (GVariant) bytes = exact ? g_variant_get_maybe (exact) : NULL;

    if (exact != NULL)
      g_object_set (spare, properties[i], bytes ? g_variant_get_bytestring (bytes) : NULL, NULL);
  }
  for (guint i = 0; properties[i] != NULL; i++) {
    g_auto (GValue) value = G_VALUE_INIT;

    if (g_hash_table_contains (loaded, properties[i])) {
      g_object_get_property (spare, properties[i], &value);
      g_object_set_property (G_OBJECT (preset), properties[i], &value);
    } else if (must_reset (preset, loaded, properties[i])) {
      gst_wopr_base_src_reset_property (preset, properties[i]);
    }
  }
  return g_hash_table_size (loaded) > 0;
}

/* A shipped preset clears each string that it does not give. */
GstStructure *
gst_wopr_preset_read_shipped (GstPreset *preset, const gchar *name)
{
  g_autoptr (GKeyFile) file = open_shipped (preset);

  if (!g_key_file_has_group (file, name))
    return NULL;

  g_auto (GStrv) properties = get_property_names (preset);
  GstStructure *values = gst_structure_new_empty ("properties");

  for (guint i = 0; properties[i] != NULL; i++) {
    GParamSpec *pspec = g_object_class_find_property (G_OBJECT_GET_CLASS (preset), properties[i]);
    g_autofree gchar *text = g_key_file_get_string (file, name, properties[i], NULL);
    GValue value = G_VALUE_INIT;

    if (G_IS_PARAM_SPEC_STRING (pspec))
      gst_structure_set (values, pspec->name, G_TYPE_STRING, text, NULL);
    else if (text != NULL && gst_value_deserialize (g_value_init (&value, pspec->value_type), text))
      gst_structure_take_value (values, pspec->name, &value);
  }
  return values;
}

static gboolean
load_preset (GstPreset *preset, const gchar *name)
{
  g_auto (GStrv) properties = get_property_names (preset);
  g_auto (GStrv) saved = stock.get_preset_names (preset);
  g_autoptr (GstStructure) shipped = gst_wopr_preset_read_shipped (preset, name);
  gboolean is_saved = saved != NULL && g_strv_contains ((const gchar *const *) saved, name);

  /* Setting a shipped preset's metadata saves one of that name, with no properties. */
  if ((is_saved && load_saved (preset, name, properties)) || shipped == NULL)
    return is_saved;
  for (guint i = 0; properties[i] != NULL; i++)
    if (gst_structure_has_field (shipped, properties[i]))
      g_object_set_property (
          G_OBJECT (preset), properties[i], gst_structure_get_value (shipped, properties[i]));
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
    if (is_string (preset, properties[i]))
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
