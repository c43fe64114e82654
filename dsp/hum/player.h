/* The render side: plays one instance, and crossfades to each new one. For one thread at a time.
 * When live, only new and free use the heap, and nothing waits for more than the queue's lock. */
#pragma once

#include "dsp/hum/instance.h"

#define WOPR_HUM_MAX_QUEUED_BURSTS 64

/* Called on the rendering thread with no lock held. */
typedef struct {
  WoprHumBurstFunc on_burst;
  void (*on_swap) (const gchar *profile, guint64 seed, guint64 frame, gpointer user_data);
  gpointer user_data;
} WoprHumListener;

/* All that the control side and the render side share. */
typedef struct {
  WoprHumListener listener;
  WoprWorker worker;

  gint is_dirty;              /* atomic: the player has yet to see something below */
  _Atomic guint64 swap_frame; /* the soonest that a swap could start; never, before a render */

  GMutex lock; /* held only to copy */
  WoprHumSettings settings;
  WoprHumInstance *instance; /* the next to play */
  gboolean is_building;      /* another instance is on its way */
  WoprHumLoop loop;          /* the player's */

  /* Their kinds are interned. The second half is room for those that the player puts back. */
  guint n_bursts;
  WoprHumBurstCommand bursts[2 * WOPR_HUM_MAX_QUEUED_BURSTS];
} WoprHumQueue;

typedef struct WoprHumPlayer WoprHumPlayer;

/* Takes `instance`, which was made with `settings`. Seek before rendering. */
WoprHumPlayer *wopr_hum_player_new (WoprHumQueue *queue, WoprHumInstance *instance,
    const WoprHumSettings *settings, guint rate, gboolean is_live);
void wopr_hum_player_free (WoprHumPlayer *self);

/* Starts afresh with the newest instance, and drops the bursts whose times it jumps over. The hum's
 * `frame` is the stream's `stream_frame`. A loop needs a format that can loop. If the sound
 * `follows_on` from the last, the changes that `smooth` has slowed carry on. */
void wopr_hum_player_seek (WoprHumPlayer *self, WoprHumLoop loop, guint64 frame,
    guint64 stream_frame, gboolean follows_on);

/* How far the options that are set have got; and, after a seek, to carry on from there. */
WoprHumSettings wopr_hum_player_get_heard (const WoprHumPlayer *self);
void wopr_hum_player_glide_from (WoprHumPlayer *self, const WoprHumSettings *heard);

/* Takes what is queued, and writes interleaved frames. */
void wopr_hum_player_render (WoprHumPlayer *self, gfloat *out, guint frames);
