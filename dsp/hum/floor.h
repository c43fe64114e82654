/* One band of the noise floor: the rumble or the hiss. */
#pragma once

#include "dsp/hum/domain.h"

typedef struct WoprHumFloor WoprHumFloor;

WoprHumFloor *wopr_hum_floor_new (
    const WoprHumBand *band, const WoprHumDomain *domain, guint64 key);

/* At an RMS of 0, or with a band that is not present, it costs nothing. */
void wopr_hum_floor_set (WoprHumFloor *self, gdouble rms, gdouble width);

/* Jumps to the settings, and to a block. */
void wopr_hum_floor_start (WoprHumFloor *self, gint64 block);

/* Adds the next block to planes `stride` apart. */
void wopr_hum_floor_add (WoprHumFloor *self, gfloat *out, gsize stride);
