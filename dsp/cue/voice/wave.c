#include "dsp/cue/voice/wave.h"

#include <gst/fft/gstfftf64.h>
#include <math.h>

/* Mip levels have 0, 1… 8 harmonics, then four steps to the octave: 10, 12, 14, 16, 20… 1,024. */
#define N_MIP_LEVELS 37
#define FIRST_STEPPED_LEVEL 8

/* In cycles a frame: every harmonic stays under this. */
#define BAND 0.499999

/* Linear interpolation makes images of each harmonic. A table grows until they are this far
 * (78 dB) under the wave's strongest harmonic. */
#define MAX_IMAGE_GAIN 1.25e-4
#define MIN_TABLE_BITS 9
#define MAX_TABLE_BITS 14

/* Samples to a cycle of the top harmonic when looking for the peak: at worst 0.5% is missed. */
#define PEAK_OVERSAMPLING 32

struct WoprWave {
  guint n_harmonics;
  gboolean is_triangle, is_square;
  WoprHarmonic strongest[WOPR_WAVE_N_STRONGEST + 1]; /* the last is scratch */
  const WoprWaveTable *levels[N_MIP_LEVELS]; /* neighbours with the same harmonics share one */
  WoprWaveTable tables[N_MIP_LEVELS];
};

static guint
harmonics_of_level (guint level)
{
  return level < FIRST_STEPPED_LEVEL ? level : (4 + level % 4) << (level / 4 - 1);
}

static guint
level_within (guint n_harmonics)
{
  guint octave;

  if (n_harmonics < FIRST_STEPPED_LEVEL)
    return n_harmonics;
  octave = g_bit_storage (n_harmonics) - 3;
  return 4 * octave + (n_harmonics >> octave);
}

static gdouble
largest_magnitude (const gdouble *values, guint n_values)
{
  gdouble largest = 0;

  for (guint i = 0; i < n_values; i++)
    largest = fmax (largest, fabs (values[i]));
  return largest;
}

static gdouble *
sum_harmonics (const gdouble *amplitudes, guint n_harmonics, guint length)
{
  GstFFTF64 *fft = gst_fft_f64_new ((gint) length, TRUE);
  g_autofree GstFFTF64Complex *bins = g_new0 (GstFFTF64Complex, length / 2 + 1);
  gdouble *cycle = g_new (gdouble, length);

  for (guint k = 1; k <= n_harmonics; k++)
    bins[k].i = -amplitudes[k - 1] / 2;
  gst_fft_f64_inverse_fft (fft, bins, cycle);
  gst_fft_f64_free (fft);
  return cycle;
}

static guint
table_bits (const gdouble *amplitudes, guint n_harmonics, gdouble strongest)
{
  gdouble length = 2.0 * n_harmonics + 1;

  /* The first image of harmonic k is (k / (length - k))² of it. */
  for (guint k = 1; k <= n_harmonics; k++)
    length = fmax (length, k + k * sqrt (fabs (amplitudes[k - 1]) / strongest / MAX_IMAGE_GAIN));
  return CLAMP (g_bit_storage ((gulong) length), MIN_TABLE_BITS, MAX_TABLE_BITS);
}

static WoprWaveTable
table_new (const gdouble *amplitudes, guint n_harmonics, gdouble strongest)
{
  guint bits = table_bits (amplitudes, n_harmonics, strongest), length = 1U << bits;
  gfloat *samples = g_new (gfloat, length + 1);
  gdouble boosted[WOPR_WAVE_MAX_HARMONICS];
  g_autofree gdouble *cycle = NULL;

  /* Gives in advance what interpolation will take from each harmonic. */
  for (guint k = 1; k <= n_harmonics; k++) {
    gdouble angle = G_PI * k / length, droop = sin (angle) / angle;

    boosted[k - 1] = amplitudes[k - 1] / (droop * droop);
  }
  cycle = sum_harmonics (boosted, n_harmonics, length);
  for (guint i = 0; i <= length; i++)
    samples[i] = (gfloat) cycle[i % length];
  return (WoprWaveTable){samples, bits};
}

static WoprWave *
wave_new_unscaled (const gdouble *amplitudes, guint n_harmonics)
{
  WoprWave *wave = g_new0 (WoprWave, 1);
  gdouble strongest = largest_magnitude (amplitudes, n_harmonics);
  guint had = 0;

  wave->n_harmonics = n_harmonics;
  for (guint k = 1; k <= n_harmonics; k++) {
    WoprHarmonic harmonic = {k, amplitudes[k - 1]};
    guint i = WOPR_WAVE_N_STRONGEST;

    for (; i > 0 && fabs (wave->strongest[i - 1].amplitude) < fabs (harmonic.amplitude); i--)
      wave->strongest[i] = wave->strongest[i - 1];
    wave->strongest[i] = harmonic;
  }
  for (guint level = 1; level < N_MIP_LEVELS; level++) {
    guint has = MIN (harmonics_of_level (level), n_harmonics);

    wave->levels[level] = wave->levels[level - 1];
    if (largest_magnitude (amplitudes + had, has - had) > 0) {
      wave->tables[level] = table_new (amplitudes, has, strongest);
      wave->levels[level] = &wave->tables[level];
    }
    had = has;
  }
  return wave;
}

WoprWave *
wopr_wave_new (const gdouble *amplitudes, guint n_harmonics)
{
  guint length = 1U << g_bit_storage (MAX (n_harmonics * PEAK_OVERSAMPLING, 2048) - 1);
  gdouble strongest = largest_magnitude (amplitudes, n_harmonics), peak;
  gdouble scaled[WOPR_WAVE_MAX_HARMONICS] = {0};
  g_autofree gdouble *cycle = NULL;

  /* In two steps, so that the sum cannot overflow. */
  for (guint i = 0; i < n_harmonics; i++)
    scaled[i] = amplitudes[i] / strongest;
  cycle = sum_harmonics (scaled, n_harmonics, length);
  peak = largest_magnitude (cycle, length);
  for (guint i = 0; i < n_harmonics; i++)
    scaled[i] /= peak;
  return wave_new_unscaled (scaled, n_harmonics);
}

void
wopr_wave_free (WoprWave *wave)
{
  if (wave == NULL)
    return;
  for (guint level = 0; level < N_MIP_LEVELS; level++)
    g_free ((gpointer) wave->tables[level].samples);
  g_free (wave);
}

/* The Fourier series of the shapes that span ±1 and rise through zero at phase 0. */
static gdouble
standard_amplitude (WoprWaveShape shape, guint k)
{
  if (shape == WOPR_WAVE_SAWTOOTH)
    return (k % 2 == 1 ? 2 : -2) / (G_PI * k);
  if (k % 2 == 0)
    return 0;
  if (shape == WOPR_WAVE_SQUARE)
    return 4 / (G_PI * k);
  return (k % 4 == 1 ? 8 : -8) / (G_PI * G_PI * k * k);
}

const WoprWave *
wopr_wave_standard (WoprWaveShape shape)
{
  static const WoprWave sine = {
      .n_harmonics = 1, .strongest = {{1, 1}}, .levels[1] = &sine.tables[1]};
  static WoprWave *waves[WOPR_WAVE_SAWTOOTH + 1];

  if (shape == WOPR_WAVE_SINE)
    return &sine;
  if (g_once_init_enter (&waves[shape])) {
    gdouble amplitudes[WOPR_WAVE_MAX_HARMONICS];
    WoprWave *wave;

    for (guint k = 1; k <= WOPR_WAVE_MAX_HARMONICS; k++)
      amplitudes[k - 1] = standard_amplitude (shape, k);
    wave = wave_new_unscaled (amplitudes, WOPR_WAVE_MAX_HARMONICS);
    wave->is_triangle = shape == WOPR_WAVE_TRIANGLE;
    wave->is_square = shape == WOPR_WAVE_SQUARE;
    g_once_init_leave (&waves[shape], wave);
  }
  return waves[shape];
}

guint
wopr_wave_mip_level (const WoprWave *wave, gdouble cycles_per_frame)
{
  if (cycles_per_frame * wave->n_harmonics < 0.5)
    return level_within (wave->n_harmonics - 1) + 1;
  return level_within ((guint) (BAND / cycles_per_frame));
}

void
wopr_wave_mip_range (const WoprWave *wave, guint level, gdouble *lowest, gdouble *highest)
{
  guint n_harmonics = harmonics_of_level (level);

  *highest = BAND / MIN (n_harmonics, wave->n_harmonics);
  *lowest = n_harmonics < wave->n_harmonics
      ? 0.5 / MIN (harmonics_of_level (level + 1), wave->n_harmonics)
      : 0;
}

const WoprWaveTable *
wopr_wave_table (const WoprWave *wave, guint level)
{
  return wave->levels[level];
}

const WoprHarmonic *
wopr_wave_strongest (const WoprWave *wave)
{
  return wave->strongest;
}

gboolean
wopr_wave_is_triangle (const WoprWave *wave)
{
  return wave->is_triangle;
}

gboolean
wopr_wave_is_square (const WoprWave *wave)
{
  return wave->is_square;
}
