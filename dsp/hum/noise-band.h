/* One noise in one domain: FFTs of hashed spectra, windowed and overlapped by half. Each depends on
 * its number alone, so a seek costs two of them. */
#pragma once

#include "dsp/hum/modulator.h"
#include "dsp/kernels/hum/fft.h"

#define WOPR_HUM_NOISE_HOP (WOPR_FFT_SIZE / 2)

typedef struct WoprHumNoiseBand WoprHumNoiseBand;

/* Power passes in a straight line from the band below to the band above. Zeros are no crossover. */
typedef struct {
  gdouble from_hz, to_hz;
} WoprHumCrossover;

/* The bands of one hum can share it. */
gfloat *wopr_hum_noise_band_new_scratch (const WoprHumDomain *domain);

/* Borrows all that it is given. */
WoprHumNoiseBand *wopr_hum_noise_band_new (const WoprHumNoiseSpec *spec,
    const WoprHumDomain *domain, WoprHumModulator *modulator, WoprHumCrossover below,
    WoprHumCrossover above, gfloat *scratch, guint64 key);

/* `frame` is the first of a block. */
void wopr_hum_noise_band_start (WoprHumNoiseBand *self, gint64 frame, gdouble width);

/* Adds the next whole blocks, times `gains` unless that is NULL. */
void wopr_hum_noise_band_add (
    WoprHumNoiseBand *self, gdouble width, const gfloat *gains, guint frames, WoprHumPeriod out);
