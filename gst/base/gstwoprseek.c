#include "gst/base/gstwoprseek.h"

typedef struct {
  GstSeekType type;
  gint64 position;
} Edge;

static gint64
limit (gint64 position)
{
  return CLAMP (position, -GST_WOPR_MAX_POSITION_NS, GST_WOPR_MAX_POSITION_NS);
}

/* Positions in time are timestamps, so they include the offset. The other formats do not. */
static gboolean
resolve_edge (const GstWoprSnapshot *state, GstFormat format, Edge *edge)
{
  if (edge->type == GST_SEEK_TYPE_NONE || (edge->type == GST_SEEK_TYPE_SET && edge->position == -1))
    return TRUE;

  gboolean is_from_end = edge->type == GST_SEEK_TYPE_END;
  gint64 length = is_from_end ? gst_wopr_query_length (state->src, state->settings.duration_s) : 0;
  gint64 position = limit (edge->position);

  if (length < 0 ||
      !gst_wopr_query_convert (state, format, ABS (position), GST_FORMAT_TIME, &position))
    return FALSE;
  position = limit (edge->position < 0 ? -position : position) + limit (length);
  if (is_from_end || format != GST_FORMAT_TIME)
    position += state->settings.timestamp_offset_ns;
  *edge = (Edge){GST_SEEK_TYPE_SET, CLAMP (position, 0, GST_WOPR_MAX_POSITION_NS)};
  return TRUE;
}

GstEvent *
gst_wopr_seek_resolve (const GstWoprSnapshot *state, GstEvent *seek)
{
  GstSeekFlags flags;
  GstFormat format;
  gdouble rate;
  Edge start, stop;

  gst_event_parse_seek (
      seek, &rate, &format, &flags, &start.type, &start.position, &stop.type, &stop.position);
  if (state->is_live || !(rate > 0) || !resolve_edge (state, format, &start) ||
      !resolve_edge (state, format, &stop))
    return NULL;

  gint64 from = start.type == GST_SEEK_TYPE_NONE ? (gint64) state->segment.start : start.position;
  gint64 to = stop.type == GST_SEEK_TYPE_NONE ? (gint64) state->segment.stop : stop.position;

  if (to != -1 && from > to)
    return NULL;
  return gst_event_new_seek (
      rate, GST_FORMAT_TIME, flags, start.type, start.position, stop.type, stop.position);
}

GstEvent *
gst_wopr_seek_to_rate_change (const GstWoprSnapshot *state, GstEvent *seek)
{
  GstSeekFlags flags;
  gdouble rate;

  /* A sink that has had no segment since its last flush answers the change with a critical. */
  g_autoptr (GstEvent) segment =
      gst_pad_get_sticky_event (GST_BASE_SRC_PAD (state->src), GST_EVENT_SEGMENT, 0);

  gst_event_parse_seek (seek, &rate, NULL, &flags, NULL, NULL, NULL, NULL);
  rate /= state->segment.rate;
  if (state->is_live || segment == NULL || !(rate > 0))
    return NULL;
  return gst_event_new_instant_rate_change (rate, (GstSegmentFlags) flags);
}
