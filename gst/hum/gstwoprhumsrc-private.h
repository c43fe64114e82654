/* What the files of woprhumsrc share. */
#pragma once

#include "dsp/hum/player.h"
#include "gst/hum/gstwoprhumsrc.h"

GST_DEBUG_CATEGORY_EXTERN (gst_wopr_hum_src_debug);
#define GST_CAT_DEFAULT gst_wopr_hum_src_debug

struct _GstWoprHumSrc {
  GstWoprBaseSrc parent;

  /* Under the object lock. */
  WoprHumSettings settings;
  gdouble loop_crossfade_s;
  gchar *profile_path;
  WoprHumProfile *profile; /* from that path; NULL until it is needed */
  GQueue bursts;           /* to fire: kinds, or NULL for any */
  gboolean started;
  guint rate; /* 0 until negotiated */

  gint changed; /* atomic: the streaming thread has yet to see something above */

  /* The streaming thread's. */
  struct {
    WoprHumPlayer *player;
    WoprHumPlayerSetup setup;
    WoprHumProfile *profile;
    WoprHumSettings settings;
    gdouble loop_crossfade_s;
    guint base_cookie;
    gboolean is_refusing; /* a change that the rate cannot carry, and has said so */
  } playing;
};

extern guint gst_wopr_hum_src_burst_started_signal;

/* gstwoprhumprofile.c */
void gst_wopr_hum_src_set_profile (GstWoprHumSrc *self, const gchar *path);
WoprHumProfile *gst_wopr_hum_src_ensure_profile (GstWoprHumSrc *self, GError **error);
void gst_wopr_hum_src_post_refusal (GstWoprHumSrc *self, const GError *error);

/* gstwoprhumstream.c */
void gst_wopr_hum_stream_class_init (GstWoprBaseSrcClass *klass);
void gst_wopr_hum_stream_clear (GstWoprHumSrc *self);
