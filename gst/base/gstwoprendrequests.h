/* Hands a sent EOS and the action `finish` from any thread to the streaming thread. Its lock is the
 * object lock of `src`, which the streaming thread takes only when there is something to hand over.
 */
#pragma once

#include "gst/base/gstwoprpacer.h"

typedef struct GstWoprEndRequests GstWoprEndRequests;

/* It borrows both. */
GstWoprEndRequests *gst_wopr_end_requests_new (GstBaseSrc *src, GstWoprPacer *pacer);
void gst_wopr_end_requests_free (GstWoprEndRequests *self);

/* From any thread. Takes `eos`, to be sent after a fade of at most `max_fade_s`. FALSE if no
 * buffers are flowing. */
gboolean gst_wopr_end_requests_send_eos (
    GstWoprEndRequests *self, GstEvent *eos, gdouble max_fade_s);

/* From any thread, in any state. Of those that are waiting, the shortest fade holds. */
void gst_wopr_end_requests_send_finish (GstWoprEndRequests *self, gdouble fade_s);

/* The rest are for whoever holds the stream lock. */

/* An EOS is accepted only while buffers flow, so that it never waits for slow work. Returns whether
 * one has been. */
gboolean gst_wopr_end_requests_set_flowing (GstWoprEndRequests *self, gboolean is_flowing);
gboolean gst_wopr_end_requests_is_flowing (const GstWoprEndRequests *self);

/* Each is FALSE if there is none. */
gboolean gst_wopr_end_requests_peek_eos (GstWoprEndRequests *self, gdouble *max_fade_s);
gboolean gst_wopr_end_requests_take_finish (GstWoprEndRequests *self, gdouble *fade_s);

/* NULL if there is none. Either way, buffers are no longer flowing. */
GstEvent *gst_wopr_end_requests_take_eos (GstWoprEndRequests *self);
