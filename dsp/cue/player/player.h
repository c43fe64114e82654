/* The render side of one run: drains the queue into an engine, and renders. For one thread at a
 * time. When live, skip and render use no heap, and wait for no more than the queue's and a
 * worker's lock.
 */
#pragma once

#include "dsp/cue/player/control.h"

typedef struct WoprCuePlayer WoprCuePlayer;

/* Called on the rendering thread, with no lock held. */
typedef struct {
  WoprNotifyFunc notify;
  void (*on_bank_ready) (gpointer user_data);
  void (*on_swap) (const gchar *design, guint64 frame, gpointer user_data);
  void (*on_end_known) (guint64 frame, gpointer user_data); /* WOPR_FRAME_NEVER takes it back */
  gpointer user_data;
} WoprCueListener;

/* What the player follows of the stream's own settings. */
typedef struct {
  guint64 seed;
  gboolean has_duration;
  gdouble fade_out_s;
  WoprBudget *budget; /* a URI's, or NULL */
} WoprCueStream;

typedef enum {
  WOPR_CUE_OK,
  WOPR_CUE_ENDED,
  WOPR_CUE_CANCELLED, /* the call can be made again */
  WOPR_CUE_FAILED,    /* with an error */
} WoprCueResult;

/* While the loader is open. Set the stream next. */
WoprCuePlayer *wopr_cue_player_new (
    WoprCueControl *control, const WoprCueListener *listener, gboolean is_live);
void wopr_cue_player_free (WoprCuePlayer *self);

void wopr_cue_player_set_stream (WoprCuePlayer *self, WoprCueStream stream);

/* Before any of the rest. `frame` is the next one, at this rate. */
WoprCueResult wopr_cue_player_set_format (
    WoprCuePlayer *self, guint rate, const WoprLayout *layout, guint64 frame, GError **error);

/* Once, before the first render: starts the script, and waits for its bank sounds. */
WoprCueResult wopr_cue_player_begin (WoprCuePlayer *self, GError **error);

/* Starts afresh, and fast-forwards the script. */
WoprCueResult wopr_cue_player_seek (WoprCuePlayer *self, guint64 frame, GError **error);

void wopr_cue_player_skip (WoprCuePlayer *self, guint64 frame);

/* Writes interleaved frames, and lowers `*frames` if it stops short. */
WoprCueResult wopr_cue_player_render (
    WoprCuePlayer *self, gfloat *out, guint *frames, GError **error);

/* At EOS: gives every id its last notification, and takes no more plays. */
void wopr_cue_player_end (WoprCuePlayer *self);
