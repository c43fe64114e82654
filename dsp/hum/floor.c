#include "dsp/hum/floor.h"

#include <complex.h>
#include <string.h>

#include "dsp/core/biquad.h"
#include "dsp/core/random.h"

/* Lower corners make no sound, and would take for ever to settle. */
#define MIN_FILTER_HZ 1.0

/* One hash gives the shared source and two channels' own, each uniform over this many bits. */
#define SOURCE_BITS 21
#define SOURCE_RMS ((1 << SOURCE_BITS) / sqrt (12))

/* Channels are filtered in pairs. Doubles, as a profile can put a 42 Hz corner at 384 kHz. */
#define PAIR 2
typedef gdouble Pair
    __attribute__ ((vector_size (PAIR * sizeof (gdouble)), aligned (sizeof (gdouble))));

typedef struct {
  Pair below[2], tilted[2], z1[2], z2[2];
} State;

struct WoprHumFloor {
  WoprHumDomain domain;
  guint64 key;
  gdouble highpass_share, tilt_share;
  WoprBiquad lowpass;
  gdouble settling_s;
  gdouble to_unit_rms;

  WoprHumFrameSmoother rms;
  gdouble width;
  gint64 block;
  State states[WOPR_MAX_CHANNELS / PAIR];
};

/* Of one of each filter, as make_block () runs them: with no constant factors, since the band is
 * scaled as a whole. */
static gdouble
gain_at (const WoprHumFloor *self, gdouble radians)
{
  const WoprBiquad *f = &self->lowpass;
  double complex z = cexp (-I * radians);
  double complex highpass = (1 - z) / (1 - (1 - self->highpass_share) * z);
  double complex tilt = 1 / (1 - (1 - self->tilt_share) * z);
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
  WoprHumFloor *self = WOPR_HUM_NEW0 (domain, WoprHumFloor, 1);
  gdouble rate = wopr_hum_domain_rate (domain), slowest_pole;

  self->domain = *domain;
  self->key = key;
  if (!band->is_present)
    return self;
  self->highpass_share = wopr_one_pole_share (MAX (band->highpass_hz, MIN_FILTER_HZ), rate);
  self->tilt_share = wopr_one_pole_share (MAX (band->tilt_hz, MIN_FILTER_HZ), rate);
  self->lowpass = wopr_biquad_design (
      WOPR_FILTER_LOWPASS, MAX (band->cutoff_hz, MIN_FILTER_HZ), 1 / G_SQRT2, rate);
  self->to_unit_rms = 1 / (SOURCE_RMS * sqrt (power_gain (self)));

  /* Repeated poles die away more slowly than one, hence twice the time. */
  slowest_pole = fmax (1 - fmin (self->highpass_share, self->tilt_share), sqrt (self->lowpass.a2));
  self->settling_s = 2 * log (WOPR_HUM_FORGOTTEN) / log (slowest_pole) / rate;
  return self;
}

void
wopr_hum_floor_set (WoprHumFloor *self, gdouble rms, gdouble width)
{
  wopr_hum_smoother_set_target (&self->rms, self->to_unit_rms > 0 ? rms : 0);
  /* It mixes white noise ahead of the filters, where a step cannot be heard. */
  self->width = width;
}

static inline gdouble
source (guint64 bits, guint index)
{
  return (gdouble) ((gint64) (bits << index * SOURCE_BITS) >> (64 - SOURCE_BITS));
}

/* One loop, so that the hash and each filter work while the others wait for their last result. */
static void
make_block (WoprHumFloor *self, guint first_channel, gfloat noise[restrict PAIR][WOPR_HUM_BLOCK])
{
  const gdouble highpass = self->highpass_share, tilt = self->tilt_share;
  const gdouble shared = sqrt (1 - self->width * self->width) * self->to_unit_rms;
  const gdouble own = self->width * self->to_unit_rms;
  const WoprBiquad f = self->lowpass;
  const guint64 own_key = wopr_hash (~self->key, first_channel);
  State s = self->states[first_channel / PAIR];

  for (guint i = 0; i < WOPR_HUM_BLOCK; i++) {
    guint64 bits = wopr_hash (self->key, self->block * WOPR_HUM_BLOCK + i);
    guint64 own_bits =
        first_channel == 0 ? bits : wopr_hash (own_key, self->block * WOPR_HUM_BLOCK + i);
    Pair x = shared * source (bits, 0) + own * (Pair){source (own_bits, 1), source (own_bits, 2)};

#pragma GCC unroll 2
    for (guint pass = 0; pass < 2; pass++) {
      Pair above = x - s.below[pass], y;

      s.below[pass] += highpass * above;
      s.tilted[pass] = (1 - tilt) * s.tilted[pass] + above;
      x = s.tilted[pass];
      y = x + s.z1[pass];
      s.z1[pass] = (x + x + s.z2[pass]) - f.a1 * y;
      s.z2[pass] = x - f.a2 * y;
      x = y;
    }
    noise[0][i] = (gfloat) x[0];
    noise[1][i] = (gfloat) x[1];
  }
  self->states[first_channel / PAIR] = s;
}

void
wopr_hum_floor_start (WoprHumFloor *self, gint64 block)
{
  gfloat noise[PAIR][WOPR_HUM_BLOCK];

  wopr_hum_smoother_start (&self->rms, &self->domain);
  memset (self->states, 0, sizeof self->states);
  self->block = block;
  if (!wopr_hum_smoother_is_zero (&self->rms))
    self->block -= wopr_hum_domain_run_up_blocks (&self->domain, self->settling_s);
  for (; self->block < block; self->block++)
    for (guint c = 0; c < self->domain.channels; c += PAIR)
      make_block (self, c, noise);
}

void
wopr_hum_floor_add (WoprHumFloor *restrict self, gfloat *restrict out, gsize stride)
{
  gfloat noise[PAIR][WOPR_HUM_BLOCK];

  wopr_hum_smoother_next (&self->rms);
  for (guint c = 0; !wopr_hum_smoother_is_zero (&self->rms) && c < self->domain.channels; c++) {
    if (c % PAIR == 0)
      make_block (self, c, noise);
    for (gsize i = 0; i < WOPR_HUM_BLOCK; i++)
      out[c * stride + i] += self->rms.at[i] * noise[c % PAIR][i];
  }
  self->block++;
}
