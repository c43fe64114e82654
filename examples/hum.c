/* Embeds the hum: a controller fades it in and out, and a signal tells of each ping and pong. */
#include <gst/controller/controller.h>
#include <gst/gst.h>

#define DURATION_S 6.0
#define FADE_S 2.0
#define FAINT_DB (-54.0)
#define FULL_DB (-18.0)

static void
add_fades (GstElement *hum)
{
  g_autoptr (GstControlSource) source = gst_interpolation_control_source_new ();
  GstTimedValueControlSource *points = GST_TIMED_VALUE_CONTROL_SOURCE (source);

  g_object_set (source, "mode", GST_INTERPOLATION_MODE_LINEAR, NULL);
  gst_timed_value_control_source_set (points, 0, FAINT_DB);
  gst_timed_value_control_source_set (points, FADE_S * GST_SECOND, FULL_DB);
  gst_timed_value_control_source_set (points, (DURATION_S - FADE_S) * GST_SECOND, FULL_DB);
  gst_timed_value_control_source_set (points, DURATION_S * GST_SECOND, FAINT_DB);

  /* An absolute binding takes the points as dB, and not as fractions of the property's range. */
  gst_object_add_control_binding (GST_OBJECT (hum),
      gst_direct_control_binding_new_absolute (GST_OBJECT (hum), "level", source));
}

/* On the streaming thread, a little before the burst is heard: be quick, and change no state. */
static void
on_burst_started (GstElement *hum, const gchar *kind, guint64 time, guint64 running_time,
    gdouble duration_s, gpointer user_data)
{
  g_print ("%s at %" G_GUINT64_FORMAT " ms\n", kind, GST_TIME_AS_MSECONDS (time));
}

static gboolean
play_to_end (GstElement *pipeline, GError **error)
{
  g_autoptr (GstBus) bus = gst_element_get_bus (pipeline);
  g_autoptr (GstMessage) end = NULL;

  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  end = gst_bus_timed_pop_filtered (bus, GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
  gst_element_set_state (pipeline, GST_STATE_NULL);

  if (GST_MESSAGE_TYPE (end) == GST_MESSAGE_ERROR)
    gst_message_parse_error (end, error, NULL);
  return GST_MESSAGE_TYPE (end) == GST_MESSAGE_EOS;
}

static gboolean
run (GError **error)
{
  g_autoptr (GstElement) pipeline = gst_parse_launch_full (
      "woprhumsrc name=hum ! autoaudiosink", NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);

  if (pipeline == NULL)
    return FALSE;

  g_autoptr (GstElement) hum = gst_bin_get_by_name (GST_BIN (pipeline), "hum");

  g_object_set (hum, "duration", DURATION_S, "burst-rate", 180.0, NULL);
  add_fades (hum);
  g_signal_connect (hum, "burst-started", G_CALLBACK (on_burst_started), NULL);
  return play_to_end (pipeline, error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  gst_init (&argc, &argv);
  if (run (&error))
    return 0;
  g_printerr ("hum: %s\n", error->message);
  return 1;
}
