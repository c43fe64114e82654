#include "gst/base/gstwoprsettings.h"

#include "gst/base/gstwoprbasesrc.h"
#include "gst/base/gstwoproptions.h"

#define MAX_SECONDS 1e9

/* 22 s at 48 kHz. */
#define MAX_SAMPLES_PER_BUFFER (1 << 20)

enum {
  PROP_SEED = GST_WOPR_BASE_SRC_FIRST_PROP,
  PROP_SAMPLES_PER_BUFFER,
  PROP_TIMESTAMP_OFFSET,
  PROP_ORIGIN,
  PROP_FIRST_OPTION,
};

enum {
  IS_LIVE,
  FADE_IN,
  FIRST_SHARED,
};

#define SETTING(member) WOPR_MEMBER (GstWoprSettings, member)

static const WoprOption options[] = {
    {"is-live", SETTING (is_live), .is_switch = TRUE, "Is live",
        "Make sound in step with the pipeline's clock; a live source cannot seek"},
    {"fade-in", SETTING (fade_in_s), 0, MAX_SECONDS, .nick = "Fade in",
        "Seconds over which the sound rises from silence at its start"},
    {"duration", SETTING (duration_s), 0, MAX_SECONDS, 0, .nick = "Duration",
        "Seconds after which the stream ends (0 = the sound's own length, which may be endless)"},
    {"fade-out", SETTING (fade_out_s), 0, MAX_SECONDS, 0.01, .nick = "Fade out",
        "Seconds over which the sound falls to silence at its end; at most 0.5 for a sent EOS"},
    {"max-lateness", SETTING (max_lateness_s), 0, MAX_SECONDS, 0.2, .nick = "Maximum lateness",
        "Seconds that a live source may fall behind the clock, beyond what downstream waits for, "
        "before it skips ahead (0 = never skip)"},
    {"post-messages", SETTING (post_messages), .is_switch = TRUE, "Post messages",
        "Also post each notification on the bus, as an element message of the same name"},
    {0},
};

void
gst_wopr_settings_install (GObjectClass *base_class)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING;

  g_object_class_install_property (base_class, PROP_SEED,
      g_param_spec_uint64 ("seed", "Seed",
          "Picks every random choice: the same seed and settings give the same sound", 0,
          G_MAXUINT64, 0, flags));
  g_object_class_install_property (base_class, PROP_SAMPLES_PER_BUFFER,
      g_param_spec_int ("samplesperbuffer", "Samples per buffer",
          "Frames in each buffer, which when live is also the latency (0 = 10 ms)", 0,
          MAX_SAMPLES_PER_BUFFER, 0, flags));
  g_object_class_install_property (base_class, PROP_TIMESTAMP_OFFSET,
      g_param_spec_int64 ("timestamp-offset", "Timestamp offset",
          "Nanoseconds added to every timestamp; sound that would fall before zero is left out",
          -GST_WOPR_MAX_OFFSET_NS, GST_WOPR_MAX_OFFSET_NS, 0, flags));
  gst_wopr_options_install (
      base_class, PROP_FIRST_OPTION + FIRST_SHARED, &options[FIRST_SHARED], flags);
}

static void
install_with_default (GObjectClass *subclass, guint index, gdouble initial, GParamFlags flags)
{
  WoprOption table[] = {options[index], {0}};

  table[0].initial = initial;
  gst_wopr_options_install (subclass, PROP_FIRST_OPTION + index, table, flags);
}

void
gst_wopr_settings_install_own (GObjectClass *subclass, gboolean is_live, gdouble fade_in_s)
{
  install_with_default (subclass, IS_LIVE, is_live, GST_PARAM_MUTABLE_READY);
  install_with_default (subclass, FADE_IN, fade_in_s, GST_PARAM_MUTABLE_PLAYING);
}

void
gst_wopr_settings_install_origin (GObjectClass *subclass)
{
  g_object_class_install_property (subclass, PROP_ORIGIN,
      g_param_spec_enum ("origin", "Origin",
          "What a live source counts frames from; with clock, all that share a clock and settings "
          "make the same sound at the same time",
          GST_TYPE_WOPR_ORIGIN, GST_WOPR_ORIGIN_START,
          G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_READY));
  gst_type_mark_as_plugin_api (GST_TYPE_WOPR_ORIGIN, 0);
}

void
gst_wopr_settings_reset (GstWoprSettings *self, GObjectClass *subclass)
{
  *self = (GstWoprSettings){0};
  for (const WoprOption *option = options; option->name != NULL; option++)
    *wopr_option_value (option, self) = gst_wopr_option_from_value (
        g_param_spec_get_default_value (g_object_class_find_property (subclass, option->name)));
}

void
gst_wopr_settings_set (GstWoprSettings *self, guint id, const GValue *value)
{
  if (id == PROP_SEED)
    self->seed = g_value_get_uint64 (value);
  else if (id == PROP_SAMPLES_PER_BUFFER)
    self->samples_per_buffer = g_value_get_int (value);
  else if (id == PROP_TIMESTAMP_OFFSET)
    self->timestamp_offset_ns = g_value_get_int64 (value);
  else if (id == PROP_ORIGIN)
    self->origin = g_value_get_enum (value);
  else
    *wopr_option_value (&options[id - PROP_FIRST_OPTION], self) =
        gst_wopr_option_from_value (value);
}

void
gst_wopr_settings_get (const GstWoprSettings *self, guint id, GValue *value)
{
  if (id == PROP_SEED)
    g_value_set_uint64 (value, self->seed);
  else if (id == PROP_SAMPLES_PER_BUFFER)
    g_value_set_int (value, self->samples_per_buffer);
  else if (id == PROP_TIMESTAMP_OFFSET)
    g_value_set_int64 (value, self->timestamp_offset_ns);
  else if (id == PROP_ORIGIN)
    g_value_set_enum (value, self->origin);
  else
    gst_wopr_option_to_value (*wopr_option_value (&options[id - PROP_FIRST_OPTION], self), value);
}
