/* What the files of GstWoprBaseSrc share, and its subclasses do not see. */
#pragma once

#include "dsp/core/fade.h"
#include "gst/base/gstwoprbasesrc.h"
#include "gst/base/gstwoproutput.h"
#include "gst/base/gstwoprpacer.h"

/* Whatever logs has the element at hand as `src`. */
#define GST_CAT_DEFAULT (gst_wopr_class_of (src)->debug_category)

typedef struct {
  guint64 seed;
  gboolean is_live;
  gint samples_per_buffer;
  gdouble duration_s;
  gdouble fade_in_s;
  gdouble fade_out_s;
  gdouble max_lateness_s;
  gint64 timestamp_offset_ns;
  gboolean post_messages;
} GstWoprSettings;

/* One run from READY to READY. It belongs to whoever holds the stream lock. */
typedef struct {
  GstWoprSettings settings; /* a copy, as of `cookie` */
  guint cookie;
  gboolean is_live;

  GstWoprOutput output;
  GstWoprTimeline timeline;
  guint buffer_frames;
  GstClockTime announced_latency;
  guint64 next_control_frame;

  WoprFade fade;
  gboolean fades_off;
  guint64 natural_end_frame;
  guint64 asked_end_frame; /* the fade's own end is later, if this was set too late to fade into */
  guint64 last_frame;      /* one past the last to send: the end, or the segment's stop */

  /* Left for the next buffer to do. */
  gboolean needs_catch_up;
  gboolean needs_configure;
  gboolean needs_position;
  gboolean needs_subclass_seek;
  gboolean needs_begin;
  gboolean needs_segment;
  gboolean needs_tags;
  gboolean needs_discont;

  gboolean seek_flushed;
  gboolean has_rendered; /* since the start, or the subclass's last seek */
  gboolean has_ended;    /* the subclass said so */
} GstWoprStream;

typedef struct {
  /* Under the object lock. */
  GstWoprSettings settings;
  gboolean started;
  guint rate, bytes_per_frame; /* 0 until negotiated */
  guint32 seek_seqnum;
  gchar *uri;
  GstStructure *uri_properties; /* those that it set */

  gboolean is_open;        /* under the state lock */
  gint cookie;             /* atomic */
  gpointer pausing_thread; /* atomic; the GThread that is leaving PLAYING, or NULL */
  gboolean has_budget;
  WoprBudget budget;
  GstWoprPacer pacer;
  GstWoprStream stream;
} GstWoprBaseSrcPrivate;

extern gint gst_wopr_base_src_private_offset;

static inline GstWoprBaseSrcPrivate *
gst_wopr_base_src_private (gpointer src)
{
  return G_STRUCT_MEMBER_P (src, gst_wopr_base_src_private_offset);
}

static inline GstWoprStream *
gst_wopr_stream_of (gpointer src)
{
  return &gst_wopr_base_src_private (src)->stream;
}

/* With no type check, as it is used for every buffer. */
static inline const GstWoprBaseSrcClass *
gst_wopr_class_of (GstWoprBaseSrc *src)
{
  return (const GstWoprBaseSrcClass *) ((GTypeInstance *) src)->g_class;
}

static inline guint
gst_wopr_settings_buffer_frames (const GstWoprSettings *settings, guint rate)
{
  return settings->samples_per_buffer > 0 ? (guint) settings->samples_per_buffer
                                          : (rate + 99) / 100;
}

/* One buffer. Until the rate is known it assumes the likeliest. */
static inline GstClockTime
gst_wopr_settings_latency (const GstWoprSettings *settings, guint rate)
{
  rate = rate > 0 ? rate : GST_WOPR_DEFAULT_RATE;
  return gst_wopr_frames_to_time (gst_wopr_settings_buffer_frames (settings, rate), rate);
}

/* gstwoprproperties.c */
void gst_wopr_properties_install (GObjectClass *object_class);
GstWoprSettings gst_wopr_properties_defaults (const GstWoprBaseSrcClass *klass);

/* gstwoprstream.c */
void gst_wopr_stream_start (GstWoprBaseSrc *src);
gboolean gst_wopr_stream_set_caps (GstBaseSrc *base, GstCaps *caps);
gboolean gst_wopr_stream_decide_allocation (GstBaseSrc *base, GstQuery *query);
gboolean gst_wopr_stream_do_seek (GstBaseSrc *base, GstSegment *segment);
GstFlowReturn gst_wopr_stream_catch_up (GstWoprBaseSrc *src);
void gst_wopr_stream_sync_controllers (GstWoprBaseSrc *src);

/* gstwoprcreate.c */
GstFlowReturn gst_wopr_stream_create (
    GstBaseSrc *base, guint64 offset, guint size, GstBuffer **out);

/* gstwoprseek.c. The seek as GstBaseSrc can safely perform it, in time, or NULL to refuse it. */
GstEvent *gst_wopr_seek_resolve (GstWoprBaseSrc *src, GstEvent *seek);
gboolean gst_wopr_seek_is_instant (GstEvent *seek);
gboolean gst_wopr_seek_change_rate (GstWoprBaseSrc *src, GstEvent *seek);

/* gstwoprquery.c. FALSE leaves the query to GstBaseSrc. */
gboolean gst_wopr_query_answer (GstWoprBaseSrc *src, GstQuery *query);
gint64 gst_wopr_query_length (GstWoprBaseSrc *src); /* -1 if endless */
gboolean gst_wopr_convert (
    guint rate, guint bytes_per_frame, GstFormat from, gint64 value, GstFormat to, gint64 *result);
/* Before negotiation, the format that it would settle on, or zeros. */
void gst_wopr_query_format (GstWoprBaseSrc *src, guint *rate, guint *bytes_per_frame);

/* gstwoprpreset.c */
void gst_wopr_preset_interface_init (gpointer interface, gpointer data);
