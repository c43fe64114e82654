/* The properties that both elements have. */
#include "gst/base/gstwoprbasesrc-private.h"

#define DEFAULT_FADE_OUT_S 0.01
#define DEFAULT_MAX_LATENESS_S 0.2
#define MAX_SECONDS 1e9

/* 22 s at 48 kHz. It also bounds the memory that a URI can ask for. */
#define MAX_SAMPLES_PER_BUFFER (1 << 20)

#define WHILE_PLAYING (G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING)
#define WHILE_READY (G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_READY)

enum {
  PROP_SEED = GST_WOPR_BASE_SRC_FIRST_PROP,
  PROP_IS_LIVE,
  PROP_SAMPLES_PER_BUFFER,
  PROP_DURATION,
  PROP_FADE_IN,
  PROP_FADE_OUT,
  PROP_MAX_LATENESS,
  PROP_TIMESTAMP_OFFSET,
  PROP_POST_MESSAGES,
};

static GstWoprSettings
copy_settings (GstWoprBaseSrc *src)
{
  GST_OBJECT_LOCK (src);
  GstWoprSettings settings = gst_wopr_base_src_private (src)->settings;
  GST_OBJECT_UNLOCK (src);
  return settings;
}

static void
gst_wopr_base_src_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GstWoprBaseSrcPrivate *priv = gst_wopr_base_src_private (object);
  GstWoprSettings *settings = &priv->settings;

  GST_OBJECT_LOCK (object);
  GstWoprSettings before = *settings;

  switch (id) {
    case PROP_SEED:
      settings->seed = g_value_get_uint64 (value);
      break;
    case PROP_IS_LIVE:
      settings->is_live = g_value_get_boolean (value);
      /* A running GstBaseSrc that became live would wait for ever, so then it is left for stop. */
      if (!priv->started)
        GST_BASE_SRC (object)->is_live = settings->is_live;
      break;
    case PROP_SAMPLES_PER_BUFFER:
      settings->samples_per_buffer = g_value_get_int (value);
      break;
    case PROP_DURATION:
      settings->duration_s = g_value_get_double (value);
      break;
    case PROP_FADE_IN:
      settings->fade_in_s = g_value_get_double (value);
      break;
    case PROP_FADE_OUT:
      settings->fade_out_s = g_value_get_double (value);
      break;
    case PROP_MAX_LATENESS:
      settings->max_lateness_s = g_value_get_double (value);
      break;
    case PROP_TIMESTAMP_OFFSET:
      settings->timestamp_offset_ns = g_value_get_int64 (value);
      break;
    case PROP_POST_MESSAGES:
      settings->post_messages = g_value_get_boolean (value);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
      break;
  }
  gboolean resized = priv->started && settings->samples_per_buffer != before.samples_per_buffer;
  gboolean retimed = priv->started && settings->duration_s != before.duration_s;

  g_atomic_int_inc (&priv->cookie);
  GST_OBJECT_UNLOCK (object);

  if (GST_WOPR_BASE_SRC_GET_CLASS (object)->settings_changed != NULL)
    GST_WOPR_BASE_SRC_GET_CLASS (object)->settings_changed (GST_WOPR_BASE_SRC (object));
  if (resized)
    gst_pad_mark_reconfigure (GST_BASE_SRC_PAD (object));
  if (retimed)
    gst_element_post_message (
        GST_ELEMENT (object), gst_message_new_duration_changed (GST_OBJECT (object)));
}

static void
gst_wopr_base_src_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GstWoprSettings settings = copy_settings (GST_WOPR_BASE_SRC (object));

  switch (id) {
    case PROP_SEED:
      g_value_set_uint64 (value, settings.seed);
      break;
    case PROP_IS_LIVE:
      g_value_set_boolean (value, settings.is_live);
      break;
    case PROP_SAMPLES_PER_BUFFER:
      g_value_set_int (value, settings.samples_per_buffer);
      break;
    case PROP_DURATION:
      g_value_set_double (value, settings.duration_s);
      break;
    case PROP_FADE_IN:
      g_value_set_double (value, settings.fade_in_s);
      break;
    case PROP_FADE_OUT:
      g_value_set_double (value, settings.fade_out_s);
      break;
    case PROP_MAX_LATENESS:
      g_value_set_double (value, settings.max_lateness_s);
      break;
    case PROP_TIMESTAMP_OFFSET:
      g_value_set_int64 (value, settings.timestamp_offset_ns);
      break;
    case PROP_POST_MESSAGES:
      g_value_set_boolean (value, settings.post_messages);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
      break;
  }
}

GstWoprSettings
gst_wopr_properties_defaults (const GstWoprBaseSrcClass *klass)
{
  return (GstWoprSettings){
      .is_live = klass->live_by_default,
      .fade_in_s = klass->default_fade_in_s,
      .fade_out_s = DEFAULT_FADE_OUT_S,
      .max_lateness_s = DEFAULT_MAX_LATENESS_S,
  };
}

void
gst_wopr_properties_install (GObjectClass *object_class)
{
  object_class->set_property = gst_wopr_base_src_set_property;
  object_class->get_property = gst_wopr_base_src_get_property;

  g_object_class_install_property (object_class, PROP_SEED,
      g_param_spec_uint64 ("seed", "Seed",
          "Picks every random choice: the same seed and settings give the same sound", 0,
          G_MAXUINT64, 0, WHILE_PLAYING));
  g_object_class_install_property (object_class, PROP_SAMPLES_PER_BUFFER,
      g_param_spec_int ("samplesperbuffer", "Samples per buffer",
          "Frames in each buffer, which when live is also the latency (0 = 10 ms)", 0,
          MAX_SAMPLES_PER_BUFFER, 0, WHILE_PLAYING));
  g_object_class_install_property (object_class, PROP_DURATION,
      g_param_spec_double ("duration", "Duration",
          "Seconds after which the stream ends (0 = the sound's own length, which may be endless)",
          0, MAX_SECONDS, 0, WHILE_PLAYING));
  g_object_class_install_property (object_class, PROP_FADE_OUT,
      g_param_spec_double ("fade-out", "Fade out",
          "Seconds over which the sound falls to silence at its end", 0, MAX_SECONDS,
          DEFAULT_FADE_OUT_S, WHILE_PLAYING));
  g_object_class_install_property (object_class, PROP_MAX_LATENESS,
      g_param_spec_double ("max-lateness", "Maximum lateness",
          "Seconds that a live source may fall behind the clock, beyond downstream's latency, "
          "before it skips to the present (0 = never skip)",
          0, MAX_SECONDS, DEFAULT_MAX_LATENESS_S, WHILE_PLAYING));
  g_object_class_install_property (object_class, PROP_TIMESTAMP_OFFSET,
      g_param_spec_int64 ("timestamp-offset", "Timestamp offset",
          "Nanoseconds added to every timestamp; sound that would fall before zero is left out",
          -GST_WOPR_MAX_OFFSET_NS, GST_WOPR_MAX_OFFSET_NS, 0, WHILE_PLAYING));
  g_object_class_install_property (object_class, PROP_POST_MESSAGES,
      g_param_spec_boolean ("post-messages", "Post messages",
          "Also post each notification on the bus, as an element message of the same name", FALSE,
          WHILE_PLAYING));
}

void
gst_wopr_base_src_class_set_defaults (GstWoprBaseSrcClass *klass, gboolean live, gdouble fade_in_s)
{
  klass->live_by_default = live;
  klass->default_fade_in_s = fade_in_s;

  g_object_class_install_property (G_OBJECT_CLASS (klass), PROP_IS_LIVE,
      g_param_spec_boolean ("is-live", "Is live",
          "Make sound in step with the pipeline's clock; a live source cannot seek", live,
          WHILE_READY));
  g_object_class_install_property (G_OBJECT_CLASS (klass), PROP_FADE_IN,
      g_param_spec_double ("fade-in", "Fade in",
          "Seconds over which the sound rises from silence at its start", 0, MAX_SECONDS, fade_in_s,
          WHILE_PLAYING));
}

guint64
gst_wopr_base_src_get_seed (GstWoprBaseSrc *src)
{
  return copy_settings (src).seed;
}

gdouble
gst_wopr_base_src_get_duration (GstWoprBaseSrc *src)
{
  return copy_settings (src).duration_s;
}

gdouble
gst_wopr_base_src_get_fade_out (GstWoprBaseSrc *src)
{
  return copy_settings (src).fade_out_s;
}

guint
gst_wopr_base_src_get_cookie (GstWoprBaseSrc *src)
{
  return (guint) g_atomic_int_get (&gst_wopr_base_src_private (src)->cookie);
}
