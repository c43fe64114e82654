/* The control side: holds what was asked for, and loads, builds and runs up on the caller's thread,
 * which may be any. */
#pragma once

#include "dsp/hum/player.h"

typedef struct WoprHumControl WoprHumControl;

WoprHumControl *wopr_hum_control_new (const WoprHumListener *listener);
void wopr_hum_control_free (WoprHumControl *self);

/* NAN leaves the option to the profile. It never allocates, so a controller can call it on the
 * streaming thread. */
void wopr_hum_control_set_option (WoprHumControl *self, const WoprOption *option, gdouble value);
gboolean wopr_hum_control_has_option (WoprHumControl *self, const WoprOption *option);

/* The values in force. While closed this may read the profile, and one that fails gives none. */
WoprHumSettings wopr_hum_control_get_settings (WoprHumControl *self);

void wopr_hum_control_set_seed (WoprHumControl *self, guint64 seed);

/* Where the profile comes from. The last that is neither NULL nor empty wins. */
typedef enum {
  WOPR_HUM_SOURCE_MACHINE, /* one of wopr_hum_machine_names */
  WOPR_HUM_SOURCE_PATH,
  WOPR_HUM_SOURCE_TEXT,
  WOPR_HUM_N_SOURCES,
} WoprHumSource;

/* While open, the profile is read at once, and a failure changes nothing. */
gboolean wopr_hum_control_set_source (
    WoprHumControl *self, WoprHumSource source, const gchar *value, GError **error);
gchar *wopr_hum_control_dup_source (WoprHumControl *self, WoprHumSource source);

/* The newest profile's name. NULL if it has none, or while closed. */
gchar *wopr_hum_control_dup_name (WoprHumControl *self);

/* Fails if there is no such kind, or the queue is full. */
gboolean wopr_hum_control_queue_burst (
    WoprHumControl *self, WoprHumBurstCommand burst, GError **error);

/* Reads the profile afresh. Closing, once the player is freed, forgets it and the queued bursts. */
gboolean wopr_hum_control_open (WoprHumControl *self, GError **error);
void wopr_hum_control_close (WoprHumControl *self);

/* While open. A rate of 0 is the player's, and passes if there is none. */
gboolean wopr_hum_control_check_rate (WoprHumControl *self, guint rate, GError **error);

/* While open, and with any earlier player freed. NULL if the rate is too low. */
WoprHumPlayer *wopr_hum_control_new_player (
    WoprHumControl *self, WoprHumFormat format, gboolean is_live, GError **error);
