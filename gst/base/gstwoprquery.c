/* Answers to queries, from any thread. GstBaseSrc answers for the position in time. */
#include "dsp/core/units.h"
#include "gst/base/gstwoprbasesrc-private.h"

static gboolean
is_ours (GstFormat format)
{
  return format == GST_FORMAT_TIME || format == GST_FORMAT_DEFAULT || format == GST_FORMAT_BYTES;
}

gboolean
gst_wopr_convert (
    guint rate, guint bytes_per_frame, GstFormat from, gint64 value, GstFormat to, gint64 *result)
{
  if (from == to || value == -1) {
    *result = value;
    return TRUE;
  }
  if (rate == 0 || value < 0 || !is_ours (from) || !is_ours (to))
    return FALSE;

  guint64 frames = from == GST_FORMAT_TIME ? gst_wopr_time_to_frames (value, rate)
      : from == GST_FORMAT_BYTES           ? (guint64) value / bytes_per_frame
                                           : (guint64) value;

  if (frames / rate >= G_MAXINT64 / GST_SECOND)
    return FALSE;
  *result = to == GST_FORMAT_TIME ? gst_wopr_frames_to_time (frames, rate)
      : to == GST_FORMAT_BYTES    ? (gint64) (frames * bytes_per_frame)
                                  : (gint64) frames;
  return TRUE;
}

void
gst_wopr_query_format (GstWoprBaseSrc *src, guint *rate, guint *bytes_per_frame)
{
  GstWoprBaseSrcPrivate *priv = gst_wopr_base_src_private (src);

  GST_OBJECT_LOCK (src);
  *rate = priv->rate;
  *bytes_per_frame = priv->bytes_per_frame;
  GST_OBJECT_UNLOCK (src);
  if (*rate > 0)
    return;

  g_autoptr (GstCaps) caps = gst_pad_get_allowed_caps (GST_BASE_SRC_PAD (src));
  GstAudioInfo info;

  if (caps == NULL || gst_caps_is_empty (caps))
    return;
  caps = gst_wopr_output_fixate (caps);
  if (gst_audio_info_from_caps (&info, caps)) {
    *rate = info.rate;
    *bytes_per_frame = info.bpf;
  }
}

gint64
gst_wopr_query_length (GstWoprBaseSrc *src)
{
  GstWoprBaseSrcClass *klass = GST_WOPR_BASE_SRC_GET_CLASS (src);
  gdouble duration_s = gst_wopr_base_src_get_duration (src);

  if (duration_s > 0)
    return llround (duration_s * GST_SECOND);
  return klass->get_natural_length ? (gint64) klass->get_natural_length (src) : -1;
}

typedef struct {
  GstWoprSettings settings;
  gboolean is_live;
  guint rate, bytes_per_frame;
} Facts;

static gboolean
get_length (GstWoprBaseSrc *src, const Facts *facts, GstFormat format, gint64 *length)
{
  gdouble duration_s = facts->settings.duration_s;

  /* `duration` ends at the nearest frame, where a conversion would take the next. */
  if (format != GST_FORMAT_TIME && duration_s > 0)
    return facts->rate > 0 &&
        gst_wopr_convert (facts->rate, facts->bytes_per_frame, GST_FORMAT_DEFAULT,
            (gint64) wopr_seconds_to_frames (duration_s, facts->rate), format, length);
  return gst_wopr_convert (facts->rate, facts->bytes_per_frame, GST_FORMAT_TIME,
      gst_wopr_query_length (src), format, length);
}

static gboolean
answer_duration (GstWoprBaseSrc *src, const Facts *facts, GstQuery *query)
{
  GstFormat format;
  gint64 length;

  gst_query_parse_duration (query, &format, NULL);
  if (!get_length (src, facts, format, &length))
    return FALSE;
  gst_query_set_duration (query, format, length);
  return TRUE;
}

/* As in a seek, frames and bytes leave out the timestamp offset. */
static gboolean
answer_position (GstWoprBaseSrc *src, const Facts *facts, GstQuery *query)
{
  GstFormat format;
  gint64 position;

  gst_query_parse_position (query, &format, NULL);
  if (format != GST_FORMAT_DEFAULT && format != GST_FORMAT_BYTES)
    return FALSE;

  GST_OBJECT_LOCK (src);
  gint64 time_ns =
      (gint64) GST_BASE_SRC (src)->segment.position - facts->settings.timestamp_offset_ns;
  GST_OBJECT_UNLOCK (src);

  if (!gst_wopr_convert (facts->rate, facts->bytes_per_frame, GST_FORMAT_TIME, MAX (time_ns, 0),
          format, &position))
    return FALSE;
  gst_query_set_position (query, format, position);
  return TRUE;
}

static gboolean
answer_seeking (GstWoprBaseSrc *src, const Facts *facts, GstQuery *query)
{
  GstFormat format;
  gint64 length = -1;

  gst_query_parse_seeking (query, &format, NULL, NULL, NULL);
  get_length (src, facts, format, &length);
  gst_query_set_seeking (query, format, !facts->is_live && is_ours (format), 0, length);
  return TRUE;
}

static gboolean
answer_convert (const Facts *facts, GstQuery *query)
{
  GstFormat from;
  GstFormat to;
  gint64 value;
  gint64 result;

  gst_query_parse_convert (query, &from, &value, &to, NULL);
  if (!gst_wopr_convert (facts->rate, facts->bytes_per_frame, from, value, to, &result))
    return FALSE;
  gst_query_set_convert (query, from, value, to, result);
  return TRUE;
}

gboolean
gst_wopr_query_answer (GstWoprBaseSrc *src, GstQuery *query)
{
  GstWoprBaseSrcPrivate *priv = gst_wopr_base_src_private (src);

  GST_OBJECT_LOCK (src);
  Facts facts = {priv->settings, GST_BASE_SRC (src)->is_live, priv->rate, priv->bytes_per_frame};
  GST_OBJECT_UNLOCK (src);

  switch (GST_QUERY_TYPE (query)) {
    case GST_QUERY_DURATION:
      return answer_duration (src, &facts, query);
    case GST_QUERY_POSITION:
      return answer_position (src, &facts, query);
    case GST_QUERY_SEEKING:
      return answer_seeking (src, &facts, query);
    case GST_QUERY_CONVERT:
      return answer_convert (&facts, query);
    case GST_QUERY_FORMATS:
      gst_query_set_formats (query, 3, GST_FORMAT_TIME, GST_FORMAT_DEFAULT, GST_FORMAT_BYTES);
      return TRUE;
    case GST_QUERY_SCHEDULING:
      /* To answer this GstBaseSrc starts and stops the element, which would forget its actions. */
      gst_query_set_scheduling (query, facts.is_live ? 0 : GST_SCHEDULING_FLAG_SEEKABLE, 1, -1, 0);
      gst_query_add_scheduling_mode (query, GST_PAD_MODE_PUSH);
      return TRUE;
    case GST_QUERY_LATENCY:
      /* No maximum: sound that is not yet made needs no room to wait in. */
      gst_query_set_latency (query, facts.is_live,
          facts.is_live ? gst_wopr_settings_latency (&facts.settings, facts.rate) : 0,
          GST_CLOCK_TIME_NONE);
      return TRUE;
    default:
      return FALSE;
  }
}
