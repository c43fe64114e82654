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

/* Starts as zeros, but for the origin. So does it again at a new rate. */
typedef struct {
  GstWoprOrigin origin;
  gboolean is_aligned;
  guint64 start_ns; /* the timeline's time 0, from the origin; it wraps if that is before */
  guint64 frames;   /* the same, and so what the subclass's frames are ahead by */
} GstWoprAlignment;

/* After each wait. Where the timeline has moved against the origin, delays it by under a frame, on
 * to the origin's own frames, and returns TRUE. */
gboolean gst_wopr_alignment_follow (
    GstWoprAlignment *self, GstWoprTimeline *timeline, GstClockTime base_time);
