/* Paces a live source on the pipeline's clock.
 *
 * A buffer is rendered at the running time of its first frame, and the source reports one buffer of
 * latency. That buffer is the slack in which it is rendered and reaches a sink or a mixer; waiting
 * for its last frame, as a microphone must, would leave none. */
#pragma once

#include <gst/base/gstbasesrc.h>

#include "gst/base/gstwoprtimeline.h"

typedef struct {
  /* Under the object lock. */
  GstClockID wait;
  gboolean flushing;
  gboolean interrupted;
  GstClockTime downstream_latency;

  /* The streaming thread's. */
  gboolean anchored;
  GstClockTime base_time;
  gint64 last_due_ns;
} GstWoprPacer;

typedef struct {
  gboolean time_jumped; /* across a pause; the timeline's origin has moved with it */
  guint64 frame;        /* to render next: later than the timeline's, if that is too late */
} GstWoprPace;

/* These take the object lock of `src`. */
void gst_wopr_pacer_reset (GstWoprPacer *pacer, GstBaseSrc *src);
void gst_wopr_pacer_set_flushing (GstWoprPacer *pacer, GstBaseSrc *src, gboolean flushing);
gboolean gst_wopr_pacer_is_flushing (GstWoprPacer *pacer, GstBaseSrc *src);

/* After a pause or a resumption, neither of which GstBaseSrc tells a waiting subclass. */
void gst_wopr_pacer_interrupt (GstWoprPacer *pacer, GstBaseSrc *src);

/* Waits until the timeline's next frame is due. The first call sets its origin. */
GstFlowReturn gst_wopr_pacer_wait (GstWoprPacer *pacer, GstBaseSrc *src, GstWoprTimeline *timeline,
    gint64 max_lateness_ns, GstWoprPace *pace);
