/* An audio sink that writes to the file named by WOPR_RECORDING, for autoaudiosink to pick in a
 * program under test. Unlike a device it waits for late sound, and it makes the rest of its
 * pipeline wait too, so a busy machine leaves no gap in the file. */
#include <gst/base/gstbasesink.h>
#include <stdio.h>

#define PACKAGE "gst-wopr"
#define MIXER_LATENCY (3600 * GST_SECOND)

G_DECLARE_FINAL_TYPE (WoprRecorder, wopr_recorder, WOPR, RECORDER, GstBaseSink)

struct _WoprRecorder {
  GstBaseSink parent;
  FILE *file;
};

G_DEFINE_TYPE (WoprRecorder, wopr_recorder, GST_TYPE_BASE_SINK)

static GstStaticPadTemplate sink_template =
    GST_STATIC_PAD_TEMPLATE ("sink", GST_PAD_SINK, GST_PAD_ALWAYS,
        GST_STATIC_CAPS ("audio/x-raw,format=F32LE,layout=interleaved,rate=48000,channels=2"));

static void
keep_late_sound (const GValue *item, gpointer user_data)
{
  GstElement *element = g_value_get_object (item);
  const gchar *factory = GST_OBJECT_NAME (gst_element_get_factory (element));

  if (g_str_equal (factory, "audiomixer"))
    g_object_set (element, "latency", MIXER_LATENCY, NULL);
  else if (g_str_equal (factory, "gamecuesrc") || g_str_equal (factory, "woprhumsrc"))
    gst_util_set_object_arg (G_OBJECT (element), "max-lateness", "0");
}

/* A sink is the first to start, and autoaudiosink has adopted it by then. */
static GstStateChangeReturn
wopr_recorder_change_state (GstElement *element, GstStateChange transition)
{
  if (transition == GST_STATE_CHANGE_READY_TO_PAUSED) {
    GstObject *pipeline = GST_OBJECT_PARENT (GST_OBJECT_PARENT (element));
    g_autoptr (GstIterator) elements = gst_bin_iterate_elements (GST_BIN (pipeline));

    gst_iterator_foreach (elements, keep_late_sound, NULL);
    gst_base_sink_set_sync (GST_BASE_SINK (element), FALSE);
  }
  return GST_ELEMENT_CLASS (wopr_recorder_parent_class)->change_state (element, transition);
}

static gboolean
wopr_recorder_start (GstBaseSink *sink)
{
  WOPR_RECORDER (sink)->file = fopen (g_getenv ("WOPR_RECORDING"), "wb");
  return WOPR_RECORDER (sink)->file != NULL;
}

static gboolean
wopr_recorder_stop (GstBaseSink *sink)
{
  return fclose (WOPR_RECORDER (sink)->file) == 0;
}

static GstFlowReturn
wopr_recorder_render (GstBaseSink *sink, GstBuffer *buffer)
{
  gsize size;
  g_autofree gpointer data = NULL;

  gst_buffer_extract_dup (buffer, 0, G_MAXSIZE, &data, &size);
  return fwrite (data, 1, size, WOPR_RECORDER (sink)->file) == size ? GST_FLOW_OK : GST_FLOW_ERROR;
}

static void
wopr_recorder_class_init (WoprRecorderClass *klass)
{
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstBaseSinkClass *sink_class = GST_BASE_SINK_CLASS (klass);

  gst_element_class_set_static_metadata (
      element_class, "Recorder", "Sink/Audio", "Records a test's sound", "The gst-wopr authors");
  gst_element_class_add_static_pad_template (element_class, &sink_template);
  element_class->change_state = wopr_recorder_change_state;
  sink_class->start = wopr_recorder_start;
  sink_class->stop = wopr_recorder_stop;
  sink_class->render = wopr_recorder_render;
}

static void
wopr_recorder_init (WoprRecorder *self)
{
}

static gboolean
plugin_init (GstPlugin *plugin)
{
  return gst_element_register (plugin, "woprrecorder", GST_RANK_NONE, wopr_recorder_get_type ());
}

GST_PLUGIN_DEFINE (GST_VERSION_MAJOR, GST_VERSION_MINOR, woprrecorder, "A sink for tests",
    plugin_init, "0", "MIT/X11", PACKAGE, "Unknown package origin")
