/* The drone: a bank of sines that drift and shimmer, at an RMS of 1. */
#pragma once

#include "dsp/hum/domain.h"

typedef struct WoprHumPartials WoprHumPartials;

/* Borrows `table`. */
WoprHumPartials *wopr_hum_partials_new (
    const WoprHumPartialTable *table, const WoprHumDomain *domain, guint64 key);

void wopr_hum_partials_set (WoprHumPartials *self, const WoprHumSettings *settings);

/* Jumps to the settings, and to a block. */
void wopr_hum_partials_start (WoprHumPartials *self, gint64 block);

/* Writes the next block, as planes `stride` apart. */
void wopr_hum_partials_render (WoprHumPartials *self, gfloat *out, gsize stride);
