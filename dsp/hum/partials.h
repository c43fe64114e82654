/* The tones: a bank of sines that drift and shimmer, each in the slowest domain that carries it. */
#pragma once

#include "dsp/hum/domain.h"

typedef struct WoprHumPartials WoprHumPartials;

/* Where a cycle stands at the start of a period, and how far it turns in it. */
typedef struct {
  gdouble from, by;
} WoprHumTurns;

/* The highest that it can drift to, or 0 if it is left out at this rate. */
gdouble wopr_hum_tone_top_hz (const WoprHumTone *tone, guint rate);

/* Borrows `profile` and `domains`. */
WoprHumPartials *wopr_hum_partials_new (
    const WoprHumProfile *profile, const WoprHumDomains *domains, guint64 key);

void wopr_hum_partials_set (WoprHumPartials *self, const WoprHumSettings *settings);

/* Jumps to the settings, and to a period. */
void wopr_hum_partials_start (WoprHumPartials *self, gint64 period);

/* Moves on to the next period, and returns each cycle's turns in it. */
const WoprHumTurns *wopr_hum_partials_advance (WoprHumPartials *self);

/* Adds a domain's share of that period. */
void wopr_hum_partials_add (WoprHumPartials *self, guint domain, WoprHumPeriod out);
