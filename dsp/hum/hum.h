/* The hum: a function of profile, settings, seed and frame number. For one thread at a time. Only
 * wopr_hum_new () allocates. */
#pragma once

#include "dsp/core/layout.h"
#include "dsp/hum/profile.h"

#define WOPR_HUM_ANY_BURST (-1)

/* Frames are exact as doubles up to here, which is 743 years at 384 kHz. A seek past it wraps. */
#define WOPR_HUM_FRAME_LIMIT (G_GUINT64_CONSTANT (1) << 53)

typedef struct {
  gint kind;              /* an index in the profile, or WOPR_HUM_ANY_BURST */
  guint64 frame;          /* when it starts; as soon as it can, if that is too soon */
  gdouble gain;           /* linear */
  gdouble pan, angle_deg; /* its place, whatever the width; NAN for a random one */
} WoprHumBurstRequest;

typedef struct WoprHum WoprHum;

typedef struct {
  const gchar *kind; /* lives as long as the profile */
  gint64 frame;      /* of the output */
  gdouble duration_s;
  gboolean is_fired; /* or else scheduled */
} WoprHumBurstNotification;

/* Called from wopr_hum_render () for each burst that starts in the frames that it returns. */
typedef void (*WoprHumWatchFunc) (const WoprHumBurstNotification *burst, gpointer user_data);

/* Starts at frame 0. */
WoprHum *wopr_hum_new (WoprHumProfile *profile, const WoprHumSettings *settings, guint64 seed,
    guint rate, const WoprLayout *layout);
void wopr_hum_free (WoprHum *hum);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprHum, wopr_hum_free)

void wopr_hum_watch_bursts (WoprHum *hum, WoprHumWatchFunc func, gpointer user_data);

/* Moves smoothly to `settings`, each clamped to its range, or the profile's if it is not set.
 * Straight after new or seek, it jumps. */
void wopr_hum_set (WoprHum *hum, const WoprHumSettings *settings);

/* How far the settings have got on their way, which only `smooth` makes long. */
const WoprHumSettings *wopr_hum_get_heard (const WoprHum *hum);

/* After a seek, and with a `smooth`: the options that `heard` has set start from there. */
void wopr_hum_glide_from (WoprHum *hum, const WoprHumSettings *heard);

/* Whether, since the last seek, a burst has been fired or settings have moved while it played. */
gboolean wopr_hum_has_changed (const WoprHum *hum);

/* Costs the same for any frame, and forgets what earlier changes of settings left behind. */
void wopr_hum_seek (WoprHum *hum, guint64 frame);

/* Seeks, and does the run-up that is otherwise left to the next render: the slow part of a start.
 * If the next call is a seek to `frame` or up to half a second later, it costs only the frames
 * between, as does preparing again up to 30 s later. Settings are smoothed from those of the
 * run-up. */
void wopr_hum_prepare (WoprHum *hum, guint64 frame);

/* A seek whose run-up is short at any settings: no burst from before `frame` is heard or echoed. */
void wopr_hum_join (WoprHum *hum, guint64 frame);

/* Up to 64 can wait. A burst is on time if it is fired 10 ms of frames ahead. */
void wopr_hum_fire_burst (WoprHum *hum, WoprHumBurstRequest request);

/* Writes interleaved frames. How a stretch is divided between calls never changes its bytes. */
void wopr_hum_render (WoprHum *hum, gfloat *out, guint frames);
