/* Makes the buffers: follows the settings, caps and segment, waits if live, has the subclass
 * render, and fades, converts and stamps. For whoever holds the stream lock, unless it says
 * otherwise. */
#pragma once

#include "gst/base/gstwoprbasesrc.h"
#include "gst/base/gstwoprendrequests.h"
#include "gst/base/gstwoproutput.h"
#include "gst/base/gstwoprpacer.h"
#include "gst/base/gstwoprsettings.h"

typedef struct GstWoprStream GstWoprStream;

/* It borrows all four. */
GstWoprStream *gst_wopr_stream_new (GstWoprBaseSrc *src, GstWoprPacer *pacer,
    GstWoprEndRequests *end_requests, GstWoprOutput *output);
void gst_wopr_stream_free (GstWoprStream *self);

void gst_wopr_stream_start (GstWoprStream *self, gboolean is_live, GstWoprOrigin origin);
void gst_wopr_stream_set_settings (GstWoprStream *self, const GstWoprSettings *settings);

/* After the output's caps have changed. */
gboolean gst_wopr_stream_follow_caps (GstWoprStream *self, const WoprLayout *layout);

/* The rate may not be known yet, and the subclass may be slow, so the next buffer does the work. */
void gst_wopr_stream_seek (GstWoprStream *self, const GstSegment *segment, guint32 seqnum);

/* After a flush, or at the stop. As in GstBaseSrc, that drops a sent EOS. */
void gst_wopr_stream_flush (GstWoprStream *self);

/* Downstream has thrown away what was sent, so a finish is taken back and nothing follows on. From
 * any thread; it takes the stream lock. */
void gst_wopr_stream_discard (GstWoprStream *self);

GstFlowReturn gst_wopr_stream_create (GstWoprStream *self, GstBuffer **buffer);

/* As in gstwoprbasesrc.h. */
void gst_wopr_stream_set_natural_end (GstWoprStream *self, guint64 frame);
void gst_wopr_stream_finish_at (GstWoprStream *self, guint64 frame, gdouble fade_s);
gboolean gst_wopr_stream_follows_on (const GstWoprStream *self);
void gst_wopr_stream_set_looping (GstWoprStream *self, gboolean is_looping);
void gst_wopr_stream_get_frame_times (
    GstWoprStream *self, guint64 frame, GstClockTime *time, GstClockTime *running_time);
