/* Paces a live source on the pipeline's clock.
 *
 * A buffer is rendered at the running time of its first frame, and the source reports one buffer of
 * latency. That buffer is the slack in which it is rendered and reaches a sink or a mixer; waiting
 * for its last frame, as a microphone must, would leave none. */
#pragma once

#include <gst/base/gstbasesrc.h>

#include "gst/base/gstwoprtimeline.h"

typedef struct GstWoprPacer GstWoprPacer;

GstWoprPacer *gst_wopr_pacer_new (GstBaseSrc *src);
void gst_wopr_pacer_free (GstWoprPacer *self);

/* From any thread. They take the object lock of `src`, and all but the first end a wait. */
void gst_wopr_pacer_set_downstream_latency (GstWoprPacer *self, GstClockTime latency);
void gst_wopr_pacer_set_playing (GstWoprPacer *self, gboolean playing);
void gst_wopr_pacer_set_flushing (GstWoprPacer *self, gboolean flushing);

/* With the object lock held. Nothing is waited for until the next flush. */
void gst_wopr_pacer_run_free (GstWoprPacer *self);

gboolean gst_wopr_pacer_is_flushing (GstWoprPacer *self);

/* The one that the last wait went by. For the streaming thread. */
GstClockTime gst_wopr_pacer_get_base_time (const GstWoprPacer *self);

/* While nothing streams. */
void gst_wopr_pacer_reset (GstWoprPacer *self);

/* Waits until the timeline's next frame is due, and gives the frame to render: a later one, if that
 * is too late. It sets `first_frame_ns` at the start, and where running time has jumped. */
GstFlowReturn gst_wopr_pacer_wait (
    GstWoprPacer *self, GstWoprTimeline *timeline, gint64 max_lateness_ns, guint64 *frame);
