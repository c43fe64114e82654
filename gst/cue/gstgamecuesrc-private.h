/* What the files of gamecuesrc share. */
#pragma once

#include "dsp/cue/player/player.h"
#include "gst/cue/gstgamecuesrc.h"

GST_DEBUG_CATEGORY_EXTERN (gst_game_cue_src_debug);
#define GST_CAT_DEFAULT gst_game_cue_src_debug

struct _GstGameCueSrc {
  GstWoprBaseSrc parent;

  WoprCueControl control;
  gint is_setting_uri; /* atomic */

  /* Under the object lock. */
  gchar *script;
  gchar *uri_play;

  /* Under the stream lock. */
  WoprCuePlayer *player; /* from open to close */
  guint cookie;          /* of the base class's settings that it has */
  gboolean has_budget;
};

/* gstgamecueactions.c */
void gst_game_cue_actions_install (GstGameCueSrcClass *klass);
gboolean gst_game_cue_actions_run_event (GstGameCueSrc *self, const GstStructure *request);

/* gstgamecuenotifications.c */
void gst_game_cue_notifications_install (GstGameCueSrcClass *klass);
WoprCueListener gst_game_cue_notifications_listener (GstWoprBaseSrc *src);

/* gstgamecueuri.c */
void gst_game_cue_uri_handler_init (gpointer interface, gpointer data);
