#include "cli/fit/likeness.h"

#include "cli/fit/numbers.h"
#include "cli/fit/peaks.h"

/* Third-octaves from 31.5 Hz to 16 kHz, but for those that are far under the strongest. */
#define N_THIRDS 28
#define THIRDS_RANGE_DB 50.0

#define N_TONES 10
#define TONE_HEIGHT 16.0
#define TONE_RANGE_DB 60.0
#define TONE_TOLERANCE_DB 3.0

/* Fluctuation from 1.5 to 192 Hz, above 250 Hz. A few seconds say little about the rest. */
#define FIRST_OCTAVE 3
#define END_OCTAVE 10
#define FIRST_BAND 1

static gdouble
third_hz (gdouble index)
{
  return 1000 * exp2 ((index - 15) / 3);
}

static gdouble
third_db (const WoprSpectrum *spectrum, guint index)
{
  return wopr_power_to_db (
      wopr_sum (spectrum->power, lround (third_hz (index - 0.5)), lround (third_hz (index + 0.5))));
}

static void
compare_bands (WoprLikeness *self, const WoprSpectrum *recorded, const WoprSpectrum *rendered)
{
  gdouble strongest_db = -G_MAXDOUBLE, sum = 0;
  guint n = 0;

  for (guint i = 0; i < N_THIRDS; i++)
    strongest_db = fmax (strongest_db, third_db (recorded, i));
  for (guint i = 0; i < N_THIRDS; i++) {
    gdouble error_db = fabs (third_db (rendered, i) - third_db (recorded, i));

    if (third_db (recorded, i) < strongest_db - THIRDS_RANGE_DB)
      continue;
    sum += error_db * error_db;
    n++;
    if (error_db >= self->worst_band_db) {
      self->worst_band_db = error_db;
      self->worst_band_hz = third_hz (i);
    }
  }
  self->bands_db = sqrt (sum / n);
}

static void
compare_tones (WoprLikeness *self, const WoprSpectrum *recorded, const WoprSpectrum *rendered)
{
  g_autofree gdouble *floor = wopr_spectrum_floor (recorded);
  g_autoptr (GArray) peaks =
      wopr_find_peaks (recorded->power, floor, 2 * WOPR_FIT_LOW_HZ, WOPR_FIT_HIGH_HZ, TONE_HEIGHT);
  gdouble least = wopr_sum (recorded->power, 0, WOPR_FIT_BINS) * wopr_db_to_power (-TONE_RANGE_DB);

  for (guint i = 0; i < MIN (peaks->len, N_TONES); i++) {
    const WoprPeak *peak = &g_array_index (peaks, WoprPeak, i);
    gsize bin = lround (peak->bin);
    gdouble ratio = wopr_sum (rendered->power, bin - 2, bin + 3) / peak->power;

    if (peak->power < least)
      break;
    self->n_tones++;
    self->n_tones_kept += fabs (wopr_power_to_db (ratio)) <= TONE_TOLERANCE_DB;
  }
}

static gdouble
compare_textures (const WoprTexture *recorded, const WoprTexture *rendered)
{
  gdouble sum = 0;
  guint n = 0;

  for (guint band = FIRST_BAND; band < WOPR_FIT_BANDS; band++)
    for (guint octave = FIRST_OCTAVE; octave < END_OCTAVE && recorded->is_heard[band]; octave++) {
      sum += wopr_square (
          wopr_power_to_db (rendered->variance[band][octave] / recorded->variance[band][octave]));
      n++;
    }
  return sqrt (sum / MAX (n, 1));
}

WoprLikeness
wopr_likeness_measure (const WoprSpectrum *recorded, const WoprSpectrum *rendered,
    const WoprTexture *recorded_texture, const WoprTexture *rendered_texture)
{
  WoprLikeness self = {.texture_db = compare_textures (recorded_texture, rendered_texture),
      .recorded_correlation = wopr_spectrum_correlation (recorded),
      .rendered_correlation = wopr_spectrum_correlation (rendered)};

  compare_bands (&self, recorded, rendered);
  compare_tones (&self, recorded, rendered);
  return self;
}
