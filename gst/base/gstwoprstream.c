/* Where the stream is and where it ends, as it follows the properties, the caps and the segment. */
#include "dsp/core/units.h"
#include "gst/base/gstwoprbasesrc-private.h"

#define CONTROL_RATE 100
#define FADE_GLIDE_S 0.01

/* Works out where the sound ends and how it fades, after anything that could move either. */
static void
update_ends (GstWoprBaseSrc *src)
{
  GstWoprStream *stream = gst_wopr_stream_of (src);
  const GstWoprSettings *settings = &stream->settings;
  const GstWoprTimeline *timeline = &stream->timeline;
  guint glide_frames = wopr_seconds_to_frames (FADE_GLIDE_S, timeline->rate);
  gboolean has_duration = settings->duration_s > 0;
  guint64 end_frame = has_duration ? wopr_seconds_to_frames (settings->duration_s, timeline->rate)
                                   : stream->natural_end_frame;
  WoprFadeShape shape = {.end_frame = end_frame};

  if (!stream->fades_off) {
    shape.in_frames = wopr_seconds_to_frames (settings->fade_in_s, timeline->rate);
    shape.out_frames = wopr_seconds_to_frames (settings->fade_out_s, timeline->rate);
  }

  if (!stream->has_rendered) {
    wopr_fade_reset (&stream->fade, shape);
  } else {
    /* An end that has passed already, or nearly, still gets the time to end with no click. */
    guint64 soonest = timeline->frame + MIN (glide_frames, shape.out_frames);

    if (end_frame == stream->asked_end_frame)
      shape.end_frame = stream->fade.shape.end_frame;
    else if (end_frame < soonest)
      shape.end_frame = MAX (end_frame, MIN (soonest, stream->fade.shape.end_frame));
    wopr_fade_change (&stream->fade, shape, timeline->frame, glide_frames);
  }
  stream->asked_end_frame = end_frame;

  guint64 stop = GST_BASE_SRC_CAST (src)->segment.stop;

  stream->last_frame = stream->has_ended ? timeline->frame : shape.end_frame;
  if (GST_CLOCK_TIME_IS_VALID (stop))
    stream->last_frame =
        MIN (stream->last_frame, gst_wopr_timeline_frame_at_pts (timeline, (gint64) stop));
}

void
gst_wopr_base_src_set_natural_end (GstWoprBaseSrc *src, guint64 frame)
{
  if (gst_wopr_stream_of (src)->natural_end_frame == frame)
    return;
  gst_wopr_stream_of (src)->natural_end_frame = frame;
  update_ends (src);
}

void
gst_wopr_base_src_set_fades_off (GstWoprBaseSrc *src, gboolean off)
{
  gst_wopr_stream_of (src)->fades_off = off;
  update_ends (src);
}

static void
take_settings (GstWoprBaseSrc *src)
{
  GstWoprBaseSrcPrivate *priv = gst_wopr_base_src_private (src);
  GstWoprStream *stream = &priv->stream;

  GST_OBJECT_LOCK (src);
  stream->cookie = gst_wopr_base_src_get_cookie (src);
  stream->settings = priv->settings;
  GST_OBJECT_UNLOCK (src);

  GstClockTime latency = gst_wopr_settings_latency (&stream->settings, stream->timeline.rate);

  stream->needs_discont |= stream->timeline.offset_ns != stream->settings.timestamp_offset_ns;
  stream->timeline.offset_ns = stream->settings.timestamp_offset_ns;
  stream->buffer_frames =
      gst_wopr_settings_buffer_frames (&stream->settings, stream->timeline.rate);
  update_ends (src);

  if (stream->is_live && latency != stream->announced_latency) {
    stream->announced_latency = latency;
    gst_element_post_message (GST_ELEMENT (src), gst_message_new_latency (GST_OBJECT (src)));
  }
}

void
gst_wopr_stream_start (GstWoprBaseSrc *src)
{
  GstWoprBaseSrcPrivate *priv = gst_wopr_base_src_private (src);

  GST_OBJECT_LOCK (src);
  priv->stream = (GstWoprStream){
      .settings = priv->settings,
      .is_live = GST_BASE_SRC (src)->is_live,
      .announced_latency = gst_wopr_settings_latency (&priv->settings, 0),
      .natural_end_frame = GST_WOPR_FRAME_NONE,
      .needs_begin = gst_wopr_class_of (src)->begin != NULL,
      .needs_tags = TRUE,
  };
  GST_OBJECT_UNLOCK (src);
}

/* Sets the controlled properties for the 10 ms mark at or before the next frame. */
void
gst_wopr_stream_sync_controllers (GstWoprBaseSrc *src)
{
  GstWoprStream *stream = gst_wopr_stream_of (src);
  const GstWoprTimeline *timeline = &stream->timeline;
  guint64 mark = timeline->frame * CONTROL_RATE / timeline->rate;
  gint64 time_ns =
      (gint64) (mark * (GST_SECOND / CONTROL_RATE)) + timeline->origin_ns + timeline->offset_ns;

  stream->next_control_frame = ((mark + 1) * timeline->rate + CONTROL_RATE - 1) / CONTROL_RATE;
  gst_object_sync_values (GST_OBJECT_CAST (src), MAX (time_ns, 0));
}

static GstFlowReturn
configure_subclass (GstWoprBaseSrc *src)
{
  GstWoprStream *stream = gst_wopr_stream_of (src);

  gst_wopr_stream_sync_controllers (src);

  GstFlowReturn flow = gst_wopr_class_of (src)->configure (
      src, stream->timeline.rate, stream->output.info.channels, stream->timeline.frame);

  stream->needs_configure = flow != GST_FLOW_OK;
  return flow;
}

static void
change_rate (GstWoprStream *stream, guint rate)
{
  guint old_rate = stream->timeline.rate;

  gst_wopr_timeline_set_rate (&stream->timeline, rate);
  if (stream->natural_end_frame != GST_WOPR_FRAME_NONE)
    stream->natural_end_frame =
        gst_util_uint64_scale_int_round (stream->natural_end_frame, rate, old_rate);
}

gboolean
gst_wopr_stream_set_caps (GstBaseSrc *base, GstCaps *caps)
{
  GstWoprBaseSrc *src = GST_WOPR_BASE_SRC (base);
  GstWoprBaseSrcPrivate *priv = gst_wopr_base_src_private (src);
  GstWoprStream *stream = &priv->stream;
  GstAudioInfo before = stream->output.info;
  const GstAudioInfo *info = &stream->output.info;

  if (!gst_wopr_output_set_caps (&stream->output, caps))
    return FALSE;

  GST_OBJECT_LOCK (src);
  priv->rate = info->rate;
  priv->bytes_per_frame = info->bpf;
  GST_OBJECT_UNLOCK (src);

  if (info->rate != before.rate) {
    /* The fade's frames mean nothing at the new rate, so there is nothing to glide from. */
    gboolean has_rendered = stream->has_rendered;

    change_rate (stream, info->rate);
    stream->has_rendered = FALSE;
    take_settings (src);
    stream->has_rendered = has_rendered;
  }

  /* Here, and not with the first buffer, so that a live source gets ready while it is paused. */
  stream->needs_configure |= info->rate != before.rate || info->channels != before.channels;

  GstFlowReturn flow = stream->needs_configure ? configure_subclass (src) : GST_FLOW_OK;

  return flow == GST_FLOW_OK || flow == GST_FLOW_FLUSHING;
}

gboolean
gst_wopr_stream_decide_allocation (GstBaseSrc *base, GstQuery *query)
{
  GstWoprStream *stream = gst_wopr_stream_of (base);
  GstCaps *caps = NULL;

  /* There are none if a flush stopped the caps event. */
  gst_query_parse_allocation (query, &caps, NULL);
  if (caps == NULL)
    return FALSE;
  take_settings (GST_WOPR_BASE_SRC (base));
  stream->needs_catch_up = TRUE;
  return gst_wopr_output_choose_pool (&stream->output, query, stream->buffer_frames);
}

/* The rate may not be known yet, and the subclass may be slow, so the next buffer does the work. */
gboolean
gst_wopr_stream_do_seek (GstBaseSrc *base, GstSegment *segment)
{
  GstWoprStream *stream = gst_wopr_stream_of (base);

  /* It may have been sent in READY, before the source was made live. */
  if (stream->is_live)
    gst_segment_init (segment, GST_FORMAT_TIME);
  stream->needs_position = !stream->is_live;
  stream->needs_segment = stream->needs_catch_up = TRUE;
  stream->seek_flushed |= (segment->flags & GST_SEGMENT_FLAG_RESET) != 0;
  return TRUE;
}

static void
start_afresh_at (GstWoprStream *stream, guint64 frame)
{
  stream->timeline.frame = frame;
  stream->needs_subclass_seek = TRUE;
  stream->has_rendered = stream->has_ended = FALSE;
}

static void
take_position (GstWoprBaseSrc *src)
{
  GstWoprStream *stream = gst_wopr_stream_of (src);
  GstWoprTimeline *timeline = &stream->timeline;
  gint64 position = (gint64) GST_BASE_SRC_CAST (src)->segment.position;

  if (gst_wopr_timeline_frame_at_pts (timeline, position) != timeline->frame ||
      (stream->seek_flushed && (stream->has_rendered || stream->has_ended))) {
    timeline->skew_ns = 0;
    start_afresh_at (stream, gst_wopr_timeline_frame_at_pts (timeline, position));
  }
  stream->needs_position = stream->seek_flushed = FALSE;
  update_ends (src);
}

static GstFlowReturn
seek_subclass (GstWoprBaseSrc *src)
{
  GstWoprStream *stream = gst_wopr_stream_of (src);

  gst_wopr_stream_sync_controllers (src);

  GstFlowReturn flow = gst_wopr_class_of (src)->seek (src, stream->timeline.frame);

  stream->needs_subclass_seek = flow != GST_FLOW_OK;
  return flow;
}

/* Does what new settings, caps or a seek have left to do. */
GstFlowReturn
gst_wopr_stream_catch_up (GstWoprBaseSrc *src)
{
  GstWoprStream *stream = gst_wopr_stream_of (src);
  GstFlowReturn flow = GST_FLOW_OK;

  if (stream->output.pool == NULL)
    return GST_FLOW_NOT_NEGOTIATED;
  take_settings (src);
  if (stream->needs_configure)
    flow = configure_subclass (src);
  if (flow != GST_FLOW_OK)
    return flow;
  if (stream->needs_position)
    take_position (src);

  /* A negative offset can put the next frame before time began. */
  if (!stream->is_live && gst_wopr_timeline_pts (&stream->timeline, stream->timeline.frame) < -1) {
    start_afresh_at (stream, gst_wopr_timeline_frame_at_pts (&stream->timeline, 0));
    update_ends (src);
  }

  /* Past the duration nothing will be rendered, so the subclass need not go there. */
  if (stream->needs_subclass_seek &&
      (stream->settings.duration_s == 0 || stream->timeline.frame < stream->last_frame))
    flow = seek_subclass (src);

  if (flow == GST_FLOW_OK && stream->needs_begin && !stream->needs_subclass_seek) {
    flow = gst_wopr_class_of (src)->begin (src);
    stream->needs_begin = flow != GST_FLOW_OK;
  }
  return flow;
}
