/* A hum that can be swapped for another as it plays, and that can loop. For one thread at a time.
 * Only wopr_hum_player_new () and wopr_hum_player_switch () allocate, and a hum that has faded out
 * is freed by the next switch. */
#pragma once

#include "dsp/hum/hum.h"

#define WOPR_HUM_SWITCH_S 0.1

typedef struct WoprHumPlayer WoprHumPlayer;

typedef struct {
  guint rate;
  guint channels;

  /* What follows `loop_frames` is crossfaded into the first `seam_frames`. 0 for no loop. */
  guint64 loop_frames;
  guint64 seam_frames;

  WoprHumBurstFunc on_burst;
  gpointer user_data;
} WoprHumPlayerSetup;

WoprHumPlayer *wopr_hum_player_new (const WoprHumPlayerSetup *setup, WoprHumProfile *profile,
    guint64 seed, const WoprHumSettings *settings, guint64 frame);
void wopr_hum_player_free (WoprHumPlayer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprHumPlayer, wopr_hum_player_free)

void wopr_hum_player_set (WoprHumPlayer *self, const WoprHumSettings *settings);

/* Crossfades to another hum, unless it is the same. During a crossfade, the latest to be asked for
 * waits its turn. */
void wopr_hum_player_switch (WoprHumPlayer *self, WoprHumProfile *profile, guint64 seed);

/* NULL is any kind. FALSE if only a hum that is still waiting its turn could have this one. */
gboolean wopr_hum_player_fire_burst (WoprHumPlayer *self, const gchar *kind);

void wopr_hum_player_render (WoprHumPlayer *self, gfloat *out, guint frames);
