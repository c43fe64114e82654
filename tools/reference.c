/* Prints docs/reference.md from the plugin whose file is given. It leaves out what the elements
 * inherit from GStreamer, which differs from one version to the next. */
#include <gst/gst.h>
#include <stdlib.h>

typedef struct {
  const gchar *name;
  const gchar *arguments;
  const gchar *meaning;
} SignalText;

/* GObject keeps the types of a signal's arguments, but neither their names nor its purpose. */
static const SignalText signal_texts[] = {
    {"finish", "seconds", "Fades out from the present level, and then ends the stream with EOS"},
    {"burst", "kind",
        "Fires a burst now. `kind` is `ping`, `pong`, another of the profile's, or NULL for a "
        "weighted pick. False if there is no such kind, or too many are waiting"},
    {"burst-full", "kind options",
        "As `burst`, with the [options](hum.md#firing-bursts) `at`, `gain`, and `pan` or "
        "`angle`"},
    {"burst-started", "kind time running-time duration",
        "A burst begins. `duration` is in seconds, without the echo"},
    {"play", "name", "Plays a cue, and returns the play's id, or 0 if it is refused"},
    {"play-full", "name options", "As `play`, with play options and the cue's arguments"},
    {"stop", "id", "Releases a play, or cancels it if it has not started"},
    {"stop-with-fade", "id seconds", "Fades a play out in a straight line, and ends it"},
    {"stop-all", "", "Stops every play"},
    {"update", "id options",
        "Glides a play's gain, pan, position and pitch, and a held cue's arguments; or pauses it"},
    {"set-param", "name value",
        "Sets one of the design's params, or a number of the mix. False if it is refused"},
    {"duck", "to hold", "Dips the music to the linear gain `to`, for `hold` seconds"},
    {"set-bus-volume", "bus volume fade",
        "Takes a [bus](mixer.md#buses) to a volume of 0 to 1 in `fade` seconds. False if refused"},
    {"pause-bus", "bus", "Holds everything on a bus and below it. False if there is no such bus"},
    {"resume-bus", "bus", "Ends that pause. False if there is no such bus"},
    {"stop-bus", "bus fade", "Fades out the plays on a bus and below it. False if refused"},
    {"get-bus-level", "bus", "The bus's peak over the last 50 ms, in dBFS"},
    {"run-script", "text", "Runs a [script's](scripts.md) commands now. False for a mistake"},
    {"can-play", "name", "Whether the cue exists and its bank sounds are ready"},
    {"get-cue-args", "name", "The cue's arguments with their defaults, or NULL for an unknown cue"},
    {"bank-want", "key", "Renders a bank sound next. False if there is no such sound"},
    {"bank-drop", "key", "Frees a bank sound. False if there is no such sound"},
    {"set-section", "name when",
        "Changes the music's section `now`, or at the next `beat`, `bar` or `end`; `none` stops. False if there is no such section"},
    {"cue-started", "id name time running-time", "A play begins"},
    {"cue-finished", "id name time running-time", "A play that started has ended"},
    {"cue-dropped", "id name reason",
        "A play will never start: `muted`, `gap`, `voices`, `not-ready`, `distance`, `late`, "
        "`invalid` or `cancelled`"},
    {"bank-ready", "",
        "Every bank sound that is not lazy is rendered. Once for each design and rate"},
    {"section-started", "name time running-time", "A section of the music starts, or repeats"},
    {"beat", "bar beat time running-time", "A beat of a section, with both counted from 0"},
};

static const gchar introduction[] =
    "# Reference\n\n"
    "To look up a property or a signal, see the tables below, or run `gst-inspect-1.0 woprhumsrc` "
    "or\n`gst-inspect-1.0 gamecuesrc`. `./dev reference` writes this page from the built "
    "plugin.\n\n"
    "- **Set in** is the highest state in which a property may change. **Controllable** ones take "
    "a\n  [controller](embedding.md#controllers).\n"
    "- An app emits **actions**, and connects to "
    "[**notifications**](embedding.md#notifications-and-messages).\n"
    "  `time` and `running-time` are in nanoseconds.\n"
    "- Both elements also have the properties of `GstBaseSrc`, such as `num-buffers`.\n";

static const gchar *
type_name (GType type)
{
  const gchar *name = g_type_name (type & ~G_SIGNAL_TYPE_STATIC_SCOPE);

  if (type == G_TYPE_STRING)
    return "string";
  if (G_TYPE_IS_ENUM (type))
    return "enum";
  return name[0] == 'g' ? name + 1 : name;
}

static void
print_value (const GValue *value)
{
  g_autofree gchar *text = NULL;

  /* This program never sets a locale. GStreamer would write 0.6 with seventeen digits. */
  if (G_VALUE_HOLDS_DOUBLE (value))
    text = g_strdup_printf ("%g", g_value_get_double (value));
  else if (G_VALUE_HOLDS_STRING (value))
    text = g_value_dup_string (value);
  else if (G_VALUE_HOLDS_ENUM (value))
    text = g_strdup (
        g_enum_get_value (g_type_class_peek (G_VALUE_TYPE (value)), g_value_get_enum (value))
            ->value_nick);
  else if (!G_VALUE_HOLDS_BOXED (value))
    text = gst_value_serialize (value);
  g_print ("%s", text != NULL ? text : "");
}

#define PRINT_RANGE(format, spec) \
  g_print ("%" format " to %" format, (spec)->minimum, (spec)->maximum)

static void
print_nicks (const GEnumClass *choices)
{
  for (guint i = 0; i < choices->n_values; i++)
    g_print ("%s%s", i > 0 ? ", " : "", choices->values[i].value_nick);
}

static void
print_range (GParamSpec *property)
{
  if (G_IS_PARAM_SPEC_DOUBLE (property))
    PRINT_RANGE ("g", G_PARAM_SPEC_DOUBLE (property));
  else if (G_IS_PARAM_SPEC_INT (property))
    PRINT_RANGE ("d", G_PARAM_SPEC_INT (property));
  else if (G_IS_PARAM_SPEC_INT64 (property))
    PRINT_RANGE (G_GINT64_FORMAT, G_PARAM_SPEC_INT64 (property));
  else if (G_IS_PARAM_SPEC_UINT64 (property))
    PRINT_RANGE (G_GUINT64_FORMAT, G_PARAM_SPEC_UINT64 (property));
  else if (G_IS_PARAM_SPEC_ENUM (property))
    print_nicks (G_PARAM_SPEC_ENUM (property)->enum_class);
}

static const gchar *
state_of (GParamFlags flags)
{
  if (!(flags & G_PARAM_WRITABLE))
    return "read-only";
  if (flags & GST_PARAM_MUTABLE_PLAYING)
    return "PLAYING";
  if (flags & GST_PARAM_MUTABLE_PAUSED)
    return "PAUSED";
  return flags & GST_PARAM_MUTABLE_READY ? "READY" : "NULL";
}

static int
compare_names (const void *a, const void *b)
{
  return strcmp ((*(GParamSpec *const *) a)->name, (*(GParamSpec *const *) b)->name);
}

static void
print_properties (GstElement *element)
{
  guint n_properties;
  g_autofree GParamSpec **properties =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (element), &n_properties);

  qsort (properties, n_properties, sizeof (GParamSpec *), compare_names);
  g_print ("\n| Property | Type | Range | Default | Set in | Controllable | Meaning |\n"
           "|---|---|---|---|---|---|---|\n");
  for (guint i = 0; i < n_properties; i++) {
    GParamSpec *property = properties[i];

    if (g_type_is_a (g_type_from_name ("GstBaseSrc"), property->owner_type))
      continue;
    g_print ("| `%s` | %s | ", property->name, type_name (property->value_type));
    print_range (property);
    g_print (" | ");
    print_value (g_param_spec_get_default_value (property));
    g_print (" | %s | %s | %s |\n", state_of (property->flags),
        property->flags & GST_PARAM_CONTROLLABLE ? "yes" : "", g_param_spec_get_blurb (property));
  }
}

static const SignalText *
text_of (const GSignalQuery *signal)
{
  for (guint i = 0; i < G_N_ELEMENTS (signal_texts); i++)
    if (g_str_equal (signal_texts[i].name, signal->signal_name))
      return &signal_texts[i];
  g_error ("describe the signal %s in " __FILE__, signal->signal_name);
}

static void
print_signal (const GSignalQuery *signal)
{
  const SignalText *text = text_of (signal);
  g_auto (GStrv) names = g_strsplit (text->arguments, " ", -1);

  if (g_strv_length (names) != signal->n_params)
    g_error ("name the %u arguments of %s in " __FILE__, signal->n_params, text->name);

  g_print ("| `%s (", text->name);
  for (guint i = 0; i < signal->n_params; i++)
    g_print ("%s%s: %s", i > 0 ? ", " : "", names[i], type_name (signal->param_types[i]));
  g_print (")` | ");
  if (signal->signal_flags & G_SIGNAL_ACTION)
    g_print ("%s | ", signal->return_type != G_TYPE_NONE ? type_name (signal->return_type) : "");
  g_print ("%s |\n", text->meaning);
}

static int
compare_ids (const void *a, const void *b)
{
  return (int) *(const guint *) a - (int) *(const guint *) b;
}

static void
print_signals_of (GType type, GSignalFlags action)
{
  guint n_ids;
  g_autofree guint *ids = g_signal_list_ids (type, &n_ids);

  qsort (ids, n_ids, sizeof (guint), compare_ids);
  for (guint i = 0; i < n_ids; i++) {
    GSignalQuery signal;

    g_signal_query (ids[i], &signal);
    if ((signal.signal_flags & G_SIGNAL_ACTION) == action)
      print_signal (&signal);
  }
}

static void
print_signals (GstElement *element, GSignalFlags action, const gchar *heading)
{
  g_print ("\n%s\n", heading);
  print_signals_of (G_OBJECT_TYPE (element), action);
  print_signals_of (g_type_parent (G_OBJECT_TYPE (element)), action);
}

static void
print_choices (const GValue *value)
{
  if (GST_VALUE_HOLDS_LIST (value)) {
    for (guint i = 0; i < gst_value_list_get_size (value); i++) {
      g_print ("%s", i > 0 ? ", " : "");
      print_value (gst_value_list_get_value (value, i));
    }
  } else if (GST_VALUE_HOLDS_INT_RANGE (value)) {
    g_print ("%d to %d", gst_value_get_int_range_min (value), gst_value_get_int_range_max (value));
  } else {
    print_value (value);
  }
}

static void
print_caps (GstElement *element)
{
  g_autoptr (GstCaps) caps =
      gst_pad_template_get_caps (gst_element_get_pad_template (element, "src"));

  g_print ("\nCaps of the `src` pad:\n\n```text\n");
  for (guint i = 0; i < gst_caps_get_size (caps); i++) {
    const GstStructure *structure = gst_caps_get_structure (caps, i);

    g_print ("%s\n", gst_structure_get_name (structure));
    for (gint field = 0; field < gst_structure_n_fields (structure); field++) {
      const gchar *name = gst_structure_nth_field_name (structure, field);

      g_print ("  %s: ", name);
      print_choices (gst_structure_get_value (structure, name));
      g_print ("\n");
    }
  }
  g_print ("```\n");
}

static void
print_presets (GstPreset *element)
{
  g_auto (GStrv) names = gst_preset_get_preset_names (element);

  if (names == NULL || names[0] == NULL)
    return;
  g_print ("\n| Preset | Sound |\n|---|---|\n");
  for (guint i = 0; names[i] != NULL; i++) {
    g_autofree gchar *comment = NULL;

    gst_preset_get_meta (element, names[i], "comment", &comment);
    g_print ("| `%s` | %s |\n", names[i], comment);
  }
}

static void
print_element (const gchar *name)
{
  g_autoptr (GstElement) element = gst_object_ref_sink (gst_element_factory_make (name, NULL));

  g_print ("\n## %s\n\n%s.\n", name,
      gst_element_get_metadata (element, GST_ELEMENT_METADATA_DESCRIPTION));
  for (const gchar *const *scheme = gst_uri_handler_get_protocols (GST_URI_HANDLER (element));
       *scheme != NULL; scheme++)
    g_print ("It plays [URIs](streaming.md#players-and-editors) of the scheme `%s://`.\n", *scheme);
  print_properties (element);
  print_signals (element, G_SIGNAL_ACTION, "| Action | Returns | Meaning |\n|---|---|---|");
  print_signals (element, 0, "| Notification | Meaning |\n|---|---|");
  print_presets (GST_PRESET (element));
  print_caps (element);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GstPlugin) plugin = NULL;

  /* Neither an installed copy of the plugin nor this user's presets may reach the page. */
  g_setenv ("GST_REGISTRY_DISABLE", "yes", TRUE);
  g_setenv ("XDG_DATA_HOME", "/dev/null", TRUE);
  g_unsetenv ("GST_PRESET_PATH");
  gst_init (NULL, NULL);

  plugin = argc == 2 ? gst_plugin_load_file (argv[1], &error) : NULL;
  if (plugin == NULL) {
    g_printerr ("%s\n", error != NULL ? error->message : "Usage: reference PLUGIN-FILE");
    return EXIT_FAILURE;
  }
  g_print ("%s", introduction);
  print_element ("woprhumsrc");
  print_element ("gamecuesrc");
  return EXIT_SUCCESS;
}
