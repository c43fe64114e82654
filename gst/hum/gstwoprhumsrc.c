/**
 * SECTION:element-woprhumsrc
 * @title: woprhumsrc
 *
 * The endless hum of WOPR, the computer in WarGames: close partials that wander and throb over a
 * faint rumble, with pings and pongs that echo. It never repeats, and it is a function of the seed
 * and the position, so it seeks anywhere at once. #GstWoprHumSrc:profile makes it another machine.
 *
 * ## Example launch lines
 * |[
 * gst-launch-1.0 woprhumsrc ! autoaudiosink
 * ]| Plays the hum.
 * |[
 * gst-launch-1.0 woprhumsrc duration=30 loop-crossfade=2 ! wavenc ! filesink location=loop.wav
 * ]| Writes half a minute that loops with no seam.
 */
#include "dsp/text/suggest.h"
#include "gst/base/gstwopruri.h"
#include "gst/hum/gstwoprhumsrc-private.h"

#define DEFAULT_IS_LIVE FALSE
#define DEFAULT_FADE_IN_S 0.01
#define MAX_LOOP_CROSSFADE_S 3600
#define MAX_WAITING_BURSTS 64

enum {
  PROP_PROFILE = 1,
  PROP_LOOP_CROSSFADE,
  PROP_FIRST_OPTION,
};

GST_DEBUG_CATEGORY (gst_wopr_hum_src_debug);

guint gst_wopr_hum_src_burst_started_signal;

extern const unsigned char gst_wopr_hum_src_presets[];

static void gst_wopr_hum_src_uri_handler_init (gpointer interface, gpointer data);

G_DEFINE_TYPE_WITH_CODE (GstWoprHumSrc, gst_wopr_hum_src, GST_TYPE_WOPR_BASE_SRC,
    G_IMPLEMENT_INTERFACE (GST_TYPE_URI_HANDLER, gst_wopr_hum_src_uri_handler_init))

/* Only a ranked element is found by its URI. */
GST_ELEMENT_REGISTER_DEFINE (woprhumsrc, "woprhumsrc", GST_RANK_PRIMARY, GST_TYPE_WOPR_HUM_SRC);

static const WoprOption *
option_of (guint id)
{
  return id - PROP_FIRST_OPTION < WOPR_HUM_N_OPTIONS ? &wopr_hum_options[id - PROP_FIRST_OPTION]
                                                     : NULL;
}

static void
gst_wopr_hum_src_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GstWoprHumSrc *self = GST_WOPR_HUM_SRC (object);
  const WoprOption *option = option_of (id);

  if (option != NULL) {
    GST_OBJECT_LOCK (self);
    *wopr_option_value (option, &self->settings) =
        option->is_switch ? g_value_get_boolean (value) : g_value_get_double (value);
    g_atomic_int_set (&self->changed, TRUE);
    GST_OBJECT_UNLOCK (self);
  } else if (id == PROP_LOOP_CROSSFADE) {
    GST_OBJECT_LOCK (self);
    self->loop_crossfade_s = g_value_get_double (value);
    GST_OBJECT_UNLOCK (self);
  } else if (id == PROP_PROFILE) {
    gst_wopr_hum_src_set_profile (self, g_value_get_string (value));
  } else {
    G_OBJECT_CLASS (gst_wopr_hum_src_parent_class)->set_property (object, id, value, pspec);
  }
}

static void
gst_wopr_hum_src_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GstWoprHumSrc *self = GST_WOPR_HUM_SRC (object);
  const WoprOption *option = option_of (id);

  if (id >= GST_WOPR_BASE_SRC_FIRST_PROP) {
    G_OBJECT_CLASS (gst_wopr_hum_src_parent_class)->get_property (object, id, value, pspec);
    return;
  }

  GST_OBJECT_LOCK (self);
  if (id == PROP_PROFILE)
    g_value_set_string (value, self->profile_path);
  else if (id == PROP_LOOP_CROSSFADE)
    g_value_set_double (value, self->loop_crossfade_s);
  else if (option == NULL)
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  else if (option->is_switch)
    g_value_set_boolean (value, *wopr_option_value (option, &self->settings) != 0);
  else
    g_value_set_double (value, *wopr_option_value (option, &self->settings));
  GST_OBJECT_UNLOCK (self);
}

static gboolean
gst_wopr_hum_src_burst (GstWoprHumSrc *self, const gchar *kind)
{
  g_autoptr (WoprHumProfile) profile = gst_wopr_hum_src_ensure_profile (self, NULL);

  if (kind != NULL && *kind == '\0')
    kind = NULL;
  if (profile == NULL ||
      (kind ? wopr_hum_profile_find_burst (profile, kind) < 0
            : wopr_hum_profile_count_bursts (profile) == 0)) {
    GST_WARNING_OBJECT (self, "the profile has no burst of kind %s", kind ? kind : "(any)");
    return FALSE;
  }

  GST_OBJECT_LOCK (self);
  gboolean has_room = self->bursts.length < MAX_WAITING_BURSTS;

  if (has_room) {
    g_queue_push_tail (&self->bursts, g_strdup (kind));
    g_atomic_int_set (&self->changed, TRUE);
  }
  GST_OBJECT_UNLOCK (self);

  if (!has_room)
    GST_WARNING_OBJECT (self, "%d bursts are waiting already", MAX_WAITING_BURSTS);
  return has_room;
}

/* Forgets the profile too, so that the next start reads its file again. */
static void
gst_wopr_hum_src_close (GstWoprBaseSrc *src)
{
  GstWoprHumSrc *self = GST_WOPR_HUM_SRC (src);

  gst_wopr_hum_stream_clear (self);

  GST_OBJECT_LOCK (self);
  self->started = FALSE;
  self->rate = 0;
  g_clear_pointer (&self->profile, wopr_hum_profile_unref);
  g_queue_clear_full (&self->bursts, g_free);
  GST_OBJECT_UNLOCK (self);
}

static gboolean
gst_wopr_hum_src_open (GstWoprBaseSrc *src)
{
  GstWoprHumSrc *self = GST_WOPR_HUM_SRC (src);
  g_autoptr (GError) error = NULL;

  GST_OBJECT_LOCK (self);
  self->started = TRUE;
  self->playing.loop_crossfade_s = self->loop_crossfade_s;
  GST_OBJECT_UNLOCK (self);

  g_autoptr (WoprHumProfile) profile = gst_wopr_hum_src_ensure_profile (self, &error);

  if (profile == NULL) {
    gst_wopr_hum_src_close (src);
    gst_wopr_base_src_post_error (src, error);
  }
  return profile != NULL;
}

static void
gst_wopr_hum_src_finalize (GObject *object)
{
  GstWoprHumSrc *self = GST_WOPR_HUM_SRC (object);

  gst_wopr_hum_src_close (&self->parent);
  g_free (self->profile_path);
  G_OBJECT_CLASS (gst_wopr_hum_src_parent_class)->finalize (object);
}

static void
install_properties (GObjectClass *object_class)
{
  const GParamFlags plain = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  const GParamFlags controllable = plain | GST_PARAM_MUTABLE_PLAYING | GST_PARAM_CONTROLLABLE;

  g_object_class_install_property (object_class, PROP_PROFILE,
      g_param_spec_string ("profile", "Profile",
          "Path of a YAML file that describes another machine's partials, bursts and noise "
          "(NULL = WOPR)",
          NULL, plain | GST_PARAM_MUTABLE_PLAYING));
  g_object_class_install_property (object_class, PROP_LOOP_CROSSFADE,
      g_param_spec_double ("loop-crossfade", "Loop crossfade",
          "With a duration, seconds of what would follow the end to blend into the start, in place "
          "of the fades, so that the sound loops with no seam (0 = no loop)",
          0, MAX_LOOP_CROSSFADE_S, 0, plain | GST_PARAM_MUTABLE_READY));

  for (guint i = 0; i < WOPR_HUM_N_OPTIONS; i++) {
    const WoprOption *option = &wopr_hum_options[i];

    g_object_class_install_property (object_class, PROP_FIRST_OPTION + i,
        option->is_switch ? g_param_spec_boolean (option->name, option->nick, option->blurb,
                                option->initial != 0, controllable)
                          : g_param_spec_double (option->name, option->nick, option->blurb,
                                option->min, option->max, option->initial, controllable));
  }
}

static void
install_signals (GType type)
{
  /**
   * GstWoprHumSrc::burst:
   * @kind: (nullable): "ping", "pong" or another kind in the profile; %NULL picks one by weight
   *
   * Fires a burst now, or at the start if the element is not yet playing.
   *
   * Returns: %FALSE if there is no such kind, or 64 are waiting already
   */
  g_signal_new_class_handler ("burst", type, G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION,
      G_CALLBACK (gst_wopr_hum_src_burst), NULL, NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_STRING);

  /**
   * GstWoprHumSrc::burst-started:
   * @kind: its name in the profile
   * @time: nanoseconds from the stream's first frame
   * @running_time: when it is to be heard, in nanoseconds
   * @duration: its length in seconds, without the echo
   *
   * Emitted on the streaming thread as a burst is rendered, which is before it is heard.
   */
  gst_wopr_hum_src_burst_started_signal = g_signal_new ("burst-started", type, G_SIGNAL_RUN_LAST, 0,
      NULL, NULL, NULL, G_TYPE_NONE, 4, G_TYPE_STRING, G_TYPE_UINT64, G_TYPE_UINT64, G_TYPE_DOUBLE);
}

static void
gst_wopr_hum_src_class_init (GstWoprHumSrcClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstWoprBaseSrcClass *wopr_class = GST_WOPR_BASE_SRC_CLASS (klass);

  GST_DEBUG_CATEGORY_INIT (gst_wopr_hum_src_debug, "woprhumsrc", 0, "WOPR hum source");

  object_class->set_property = gst_wopr_hum_src_set_property;
  object_class->get_property = gst_wopr_hum_src_get_property;
  object_class->finalize = gst_wopr_hum_src_finalize;

  wopr_class->open = GST_DEBUG_FUNCPTR (gst_wopr_hum_src_open);
  wopr_class->close = GST_DEBUG_FUNCPTR (gst_wopr_hum_src_close);
  wopr_class->debug_category = gst_wopr_hum_src_debug;
  wopr_class->title = "WOPR hum";
  wopr_class->description = "The hum of a machine room, synthesised";
  wopr_class->presets = (const gchar *) gst_wopr_hum_src_presets;
  gst_wopr_base_src_class_set_defaults (wopr_class, DEFAULT_IS_LIVE, DEFAULT_FADE_IN_S);
  gst_wopr_hum_stream_class_init (wopr_class);

  install_properties (object_class);
  install_signals (G_TYPE_FROM_CLASS (klass));
  gst_element_class_set_static_metadata (GST_ELEMENT_CLASS (klass), "WOPR hum source",
      "Source/Audio", "Synthesises the endless hum of WOPR from WarGames, or of another machine",
      "The gst-wopr authors");
}

static void
gst_wopr_hum_src_init (GstWoprHumSrc *self)
{
  self->settings = wopr_hum_settings_default ();
}

static gboolean
refuse_rest_of_uri (GstElement *element, const GstWoprUri *uri, GError **error)
{
  if (*uri->host != '\0') {
    g_set_error (error, GST_URI_ERROR, GST_URI_ERROR_BAD_URI,
        "'%s' is out of place; settings go after a question mark, as in woprhum://?seed=7",
        uri->host);
    return FALSE;
  }
  if (uri->keys[0] == NULL)
    return TRUE;

  guint n_properties;
  g_autofree GParamSpec **properties =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (element), &n_properties);
  WoprSuggestion suggestion = {.typed = uri->keys[0]};

  for (guint i = 0; i < n_properties; i++)
    wopr_suggestion_offer (&suggestion, properties[i]->name);

  g_autofree gchar *hint =
      suggestion.nearest ? g_strdup_printf ("; did you mean '%s'?", suggestion.nearest) : NULL;

  g_set_error (error, GST_URI_ERROR, GST_URI_ERROR_BAD_URI, "'%s' is not a property%s",
      uri->keys[0], hint ? hint : "");
  return FALSE;
}

static gboolean
gst_wopr_hum_src_set_uri (GstURIHandler *handler, const gchar *uri, GError **error)
{
  return gst_wopr_uri_set (handler, uri, NULL, refuse_rest_of_uri, error);
}

static const gchar *const *
gst_wopr_hum_src_get_protocols (GType type)
{
  static const gchar *const protocols[] = {"woprhum", NULL};

  return protocols;
}

static void
gst_wopr_hum_src_uri_handler_init (gpointer interface, gpointer data)
{
  GstURIHandlerInterface *methods = interface;

  methods->get_type = gst_wopr_uri_get_type;
  methods->get_protocols = gst_wopr_hum_src_get_protocols;
  methods->get_uri = gst_wopr_uri_get;
  methods->set_uri = gst_wopr_hum_src_set_uri;
}
