#include "dsp/hum/noise.h"

#include "dsp/core/random.h"
#include "dsp/hum/modulator.h"
#include "dsp/hum/noise-band.h"

/* A domain hands over to the next between these shares of its rate. */
#define CROSSOVER_FROM 0.20
#define CROSSOVER_TO 0.24

/* What a domain's rate must be for pulses and gusts of level, as a multiple of their bandwidth. */
#define RATE_PER_BANDWIDTH 16

/* And for a gust of pitch, in hops of the FFT. */
#define HOPS_PER_GUST 4

enum {
  STREAM_GUSTS,
  STREAM_BANDS
};

typedef struct {
  const WoprHumNoiseSpec *spec;
  guint domain;
  WoprHumNoiseBand *band;
  WoprHumModulator *modulator;
} Part;

struct WoprHumNoise {
  const WoprHumDomains *domains;
  gdouble width;
  guint n_parts;
  Part *parts;
  gfloat *gains, *scratch;
};

/* How far the gusts can move the spectrum, as a ratio. */
static gdouble
pitch_reach (const WoprHumNoiseSpec *spec)
{
  gdouble octaves = 0;

  for (guint i = 0; i < spec->n_gusts; i++)
    octaves += WOPR_HUM_MAX_PITCH_SIGMAS * spec->gusts[i].pitch_octaves;
  return exp2 (octaves);
}

gdouble
wopr_hum_noise_top_hz (const WoprHumProfile *profile, const WoprHumNoiseSpec *spec, guint rate)
{
  gdouble top_hz = spec->spectrum->high_hz * pitch_reach (spec) +
      wopr_hum_modulator_bandwidth_hz (profile, spec);

  if (spec->spectrum->low_hz / pitch_reach (spec) >= rate / 2.0)
    return 0;
  return top_hz * WOPR_HUM_TOP_SHARE / CROSSOVER_TO;
}

/* The slowest domain that is quick enough for the pulses and gusts, and that has some of the sound.
 * An impulse is not divided, since its parts would have to stay in phase. */
static guint
find_slowest (const WoprHumProfile *profile, const WoprHumNoiseSpec *spec,
    const WoprHumDomains *domains, guint fastest)
{
  const guint frames_per_gust = HOPS_PER_GUST * WOPR_HUM_NOISE_HOP;
  gdouble rate = RATE_PER_BANDWIDTH * wopr_hum_modulator_bandwidth_hz (profile, spec);

  for (guint i = 0; i < spec->n_gusts; i++)
    if (spec->gusts[i].pitch_octaves > 0)
      rate = fmax (rate, frames_per_gust / spec->gusts[i].time_s);
  rate = fmax (rate, spec->spectrum->low_hz / pitch_reach (spec) / CROSSOVER_TO);

  guint slowest = wopr_hum_domains_find (domains, rate * WOPR_HUM_TOP_SHARE);

  return spec->density > 0 ? fastest : MIN (slowest, fastest);
}

static WoprHumCrossover
crossover_above (const WoprHumDomain *domain)
{
  gdouble rate = wopr_hum_domain_rate (domain);

  return (WoprHumCrossover){CROSSOVER_FROM * rate, CROSSOVER_TO * rate};
}

static void
add_parts (WoprHumNoise *self, const WoprHumProfile *profile, const WoprHumNoiseSpec *spec,
    guint64 key, guint64 shared_key)
{
  const WoprHumDomains *domains = self->domains;
  gdouble top_hz = wopr_hum_noise_top_hz (profile, spec, domains->at[0].output_rate);
  guint fastest = wopr_hum_domains_find (domains, top_hz);
  guint slowest = find_slowest (profile, spec, domains, fastest);

  for (guint d = slowest; top_hz > 0 && d <= fastest; d++) {
    const WoprHumDomain *domain = &domains->at[d];
    WoprHumCrossover none = {0};
    WoprHumModulator *modulator = wopr_hum_modulator_new (profile, spec, domain,
        wopr_hum_period_frames (domains, d), wopr_hash (key, STREAM_GUSTS), shared_key);

    self->parts[self->n_parts++] = (Part){spec, d,
        wopr_hum_noise_band_new (spec, domain, modulator,
            d > slowest ? crossover_above (domain - 1) : none,
            d < fastest ? crossover_above (domain) : none, self->scratch,
            wopr_hash (key, STREAM_BANDS + d)),
        modulator};
  }
}

WoprHumNoise *
wopr_hum_noise_new (const WoprHumProfile *profile, const WoprHumDomains *domains, guint64 key)
{
  const WoprHumDomain *domain = &domains->at[0];
  WoprHumNoise *self = WOPR_HUM_NEW0 (domain, WoprHumNoise, 1);

  self->domains = domains;
  if (profile->n_noises == 0)
    return self;
  self->parts = WOPR_HUM_NEW0 (domain, Part, (gsize) profile->n_noises * domains->n);
  self->gains = WOPR_HUM_NEW0 (domain, gfloat, wopr_hum_period_frames (domains, domains->n - 1));
  self->scratch = wopr_hum_noise_band_new_scratch (domain);
  /* Two machines with one seed must not filter the same noise, or they would add in phase. */
  for (guint i = 0; i < profile->n_noises; i++)
    add_parts (self, profile, &profile->noises[i],
        wopr_hash (key, profile->noises[i].spectrum->key + i),
        wopr_hash (key, WOPR_HUM_MAX_NOISES));
  return self;
}

void
wopr_hum_noise_set (WoprHumNoise *self, const WoprHumSettings *settings)
{
  self->width = settings->width;
}

static gdouble
width_of (const WoprHumNoise *self, const Part *part)
{
  return isnan (part->spec->width) ? self->width : part->spec->width;
}

void
wopr_hum_noise_start (WoprHumNoise *self, gint64 period)
{
  for (guint i = 0; i < self->n_parts; i++) {
    const Part *part = &self->parts[i];

    wopr_hum_noise_band_start (part->band,
        period * wopr_hum_period_frames (self->domains, part->domain), width_of (self, part));
  }
}

void
wopr_hum_noise_add (
    WoprHumNoise *self, guint domain, gint64 period, const WoprHumTurns *cycles, WoprHumPeriod out)
{
  for (guint i = 0; i < self->n_parts; i++) {
    const Part *part = &self->parts[i];

    if (part->domain != domain)
      continue;

    gboolean has_gains = wopr_hum_modulator_fill (part->modulator, period, cycles, self->gains);

    wopr_hum_noise_band_add (part->band, width_of (self, part), has_gains ? self->gains : NULL,
        wopr_hum_period_frames (self->domains, domain), out);
  }
}
