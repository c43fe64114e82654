/* The control side: holds what was asked for, and loads, builds and runs up on the caller's thread,
 * which may be any. */
#pragma once

#include "dsp/hum/player.h"

typedef struct WoprHumControl WoprHumControl;

WoprHumControl *wopr_hum_control_new (const WoprHumListener *listener);
void wopr_hum_control_free (WoprHumControl *self);

/* These two never allocate, so a controller can call them on the streaming thread. */
void wopr_hum_control_set_option (WoprHumControl *self, const WoprOption *option, gdouble value);
WoprHumSettings wopr_hum_control_get_settings (WoprHumControl *self);

void wopr_hum_control_set_seed (WoprHumControl *self, guint64 seed);

/* NULL or empty is the built-in profile. While open, the file is read at once, and a failure
 * changes nothing. */
gboolean wopr_hum_control_set_path (WoprHumControl *self, const gchar *path, GError **error);
gchar *wopr_hum_control_dup_path (WoprHumControl *self);

/* NULL is any kind. Fails if there is no such kind, or the queue is full. */
gboolean wopr_hum_control_queue_burst (WoprHumControl *self, const gchar *kind, GError **error);

/* Reads the profile. Closing, once the player is freed, forgets it and the queued bursts. */
gboolean wopr_hum_control_open (WoprHumControl *self, GError **error);
void wopr_hum_control_close (WoprHumControl *self);

/* While open. A rate of 0 is the player's, and passes if there is none. */
gboolean wopr_hum_control_check_rate (WoprHumControl *self, guint rate, GError **error);

/* While open, and with any earlier player freed. NULL if the rate is too low. */
WoprHumPlayer *wopr_hum_control_new_player (
    WoprHumControl *self, WoprHumFormat format, gboolean is_live, GError **error);
