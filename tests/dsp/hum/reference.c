/* Holds the built-in hum to the figures of the original synthesiser, over 120 s of 20 seeds. */
#include "tests/dsp/hum/recording.h"

#define N_SEEDS 20
#define N_MUST_HOLD 18
#define LENGTH_S 120
#define ENVELOPE_RATE 100
#define NO_LIMIT (-300)

/* Thinned to about 6 kHz, which keeps every band but the top one. `top` is at the full rate. */
typedef struct {
  Signal left, right, middle, top;
  Spectrum *spectrum, *top_spectrum;
  gfloat *samples;
} Views;

typedef struct Row Row;

struct Row {
  const gchar *name;
  gdouble (*measure) (const Views *views, const Row *row);
  gdouble min, max;
  gdouble low_hz, high_hz;
};

static Views
record_views (const gchar *options, guint seed)
{
  guint rate = seed % 2 == 0 ? 48000 : 44100, step = seed % 2 == 0 ? 8 : 7;
  g_autoptr (Recording) recording =
      recording_new ((Setup){.options = options, .seed = seed, .rate = rate});
  gsize frames = (gsize) LENGTH_S * rate / step, top_frames = (gsize) 2 * rate;
  gfloat *samples = g_new (gfloat, 3 * frames + top_frames), *top = samples + 3 * frames;
  g_autofree gfloat *second = g_new (gfloat, (gsize) 2 * rate);
  Views v = {{samples, frames, 1, rate / step}, {samples + frames, frames, 1, rate / step},
      {samples + 2 * frames, frames, 1, rate / step}, {top, top_frames, 1, rate}, NULL, NULL,
      samples};

  for (gsize at = 0, frame = 0; at < frames; frame += rate) {
    wopr_hum_render (recording->hum, second, rate);
    for (gsize i = 0; i < rate; i += step, at++) {
      samples[at] = second[2 * i];
      samples[frames + at] = second[2 * i + 1];
      samples[2 * frames + at] = (second[2 * i] + second[2 * i + 1]) / 2;
    }
    for (gsize i = 0; i < rate && frame < top_frames; i++)
      top[frame + i] = (second[2 * i] + second[2 * i + 1]) / 2;
  }
  /* As long as 32,768 frames at the full rate. */
  v.spectrum = spectrum_new (v.middle, 4096);
  v.top_spectrum = spectrum_new (v.top, 8192);
  return v;
}

static gdouble
mean_of (const gfloat *values, gsize n)
{
  gdouble sum = 0;

  for (gsize i = 0; i < n; i++)
    sum += values[i];
  return sum / (gdouble) n;
}

/* Returns the mean, and takes it away. */
static gdouble
centre (gfloat *values, gsize n)
{
  gdouble mean = mean_of (values, n);

  for (gsize i = 0; i < n; i++)
    values[i] -= (gfloat) mean;
  return mean;
}

static gdouble
deviation_of (gfloat *values, gsize n)
{
  centre (values, n);
  return signal_rms ((Signal){values, n, 1, 1});
}

static gdouble
peak_hz (const Spectrum *spectrum, gdouble low_hz, gdouble high_hz)
{
  guint best = (guint) ceil (low_hz / spectrum->bin_hz);
  gdouble below, at, above;

  for (guint bin = best; bin * spectrum->bin_hz <= high_hz; bin++)
    if (spectrum->power[bin] > spectrum->power[best])
      best = bin;
  below = log (spectrum->power[best - 1]);
  at = log (spectrum->power[best]);
  above = log (spectrum->power[best + 1]);
  return (best + 0.5 * (below - above) / (below - 2 * at + above)) * spectrum->bin_hz;
}

static gdouble
level (const Views *v, const Row *row)
{
  return to_db (hypot (signal_rms (v->left), signal_rms (v->right)) / G_SQRT2);
}

static gdouble
crest (const Views *v, const Row *row)
{
  return to_db (fmax (signal_peak (v->left), signal_peak (v->right))) - level (v, row);
}

static gdouble
correlation (const Views *v, const Row *row)
{
  return signal_correlation (v->left, v->right);
}

static gdouble
balance (const Views *v, const Row *row)
{
  return to_db (signal_rms (v->left) / signal_rms (v->right));
}

static gdouble
strongest (const Views *v, const Row *row)
{
  g_autoptr (Spectrum) spectrum = spectrum_new (signal_thinned (v->middle, 10), 4096);

  return peak_hz (spectrum, 20, 280);
}

/* By Goertzel's method, in steps of 0.1 Hz, where the spread is about 0.45 Hz. */
static gdouble
hann_peak_hz (Signal signal, gdouble low_hz, gdouble high_hz)
{
  g_autofree gdouble *windowed = g_new (gdouble, signal.frames);
  gdouble best_hz = 0, best_power = 0;

  for (gsize i = 0; i < signal.frames; i++)
    windowed[i] =
        signal_at (signal, i) * wopr_raised_cosine (1 - fabs (2.0 * i / signal.frames - 1));
  for (guint step = 0; low_hz + 0.1 * step <= high_hz; step++) {
    gdouble freq_hz = low_hz + 0.1 * step, k = 2 * cos (WOPR_TAU * freq_hz / signal.rate), a = 0,
            b = 0;

    for (gsize i = 0; i < signal.frames; i++) {
      gdouble next = (windowed[i] - b) + k * a;

      b = a;
      a = next;
    }
    if (a * a + b * b - k * a * b > best_power) {
      best_power = a * a + b * b - k * a * b;
      best_hz = freq_hz;
    }
  }
  return best_hz;
}

static gdouble
spread (const Views *v, const Row *row)
{
  gfloat peaks_hz[LENGTH_S / 2];
  gdouble mean_hz;

  for (guint i = 0; i < G_N_ELEMENTS (peaks_hz); i++)
    peaks_hz[i] = (gfloat) hann_peak_hz (
        signal_slice (signal_thinned (v->middle, 10), 2 * i, 2 * i + 2), row->low_hz, row->high_hz);
  mean_hz = centre (peaks_hz, G_N_ELEMENTS (peaks_hz));
  return 100 * deviation_of (peaks_hz, G_N_ELEMENTS (peaks_hz)) / mean_hz;
}

/* As a share of its mean, and about that mean. */
static Signal
envelope (const Views *v, gfloat values[LENGTH_S * ENVELOPE_RATE])
{
  Signal signal = {values, (gsize) LENGTH_S * ENVELOPE_RATE, 1, ENVELOPE_RATE};
  gsize span = v->middle.rate / ENVELOPE_RATE;
  gdouble mean;

  for (gsize i = 0; i < signal.frames; i++) {
    values[i] = 0;
    for (gsize frame = i * span; frame < (i + 1) * span; frame++)
      values[i] += (gfloat) fabs (signal_at (v->middle, frame));
  }
  mean = centre (values, signal.frames);
  for (gsize i = 0; i < signal.frames; i++)
    values[i] /= (gfloat) mean;
  return signal;
}

static gdouble
throb (const Views *v, const Row *row)
{
  gfloat values[LENGTH_S * ENVELOPE_RATE];
  g_autoptr (Spectrum) spectrum = spectrum_new (envelope (v, values), 1024);

  return peak_hz (spectrum, row->low_hz, row->high_hz);
}

static gdouble
depth (const Views *v, const Row *row)
{
  gfloat values[LENGTH_S * ENVELOPE_RATE];

  return signal_rms (envelope (v, values));
}

static gdouble
unsteadiness (const Views *v, const Row *row)
{
  gfloat levels_db[2 * LENGTH_S];

  for (guint i = 0; i < G_N_ELEMENTS (levels_db); i++)
    levels_db[i] = (gfloat) to_db (signal_rms (signal_slice (v->middle, i / 2.0, (i + 1) / 2.0)));
  return deviation_of (levels_db, G_N_ELEMENTS (levels_db));
}

static gdouble
band (const Views *v, const Row *row)
{
  const Spectrum *spectrum = isinf (row->high_hz) ? v->top_spectrum : v->spectrum;

  return 10 *
      log10 (spectrum_band_power (spectrum, row->low_hz, row->high_hz) /
          spectrum_band_power (spectrum, 0, INFINITY));
}

static void
hold_to (const gchar *options, const Row *rows, guint n_rows)
{
  g_autofree gdouble *values = g_new (gdouble, (gsize) n_rows * N_SEEDS);

  for (guint seed = 0; seed < N_SEEDS; seed++) {
    Views views = record_views (options, seed);

    for (guint row = 0; row < n_rows; row++)
      values[row * N_SEEDS + seed] = rows[row].measure (&views, &rows[row]);
    g_free (views.spectrum);
    g_free (views.top_spectrum);
    g_free (views.samples);
  }
  for (guint row = 0; row < n_rows; row++) {
    gdouble least = INFINITY, most = -INFINITY;
    guint n_held = 0;

    for (guint seed = 0; seed < N_SEEDS; seed++) {
      gdouble value = values[row * N_SEEDS + seed];

      n_held += value >= rows[row].min && value <= rows[row].max;
      least = fmin (least, value);
      most = fmax (most, value);
    }
    g_test_message ("%s: %.5g to %.5g, %u seeds in range", rows[row].name, least, most, n_held);
    if (n_held < N_MUST_HOLD)
      g_test_fail ();
  }
}

#define BAND(low_hz, high_hz, min, max) \
  { \
#low_hz "-" #high_hz " Hz", band, min, max, low_hz, high_hz \
  }
#define BAND_NEAR(low_hz, high_hz, level_db, tolerance) \
  BAND (low_hz, high_hz, (level_db) - (tolerance), (level_db) + (tolerance))

static void
test_defaults_measure_as_the_original (void)
{
  static const Row rows[] = {
      {"level, dBFS", level, -18.9, -17.1, 0, 0},
      {"crest factor, dB", crest, 10.3, 13.8, 0, 0},
      {"correlation", correlation, 0.955, 0.982, 0, 0},
      {"balance, dB", balance, -0.5, 0.5, 0, 0},
      {"strongest partial, Hz", strongest, 124.34, 125.54, 0, 0},
      {"its spread, %", spread, 0.22, 0.52, 122.5, 127.5},
      {"throb, Hz", throb, 3.4, 4.1, 2, 10},
      {"depth", depth, 0.41, 0.53, 0, 0},
      {"level between half seconds, dB", unsteadiness, 0.8, 1.9, 0, 0},
      BAND_NEAR (20, 40, -51.3, 1.5),
      BAND_NEAR (40, 80, -45.6, 1.5),
      BAND_NEAR (160, 315, -24.1, 1.5),
      BAND_NEAR (315, 630, -34.0, 3),
      BAND_NEAR (630, 1250, -33.6, 3),
      BAND_NEAR (1250, 2500, -49.6, 3),
  };

  hold_to (NULL, rows, G_N_ELEMENTS (rows));
}

static void
test_without_bursts_the_top_is_empty (void)
{
  static const Row rows[] = {
      BAND (630, 1250, NO_LIMIT, -70),
      BAND (1250, 2500, NO_LIMIT, -78),
      BAND (2500, INFINITY, NO_LIMIT, -86),
  };

  hold_to ("bursts=0", rows, G_N_ELEMENTS (rows));
}

static void
test_hiss_measures_as_the_recording (void)
{
  static const Row rows[] = {
      BAND_NEAR (160, 315, -19.0, 1.5),
      BAND_NEAR (315, 630, -23.3, 1.5),
      BAND_NEAR (630, 1250, -32.7, 1.5),
      BAND (5000, INFINITY, NO_LIMIT, -75),
  };

  hold_to ("bursts=0 hiss=1 hiss-level=-16", rows, G_N_ELEMENTS (rows));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func (
      "/hum/reference/defaults-measure-as-the-original", test_defaults_measure_as_the_original);
  g_test_add_func (
      "/hum/reference/without-bursts-the-top-is-empty", test_without_bursts_the_top_is_empty);
  g_test_add_func (
      "/hum/reference/hiss-measures-as-the-recording", test_hiss_measures_as_the_recording);
  return g_test_run ();
}
