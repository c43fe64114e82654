/* Answers to queries, from any thread. */
#pragma once

#include "gst/base/gstwoprbasesrc.h"
#include "gst/base/gstwoprsettings.h"

/* The source, as it was at one moment. */
typedef struct {
  GstWoprBaseSrc *src;
  GstWoprSettings settings;
  GstSegment segment;
  gboolean is_live;
  guint rate, bytes_per_frame; /* 0 until negotiated */
} GstWoprSnapshot;

/* FALSE leaves the query to GstBaseSrc. */
gboolean gst_wopr_query_answer (const GstWoprSnapshot *state, GstQuery *query);

/* Between time, frames, bytes and percent. */
gboolean gst_wopr_query_convert (
    const GstWoprSnapshot *state, GstFormat from, gint64 value, GstFormat to, gint64 *result);

/* In nanoseconds, or -1 if endless or unknown. With no duration it asks the subclass. */
gint64 gst_wopr_query_length (GstWoprBaseSrc *src, gdouble duration_s);
