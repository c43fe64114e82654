#include "sound.h"

#define PIPELINE "gamecuesrc name=cues post-messages=true ! autoaudiosink"

#define SLIDER_FADE_S 0.05
#define FADE_OUT_S 0.5
#define FLASH_TIME (100 * GST_MSECOND)

/* highway.yaml, which the build turns into an array. */
extern const unsigned char highway_design[];

/* autoaudiosink makes the real sink as it starts. A few kinds of sink have no such properties. The
 * last two keep the sound in step with the clock, and so with the flash of the beat. */
static void
shorten_buffer (GstBin *pipeline, GstBin *parent, GstElement *element, gpointer user_data)
{
  if (g_object_class_find_property (G_OBJECT_GET_CLASS (element), "buffer-time") != NULL)
    g_object_set (element, "buffer-time", (gint64) 40000, "latency-time", (gint64) 10000,
        "drift-tolerance", (gint64) 10000, "alignment-threshold", 10 * GST_MSECOND, NULL);
}

gboolean
sound_open (Sound *sound, GError **error)
{
  sound->pipeline = gst_parse_launch_full (PIPELINE, NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);
  if (sound->pipeline == NULL)
    return FALSE;
  sound->cues = gst_bin_get_by_name (GST_BIN (sound->pipeline), "cues");
  g_object_set (sound->cues, "design-text", highway_design, NULL);
  g_signal_connect (sound->pipeline, "deep-element-added", G_CALLBACK (shorten_buffer), NULL);
  gst_element_set_state (sound->pipeline, GST_STATE_PLAYING);
  return TRUE;
}

void
sound_close (Sound *sound)
{
  gst_element_set_state (sound->pipeline, GST_STATE_NULL);
  gst_object_unref (sound->cues);
  gst_object_unref (sound->pipeline);
}

static void
add_caption (Sound *sound, const GstStructure *started)
{
  static const gchar *const unlisted[] = {"engine", "car", "click", NULL};
  const gchar *name = gst_structure_get_string (started, "name");
  g_autofree gchar *captions = g_strjoin (" ", name, sound->captions, NULL);

  if (!g_strv_contains (unlisted, name) && !g_str_has_prefix (name, "music_"))
    g_strlcpy (sound->captions, captions, sizeof sound->captions);
}

/* A beat is told when it is rendered, which is the pipeline's latency before it is heard. */
static void
note_beat (Sound *sound, const GstStructure *beat)
{
  g_autoptr (GstQuery) query = gst_query_new_latency ();
  GstClockTime running_time = 0, latency = 0;

  if (gst_element_query (sound->pipeline, query))
    gst_query_parse_latency (query, NULL, &latency, NULL);
  gst_structure_get (
      beat, "beat", G_TYPE_UINT, &sound->beat, "running-time", G_TYPE_UINT64, &running_time, NULL);
  sound->beat_heard_at = running_time + latency;
}

gint
sound_get_beat (const Sound *sound)
{
  GstClockTime now = gst_element_get_current_running_time (sound->pipeline);

  if (sound->beat_heard_at == 0 || now < sound->beat_heard_at ||
      now >= sound->beat_heard_at + FLASH_TIME)
    return -1;
  return (gint) sound->beat;
}

gboolean
sound_poll (Sound *sound, GError **error)
{
  g_autoptr (GstBus) bus = gst_element_get_bus (sound->pipeline);

  for (;;) {
    g_autoptr (GstMessage) message = gst_bus_pop (bus);

    if (message == NULL)
      return TRUE;
    if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR) {
      gst_message_parse_error (message, error, NULL);
      return FALSE;
    }
    if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_LATENCY)
      gst_bin_recalculate_latency (GST_BIN (sound->pipeline));
    else if (gst_message_has_name (message, "cue-started"))
      add_caption (sound, gst_message_get_structure (message));
    else if (gst_message_has_name (message, "beat"))
      note_beat (sound, gst_message_get_structure (message));
    else if (gst_message_has_name (message, "section-started"))
      g_strlcpy (sound->section,
          gst_structure_get_string (gst_message_get_structure (message), "name"),
          sizeof sound->section);
  }
}

guint
sound_play (Sound *sound, const gchar *cue, const gchar *option, ...)
{
  g_autoptr (GstStructure) options = NULL;
  va_list rest;
  guint id;

  va_start (rest, option);
  options = gst_structure_new_valist ("options", option, rest);
  va_end (rest);
  g_signal_emit_by_name (sound->cues, "play-full", cue, options, &id);
  return id;
}

void
sound_update (Sound *sound, guint id, const gchar *option, ...)
{
  g_autoptr (GstStructure) options = NULL;
  va_list rest;

  va_start (rest, option);
  options = gst_structure_new_valist ("options", option, rest);
  va_end (rest);
  g_signal_emit_by_name (sound->cues, "update", id, options);
}

void
sound_stop (Sound *sound, guint id)
{
  g_signal_emit_by_name (sound->cues, "stop", id);
}

void
sound_move_listener (Sound *sound, gdouble x, gdouble y, gdouble speed)
{
  g_object_set (sound->cues, "listener-x", x, "listener-y", y, "listener-vy", speed, NULL);
}

void
sound_set_param (Sound *sound, const gchar *name, gdouble value)
{
  gboolean known;

  g_signal_emit_by_name (sound->cues, "set-param", name, value, &known);
}

void
sound_set_section (Sound *sound, const gchar *name, const gchar *when)
{
  gboolean known;

  g_signal_emit_by_name (sound->cues, "set-section", name, when, &known);
}

void
sound_set_volume (Sound *sound, const gchar *bus, gdouble volume)
{
  gboolean known;

  g_signal_emit_by_name (sound->cues, "set-bus-volume", bus, volume, SLIDER_FADE_S, &known);
}

void
sound_set_paused (Sound *sound, const gchar *bus, gboolean is_paused)
{
  gboolean known;

  g_signal_emit_by_name (sound->cues, is_paused ? "pause-bus" : "resume-bus", bus, &known);
}

void
sound_fade_out (Sound *sound, const gchar *bus)
{
  gboolean known;

  g_signal_emit_by_name (sound->cues, "stop-bus", bus, FADE_OUT_S, &known);
}
