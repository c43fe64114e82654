#include "gst/base/gstwoprquery.h"

#include "dsp/core/units.h"

static gboolean
is_ours (GstFormat format)
{
  return format == GST_FORMAT_TIME || format == GST_FORMAT_DEFAULT || format == GST_FORMAT_BYTES;
}

gint64
gst_wopr_query_length (GstWoprBaseSrc *src, gdouble duration_s)
{
  const GstWoprBaseSrcClass *klass = GST_WOPR_BASE_SRC_GET_CLASS (src);

  if (duration_s > 0)
    return llround (duration_s * GST_SECOND);
  return klass->get_natural_length ? (gint64) klass->get_natural_length (src) : -1;
}

static gint64
length_of (const GstWoprSnapshot *state)
{
  return gst_wopr_query_length (state->src, state->settings.duration_s);
}

static gboolean
convert_frames (
    const GstWoprSnapshot *state, GstFormat from, gint64 value, GstFormat to, gint64 *result)
{
  *result = value;
  if (from == to)
    return TRUE;
  if (state->rate == 0 || !is_ours (from) || !is_ours (to))
    return FALSE;

  guint64 frames = from == GST_FORMAT_TIME ? gst_wopr_time_to_frames (value, state->rate)
      : from == GST_FORMAT_BYTES           ? (guint64) value / state->bytes_per_frame
                                           : (guint64) value;

  if (frames / state->rate >= G_MAXINT64 / GST_SECOND)
    return FALSE;
  *result = to == GST_FORMAT_TIME ? gst_wopr_frames_to_time (frames, state->rate)
      : to == GST_FORMAT_BYTES    ? (gint64) (frames * state->bytes_per_frame)
                                  : (gint64) frames;
  return TRUE;
}

gboolean
gst_wopr_query_convert (
    const GstWoprSnapshot *state, GstFormat from, gint64 value, GstFormat to, gint64 *result)
{
  const gint64 whole = GST_FORMAT_PERCENT_MAX;

  *result = value;
  if (from == to || value == -1)
    return TRUE;
  if (from != GST_FORMAT_PERCENT && to != GST_FORMAT_PERCENT)
    return value >= 0 && convert_frames (state, from, value, to, result);

  gint64 length = length_of (state);

  if (value < 0 || length <= 0)
    return FALSE;
  if (from == GST_FORMAT_PERCENT)
    return convert_frames (state, GST_FORMAT_TIME,
        (gint64) gst_util_uint64_scale (MIN (value, whole), length, whole), to, result);
  if (!convert_frames (state, from, value, GST_FORMAT_TIME, &value))
    return FALSE;
  *result = (gint64) gst_util_uint64_scale_round (MIN (value, length), whole, length);
  return TRUE;
}

static gboolean
get_duration (const GstWoprSnapshot *state, GstFormat format, gint64 *duration)
{
  gdouble duration_s = state->settings.duration_s;

  /* `duration` ends at the nearest frame, where a conversion would take the next. */
  if (duration_s > 0 && (format == GST_FORMAT_DEFAULT || format == GST_FORMAT_BYTES))
    return state->rate > 0 &&
        convert_frames (state, GST_FORMAT_DEFAULT,
            (gint64) wopr_seconds_to_frames (duration_s, state->rate), format, duration);
  return gst_wopr_query_convert (state, GST_FORMAT_TIME, length_of (state), format, duration);
}

/* As in a seek, only a position in time includes the timestamp offset. */
static gboolean
get_position (const GstWoprSnapshot *state, GstFormat format, gint64 *position)
{
  const GstSegment *segment = &state->segment;
  gint64 offset_ns = state->settings.timestamp_offset_ns;
  gint64 pts = (gint64) segment->position;

  /* Only a seek can pass the end, and the length may be costly to find. */
  gint64 length = pts > 0 && segment->position == segment->start ? length_of (state) : -1;

  if (length != -1)
    pts = MIN (pts, length + offset_ns);
  if (format != GST_FORMAT_TIME)
    pts -= offset_ns;
  return gst_wopr_query_convert (state, GST_FORMAT_TIME, MAX (pts, 0), format, position);
}

gboolean
gst_wopr_query_answer (const GstWoprSnapshot *state, GstQuery *query)
{
  GstFormat format, to;
  gint64 value, result;

  switch (GST_QUERY_TYPE (query)) {
    case GST_QUERY_DURATION:
      gst_query_parse_duration (query, &format, NULL);
      if (!get_duration (state, format, &result))
        return FALSE;
      gst_query_set_duration (query, format, result);
      return TRUE;
    case GST_QUERY_POSITION:
      gst_query_parse_position (query, &format, NULL);
      if (!get_position (state, format, &result))
        return FALSE;
      gst_query_set_position (query, format, result);
      return TRUE;
    case GST_QUERY_SEEKING:
      gst_query_parse_seeking (query, &format, NULL, NULL, NULL);
      if (!get_duration (state, format, &result))
        result = -1;
      gst_query_set_seeking (
          query, format, !state->is_live && (is_ours (format) || result != -1), 0, result);
      return TRUE;
    case GST_QUERY_CONVERT:
      gst_query_parse_convert (query, &format, &value, &to, NULL);
      if (!gst_wopr_query_convert (state, format, value, to, &result))
        return FALSE;
      gst_query_set_convert (query, format, value, to, result);
      return TRUE;
    case GST_QUERY_FORMATS:
      gst_query_set_formats (
          query, 4, GST_FORMAT_TIME, GST_FORMAT_DEFAULT, GST_FORMAT_BYTES, GST_FORMAT_PERCENT);
      return TRUE;
    case GST_QUERY_SCHEDULING:
      /* To answer this GstBaseSrc starts and stops the element, which would forget its actions. */
      gst_query_set_scheduling (query, state->is_live ? 0 : GST_SCHEDULING_FLAG_SEEKABLE, 1, -1, 0);
      gst_query_add_scheduling_mode (query, GST_PAD_MODE_PUSH);
      return TRUE;
    case GST_QUERY_LATENCY:
      /* No maximum: sound that is not yet made needs no room to wait in. */
      gst_query_set_latency (query, state->is_live,
          state->is_live ? gst_wopr_settings_latency (&state->settings, state->rate) : 0,
          GST_CLOCK_TIME_NONE);
      return TRUE;
    default:
      return FALSE;
  }
}
