/* Checks a seek before anything is flushed, and restates it in absolute time. */
#include "gst/base/gstwoprbasesrc-private.h"

typedef struct {
  GstSeekType type;
  gint64 position;
} Edge;

static gboolean
convert_to_time (GstWoprBaseSrc *src, GstFormat format, gint64 *position)
{
  guint rate;
  guint bytes_per_frame;
  gint64 time_ns;

  if (format == GST_FORMAT_TIME)
    return TRUE;
  gst_wopr_query_format (src, &rate, &bytes_per_frame);
  if (!gst_wopr_convert (rate, bytes_per_frame, format, ABS (*position), GST_FORMAT_TIME, &time_ns))
    return FALSE;
  *position = *position < 0 ? -time_ns : time_ns;
  return TRUE;
}

static gint64
limit (gint64 position)
{
  return CLAMP (position, -GST_WOPR_MAX_POSITION_NS, GST_WOPR_MAX_POSITION_NS);
}

/* Positions in time are timestamps, so they include the offset. Frames and bytes do not. */
static gboolean
resolve_edge (GstWoprBaseSrc *src, GstFormat format, gint64 offset_ns, Edge *edge)
{
  if (edge->type == GST_SEEK_TYPE_NONE || (edge->type == GST_SEEK_TYPE_SET && edge->position == -1))
    return TRUE;

  gint64 position = limit (edge->position);
  gint64 length = edge->type == GST_SEEK_TYPE_END ? gst_wopr_query_length (src) : 0;

  if (length < 0 || !convert_to_time (src, format, &position))
    return FALSE;
  position = limit (position) + limit (length);
  if (edge->type == GST_SEEK_TYPE_END || format != GST_FORMAT_TIME)
    position += offset_ns;
  *edge = (Edge){GST_SEEK_TYPE_SET, CLAMP (position, 0, GST_WOPR_MAX_POSITION_NS)};
  return TRUE;
}

GstEvent *
gst_wopr_seek_resolve (GstWoprBaseSrc *src, GstEvent *seek)
{
  GstWoprBaseSrcPrivate *priv = gst_wopr_base_src_private (src);
  GstBaseSrc *base = GST_BASE_SRC (src);
  GstSeekFlags flags;
  GstFormat format;
  gdouble rate;
  Edge start;
  Edge stop;

  gst_event_parse_seek (
      seek, &rate, &format, &flags, &start.type, &start.position, &stop.type, &stop.position);

  GST_OBJECT_LOCK (src);
  gboolean is_live = base->is_live;
  gint64 offset_ns = priv->settings.timestamp_offset_ns;
  gint64 start_ns = priv->started ? (gint64) base->segment.start : 0;
  gint64 stop_ns = priv->started ? (gint64) base->segment.stop : -1;
  GST_OBJECT_UNLOCK (src);

  if (is_live || !(rate > 0) || !resolve_edge (src, format, offset_ns, &start) ||
      !resolve_edge (src, format, offset_ns, &stop)) {
    GST_INFO_OBJECT (src, "refusing %" GST_PTR_FORMAT, seek);
    return NULL;
  }

  start_ns = start.type == GST_SEEK_TYPE_NONE ? start_ns : start.position;
  stop_ns = stop.type == GST_SEEK_TYPE_NONE ? stop_ns : stop.position;
  if (stop_ns != -1 && start_ns > stop_ns) {
    GST_INFO_OBJECT (src, "refusing a seek that starts after its stop");
    return NULL;
  }

  GstEvent *resolved = gst_event_new_seek (
      rate, GST_FORMAT_TIME, flags, start.type, start.position, stop.type, stop.position);

  gst_event_set_seqnum (resolved, gst_event_get_seqnum (seek));
  GST_OBJECT_LOCK (src);
  priv->seek_seqnum = gst_event_get_seqnum (seek);
  GST_OBJECT_UNLOCK (src);
  return resolved;
}

gboolean
gst_wopr_seek_is_instant (GstEvent *seek)
{
  GstSeekFlags flags;

  gst_event_parse_seek (seek, NULL, NULL, &flags, NULL, NULL, NULL, NULL);
  return (flags & GST_SEEK_FLAG_INSTANT_RATE_CHANGE) != 0;
}

/* The sinks change speed. The frames that we send stay as they were. */
gboolean
gst_wopr_seek_change_rate (GstWoprBaseSrc *src, GstEvent *seek)
{
  GstBaseSrc *base = GST_BASE_SRC (src);
  GstSeekFlags flags;
  gdouble rate;

  gst_event_parse_seek (seek, &rate, NULL, &flags, NULL, NULL, NULL, NULL);

  /* A sink that has had no segment since its last flush answers the change with a critical. */
  g_autoptr (GstEvent) segment = gst_pad_get_sticky_event (base->srcpad, GST_EVENT_SEGMENT, 0);

  GST_OBJECT_LOCK (src);
  gboolean possible = !base->is_live && segment != NULL;
  gdouble multiplier = rate / base->segment.rate;
  GST_OBJECT_UNLOCK (src);

  if (!possible || !(multiplier > 0))
    return FALSE;

  GstEvent *change = gst_event_new_instant_rate_change (multiplier, (GstSegmentFlags) flags);

  gst_event_set_seqnum (change, gst_event_get_seqnum (seek));
  return gst_pad_push_event (GST_BASE_SRC_PAD (src), change);
}
