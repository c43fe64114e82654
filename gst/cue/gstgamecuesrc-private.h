/* What the files of gamecuesrc share. */
#pragma once

#include "dsp/cue/engine/engine.h"
#include "gst/cue/gstgamecueinbox.h"
#include "gst/cue/gstgamecuelibrary.h"
#include "gst/cue/gstgamecuesrc.h"

GST_DEBUG_CATEGORY_EXTERN (gst_game_cue_src_debug);
#define GST_CAT_DEFAULT gst_game_cue_src_debug

/* One run from READY to READY. It belongs to whoever holds the stream lock. */
typedef struct {
  gboolean is_running;
  GstGameCueKit kit; /* changed under the object lock too, for a flush to wake its bank */
  WoprEngine *engine;
  guint channels;
  guint64 seed;
  guint base_cookie;
  gboolean needs_base_properties;
  gboolean has_script; /* in the engine already */
  gboolean has_announced_bank;
  gboolean has_natural_end;
  gboolean natural_end_is_stale; /* the kit has changed since it was rehearsed */
  GPtrArray *taken;              /* from the inbox, and not yet in the engine */
  GPtrArray *spent;
  GArray *notices;
  GThreadPool *janitor; /* frees what could hold a buffer up */
} GstGameCueStream;

struct _GstGameCueSrc {
  GstWoprBaseSrc parent;

  /* Under the object lock. */
  gchar *script;
  gchar *uri_play;
  gchar *running_script; /* those two as they were at the start; NULL if they had no commands */

  gdouble controls[WOPR_N_CONTROLS];
  guint changed_controls; /* a bit for each */
  WoprEngineStats stats;
  guint rehearsal_cookie; /* goes up when the script's length may have changed */
  gboolean is_rehearsed;
  GstClockTime rehearsed_length;

  /* Atomic. */
  gint has_news; /* for the streaming thread: commands, controls or a design */
  gint cancelled;
  gint last_id;

  GstGameCueLibrary library;
  GstGameCueInbox inbox;
  GstGameCueStream stream;
};

static inline void
gst_game_cue_src_wake (GstGameCueSrc *self)
{
  g_atomic_int_set (&self->has_news, TRUE);
}

/* gstgamecueactions.c */
void gst_game_cue_actions_install (GstGameCueSrcClass *klass);
gboolean gst_game_cue_actions_run_event (GstGameCueSrc *self, const GstStructure *request);

/* gstgamecuenotices.c */
void gst_game_cue_notices_install (GstGameCueSrcClass *klass);
void gst_game_cue_notices_add (const WoprNotice *notice, gpointer self);
void gst_game_cue_notices_send (GstGameCueSrc *self);
void gst_game_cue_notices_send_bank_ready (GstGameCueSrc *self);

/* gstgamecuerun.c */
gboolean gst_game_cue_run_open (GstWoprBaseSrc *src);
gboolean gst_game_cue_run_check_rate (GstWoprBaseSrc *src, guint rate, GError **error);
void gst_game_cue_run_close (GstWoprBaseSrc *src);
WoprEngine *gst_game_cue_run_make_engine (
    GstGameCueSrc *self, const GstGameCueKit *kit, gboolean is_rehearsal);
void gst_game_cue_run_submit_script (GstGameCueSrc *self, WoprEngine *engine);
void gst_game_cue_run_discard (GstGameCueStream *stream, gpointer item, GDestroyNotify free);

/* gstgamecuestream.c */
void gst_game_cue_stream_end (GstGameCueSrc *self);
GstFlowReturn gst_game_cue_stream_configure (
    GstWoprBaseSrc *src, guint rate, guint channels, guint64 frame);
GstFlowReturn gst_game_cue_stream_begin (GstWoprBaseSrc *src);
GstFlowReturn gst_game_cue_stream_seek (GstWoprBaseSrc *src, guint64 frame);
void gst_game_cue_stream_skip (GstWoprBaseSrc *src, guint64 frame);
GstFlowReturn gst_game_cue_stream_render (GstWoprBaseSrc *src, gfloat *out, guint *frames);

/* gstgamecuerehearsal.c */
GstFlowReturn gst_game_cue_rehearsal_place_end (GstGameCueSrc *self);
GstClockTime gst_game_cue_rehearsal_get_length (GstWoprBaseSrc *src);
void gst_game_cue_rehearsal_forget (GstGameCueSrc *self);

/* gstgamecueuri.c */
void gst_game_cue_uri_handler_init (gpointer interface, gpointer data);
