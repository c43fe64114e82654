/* Where frames lie in time. A frame's `time` counts from the sound's first frame. Live, it is due
 * `first_frame_ns` later in running time, and its PTS is `offset_ns` later than that. */
#pragma once

#include <gst/gst.h>

#define GST_WOPR_DEFAULT_RATE 48000

/* With these limits no sum of a time, an offset and a running time overflows. */
#define GST_WOPR_MAX_OFFSET_NS G_GINT64_CONSTANT (1000000000000000000)
#define GST_WOPR_MAX_POSITION_NS (4 * GST_WOPR_MAX_OFFSET_NS)

typedef struct {
  guint rate;
  guint64 frame;  /* the next to be rendered */
  gint64 skew_ns; /* under a frame: keeps time unbroken where the rate changed */
  gint64 first_frame_ns;
  gint64 offset_ns;
} GstWoprTimeline;

static inline gint64
gst_wopr_frames_to_time (guint64 frames, guint rate)
{
  return (gint64) (frames / rate * GST_SECOND + frames % rate * GST_SECOND / rate);
}

/* The first frame at or after a time. A nanosecond's grace makes it the inverse of frames to time,
 * whichever way that was rounded. */
static inline guint64
gst_wopr_time_to_frames (gint64 time_ns, guint rate)
{
  return time_ns > 0 ? gst_util_uint64_scale_int_ceil (time_ns - 1, rate, GST_SECOND) : 0;
}

static inline gint64
gst_wopr_timeline_time (const GstWoprTimeline *timeline, guint64 frame)
{
  return gst_wopr_frames_to_time (frame, timeline->rate) + timeline->skew_ns;
}

static inline gint64
gst_wopr_timeline_pts (const GstWoprTimeline *timeline, guint64 frame)
{
  return gst_wopr_timeline_time (timeline, frame) + timeline->first_frame_ns + timeline->offset_ns;
}

static inline guint64
gst_wopr_timeline_frame_at_pts (const GstWoprTimeline *timeline, gint64 pts)
{
  return gst_wopr_time_to_frames (pts - gst_wopr_timeline_pts (timeline, 0), timeline->rate);
}

static inline void
gst_wopr_timeline_set_rate (GstWoprTimeline *timeline, guint rate)
{
  gint64 time_ns = timeline->rate > 0 ? gst_wopr_timeline_time (timeline, timeline->frame) : 0;

  timeline->rate = rate;
  timeline->frame = gst_wopr_time_to_frames (time_ns, rate);
  timeline->skew_ns = time_ns - gst_wopr_frames_to_time (timeline->frame, rate);
}
