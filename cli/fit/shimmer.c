#include "cli/fit/shimmer.h"

#include "cli/fit/numbers.h"
#include "cli/fit/wander.h"

#define MAX_LEVEL_DB 4.5
#define STEP_DB 0.25

/* A change must lower chi-squared by this much, or it would only fit chance. */
#define MIN_GAIN 15.0

/* All tones share the shimmer, so a band with less of the power has no say in it. */
#define MIN_BAND_SHARE 0.02

/* A faster one would spread a strong, low tone into the third-octaves beside it. */
static const gdouble times_s[] = {1, 0.5, 0.25};

/* Each tone shimmers by itself, so many of one strength hardly move their band's level. */
static gdouble
sensitivity (const WoprFitModel *model, guint band)
{
  gdouble power = wopr_fit_band_power (model, band), squares = 0;

  for (guint i = 0; i < model->tones->len; i++) {
    const WoprFitTone *tone = wopr_fit_tone (model->tones, i);

    if (tone->freq_hz >= wopr_fit_edges_hz[band] && tone->freq_hz < wopr_fit_edges_hz[band + 1])
      squares += wopr_square (tone->power);
  }
  return power > MIN_BAND_SHARE * wopr_fit_total_power (model) ? squares / wopr_square (power) : 0;
}

static gdouble
variance_in (WoprFitGust shimmer, guint octave)
{
  return wopr_wander_variance (shimmer.level_db) * wopr_wander_share (shimmer.time_s, octave);
}

/* Of the texture that is expected with another shimmer. */
static gdouble
chi_squared (const WoprFitModel *model, WoprFitGust shimmer, const WoprTexture *recorded,
    const WoprTexture *rendered)
{
  WoprTexture expected = *rendered;
  gdouble sum = 0;

  for (guint band = 0; band < WOPR_FIT_BANDS; band++) {
    gdouble effect = sensitivity (model, band);

    for (guint octave = 0; octave < WOPR_TEXTURE_OCTAVES && recorded->is_heard[band]; octave++) {
      gdouble *variance = &expected.variance[band][octave];
      gdouble change = variance_in (shimmer, octave) - variance_in (model->shimmer, octave);

      *variance = fmax (*variance + effect * change, WOPR_TEXTURE_FLOOR);
      sum += wopr_texture_weight (recorded, &expected, band, octave) *
          wopr_square (*variance - recorded->variance[band][octave]);
    }
  }
  return sum;
}

gboolean
wopr_fit_shimmer (WoprFitModel *model, const WoprTexture *recorded, const WoprTexture *rendered)
{
  gdouble to_beat = chi_squared (model, model->shimmer, recorded, rendered) - MIN_GAIN;
  gdouble least = to_beat;
  WoprFitGust best = model->shimmer;

  for (guint i = 0; i < G_N_ELEMENTS (times_s); i++)
    for (guint step = 0; step * STEP_DB <= MAX_LEVEL_DB; step++) {
      WoprFitGust shimmer = {times_s[i], step * STEP_DB};
      gdouble error = chi_squared (model, shimmer, recorded, rendered);

      if (error < least) {
        least = error;
        best = shimmer;
      }
    }
  model->shimmer = best;
  return least < to_beat;
}
