/* The properties that both elements have, as a plain value. */
#pragma once

#include "gst/base/gstwoprorigin.h"
#include "gst/base/gstwoprtimeline.h"

typedef struct {
  guint64 seed;
  gint samples_per_buffer;
  gint64 timestamp_offset_ns;
  GstWoprOrigin origin;
  gdouble duration_s, fade_in_s, fade_out_s, max_lateness_s;
  gdouble is_live, post_messages; /* 0 or 1 */
} GstWoprSettings;

/* Two of them have a default for each subclass, and are installed on it. */
void gst_wopr_settings_install (GObjectClass *base_class);
void gst_wopr_settings_install_own (GObjectClass *subclass, gboolean is_live, gdouble fade_in_s);

/* Only for a subclass that can skip to any frame at once. */
void gst_wopr_settings_install_origin (GObjectClass *subclass);

void gst_wopr_settings_reset (GstWoprSettings *self, GObjectClass *subclass);
void gst_wopr_settings_set (GstWoprSettings *self, guint id, const GValue *value);
void gst_wopr_settings_get (const GstWoprSettings *self, guint id, GValue *value);

static inline guint
gst_wopr_settings_buffer_frames (const GstWoprSettings *self, guint rate)
{
  return self->samples_per_buffer > 0 ? (guint) self->samples_per_buffer : (rate + 99) / 100;
}

/* One buffer. Until the rate is known it assumes the likeliest. */
static inline GstClockTime
gst_wopr_settings_latency (const GstWoprSettings *self, guint rate)
{
  rate = rate > 0 ? rate : GST_WOPR_DEFAULT_RATE;
  return gst_wopr_frames_to_time (gst_wopr_settings_buffer_frames (self, rate), rate);
}
