/* An installation on four speakers: a pump starts, works harder, and runs down. Its valves knock in
 * each corner in turn. An argument replaces autoaudiosink, as in "alsasink device=hw:1". */
#include <gst/controller/controller.h>
#include <gst/gst.h>

/* Front left, front right, rear left and rear right. */
#define SPEAKERS "audio/x-raw,channels=4,channel-mask=(bitmask)0x33"

#define HARDER_S 6
#define OFF_S 12
#define END_S 18

/* With `smooth`, each change of speed takes a few seconds, as that of a heavy rotor does. */
static const gchar pump[] = "name: Pump\n"
                            "base: none\n"
                            "properties: {level: -24, width: 0.8, drift: 0.001, smooth: 1,\n"
                            "  bursts: false, echo-level: -16}\n"
                            "cycles:\n"
                            "  shaft: {freq: 48, harmonics: [0.4, 1, 0.3, 0.3, 0.1, 0.15]}\n"
                            "noise:\n"
                            "  - spectrum: [[40, -6], [200, 0], [6000, -30]]\n"
                            "    level: -8\n"
                            "    pulse: {cycle: shaft, gains: [1, 0.4, 0.7, 0.3]}\n"
                            "bursts:\n"
                            "  valve: {partials: [[1400, 1], [2300, 0.4]], level: 0,\n"
                            "    attack: 0.002, hold: 0.02, release: 0.1}\n";

/* An installation with a sensor would set `speed` from it in place of this. */
static void
plan_speed (GstElement *hum)
{
  g_autoptr (GstControlSource) source = gst_interpolation_control_source_new ();
  GstTimedValueControlSource *steps = GST_TIMED_VALUE_CONTROL_SOURCE (source);

  /* What holds at the first frame is not smoothed, so the pump is off for a moment. */
  gst_timed_value_control_source_set (steps, 0, 0);
  gst_timed_value_control_source_set (steps, 100 * GST_MSECOND, 1);
  gst_timed_value_control_source_set (steps, HARDER_S * GST_SECOND, 1.5);
  gst_timed_value_control_source_set (steps, OFF_S * GST_SECOND, 0);
  gst_object_add_control_binding (GST_OBJECT (hum),
      gst_direct_control_binding_new_absolute (GST_OBJECT (hum), "speed", source));
}

/* Clockwise from the front left, a second apart, while it works hard. */
static void
plan_knocks (GstElement *hum)
{
  for (gint corner = 0; corner < 4; corner++) {
    g_autoptr (GstStructure) options = gst_structure_new ("options", "at", G_TYPE_DOUBLE,
        HARDER_S + 2.0 + corner, "angle", G_TYPE_DOUBLE, -45.0 + 90 * corner, NULL);
    gboolean is_queued;

    g_signal_emit_by_name (hum, "burst-full", "valve", options, &is_queued);
  }
}

static gboolean
run (const gchar *sink, GError **error)
{
  g_autofree gchar *line =
      g_strconcat ("woprhumsrc name=hum ! " SPEAKERS " ! audioconvert ! ", sink, NULL);
  g_autoptr (GstElement) pipeline =
      gst_parse_launch_full (line, NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);

  if (pipeline == NULL)
    return FALSE;

  g_autoptr (GstElement) hum = gst_bin_get_by_name (GST_BIN (pipeline), "hum");
  g_autoptr (GstBus) bus = gst_element_get_bus (pipeline);
  g_autoptr (GstMessage) end = NULL;

  g_object_set (hum, "profile-text", pump, "duration", (gdouble) END_S, NULL);
  plan_speed (hum);
  plan_knocks (hum);

  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  end = gst_bus_timed_pop_filtered (bus, GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
  gst_element_set_state (pipeline, GST_STATE_NULL);

  if (GST_MESSAGE_TYPE (end) == GST_MESSAGE_ERROR)
    gst_message_parse_error (end, error, NULL);
  return GST_MESSAGE_TYPE (end) == GST_MESSAGE_EOS;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  gst_init (&argc, &argv);
  if (run (argc > 1 ? argv[1] : "autoaudiosink", &error))
    return 0;
  g_printerr ("installation: %s\n", error->message);
  return 1;
}
