/* A profile's noises. Each is divided into a band for each domain, so that a short FFT resolves the
 * lowest sound and follows the highest. */
#pragma once

#include "dsp/hum/partials.h"

typedef struct WoprHumNoise WoprHumNoise;

/* What the fastest domain must carry for it, or 0 if it is left out at this rate. */
gdouble wopr_hum_noise_top_hz (
    const WoprHumProfile *profile, const WoprHumNoiseSpec *spec, guint rate);

/* Borrows `profile` and `domains`. */
WoprHumNoise *wopr_hum_noise_new (
    const WoprHumProfile *profile, const WoprHumDomains *domains, guint64 key);

void wopr_hum_noise_set (WoprHumNoise *self, const WoprHumSettings *settings);

/* Jumps to the settings, and to a period. */
void wopr_hum_noise_start (WoprHumNoise *self, gint64 period);

/* Adds a domain's share of `period`, which is the next. */
void wopr_hum_noise_add (
    WoprHumNoise *self, guint domain, gint64 period, const WoprHumTurns *cycles, WoprHumPeriod out);
