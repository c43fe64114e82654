/* What a live sound counts its frames from. The timeline always counts from the stream's first
 * frame, so `duration` and the fades do too; only the subclass is moved on. */
#pragma once

#include "gst/base/gstwoprtimeline.h"

/**
 * GstWoprOrigin:
 * @GST_WOPR_ORIGIN_START: the stream's first frame
 * @GST_WOPR_ORIGIN_RUNNING_TIME: the zero of running time
 * @GST_WOPR_ORIGIN_CLOCK: the zero of the pipeline's clock
 */
typedef enum {
  GST_WOPR_ORIGIN_START,
  GST_WOPR_ORIGIN_RUNNING_TIME,
  GST_WOPR_ORIGIN_CLOCK,
} GstWoprOrigin;

#define GST_TYPE_WOPR_ORIGIN (gst_wopr_origin_get_type ())
GType gst_wopr_origin_get_type (void);

/* Where the stream lies against the origin. All but `origin` is zeroed at the start, and at a new
 * rate. */
typedef struct {
  GstWoprOrigin origin;
  gboolean is_aligned;
  guint64 start_ns; /* from the origin to the stream's first frame; it wraps if negative */
  guint64 frames;   /* added to a frame of the timeline, gives the subclass's */
} GstWoprAlignment;

/* After each wait. Where the timeline has moved against the origin, delays it by under a frame, on
 * to the origin's own frames, and returns TRUE. */
gboolean gst_wopr_alignment_follow (
    GstWoprAlignment *self, GstWoprTimeline *timeline, GstClockTime base_time);
