/* The hum: a function of profile, settings, seed and frame number. For one thread at a time. Only
 * wopr_hum_new () allocates. */
#pragma once

#include "dsp/core/layout.h"
#include "dsp/hum/profile.h"

#define WOPR_HUM_ANY_BURST (-1)

typedef struct WoprHum WoprHum;

/* Called from wopr_hum_render () for each burst that starts in the frames which that call returns.
 * `kind` lives as long as the profile. */
typedef void (*WoprHumBurstFunc) (
    const gchar *kind, guint64 frame, gdouble duration_s, gpointer user_data);

/* Starts at frame 0. */
WoprHum *wopr_hum_new (WoprHumProfile *profile, const WoprHumSettings *settings, guint64 seed,
    guint rate, const WoprLayout *layout);
void wopr_hum_free (WoprHum *hum);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprHum, wopr_hum_free)

void wopr_hum_watch_bursts (WoprHum *hum, WoprHumBurstFunc func, gpointer user_data);

/* Moves smoothly to `settings`, each clamped to its range. Straight after new or seek, it jumps. */
void wopr_hum_set (WoprHum *hum, const WoprHumSettings *settings);

/* Costs the same for any frame, and forgets what earlier changes of settings left behind. */
void wopr_hum_seek (WoprHum *hum, guint64 frame);

/* Seeks, and does the run-up that is otherwise left to the next render: the slow part of a start.
 * If the next call is a seek to `frame` or up to half a second later, it costs only the frames
 * between. Settings are smoothed from those of the run-up. */
void wopr_hum_prepare (WoprHum *hum, guint64 frame);

/* A seek whose run-up is short at any settings: no burst from before `frame` is heard or echoed. */
void wopr_hum_join (WoprHum *hum, guint64 frame);

/* Starts a burst as soon as it can. `kind` is an index in the profile, or WOPR_HUM_ANY_BURST. */
void wopr_hum_fire_burst (WoprHum *hum, gint kind);

/* Writes interleaved frames. How a stretch is divided between calls never changes its bytes. */
void wopr_hum_render (WoprHum *hum, gfloat *out, guint frames);
