#include "cli/decode.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "dsp/core/error.h"

/* decodebin's GstAutoplugSelectResult, which is in no header. */
enum {
  AUTOPLUG_TRY,
  AUTOPLUG_EXPOSE
};

typedef struct {
  GstElement *pipeline;
  WoprDecodeFunc *func;
  gpointer user_data;
  gdouble duration_s;
  gboolean is_done;
  gint has_sound, is_remote; /* atomic */
  const gchar *undecodable;  /* atomic: an interned type of sound that no plugin decodes */
} Decoder;

static void
post_end (Decoder *self)
{
  gst_element_post_message (self->pipeline, gst_message_new_eos (GST_OBJECT (self->pipeline)));
}

static gboolean
is_of_class (GstElementFactory *factory, const gchar *word)
{
  return strstr (gst_element_factory_get_metadata (factory, GST_ELEMENT_METADATA_KLASS), word) !=
      NULL;
}

/* The demuxers of playlists, manifests and SDP files fetch what those name. */
static gint
on_autoplug_select (
    GstElement *decodebin, GstPad *pad, GstCaps *caps, GstElementFactory *factory, Decoder *self)
{
  if (is_of_class (factory, "Adaptive") || is_of_class (factory, "Network")) {
    g_atomic_int_set (&self->is_remote, TRUE);
    return AUTOPLUG_EXPOSE;
  }
  if (is_of_class (factory, "Audio") || is_of_class (factory, "Demux"))
    return AUTOPLUG_TRY;
  return is_of_class (factory, "Video") || is_of_class (factory, "Image") ||
          is_of_class (factory, "Subtitle")
      ? AUTOPLUG_EXPOSE
      : AUTOPLUG_TRY;
}

/* decodebin drops the errors of an element until it has finished starting it, so as to try another.
 * One that reads the file on its own thread can fail by then, and nothing would end the wait. No
 * signal shows such an error, so those elements post straight to the pipeline's bus. */
static void
on_element_added (GstElement *decodebin, GstElement *element, Decoder *self)
{
  GstElementFactory *factory = gst_element_get_factory (element);
  g_autoptr (GstBus) bus = gst_element_get_bus (self->pipeline);
  gboolean may_read = is_of_class (factory, "Demux") || is_of_class (factory, "Parser") ||
      (is_of_class (factory, "Decoder") && !GST_IS_AUDIO_DECODER (element));

  if (may_read && !GST_IS_BIN (element))
    gst_element_set_bus (element, bus);
}

/* wavparse gives over eight channels no mask, and audioconvert then refuses them. */
static GstPadProbeReturn
add_missing_mask (GstPad *pad, GstPadProbeInfo *probe, gpointer user_data)
{
  GstEvent *event = GST_PAD_PROBE_INFO_EVENT (probe);
  g_autoptr (GstCaps) masked = NULL;
  GstCaps *caps;
  gint channels = 0;

  if (GST_EVENT_TYPE (event) != GST_EVENT_CAPS)
    return GST_PAD_PROBE_OK;
  gst_event_parse_caps (event, &caps);
  gst_structure_get_int (gst_caps_get_structure (caps, 0), "channels", &channels);
  if (channels <= 2 || gst_structure_has_field (gst_caps_get_structure (caps, 0), "channel-mask"))
    return GST_PAD_PROBE_OK;
  masked = gst_caps_copy (caps);
  gst_caps_set_simple (masked, "channel-mask", GST_TYPE_BITMASK, G_GUINT64_CONSTANT (0), NULL);
  GST_PAD_PROBE_INFO_DATA (probe) = gst_event_new_caps (masked);
  gst_event_unref (event);
  return GST_PAD_PROBE_OK;
}

static void
on_pad_added (GstElement *decodebin, GstPad *pad, Decoder *self)
{
  g_autoptr (GstElement) convert = gst_bin_get_by_name (GST_BIN (self->pipeline), "convert");
  g_autoptr (GstPad) sink_pad = gst_element_get_static_pad (convert, "sink");

  gst_pad_add_probe (pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, add_missing_mask, NULL, NULL);
  /* Only raw sound links, and only the first track of it. */
  if (gst_pad_link (pad, sink_pad) == GST_PAD_LINK_OK)
    g_atomic_int_set (&self->has_sound, TRUE);
}

static void
on_unknown_type (GstElement *decodebin, GstPad *pad, GstCaps *caps, Decoder *self)
{
  const gchar *type =
      gst_caps_get_size (caps) > 0 ? gst_structure_get_name (gst_caps_get_structure (caps, 0)) : "";

  if (g_str_has_prefix (type, "audio/"))
    g_atomic_pointer_set (&self->undecodable, g_intern_string (type));
}

static void
on_no_more_pads (GstElement *decodebin, Decoder *self)
{
  if (!g_atomic_int_get (&self->has_sound))
    post_end (self);
}

static void
on_handoff (GstElement *sink, GstBuffer *buffer, GstPad *pad, Decoder *self)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (pad);
  GstAudioInfo info;
  GstMapInfo map;
  gint64 duration_ns;

  if (self->is_done || !gst_audio_info_from_caps (&info, caps) ||
      !gst_buffer_map (buffer, &map, GST_MAP_READ))
    return;
  if (self->duration_s == 0 && gst_pad_peer_query_duration (pad, GST_FORMAT_TIME, &duration_ns))
    self->duration_s = (gdouble) MAX (duration_ns, 0) / GST_SECOND;
  self->is_done = !self->func (
      (const gfloat *) map.data, map.size / info.bpf, &info, self->duration_s, self->user_data);
  gst_buffer_unmap (buffer, &map);
  if (self->is_done)
    post_end (self);
}

static gboolean
build (Decoder *self, const gchar *path, guint rate, GError **error)
{
  g_autofree gchar *description =
      g_strdup_printf ("filesrc name=file ! decodebin name=decode  audioconvert name=convert"
                       " ! audio/x-raw,format=%s,layout=interleaved ! audioresample quality=6"
                       " ! audio/x-raw,rate=%u ! fakesink name=sink signal-handoffs=true",
          GST_AUDIO_NE (F32), rate);
  g_autoptr (GstElement) file = NULL;
  g_autoptr (GstElement) decode = NULL;
  g_autoptr (GstElement) sink = NULL;

  self->pipeline = gst_parse_launch_full (description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);
  if (self->pipeline == NULL) {
    g_prefix_error (error, "decoding needs gst-plugins-base: ");
    return FALSE;
  }
  gst_object_ref_sink (self->pipeline);
  file = gst_bin_get_by_name (GST_BIN (self->pipeline), "file");
  decode = gst_bin_get_by_name (GST_BIN (self->pipeline), "decode");
  sink = gst_bin_get_by_name (GST_BIN (self->pipeline), "sink");
  g_object_set (file, "location", path, NULL);
  g_signal_connect (decode, "autoplug-select", G_CALLBACK (on_autoplug_select), self);
  g_signal_connect (decode, "element-added", G_CALLBACK (on_element_added), self);
  g_signal_connect (decode, "pad-added", G_CALLBACK (on_pad_added), self);
  g_signal_connect (decode, "unknown-type", G_CALLBACK (on_unknown_type), self);
  g_signal_connect (decode, "no-more-pads", G_CALLBACK (on_no_more_pads), self);
  g_signal_connect (sink, "handoff", G_CALLBACK (on_handoff), self);
  return TRUE;
}

/* Returns the pipeline's error, or NULL at the end. */
static GError *
play (Decoder *self)
{
  g_autoptr (GstBus) bus = gst_element_get_bus (self->pipeline);
  g_autoptr (GstMessage) message = NULL;
  GError *error = NULL;

  gst_element_set_state (self->pipeline, GST_STATE_PLAYING);
  message =
      gst_bus_timed_pop_filtered (bus, GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR)
    gst_message_parse_error (message, &error, NULL);
  gst_element_set_state (self->pipeline, GST_STATE_NULL);
  return error;
}

static gboolean
explain (const Decoder *self, const GError *cause, GError **error)
{
  gboolean is_damaged = cause != NULL &&
      (cause->domain == GST_RESOURCE_ERROR ||
          g_error_matches (cause, GST_STREAM_ERROR, GST_STREAM_ERROR_DEMUX));

  if (self->has_sound && cause == NULL)
    return TRUE;
  if (self->has_sound || is_damaged)
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID, "cannot decode it: %s", cause->message);
  else if (self->is_remote)
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID,
        "not sound, but a playlist or a stream's description; give a file that holds the sound");
  else if (self->undecodable != NULL)
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID,
        "GStreamer has no decoder for its %s; install gst-libav, or convert the file to WAV",
        self->undecodable);
  else
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID, "GStreamer finds no sound in this file");
  return FALSE;
}

/* filesrc's own messages do not name the cause. */
static gboolean
check_readable (const gchar *path, GError **error)
{
  gint code = g_access (path, R_OK) != 0 ? errno : 0;

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    code = EISDIR;
  if (code != 0)
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_UNREADABLE, "%s%s", g_strerror (code),
        gst_uri_is_valid (path) ? "; give the path of a local file, not a URI" : "");
  return code == 0;
}

gboolean
wopr_decode (
    const gchar *path, guint rate, WoprDecodeFunc *func, gpointer user_data, GError **error)
{
  Decoder self = {.func = func, .user_data = user_data};
  g_autoptr (GError) cause = NULL;
  gboolean is_decoded;

  if (!gst_init_check (NULL, NULL, error) || !check_readable (path, error) ||
      !build (&self, path, rate, error))
    return FALSE;
  cause = play (&self);
  is_decoded = explain (&self, cause, error);
  gst_object_unref (self.pipeline);
  return is_decoded;
}
