/**
 * SECTION:element-woprhumsrc
 * @title: woprhumsrc
 *
 * The endless hum of WOPR, the computer in WarGames: close partials that wander and throb over a
 * faint rumble, with pings and pongs that echo. It never repeats, and it is a function of the seed
 * and the position, so it seeks anywhere at once. #GstWoprHumSrc:machine picks another built-in
 * machine, and #GstWoprHumSrc:profile describes any.
 *
 * ## Example launch lines
 * |[
 * gst-launch-1.0 woprhumsrc ! autoaudiosink
 * ]| Plays the hum.
 * |[
 * gst-launch-1.0 woprhumsrc machine=fan speed=1.5 ! autoaudiosink
 * ]| Plays a fan that runs fast.
 * |[
 * gst-launch-1.0 woprhumsrc duration=30 loop-crossfade=2 ! wavenc ! filesink location=loop.wav
 * ]| Writes half a minute that loops without a click.
 */
#include "gst/hum/gstwoprhumsrc.h"

#include "dsp/core/units.h"
#include "dsp/hum/control.h"
#include "dsp/text/suggest.h"
#include "gst/base/gstwoproptions.h"
#include "gst/base/gstwoprtags.h"
#include "gst/base/gstwopruri.h"
#include "gst/hum/gstwoprhumburst.h"
#include "gst/hum/gstwoprhummachine.h"

#define DEFAULT_IS_LIVE FALSE
#define DEFAULT_FADE_IN_S 0.01
#define MAX_LOOP_CROSSFADE_S 3600

enum {
  PROP_MACHINE = 1,
  PROP_PROFILE,
  PROP_PROFILE_TEXT,
  PROP_LOOP_CROSSFADE,
  PROP_FIRST_OPTION,
};

struct _GstWoprHumSrc {
  GstWoprBaseSrc parent;
  WoprHumControl *control;
  gdouble loop_crossfade_s; /* under the object lock */

  /* The streaming thread's. */
  WoprHumPlayer *player;
  guint rate, base_cookie;
  gdouble opened_crossfade_s;
  gdouble loop_s; /* the duration at the start or the last seek */
  WoprHumLoop loop;
};

GST_DEBUG_CATEGORY_STATIC (gst_wopr_hum_src_debug);
#define GST_CAT_DEFAULT gst_wopr_hum_src_debug

static guint burst_started_signal;

extern const unsigned char gst_wopr_hum_src_presets[];

/* A preset that was saved before these properties existed must still give its own machine. */
static const GstWoprPresetResets preset_resets = {
    "profile", (const gchar *const[]){"machine", "profile-text", "speed", NULL}};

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

/* A profile gives the options that are not set, so they change with it. */
static void
notify_changed_options (GstWoprHumSrc *self, const WoprHumSettings *before)
{
  WoprHumSettings now = wopr_hum_control_get_settings (self->control);

  for (const WoprOption *option = wopr_hum_options; option->name != NULL; option++)
    if (*wopr_option_value (option, &now) != *wopr_option_value (option, before))
      g_object_notify (G_OBJECT (self), option->name);
}

static void
set_source (GstWoprHumSrc *self, WoprHumSource source, const gchar *value)
{
  WoprHumSettings old_settings = wopr_hum_control_get_settings (self->control);
  g_autofree gchar *old_name = wopr_hum_control_dup_name (self->control);
  g_autoptr (GError) error = NULL;

  if (!wopr_hum_control_set_source (self->control, source, value, &error)) {
    GST_ELEMENT_WARNING (
        self, RESOURCE, SETTINGS, ("%s", error->message), ("The hum carries on as it was"));
    return;
  }

  g_autofree gchar *name = wopr_hum_control_dup_name (self->control);

  if (g_strcmp0 (name, old_name) != 0)
    gst_wopr_tags_send (&self->parent);
  notify_changed_options (self, &old_settings);
}

static void
gst_wopr_hum_src_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GstWoprHumSrc *self = GST_WOPR_HUM_SRC (object);
  const WoprOption *option = option_of (id);

  if (option != NULL) {
    wopr_hum_control_set_option (self->control, option, gst_wopr_option_from_value (value));
  } else if (id == PROP_LOOP_CROSSFADE) {
    GST_OBJECT_LOCK (self);
    self->loop_crossfade_s = g_value_get_double (value);
    GST_OBJECT_UNLOCK (self);
  } else if (id == PROP_MACHINE) {
    set_source (self, WOPR_HUM_SOURCE_MACHINE, wopr_hum_machine_names[g_value_get_enum (value)]);
  } else if (id == PROP_PROFILE) {
    set_source (self, WOPR_HUM_SOURCE_PATH, g_value_get_string (value));
  } else if (id == PROP_PROFILE_TEXT) {
    set_source (self, WOPR_HUM_SOURCE_TEXT, g_value_get_string (value));
  } else {
    G_OBJECT_CLASS (gst_wopr_hum_src_parent_class)->set_property (object, id, value, pspec);
  }
}

static gdouble
get_loop_crossfade (GstWoprHumSrc *self)
{
  GST_OBJECT_LOCK (self);
  gdouble time_s = self->loop_crossfade_s;
  GST_OBJECT_UNLOCK (self);
  return time_s;
}

static gint
get_machine (GstWoprHumSrc *self, GParamSpec *pspec)
{
  g_autofree gchar *name = wopr_hum_control_dup_source (self->control, WOPR_HUM_SOURCE_MACHINE);

  return g_enum_get_value_by_nick (G_PARAM_SPEC_ENUM (pspec)->enum_class, name)->value;
}

static gdouble
get_option (GstWoprHumSrc *self, const WoprOption *option)
{
  WoprHumSettings settings = wopr_hum_control_get_settings (self->control);

  return *wopr_option_value (option, &settings);
}

static void
gst_wopr_hum_src_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GstWoprHumSrc *self = GST_WOPR_HUM_SRC (object);
  const WoprOption *option = option_of (id);

  if (id == PROP_MACHINE)
    g_value_set_enum (value, get_machine (self, pspec));
  else if (id == PROP_PROFILE)
    g_value_take_string (value, wopr_hum_control_dup_source (self->control, WOPR_HUM_SOURCE_PATH));
  else if (id == PROP_PROFILE_TEXT)
    g_value_take_string (value, wopr_hum_control_dup_source (self->control, WOPR_HUM_SOURCE_TEXT));
  else if (id == PROP_LOOP_CROSSFADE)
    g_value_set_double (value, get_loop_crossfade (self));
  else if (option != NULL)
    gst_wopr_option_to_value (get_option (self, option), value);
  else
    G_OBJECT_CLASS (gst_wopr_hum_src_parent_class)->get_property (object, id, value, pspec);
}

static gboolean
gst_wopr_hum_src_unset (GstWoprBaseSrc *src, GParamSpec *pspec)
{
  const WoprOption *option = wopr_options_find (wopr_hum_options, pspec->name);

  if (option != NULL) {
    wopr_hum_control_set_option (GST_WOPR_HUM_SRC (src)->control, option, NAN);
    g_object_notify_by_pspec (G_OBJECT (src), pspec);
  }
  return option != NULL;
}

static gboolean
gst_wopr_hum_src_is_unset (GstWoprBaseSrc *src, GParamSpec *pspec)
{
  const WoprOption *option = wopr_options_find (wopr_hum_options, pspec->name);

  return option != NULL && !wopr_hum_control_has_option (GST_WOPR_HUM_SRC (src)->control, option);
}

static gchar *
gst_wopr_hum_src_dup_title (GstWoprBaseSrc *src)
{
  return wopr_hum_control_dup_name (GST_WOPR_HUM_SRC (src)->control);
}

static void
gst_wopr_hum_src_settings_changed (GstWoprBaseSrc *src)
{
  guint64 seed;

  /* Of two threads that set it at once, the slower could otherwise leave the older seed. */
  do {
    seed = gst_wopr_base_src_get_settings (src).seed;
    wopr_hum_control_set_seed (GST_WOPR_HUM_SRC (src)->control, seed);
  } while (seed != gst_wopr_base_src_get_settings (src).seed);
}

static gboolean
gst_wopr_hum_src_burst_full (GstWoprHumSrc *self, const gchar *kind, const GstStructure *options)
{
  g_autoptr (GError) error = NULL;
  WoprHumBurstCommand burst;

  if (gst_wopr_hum_burst_parse (kind, options, &burst, &error) &&
      wopr_hum_control_queue_burst (self->control, burst, &error))
    return TRUE;
  GST_WARNING_OBJECT (self, "not firing a burst: %s", error->message);
  return FALSE;
}

static gboolean
gst_wopr_hum_src_burst (GstWoprHumSrc *self, const gchar *kind)
{
  return gst_wopr_hum_src_burst_full (self, kind, NULL);
}

static void
on_burst (const gchar *kind, guint64 frame, gdouble duration_s, gpointer src)
{
  GstClockTime time, running_time;

  gst_wopr_base_src_get_frame_times (src, frame, &time, &running_time);
  gst_wopr_base_src_notify (src, burst_started_signal, "kind", G_TYPE_STRING, kind, "time",
      G_TYPE_UINT64, time, "running-time", G_TYPE_UINT64, running_time, "duration", G_TYPE_DOUBLE,
      duration_s, NULL);
}

static void
on_swap (const gchar *profile, guint64 seed, guint64 frame, gpointer src)
{
  GST_INFO_OBJECT (src,
      "swapping to %s with seed %" G_GUINT64_FORMAT " at frame %" G_GUINT64_FORMAT, profile, seed,
      frame);
}

static gboolean
gst_wopr_hum_src_open (GstWoprBaseSrc *src)
{
  GstWoprHumSrc *self = GST_WOPR_HUM_SRC (src);
  g_autoptr (GError) error = NULL;

  /* A loop is made of the first frames, which another origin leaves in the past. */
  self->opened_crossfade_s =
      gst_wopr_base_src_get_origin (src) == GST_WOPR_ORIGIN_START ? get_loop_crossfade (self) : 0;
  if (wopr_hum_control_open (self->control, &error))
    return TRUE;
  wopr_hum_control_close (self->control);
  gst_wopr_base_src_post_error (src, error);
  return FALSE;
}

static void
gst_wopr_hum_src_close (GstWoprBaseSrc *src)
{
  GstWoprHumSrc *self = GST_WOPR_HUM_SRC (src);

  g_clear_pointer (&self->player, wopr_hum_player_free);
  wopr_hum_control_close (self->control);
}

static gboolean
gst_wopr_hum_src_check_rate (GstWoprBaseSrc *src, guint rate, GError **error)
{
  return wopr_hum_control_check_rate (GST_WOPR_HUM_SRC (src)->control, rate, error);
}

static gdouble
get_duration (GstWoprHumSrc *self)
{
  return gst_wopr_base_src_get_settings (&self->parent).duration_s;
}

/* The loop crossfade suits only the duration that it was made for. Any other end needs its fade. */
static void
choose_fades (GstWoprHumSrc *self)
{
  self->base_cookie = gst_wopr_base_src_get_cookie (&self->parent);
  gst_wopr_base_src_set_looping (&self->parent,
      self->loop.crossfade_frames > 0 && self->loop.frames > 0 &&
          self->loop.frames == wopr_seconds_to_frames (get_duration (self), self->rate));
}

static void
gst_wopr_hum_src_skip (GstWoprBaseSrc *src, guint64 frame)
{
  GstWoprHumSrc *self = GST_WOPR_HUM_SRC (src);
  GstClockTime time, running_time;

  gst_wopr_base_src_get_frame_times (src, frame, &time, &running_time);
  self->loop = (WoprHumLoop){wopr_seconds_to_frames (self->loop_s, self->rate),
      wopr_seconds_to_frames (self->opened_crossfade_s, self->rate)};
  choose_fades (self);
  wopr_hum_player_seek (self->player, self->loop, frame,
      gst_wopr_time_to_frames ((gint64) time, self->rate), gst_wopr_base_src_follows_on (src));
}

static GstFlowReturn
gst_wopr_hum_src_seek (GstWoprBaseSrc *src, guint64 frame)
{
  GstWoprHumSrc *self = GST_WOPR_HUM_SRC (src);

  self->loop_s = get_duration (self);
  gst_wopr_hum_src_skip (src, frame);
  return GST_FLOW_OK;
}

static GstFlowReturn
gst_wopr_hum_src_configure (
    GstWoprBaseSrc *src, guint rate, const WoprLayout *layout, guint64 frame)
{
  GstWoprHumSrc *self = GST_WOPR_HUM_SRC (src);
  WoprHumFormat format = {rate, *layout, self->opened_crossfade_s > 0};
  g_autoptr (GError) error = NULL;
  WoprHumSettings heard = self->player != NULL && gst_wopr_base_src_follows_on (src)
      ? wopr_hum_player_get_heard (self->player)
      : wopr_hum_settings_unset ();

  if (self->player == NULL)
    self->loop_s = get_duration (self);
  g_clear_pointer (&self->player, wopr_hum_player_free);
  self->rate = rate;
  self->player = wopr_hum_control_new_player (
      self->control, format, gst_base_src_is_live (GST_BASE_SRC (src)), &error);
  if (self->player == NULL) {
    gst_wopr_base_src_post_error (src, error);
    return GST_FLOW_ERROR;
  }
  gst_wopr_hum_src_skip (src, frame);
  wopr_hum_player_glide_from (self->player, &heard);
  return GST_FLOW_OK;
}

static GstFlowReturn
gst_wopr_hum_src_render (GstWoprBaseSrc *src, gfloat *out, guint *frames)
{
  GstWoprHumSrc *self = (GstWoprHumSrc *) src;

  if (self->loop.crossfade_frames > 0 && gst_wopr_base_src_get_cookie (src) != self->base_cookie)
    choose_fades (self);
  wopr_hum_player_render (self->player, out, *frames);
  return GST_FLOW_OK;
}

static void
gst_wopr_hum_src_finalize (GObject *object)
{
  GstWoprHumSrc *self = GST_WOPR_HUM_SRC (object);

  g_clear_pointer (&self->player, wopr_hum_player_free);
  wopr_hum_control_free (self->control);
  G_OBJECT_CLASS (gst_wopr_hum_src_parent_class)->finalize (object);
}

static void
install_properties (GObjectClass *object_class)
{
  const GParamFlags plain = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  g_object_class_install_property (object_class, PROP_MACHINE,
      g_param_spec_enum ("machine", "Machine",
          "The built-in machine to play, unless there is a profile", GST_TYPE_WOPR_HUM_MACHINE,
          WOPR_HUM_MACHINE_WOPR, plain | GST_PARAM_MUTABLE_PLAYING));
  gst_type_mark_as_plugin_api (GST_TYPE_WOPR_HUM_MACHINE, 0);
  g_object_class_install_property (object_class, PROP_PROFILE,
      g_param_spec_string ("profile", "Profile",
          "Path of a YAML file that describes a machine, and gives the properties that are not "
          "set (NULL = the built-in machine)",
          NULL, plain | GST_PARAM_MUTABLE_PLAYING));
  g_object_class_install_property (object_class, PROP_PROFILE_TEXT,
      g_param_spec_string ("profile-text", "Profile text",
          "A profile's YAML itself, which wins over the file and the built-in machine", NULL,
          plain | GST_PARAM_MUTABLE_PLAYING));
  g_object_class_install_property (object_class, PROP_LOOP_CROSSFADE,
      gst_wopr_param_with_unit (
          g_param_spec_double ("loop-crossfade", "Loop crossfade",
              "With a duration, seconds of what would follow the end to blend into the start, in place "
              "of the fades, so that the sound loops without a click (0 = no loop)",
              0, MAX_LOOP_CROSSFADE_S, 0, plain | GST_PARAM_MUTABLE_READY),
          WOPR_UNIT_SECONDS));
  gst_wopr_options_install (object_class, PROP_FIRST_OPTION, wopr_hum_options,
      GST_PARAM_MUTABLE_PLAYING | GST_PARAM_CONTROLLABLE);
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
   * GstWoprHumSrc::burst-full:
   * @kind: (nullable): as for #GstWoprHumSrc::burst
   * @options: (nullable): any of `at`, in seconds from the stream's first frame; `gain`, which is
   *   linear; and either `pan`, from -1 to 1, or `angle`, in degrees clockwise from the front
   *
   * Fires a burst at a time, a level and a place.
   *
   * Returns: %FALSE if there is no such kind, an option is bad, or 64 are waiting already
   */
  g_signal_new_class_handler ("burst-full", type, G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION,
      G_CALLBACK (gst_wopr_hum_src_burst_full), NULL, NULL, NULL, G_TYPE_BOOLEAN, 2, G_TYPE_STRING,
      GST_TYPE_STRUCTURE | G_SIGNAL_TYPE_STATIC_SCOPE);

  /**
   * GstWoprHumSrc::burst-started:
   * @kind: its name in the profile
   * @time: nanoseconds from the stream's first frame
   * @running_time: when it is to be heard, in nanoseconds
   * @duration: its length in seconds, without the echo
   *
   * Emitted on the streaming thread as a burst is rendered, which is before it is heard.
   */
  burst_started_signal = g_signal_new ("burst-started", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
      NULL, G_TYPE_NONE, 4, G_TYPE_STRING, G_TYPE_UINT64, G_TYPE_UINT64, G_TYPE_DOUBLE);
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
  wopr_class->settings_changed = GST_DEBUG_FUNCPTR (gst_wopr_hum_src_settings_changed);
  wopr_class->unset = GST_DEBUG_FUNCPTR (gst_wopr_hum_src_unset);
  wopr_class->is_unset = GST_DEBUG_FUNCPTR (gst_wopr_hum_src_is_unset);
  wopr_class->dup_title = GST_DEBUG_FUNCPTR (gst_wopr_hum_src_dup_title);
  wopr_class->check_rate = GST_DEBUG_FUNCPTR (gst_wopr_hum_src_check_rate);
  wopr_class->configure = GST_DEBUG_FUNCPTR (gst_wopr_hum_src_configure);
  wopr_class->seek = GST_DEBUG_FUNCPTR (gst_wopr_hum_src_seek);
  wopr_class->skip = GST_DEBUG_FUNCPTR (gst_wopr_hum_src_skip);
  wopr_class->render = GST_DEBUG_FUNCPTR (gst_wopr_hum_src_render);
  wopr_class->debug_category = gst_wopr_hum_src_debug;
  wopr_class->title = "WOPR hum";
  wopr_class->description = "The hum of a machine room, synthesised";
  wopr_class->presets = (const gchar *) gst_wopr_hum_src_presets;
  wopr_class->preset_resets = &preset_resets;
  gst_wopr_base_src_class_set_defaults (wopr_class, DEFAULT_IS_LIVE, DEFAULT_FADE_IN_S);
  gst_wopr_settings_install_origin (object_class);

  install_properties (object_class);
  install_signals (G_TYPE_FROM_CLASS (klass));
  gst_element_class_set_static_metadata (GST_ELEMENT_CLASS (klass), "WOPR hum source",
      "Source/Audio", "Synthesises the endless hum of WOPR from WarGames, or of another machine",
      "The gst-wopr authors");
}

static void
gst_wopr_hum_src_init (GstWoprHumSrc *self)
{
  self->control = wopr_hum_control_new (&(WoprHumListener){on_burst, on_swap, self});
}

static gboolean
refuse_rest_of_uri (GstElement *element, const GstWoprUri *uri, GError **error)
{
  if (uri->keys[0] == NULL)
    return TRUE;

  guint n_properties;
  g_autofree GParamSpec **properties =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (element), &n_properties);
  WoprSuggestion suggestion = {.typed = uri->keys[0]};

  wopr_suggestion_offer (&suggestion, GST_WOPR_URI_PRESET_KEY);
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
  return gst_wopr_uri_set (handler, uri, "machine", NULL, refuse_rest_of_uri, error);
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
