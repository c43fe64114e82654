/* The input is a URI, for the real elements, linked in. */
#include <gst/gst.h>

#include "tests/fuzz/exercise.h"

#define MAX_BUFFER_FRAMES 4096
#define LIMIT 1e9F

GST_PLUGIN_STATIC_DECLARE (wopr);

static void
say_nothing (const gchar *domain, GLogLevelFlags level, const gchar *message, gpointer user_data)
{
}

static GstFlowReturn
check_buffer (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  GstMapInfo map;

  g_assert_true (gst_buffer_map (buffer, &map, GST_MAP_READ));
  assert_bounded ((const gfloat *) map.data, map.size / sizeof (gfloat), LIMIT);
  gst_buffer_unmap (buffer, &map);
  gst_buffer_unref (buffer);
  return GST_FLOW_OK;
}

static gboolean
report_eos (GstPad *pad, GstObject *parent, GstEvent *event)
{
  if (GST_EVENT_TYPE (event) == GST_EVENT_EOS)
    gst_bus_post (gst_pad_get_element_private (pad), gst_message_new_eos (NULL));
  gst_event_unref (event);
  return TRUE;
}

static void
play_briefly (GstElement *src)
{
  g_autoptr (GstBus) bus = gst_bus_new ();
  g_autoptr (GstPad) sink = gst_object_ref_sink (gst_pad_new ("sink", GST_PAD_SINK));
  g_autoptr (GstPad) pad = gst_element_get_static_pad (src, "src");
  GstMessage *end;
  gint frames;

  g_object_get (src, "samplesperbuffer", &frames, NULL);
  g_object_set (src, "num-buffers", 3, "samplesperbuffer", MIN (frames, MAX_BUFFER_FRAMES), NULL);
  gst_element_set_bus (src, bus);
  gst_pad_set_element_private (sink, bus);
  gst_pad_set_chain_function (sink, check_buffer);
  gst_pad_set_event_function (sink, report_eos);
  gst_pad_set_active (sink, TRUE);
  gst_pad_link (pad, sink);

  gst_element_set_state (src, GST_STATE_PLAYING);
  end = gst_bus_timed_pop_filtered (
      bus, patience_us * GST_USECOND, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
  gst_clear_message (&end);
  gst_element_set_state (src, GST_STATE_NULL);
  gst_bus_set_flushing (bus, TRUE);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autofree gchar *uri = g_strchomp (g_strndup ((const gchar *) data, size));
  g_autoptr (GstElement) src = NULL;

  if (!gst_is_initialized ()) {
    gst_init (NULL, NULL);
    GST_PLUGIN_STATIC_REGISTER (wopr);
    g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    g_log_set_handler (G_LOG_DOMAIN, G_LOG_LEVEL_MESSAGE, say_nothing, NULL);
  }
  if (gst_uri_is_valid (uri))
    src = gst_element_make_from_uri (GST_URI_SRC, uri, NULL, NULL);
  if (src != NULL)
    play_briefly (g_object_ref_sink (src));
  return 0;
}
