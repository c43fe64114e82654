#include "dsp/hum/upsampler.h"

#include <math.h>
#include <string.h>

#define TAPS WOPR_INTERPOLATE_TAPS
#define LOOK_AHEAD (TAPS / 2)

/* Images are 95 dB down for sound up to 0.23 of the slower rate, and 55 dB down at TOP_SHARE, which
 * only the skirts of a burst and the extremes of drift reach. */
#define KAISER_BETA 10.0
#define TOP_SHARE 0.27

static gdouble
bessel_i0 (gdouble x)
{
  gdouble sum = 1, term = 1;

  for (guint k = 1; term > 1e-12 * sum; k++) {
    term *= x * x / (4.0 * k * k);
    sum += term;
  }
  return sum;
}

static gdouble
windowed_sinc (gdouble frames)
{
  gdouble edge = 2 * frames / TAPS;

  return (frames == 0 ? 1 : sin (G_PI * frames) / (G_PI * frames)) *
      bessel_i0 (KAISER_BETA * sqrt (1 - edge * edge));
}

static gfloat *
design_weights (guint factor)
{
  gfloat *weights = g_new (gfloat, (gsize) TAPS * 2 * factor);

  for (guint phase = 0; phase < factor; phase++) {
    gdouble taps[TAPS], sum = 0;

    for (guint tap = 0; tap < TAPS; tap++) {
      taps[tap] = windowed_sinc (tap + 1.0 - TAPS / 2.0 - (gdouble) phase / factor);
      sum += taps[tap];
    }
    /* The same gain in every phase puts a null on the images of the lowest, loudest sound. */
    for (guint tap = 0; tap < TAPS; tap++)
      for (guint channel = 0; channel < 2; channel++)
        weights[2 * (tap * factor + phase) + channel] = (gfloat) (taps[tap] / sum);
  }
  return weights;
}

WoprHumDomain
wopr_hum_upsampler_init (WoprHumUpsampler *self, const WoprHumDomain *above, gdouble top_hz)
{
  WoprHumDomain domain = *above;

  *self = (WoprHumUpsampler){.factor = 1, .interpolate = wopr_interpolate_select ()};
  while (top_hz <= TOP_SHARE * wopr_hum_domain_rate (above) / (2 * self->factor))
    self->factor *= 2;
  if (self->factor > 1) {
    self->weights = design_weights (self->factor);
    domain.factor *= self->factor;
    domain.delay_frames += LOOK_AHEAD * domain.factor;
  }
  return domain;
}

void
wopr_hum_upsampler_clear (WoprHumUpsampler *self)
{
  g_clear_pointer (&self->weights, g_free);
}

void
wopr_hum_upsampler_run (WoprHumUpsampler *self, gfloat *out)
{
  if (self->factor == 1) {
    memcpy (out, wopr_hum_upsampler_input (self), sizeof (gfloat[2 * WOPR_HUM_BLOCK]));
    return;
  }
  self->interpolate (self->weights, self->factor, self->frames, WOPR_HUM_BLOCK, out);
  memcpy (self->frames, self->frames + 2 * WOPR_HUM_BLOCK,
      sizeof (gfloat[2 * WOPR_HUM_UPSAMPLER_HISTORY]));
}
