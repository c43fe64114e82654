/* Makes each buffer: waits if live, renders, fades, converts and stamps. */
#include <math.h>

#include "gst/base/gstwoprbasesrc-private.h"

/* A long buffer is rendered in spans, so that a flush need not wait for all of it, and what a
 * subclass has to report does not pile up. */
#define SPAN_FRAMES 4096

static GstFlowReturn
wait_until_due (GstWoprBaseSrc *src)
{
  GstWoprBaseSrcPrivate *priv = gst_wopr_base_src_private (src);
  GstWoprStream *stream = &priv->stream;
  GstWoprTimeline *timeline = &stream->timeline;
  gint64 max_lateness_ns = (gint64) ceil (stream->settings.max_lateness_s * GST_SECOND);

  for (gboolean due = FALSE; !due && timeline->frame < stream->last_frame;) {
    GstWoprPace pace;
    GstFlowReturn flow =
        gst_wopr_pacer_wait (&priv->pacer, GST_BASE_SRC (src), timeline, max_lateness_ns, &pace);

    if (pace.time_jumped) {
      stream->needs_discont = TRUE;
      stream->next_control_frame = 0;
    }
    if (flow != GST_FLOW_OK)
      return flow;

    /* With a negative offset, the first frame that can have a timestamp may be yet to come. */
    guint64 frame = MAX (pace.frame, gst_wopr_timeline_frame_at_pts (timeline, 0));

    due = frame == pace.frame;
    if (frame > timeline->frame) {
      GST_INFO_OBJECT (src, "skipping %" G_GUINT64_FORMAT " frames", frame - timeline->frame);
      timeline->frame = MIN (frame, stream->last_frame);
      stream->needs_discont = TRUE;
      gst_wopr_class_of (src)->skip (src, timeline->frame);
    }
  }
  return GST_FLOW_OK;
}

/* Renders and fades up to `*frames`, and lowers that where the sound ends. */
static GstFlowReturn
render_floats (GstWoprBaseSrc *src, gfloat *out, guint *frames)
{
  GstWoprStream *stream = gst_wopr_stream_of (src);
  guint64 frame = stream->timeline.frame;
  GstFlowReturn flow = gst_wopr_class_of (src)->render (src, out, frames);

  if (G_UNLIKELY (flow != GST_FLOW_OK && flow != GST_FLOW_EOS))
    return flow;

  /* The subclass may have moved the end meanwhile. */
  *frames = MIN (*frames, stream->last_frame - MIN (frame, stream->last_frame));
  if (G_UNLIKELY (!wopr_fade_is_unity (&stream->fade, frame, *frames)))
    wopr_fade_apply (&stream->fade, out, frame, *frames, stream->output.info.channels);

  stream->timeline.frame += *frames;
  stream->has_rendered = TRUE;
  if (G_UNLIKELY (flow == GST_FLOW_EOS)) {
    stream->has_ended = TRUE;
    stream->last_frame = stream->timeline.frame;
  }
  return GST_FLOW_OK;
}

static GstFlowReturn
fill (GstWoprBaseSrc *src, guint8 *data, guint frames)
{
  GstWoprStream *stream = gst_wopr_stream_of (src);
  GstWoprOutput *output = &stream->output;
  const guint64 *next = &stream->timeline.frame;
  guint64 end = *next + frames;
  gboolean controlled = gst_object_has_active_control_bindings (GST_OBJECT_CAST (src));
  gboolean in_place = output->is_native_float && (guintptr) data % sizeof (gfloat) == 0;

  while (*next < MIN (end, stream->last_frame)) {
    guint count = MIN (end, stream->last_frame) - *next;

    if (controlled) {
      if (*next >= stream->next_control_frame)
        gst_wopr_stream_sync_controllers (src);
      count = MIN (count, stream->next_control_frame - *next);
    }
    count = MIN (count, in_place ? SPAN_FRAMES : GST_WOPR_OUTPUT_CHUNK_FRAMES);
    if (frames > SPAN_FRAMES &&
        gst_wopr_pacer_is_flushing (&gst_wopr_base_src_private (src)->pacer, GST_BASE_SRC (src)))
      return GST_FLOW_FLUSHING;

    GstFlowReturn flow = render_floats (src, in_place ? (gpointer) data : output->chunk, &count);

    if (G_UNLIKELY (flow != GST_FLOW_OK))
      return flow;
    if (!in_place && count > 0)
      gst_wopr_output_convert (output, count, data);
    data += (gsize) count * output->info.bpf;
  }
  return GST_FLOW_OK;
}

static void
stamp (GstWoprStream *stream, GstBuffer *buffer, guint64 first_frame)
{
  gint64 pts = gst_wopr_timeline_pts (&stream->timeline, first_frame);

  pts = MAX (pts, 0);
  GST_BUFFER_PTS (buffer) = pts;
  GST_BUFFER_DURATION (buffer) =
      gst_wopr_timeline_pts (&stream->timeline, stream->timeline.frame) - pts;
  GST_BUFFER_OFFSET (buffer) = first_frame;
  GST_BUFFER_OFFSET_END (buffer) = stream->timeline.frame;
  if (G_UNLIKELY (stream->needs_discont))
    GST_BUFFER_FLAG_SET (buffer, GST_BUFFER_FLAG_DISCONT);
  stream->needs_discont = stream->needs_segment = FALSE;
}

/* GstBaseSrc pushes them between the segment and the buffer. */
static void
queue_tags (GstWoprBaseSrc *src)
{
  g_autoptr (GstEvent) sent = gst_pad_get_sticky_event (GST_BASE_SRC_PAD (src), GST_EVENT_TAG, 0);
  const GstWoprBaseSrcClass *klass = gst_wopr_class_of (src);

  gst_wopr_stream_of (src)->needs_tags = FALSE;
  if (sent != NULL)
    return;

  GstTagList *tags =
      gst_tag_list_new (GST_TAG_TITLE, klass->title, GST_TAG_DESCRIPTION, klass->description, NULL);

  /* Not gst_element_send_event (), which takes the state lock. */
  GST_ELEMENT_GET_CLASS (src)->send_event (GST_ELEMENT (src), gst_event_new_tag (tags));
}

/* GstBaseSrc sends a segment only with a buffer, but muxers and mixers need one before EOS too. */
static GstFlowReturn
end_segment (GstWoprBaseSrc *src)
{
  GstWoprBaseSrcPrivate *priv = gst_wopr_base_src_private (src);

  if (!priv->stream.needs_segment)
    return GST_FLOW_EOS;

  GstEvent *event = gst_event_new_segment (&GST_BASE_SRC (src)->segment);

  GST_OBJECT_LOCK (src);
  if (priv->seek_seqnum != GST_SEQNUM_INVALID)
    gst_event_set_seqnum (event, priv->seek_seqnum);
  GST_OBJECT_UNLOCK (src);

  priv->stream.needs_segment = FALSE;
  gst_pad_push_event (GST_BASE_SRC_PAD (src), event);
  return GST_FLOW_EOS;
}

static GstFlowReturn
make_buffer (GstWoprBaseSrc *src, GstBuffer **out)
{
  GstWoprStream *stream = gst_wopr_stream_of (src);
  guint64 first_frame = stream->timeline.frame;
  guint frames = MIN (stream->buffer_frames, stream->last_frame - first_frame);
  g_autoptr (GstBuffer) buffer = NULL;
  GstMapInfo map;
  GstFlowReturn flow = gst_wopr_output_acquire (&stream->output, frames, &buffer);

  if (G_UNLIKELY (flow != GST_FLOW_OK))
    return flow;
  if (G_UNLIKELY (!gst_buffer_map (buffer, &map, GST_MAP_WRITE))) {
    GST_ELEMENT_ERROR (src, RESOURCE, WRITE, ("Could not write to a buffer."), (NULL));
    return GST_FLOW_ERROR;
  }
  flow = fill (src, map.data, frames);
  gst_buffer_unmap (buffer, &map);
  if (G_UNLIKELY (flow != GST_FLOW_OK))
    return flow;

  gsize size = (stream->timeline.frame - first_frame) * stream->output.info.bpf;

  if (G_UNLIKELY (size == 0))
    return end_segment (src);
  if (size != map.size)
    gst_buffer_set_size (buffer, (gssize) size);
  stamp (stream, buffer, first_frame);
  if (G_UNLIKELY (stream->needs_tags))
    queue_tags (src);

  /* If a pause came while it rendered, GStreamer 1.28 would throw the buffer away. */
  if (stream->is_live)
    flow = gst_base_src_wait_playing (GST_BASE_SRC_CAST (src));
  if (G_UNLIKELY (flow != GST_FLOW_OK))
    return flow;
  gst_wopr_base_src_private (src)->has_budget = FALSE;
  *out = g_steal_pointer (&buffer);
  return GST_FLOW_OK;
}

GstFlowReturn
gst_wopr_stream_create (GstBaseSrc *base, guint64 offset, guint size, GstBuffer **out)
{
  GstWoprBaseSrc *src = (GstWoprBaseSrc *) base;
  GstWoprBaseSrcPrivate *priv = gst_wopr_base_src_private (src);
  GstWoprStream *stream = &priv->stream;
  GstFlowReturn flow = GST_FLOW_OK;

  if (G_UNLIKELY (
          stream->needs_catch_up || stream->cookie != (guint) g_atomic_int_get (&priv->cookie))) {
    flow = gst_wopr_stream_catch_up (src);
    stream->needs_catch_up = flow != GST_FLOW_OK || stream->needs_subclass_seek;
  }
  if (flow == GST_FLOW_OK && stream->is_live)
    flow = wait_until_due (src);
  if (G_UNLIKELY (flow != GST_FLOW_OK))
    return flow;
  if (G_UNLIKELY (stream->timeline.frame >= stream->last_frame))
    return end_segment (src);
  return make_buffer (src, out);
}
