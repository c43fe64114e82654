#include "cli/fit/model.h"

/* Noise with less of its band's power is masked by the tones. */
#define MIN_NOISE_SHARE 0.003

const guint wopr_fit_edges_hz[WOPR_FIT_BANDS + 1] = {
    WOPR_FIT_LOW_HZ, 250, 1000, 4000, WOPR_FIT_HIGH_HZ};

WoprFitModel *
wopr_fit_model_new (void)
{
  WoprFitModel *self = g_new0 (WoprFitModel, 1);

  self->tones = g_array_new (FALSE, FALSE, sizeof (WoprFitTone));
  for (guint band = 0; band < WOPR_FIT_BANDS; band++)
    self->layers[band].points = g_array_new (FALSE, FALSE, sizeof (WoprFitPoint));
  return self;
}

void
wopr_fit_model_free (WoprFitModel *self)
{
  g_array_unref (self->tones);
  for (guint band = 0; band < WOPR_FIT_BANDS; band++)
    g_array_unref (self->layers[band].points);
  g_free (self);
}

gdouble
wopr_fit_tone_power (const GArray *tones, gdouble low_hz, gdouble high_hz)
{
  gdouble power = 0;

  for (guint i = 0; i < tones->len; i++) {
    const WoprFitTone *tone = wopr_fit_tone (tones, i);

    if (tone->freq_hz >= low_hz && tone->freq_hz < high_hz)
      power += tone->power;
  }
  return power;
}

gdouble
wopr_fit_band_power (const WoprFitModel *self, guint band)
{
  return self->layers[band].power +
      wopr_fit_tone_power (self->tones, wopr_fit_edges_hz[band], wopr_fit_edges_hz[band + 1]);
}

gdouble
wopr_fit_total_power (const WoprFitModel *self)
{
  gdouble power = 0;

  for (guint band = 0; band < WOPR_FIT_BANDS; band++)
    power += wopr_fit_band_power (self, band);
  return power;
}

gdouble
wopr_fit_noise_share (const WoprFitModel *self, guint band)
{
  return self->layers[band].power / (wopr_fit_band_power (self, band) + G_MINDOUBLE);
}

gboolean
wopr_fit_can_pulse (const WoprFitModel *self, guint band)
{
  const WoprFitLayer *layer = &self->layers[band];

  return wopr_fit_noise_share (self, band) > MIN_NOISE_SHARE &&
      layer->n_pulses < WOPR_FIT_MAX_PULSES;
}
