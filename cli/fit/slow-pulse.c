#include "cli/fit/slow-pulse.h"

#include "cli/fit/numbers.h"

#define HIGHEST_HZ 2.0
#define MIN_TURNS 4.5

/* The search uses means of this many samples of the envelope, and so many parts of a turn. */
#define DECIMATION 20
#define COARSE_RATE ((gdouble) WOPR_ENVELOPE_RATE / DECIMATION)
#define PARTS 32

/* A few random gusts can pass for a rhythm, so one band must repeat well. The others then need
 * only be like it. */
#define MIN_REPETITION 0.75
#define MIN_SHARED_REPETITION 0.2
#define MIN_VARIANCE 0.01

/* A multiple of the rate is the true one if it repeats nearly as well. */
#define MULTIPLE_SHARE 0.85

/* A pulse widens a layer's spectrum by its highest harmonic. */
#define LOWEST_BAND_GAINS 12

typedef struct {
  gdouble *values; /* NAN where the envelope is not known */
  gsize length;
  gdouble known_s, variance;
} Coarse;

/* On a log scale, or the few samples at the top of a tick would outweigh the rest. */
static Coarse
decimate (const WoprEnvelopes *envelopes, guint band)
{
  gsize length = envelopes->length / DECIMATION;
  Coarse coarse = {g_new (gdouble, length), length, .known_s = envelopes->known_s};
  gdouble sum = 0, squares = 0, n = G_MINDOUBLE;

  for (gsize i = 0; i < length; i++) {
    gdouble level = 1;

    for (gsize j = i * DECIMATION; j < (i + 1) * DECIMATION; j++)
      level += envelopes->is_known[j] ? envelopes->bands[band][j] / DECIMATION : NAN;
    coarse.values[i] = isnan (level) ? NAN : log (fmax (level, 0.01));
    if (!isnan (level)) {
      sum += coarse.values[i];
      squares += wopr_square (coarse.values[i]);
      n++;
    }
  }
  for (gsize i = 0; i < length; i++)
    coarse.values[i] -= sum / n;
  coarse.variance = squares / n - wopr_square (sum / n);
  return coarse;
}

/* The mean correlation of one turn with another: 1 if all are alike, and 0 by chance. */
static gdouble
repetition (const Coarse *coarse, gdouble freq_hz)
{
  gdouble sums[PARTS] = {0}, counts[PARTS] = {0}, squares = 0, n = 0;
  /* With more parts than samples, a tick would seem to repeat at multiples of its rate. */
  guint n_parts = (guint) CLAMP (COARSE_RATE / freq_hz, 2, PARTS);
  gdouble step = freq_hz * n_parts / COARSE_RATE, turns = freq_hz * coarse->known_s;

  if (coarse->variance < MIN_VARIANCE)
    return 0;
  for (gsize i = 0; i < coarse->length; i++)
    if (!isnan (coarse->values[i])) {
      guint part = (guint) ((gdouble) i * step) % n_parts;

      sums[part] += coarse->values[i];
      counts[part]++;
    }
  for (guint part = 0; part < n_parts; part++) {
    squares += wopr_square (sums[part]) / fmax (counts[part], 1);
    n += counts[part];
  }
  return (turns * squares / (n * coarse->variance) - 1) / (turns - 1);
}

static gdouble
best_repetition (const Coarse *bands, gdouble freq_hz)
{
  gdouble best = 0;

  for (guint band = 0; band < WOPR_FIT_BANDS; band++)
    best = fmax (best, repetition (&bands[band], freq_hz));
  return best;
}

static gdouble
find_rate_hz (const Coarse *bands)
{
  gdouble lowest_hz = MIN_TURNS / bands->known_s, best_hz = 0, best = MIN_REPETITION;
  gdouble step_hz = COARSE_RATE / (PARTS * (gdouble) bands->length);

  for (guint step = 0; lowest_hz + step * step_hz <= HIGHEST_HZ; step++) {
    gdouble found = best_repetition (bands, lowest_hz + step * step_hz);

    if (found > best) {
      best = found;
      best_hz = lowest_hz + step * step_hz;
    }
  }
  for (guint k = best_hz > 0 ? PARTS / 2 : 0; k > 1; k--)
    if (best_repetition (bands, k * best_hz) > MULTIPLE_SHARE * best)
      return k * best_hz <= HIGHEST_HZ ? k * best_hz : 0;
  return best_hz;
}

static guint
gain_index (const WoprFitPulse *pulse, gsize sample, gdouble freq_hz)
{
  return lround ((gdouble) sample * freq_hz * pulse->n_gains / WOPR_ENVELOPE_RATE) % pulse->n_gains;
}

/* The RMS of each part of a turn, which keeps a short tick's power. The gains' mean is 1. */
static WoprFitPulse
fold (const WoprEnvelopes *envelopes, guint band, guint cycle, gdouble freq_hz)
{
  WoprFitPulse pulse = {cycle, .n_gains = band == 0 ? LOWEST_BAND_GAINS : WOPR_FIT_MAX_GAINS};
  gdouble counts[WOPR_FIT_MAX_GAINS] = {0}, mean;

  for (gsize i = 0; i < envelopes->length; i++)
    if (envelopes->is_known[i]) {
      pulse.gains[gain_index (&pulse, i, freq_hz)] += wopr_square (1 + envelopes->bands[band][i]);
      counts[gain_index (&pulse, i, freq_hz)]++;
    }
  for (guint i = 0; i < pulse.n_gains; i++)
    pulse.gains[i] = counts[i] > 0 ? sqrt (pulse.gains[i] / counts[i]) : 1;
  mean = wopr_sum (pulse.gains, 0, pulse.n_gains) / pulse.n_gains;
  for (guint i = 0; i < pulse.n_gains; i++)
    pulse.gains[i] /= mean;
  return pulse;
}

static void
add_pulse (WoprFitModel *model, WoprEnvelopes *envelopes, guint band, gdouble freq_hz)
{
  WoprFitLayer *layer = &model->layers[band];
  WoprFitPulse pulse = fold (envelopes, band, model->n_cycles, freq_hz);

  layer->pulses[layer->n_pulses++] = pulse;
  for (gsize i = 0; i < envelopes->length; i++)
    wopr_envelopes_divide (envelopes, band, i, pulse.gains[gain_index (&pulse, i, freq_hz)]);
}

gdouble
wopr_fit_slow_pulse (WoprFitModel *model, WoprEnvelopes *envelopes)
{
  Coarse bands[WOPR_FIT_BANDS];
  gdouble freq_hz;

  for (guint band = 0; band < WOPR_FIT_BANDS; band++) {
    bands[band] = decimate (envelopes, band);
    if (!wopr_fit_can_pulse (model, band))
      bands[band].variance = 0;
  }
  freq_hz = find_rate_hz (bands);
  for (guint band = 0; band < WOPR_FIT_BANDS; band++) {
    if (freq_hz > 0 && repetition (&bands[band], freq_hz) > MIN_SHARED_REPETITION)
      add_pulse (model, envelopes, band, freq_hz);
    g_free (bands[band].values);
  }
  if (freq_hz > 0)
    model->cycles_hz[model->n_cycles++] = freq_hz;
  return freq_hz;
}
