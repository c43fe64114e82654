/* Band-limited waveforms. Immutable, and the same at every sample rate. */
#pragma once

#include "dsp/kernels/voice/wavetable.h"

#define WOPR_WAVE_MAX_HARMONICS 1024
/* They hold nine tenths of a sawtooth's power. */
#define WOPR_WAVE_N_STRONGEST 6

typedef enum {
  WOPR_WAVE_SINE,
  WOPR_WAVE_TRIANGLE,
  WOPR_WAVE_SQUARE,
  WOPR_WAVE_SAWTOOTH,
} WoprWaveShape;

typedef struct WoprWave WoprWave;

typedef struct {
  guint number;
  gdouble amplitude;
} WoprHarmonic;

/* Lives for ever. */
const WoprWave *wopr_wave_standard (WoprWaveShape shape);

/* Sine-phase harmonics 1, 2…, scaled to peak 1. At least one amplitude is not zero. */
WoprWave *wopr_wave_new (const gdouble *amplitudes, guint n_harmonics);
void wopr_wave_free (WoprWave *wave);

/* A wave is kept at several mip levels, each with more harmonics than the last. Level 0 has none.
 * This is the fullest that stays below Nyquist at a pitch. */
guint wopr_wave_mip_level (const WoprWave *wave, gdouble cycles_per_frame);

/* Any pitch between these has that level, which is not 0. */
void wopr_wave_mip_range (const WoprWave *wave, guint level, gdouble *lowest, gdouble *highest);

/* NULL if the level is silent. */
const WoprWaveTable *wopr_wave_table (const WoprWave *wave, guint level);

/* Strongest first. Those that the wave lacks have amplitude 0. */
const WoprHarmonic *wopr_wave_strongest (const WoprWave *wave);

gboolean wopr_wave_is_triangle (const WoprWave *wave);
gboolean wopr_wave_is_square (const WoprWave *wave);
