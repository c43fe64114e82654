#include "dsp/hum/floor.h"

#include <complex.h>
#include <string.h>

#include "dsp/core/biquad.h"
#include "dsp/core/random.h"
#include "dsp/kernels/hum/floor-noise.h"

/* Lower corners make no sound, and would take for ever to settle. */
#define MIN_FILTER_HZ 1.0

#define SOURCE_RMS ((1 << WOPR_FLOOR_SOURCE_BITS) / sqrt (12))

/* Channels are filtered in pairs. */
#define PAIR WOPR_STEREO

struct WoprHumFloor {
  WoprHumFrameSmoother rms;
  WoprHumDomain domain;
  WoprFloorNoiseFunc *make_noise;
  WoprFloorFilter filter;
  gdouble settling_s;
  gdouble to_unit_rms;

  gint64 block;
  WoprFloorPair pairs[WOPR_MAX_CHANNELS / PAIR];
};

/* Of one pass through the filters. */
static gdouble
gain_at (const WoprHumFloor *self, gdouble radians)
{
  const WoprFloorFilter *f = &self->filter;
  double complex z = cexp (-I * radians);
  double complex highpass = (1 - z) / (1 - (1 - f->highpass_share) * z);
  double complex tilt = 1 / (1 - (1 - f->tilt_share) * z);
  double complex lowpass = (1 + z) * (1 + z) / (1 + z * (f->a1 + z * f->a2));

  return cabs (highpass * tilt * lowpass);
}

/* Integrates over 24 octaves down from Nyquist, where the low-pass has a zero. */
static gdouble
power_gain (const WoprHumFloor *self)
{
  const guint steps_per_octave = 8;
  gdouble power = 0;

  for (guint i = 0; i < 24 * steps_per_octave; i++) {
    gdouble share = exp2 (-(i + 0.5) / steps_per_octave);

    power += pow (gain_at (self, G_PI * share), 4) * share * G_LN2 / steps_per_octave;
  }
  return power;
}

WoprHumFloor *
wopr_hum_floor_new (const WoprHumBand *band, const WoprHumDomain *domain, guint64 key)
{
  WoprHumFloor *self = WOPR_HUM_NEW_ALIGNED (domain, WoprHumFloor, 1);
  WoprFloorFilter *filter = &self->filter;
  gdouble rate = wopr_hum_domain_rate (domain), slowest_pole;

  self->domain = *domain;
  if (!band->is_present)
    return self;
  self->make_noise = wopr_floor_noise_select ();
  for (guint c = 0; c < domain->channels; c += PAIR)
    self->pairs[c / PAIR] =
        (WoprFloorPair){.shared_key = key, .own_key = c == 0 ? key : wopr_hash (~key, c)};

  WoprBiquad lowpass = wopr_biquad_design (
      WOPR_FILTER_LOWPASS, MAX (band->cutoff_hz, MIN_FILTER_HZ), 1 / G_SQRT2, rate);

  *filter = (WoprFloorFilter){
      .highpass_share = wopr_one_pole_share (MAX (band->highpass_hz, MIN_FILTER_HZ), rate),
      .tilt_share = wopr_one_pole_share (MAX (band->tilt_hz, MIN_FILTER_HZ), rate),
      .a1 = lowpass.a1,
      .a2 = lowpass.a2,
  };
  self->to_unit_rms = 1 / (SOURCE_RMS * sqrt (power_gain (self)));

  /* Repeated poles die away more slowly than one, hence twice the time. */
  slowest_pole = fmax (1 - fmin (filter->highpass_share, filter->tilt_share), sqrt (filter->a2));
  self->settling_s = 2 * log (WOPR_HUM_FORGOTTEN) / log (slowest_pole) / rate;
  return self;
}

void
wopr_hum_floor_set (WoprHumFloor *self, gdouble rms, gdouble width)
{
  wopr_hum_smoother_set_target (&self->rms, self->to_unit_rms > 0 ? rms : 0);
  /* It mixes white noise ahead of the filters, where a step cannot be heard. */
  self->filter.shared_gain = sqrt (1 - width * width) * self->to_unit_rms;
  self->filter.own_gain = width * self->to_unit_rms;
}

static void
make_block (WoprHumFloor *self, guint first_channel, gfloat *noise)
{
  self->make_noise (
      &self->filter, &self->pairs[first_channel / PAIR], self->block * WOPR_HUM_BLOCK, noise);
}

void
wopr_hum_floor_start (WoprHumFloor *self, gint64 block)
{
  WOPR_VECTOR_ALIGNED gfloat noise[PAIR * WOPR_HUM_BLOCK];

  wopr_hum_smoother_start (&self->rms, &self->domain);
  for (guint i = 0; i < G_N_ELEMENTS (self->pairs); i++)
    memset (self->pairs[i].passes, 0, sizeof self->pairs[i].passes);
  self->block = block;
  if (!wopr_hum_smoother_is_zero (&self->rms))
    self->block -= wopr_hum_domain_run_up_blocks (&self->domain, self->settling_s);
  for (; self->block < block; self->block++)
    for (guint c = 0; c < self->domain.channels; c += PAIR)
      make_block (self, c, noise);
}

/* Apart, so that a floor that is off does not pay for its stack frame. */
__attribute__ ((noinline)) static void
add_block (WoprHumFloor *restrict self, gfloat *restrict out, gsize stride)
{
  WOPR_VECTOR_ALIGNED gfloat noise[PAIR * WOPR_HUM_BLOCK];

  wopr_hum_smoother_next (&self->rms);
  for (gsize c = 0; !wopr_hum_smoother_is_zero (&self->rms) && c < self->domain.channels; c++) {
    if (c % PAIR == 0)
      make_block (self, c, noise);
#pragma GCC unroll 8
    for (gsize i = 0; i < WOPR_HUM_BLOCK; i++)
      out[c * stride + i] += self->rms.at[i] * noise[c % PAIR * WOPR_HUM_BLOCK + i];
  }
  self->block++;
}

void
wopr_hum_floor_add (WoprHumFloor *self, gfloat *out, gsize stride)
{
  if (wopr_hum_smoother_is_zero (&self->rms))
    self->block++;
  else
    add_block (self, out, stride);
}
