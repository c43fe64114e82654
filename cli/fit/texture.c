#include "cli/fit/texture.h"

#include "cli/fit/envelopes.h"
#include "cli/fit/numbers.h"

/* A band this far under the strongest is masked. */
#define RANGE_DB 45.0

/* However long the recording, an octave's variance is not expected to match closer than this. */
#define MODEL_ERROR 0.12

static gsize
first_bin (guint octave)
{
  return (gsize) ceil (wopr_texture_octave_hz (octave) * WOPR_ENVELOPE_BINS_PER_HZ);
}

WoprTexture
wopr_texture_measure (const WoprClip *clip)
{
  g_autoptr (WoprEnvelopes) envelopes = wopr_envelopes_new (clip, NULL);
  WoprTexture texture = {.seconds = envelopes->known_s};
  gdouble strongest = wopr_quantile (envelopes->means, WOPR_FIT_BANDS, 1);

  for (guint band = 0; band < WOPR_FIT_BANDS; band++) {
    g_autofree gdouble *power = wopr_envelopes_spectrum (envelopes, band, 4);

    texture.is_heard[band] = envelopes->means[band] > strongest * wopr_db_to_gain (-RANGE_DB);
    for (guint octave = 0; octave < WOPR_TEXTURE_OCTAVES; octave++)
      texture.variance[band][octave] =
          WOPR_TEXTURE_FLOOR + wopr_sum (power, first_bin (octave), first_bin (octave + 1));
  }
  return texture;
}

/* Dividing by both variances makes a weighted difference near that of their logarithms. */
gdouble
wopr_texture_weight (const WoprTexture *self, const WoprTexture *other, guint band, guint octave)
{
  gdouble chance = (1 / self->seconds + 1 / other->seconds) / wopr_texture_octave_hz (octave);

  return 1 /
      (self->variance[band][octave] * other->variance[band][octave] *
          (chance + wopr_square (MODEL_ERROR)));
}
