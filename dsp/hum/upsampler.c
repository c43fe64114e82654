#include "dsp/hum/upsampler.h"

#include <string.h>

#define TAPS WOPR_INTERPOLATE_TAPS
#define HISTORY (TAPS - 1)
#define STRIDE WOPR_HUM_UPSAMPLER_STRIDE
#define LOOK_AHEAD (TAPS / 2)

/* Images are 95 dB down for sound up to 0.23 of the slower rate, and 55 dB down at
 * WOPR_HUM_TOP_SHARE, which only the skirts of a burst and the extremes of drift reach. */
#define KAISER_BETA 10.0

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

  return wopr_sinc (frames) * bessel_i0 (KAISER_BETA * sqrt (1 - edge * edge));
}

static gfloat *
design_weights (const WoprHumDomain *domain, guint factor, guint channels)
{
  gsize row = (gsize) factor * channels;
  gfloat *weights =
      WOPR_HUM_NEW_ALIGNED (domain, gfloat, wopr_interpolate_count_weights (factor, channels));

  for (gsize i = 0; i < row; i++) {
    gsize phase = i / channels;
    gdouble taps[TAPS], sum = 0;

    for (guint tap = 0; tap < TAPS; tap++) {
      taps[tap] = windowed_sinc (tap + 1.0 - TAPS / 2.0 - (gdouble) phase / factor);
      sum += taps[tap];
    }
    /* The same gain in every phase puts a null on the images of the lowest, loudest sound. */
    for (guint tap = 0; tap < TAPS; tap++)
      weights[tap * row + i] = (gfloat) (taps[tap] / sum);
  }
  wopr_interpolate_fold (weights, factor, channels);
  return weights;
}

WoprHumDomain
wopr_hum_upsampler_init (
    WoprHumUpsampler *self, const WoprHumDomain *above, gdouble top_hz, guint plane_channels)
{
  WoprHumDomain domain = *above;

  *self = (WoprHumUpsampler){.factor = 1,
      .n_planes = above->channels / plane_channels,
      .plane_channels = plane_channels,
      .interpolate = wopr_interpolate_select (),
      .samples = WOPR_HUM_NEW_ALIGNED (above, gfloat, (gsize) above->channels * STRIDE)};
  self->input = self->samples + (gsize) WOPR_HUM_UPSAMPLER_LEAD * plane_channels;
  while (top_hz <= WOPR_HUM_TOP_SHARE * wopr_hum_domain_rate (above) / (2 * self->factor))
    self->factor *= 2;
  if (self->factor > 1) {
    self->weights = design_weights (above, self->factor, plane_channels);
    domain.factor *= self->factor;
    domain.delay_frames += LOOK_AHEAD * domain.factor;
  }
  return domain;
}

void
wopr_hum_upsampler_clear (WoprHumUpsampler *self)
{
  memset (self->samples, 0, sizeof (gfloat[STRIDE]) * self->n_planes * self->plane_channels);
}

void
wopr_hum_upsampler_take (WoprHumUpsampler *self, gsize n_blocks, const gfloat *in, gsize stride)
{
  for (gsize plane = 0; plane < self->n_planes; plane++)
    memcpy (self->input + plane * STRIDE, in + plane * stride,
        n_blocks * sizeof (gfloat[WOPR_HUM_BLOCK]));
}

void
wopr_hum_upsampler_run (WoprHumUpsampler *self, gsize n_blocks, gfloat *out, gsize stride)
{
  gsize channels = self->plane_channels, frames = n_blocks * WOPR_HUM_BLOCK;

  for (gsize plane = 0; plane < self->n_planes; plane++, out += stride) {
    gfloat *in = self->input + plane * STRIDE - HISTORY * channels;

    if (self->factor == 1)
      memcpy (out, in + HISTORY * channels, frames * channels * sizeof (gfloat));
    else
      self->interpolate (self->weights, self->factor, channels, in, frames, out);
    if (channels == WOPR_STEREO)
      memcpy (in, in + frames * channels, sizeof (gfloat[HISTORY * WOPR_STEREO]));
    else
      memcpy (in, in + frames * channels, sizeof (gfloat[HISTORY]));
  }
}
