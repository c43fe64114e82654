/* All of the hum but its bursts: tones, noise, rumble and hiss, relative to a level of 1. */
#pragma once

#include "dsp/hum/domain.h"

typedef struct WoprHumDrone WoprHumDrone;

/* What its domain must carry. */
gdouble wopr_hum_drone_top_hz (const WoprHumProfile *profile, guint rate);

/* Borrows `profile`. */
WoprHumDrone *wopr_hum_drone_new (
    const WoprHumProfile *profile, const WoprHumDomain *domain, guint64 key);

void wopr_hum_drone_set (WoprHumDrone *self, const WoprHumSettings *settings);

/* Jumps to the settings, and to a block. */
void wopr_hum_drone_start (WoprHumDrone *self, gint64 block);

/* Returns the next block, valid until the next call. */
WoprHumPeriod wopr_hum_drone_next (WoprHumDrone *self);
