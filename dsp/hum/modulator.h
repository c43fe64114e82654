/* A noise's pulses and gusts, as gains with an RMS of 1. */
#pragma once

#include "dsp/hum/partials.h"

/* How far a gust moves the spectrum, in standard deviations. */
#define WOPR_HUM_MAX_PITCH_SIGMAS 3.0

typedef struct WoprHumModulator WoprHumModulator;

/* About how far they spread the noise's spectrum to either side. 0 if its level is steady. */
gdouble wopr_hum_modulator_bandwidth_hz (
    const WoprHumProfile *profile, const WoprHumNoiseSpec *spec);

/* For periods of `frames`. Those of one key agree in every domain, and `shared_key` is the same for
 * every noise. Borrows `spec`. */
WoprHumModulator *wopr_hum_modulator_new (const WoprHumProfile *profile,
    const WoprHumNoiseSpec *spec, const WoprHumDomain *domain, guint frames, guint64 key,
    guint64 shared_key);

/* Writes a gain for each frame of a period. FALSE, with nothing written, if the level is steady. */
gboolean wopr_hum_modulator_fill (
    WoprHumModulator *self, gint64 period, const WoprHumTurns *cycles, gfloat *gains);

/* How far the gusts have moved the spectrum at a frame, counted from the first period's. */
gdouble wopr_hum_modulator_octaves (WoprHumModulator *self, gint64 frame);
