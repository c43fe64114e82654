/* All the bursts that sound, whether scheduled or fired, relative to a hum with an RMS of 1. */
#pragma once

#include "dsp/hum/domain.h"
#include "dsp/hum/hum.h"

typedef struct WoprHumBursts WoprHumBursts;

/* Borrows `profile`. */
WoprHumBursts *wopr_hum_bursts_new (
    const WoprHumProfile *profile, const WoprHumDomain *domain, guint64 key);

void wopr_hum_bursts_set (WoprHumBursts *self, const WoprHumSettings *settings);

/* No burst is notified or fired before `output_frame`. Unless catching up, all are forgotten. */
void wopr_hum_bursts_seek (WoprHumBursts *self, gint64 output_frame, gboolean is_catching_up);

/* Jumps to the settings, and to a block. Bursts that began before it stay silent. */
void wopr_hum_bursts_start (WoprHumBursts *self, gint64 block);

void wopr_hum_bursts_fire (WoprHumBursts *self, const WoprHumBurstRequest *request);

/* Returns the next block, valid until the next call. */
const WoprHumPlanes *wopr_hum_bursts_render (WoprHumBursts *self);

gboolean wopr_hum_bursts_has_notification (const WoprHumBursts *self);

/* Takes the earliest burst not yet notified, if it starts before `output_frame`. */
gboolean wopr_hum_bursts_pop_notification (
    WoprHumBursts *self, gint64 output_frame, WoprHumBurstNotification *notification);
