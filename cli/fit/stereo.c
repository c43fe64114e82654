#include "cli/fit/stereo.h"

#include "cli/fit/numbers.h"

#define MAX_SPACING_S 0.01
#define DELAY_STEP_S 5e-6

/* Layers whose correlations are this close to the common one take the `width` property. */
#define SAME_CORRELATION 0.2

/* An error of correlation that is not worth a longer delay, which cancels more tones in mono. */
#define GOOD_ENOUGH 0.02

static gdouble
correlation_of_noise (const WoprSpectrum *spectrum, const gdouble *noise, guint band)
{
  gdouble cross = 0, power = G_MINDOUBLE;

  for (guint bin = wopr_fit_edges_hz[band]; bin < wopr_fit_edges_hz[band + 1]; bin++)
    /* A tone's bins say nothing of the noise under it. */
    if (noise[bin] > spectrum->power[bin] / 2) {
      cross += spectrum->cross[bin];
      power += spectrum->power[bin];
    }
  return CLAMP (cross / power / spectrum->balance, 0, 1);
}

/* Gives the layers that are near the strongest one their mean correlation, and returns it. */
static gdouble
share_correlation (const WoprFitLayer *layers, gdouble *correlations)
{
  gdouble near, sum = 0, power = 0;
  guint strongest = 0;

  for (guint band = 1; band < WOPR_FIT_BANDS; band++)
    if (layers[band].power > layers[strongest].power)
      strongest = band;
  near = correlations[strongest];
  for (guint band = 0; band < WOPR_FIT_BANDS; band++)
    if (fabs (correlations[band] - near) < SAME_CORRELATION) {
      sum += layers[band].power * correlations[band];
      power += layers[band].power;
    }
  if (power == 0)
    return 1;
  for (guint band = 0; band < WOPR_FIT_BANDS; band++)
    if (fabs (correlations[band] - near) < SAME_CORRELATION)
      correlations[band] = sum / power;
  return sum / power;
}

static gdouble
cross_of_tones (const GArray *tones, gdouble delay_s)
{
  gdouble cross = 0;

  for (guint i = 0; i < tones->len; i++) {
    const WoprFitTone *tone = wopr_fit_tone (tones, i);

    cross += tone->power * cos (WOPR_TAU * tone->freq_hz * delay_s);
  }
  return cross;
}

/* The shortest delay between the channels that gives the tones so much power in common. */
static gdouble
find_delay_s (const GArray *tones, gdouble cross, gdouble tolerance)
{
  gdouble best_s = 0, least = G_MAXDOUBLE;

  for (guint step = 0; step * DELAY_STEP_S <= MAX_SPACING_S && least > tolerance; step++) {
    gdouble error = fabs (cross_of_tones (tones, step * DELAY_STEP_S) - cross);

    if (error < least - tolerance / 4 || error <= tolerance) {
      least = error;
      best_s = step * DELAY_STEP_S;
    }
  }
  return best_s;
}

void
wopr_fit_stereo (WoprFitModel *model, const WoprSpectrum *spectrum, const gdouble *noise)
{
  gdouble total = wopr_sum (spectrum->power, WOPR_FIT_LOW_HZ, WOPR_FIT_BINS);
  gdouble cross = wopr_spectrum_correlation (spectrum) * total;
  gdouble correlations[WOPR_FIT_BANDS], delay_s;

  for (guint band = 0; band < WOPR_FIT_BANDS; band++)
    correlations[band] = correlation_of_noise (spectrum, noise, band);
  model->width = sqrt (fmax (1 - share_correlation (model->layers, correlations), 0));
  for (guint band = 0; band < WOPR_FIT_BANDS; band++) {
    model->layers[band].width = sqrt (fmax (1 - correlations[band], 0));
    cross -= correlations[band] * model->layers[band].power;
  }
  delay_s = find_delay_s (model->tones, cross, GOOD_ENOUGH * total);
  model->width = fmax (model->width, delay_s / MAX_SPACING_S);
  model->spacing_s = delay_s > 0 ? fmin (delay_s / model->width, MAX_SPACING_S) : 0;
}
