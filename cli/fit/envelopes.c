#include "cli/fit/envelopes.h"

#include <string.h>

#include "cli/fit/numbers.h"
#include "cli/fit/transform.h"

/* Under this much of a window, leakage from strong tones would count for too much. */
#define MIN_WEIGHT 0.1

/* Outside these, sound may be strong, but its fluctuation is not heard. */
#define LOW_HZ 50
#define HIGH_HZ 16000

/* Shifts one band of a spectrum down to 0 Hz, where a short inverse transform gives it. */
typedef struct {
  guint low_hz, high_hz;
  guint factor, size; /* `factor` samples to each of the envelope's */
  GstFFTF32 *inverse;
  GstFFTF32Complex *bins;
  gfloat *real, *imaginary;
} Band;

static Band
band_new (guint index)
{
  Band band = {.low_hz = MAX (wopr_fit_edges_hz[index], LOW_HZ),
      .high_hz = MIN (wopr_fit_edges_hz[index + 1], HIGH_HZ)};
  guint width_hz = band.high_hz - band.low_hz;

  band.factor = gst_fft_next_fast_length (2 * (width_hz + 2) / WOPR_ENVELOPE_RATE + 1);
  band.size = band.factor * WOPR_ENVELOPE_RATE;
  band.inverse = gst_fft_f32_new ((gint) band.size, TRUE);
  band.bins = g_new0 (GstFFTF32Complex, band.size / 2 + 1);
  band.real = g_new (gfloat, band.size);
  band.imaginary = g_new (gfloat, band.size);
  return band;
}

static void
band_clear (Band *band)
{
  gst_fft_f32_free (band->inverse);
  g_free (band->bins);
  g_free (band->real);
  g_free (band->imaginary);
}

/* Leaves the magnitude of the band's analytic signal in `real`. */
static void
find_magnitude (Band *band, const GstFFTF32Complex *spectrum, const gboolean *is_cut)
{
  GstFFTF32Complex *bins = band->bins + 1;
  guint n = band->high_hz - band->low_hz;

  for (guint i = 0, hz = band->low_hz; i < n; i++, hz++) {
    /* The sign moves the window's centre back from the start to the middle. */
    gfloat sign = hz % 2 == 0 ? 1 : -1, gain = is_cut != NULL && is_cut[hz] ? 0 : sign;

    bins[i] = (GstFFTF32Complex){gain * spectrum[hz].r, gain * spectrum[hz].i};
  }
  gst_fft_f32_inverse_fft (band->inverse, band->bins, band->real);
  for (guint i = 0; i < n; i++)
    bins[i] = (GstFFTF32Complex){bins[i].i, -bins[i].r};
  gst_fft_f32_inverse_fft (band->inverse, band->bins, band->imaginary);
  for (guint i = 0; i < band->size; i++)
    band->real[i] = sqrtf (band->real[i] * band->real[i] + band->imaginary[i] * band->imaginary[i]);
}

/* Decimates under a triangle. A second `window` hides the ringing of a filter at the ends. */
static void
add_magnitude (const Band *band, const gfloat *window, gfloat *envelope)
{
  const gfloat *magnitude = band->real;
  gfloat step = 1 / (gfloat) band->factor;

  for (gsize i = 0; i + 1 < WOPR_ENVELOPE_RATE; i++, magnitude += band->factor) {
    gfloat sum = 0, later = 0;

    for (guint j = 0; j < band->factor; j++) {
      sum += magnitude[j];
      later += magnitude[j] * (gfloat) j;
    }
    envelope[i] += (sum - later * step) * step * window[i * WOPR_ENVELOPE_DECIMATION];
    envelope[i + 1] += later * step * step * window[(i + 1) * WOPR_ENVELOPE_DECIMATION];
  }
}

gdouble
wopr_envelope_response (gdouble freq_hz)
{
  return wopr_square (wopr_sinc (freq_hz / WOPR_ENVELOPE_RATE));
}

/* Returns the mean. */
static gdouble
normalise (const WoprEnvelopes *self, gfloat *envelope, const gdouble *weights)
{
  gdouble sum = 0, mean;

  for (gsize i = 0; i < self->length; i++)
    sum += self->is_known[i] ? envelope[i] / weights[i] : 0;
  mean = sum / (self->known_s * WOPR_ENVELOPE_RATE);
  for (gsize i = 0; i < self->length; i++)
    envelope[i] =
        self->is_known[i] && mean > 0 ? (gfloat) (envelope[i] / weights[i] / mean - 1) : 0;
  return mean;
}

/* Adds up the envelopes of the clip's windows, and in `weights` the windows themselves. */
static void
add_windows (WoprEnvelopes *self, const WoprClip *clip, const gboolean *is_cut, gdouble *weights)
{
  g_autoptr (GArray) starts = wopr_clip_windows (clip);
  g_autoptr (WoprTransform) transform = wopr_transform_new (WOPR_FIT_WINDOW, WOPR_FIT_WINDOW);
  Band bands[WOPR_FIT_BANDS];

  for (guint b = 0; b < WOPR_FIT_BANDS; b++)
    bands[b] = band_new (b);
  for (guint w = 0; w < starts->len; w++) {
    gsize start = g_array_index (starts, gsize, w), at = start / WOPR_ENVELOPE_DECIMATION;

    wopr_transform_run (transform, clip->samples + WOPR_STEREO * start, WOPR_STEREO);
    for (guint b = 0; b < WOPR_FIT_BANDS; b++) {
      find_magnitude (&bands[b], transform->bins, is_cut);
      add_magnitude (&bands[b], transform->window, self->bands[b] + at);
    }
    for (gsize i = 0; i < WOPR_ENVELOPE_RATE; i++)
      weights[at + i] += wopr_square (transform->window[i * WOPR_ENVELOPE_DECIMATION]);
  }
  for (guint b = 0; b < WOPR_FIT_BANDS; b++)
    band_clear (&bands[b]);
}

WoprEnvelopes *
wopr_envelopes_new (const WoprClip *clip, const gboolean *is_cut)
{
  WoprEnvelopes *self = g_new0 (WoprEnvelopes, 1);
  gsize length = clip->n_frames / WOPR_ENVELOPE_DECIMATION;
  g_autofree gdouble *weights = g_new0 (gdouble, length);

  self->length = length;
  self->is_known = g_new0 (gboolean, length);
  for (guint b = 0; b < WOPR_FIT_BANDS; b++)
    self->bands[b] = g_new0 (gfloat, length);
  add_windows (self, clip, is_cut, weights);
  for (gsize i = 0; i < length; i++) {
    self->is_known[i] = weights[i] > MIN_WEIGHT;
    self->known_s += self->is_known[i] ? 1.0 / WOPR_ENVELOPE_RATE : 0;
  }
  for (guint b = 0; b < WOPR_FIT_BANDS; b++)
    self->means[b] = normalise (self, self->bands[b], weights);
  return self;
}

void
wopr_envelopes_free (WoprEnvelopes *self)
{
  for (guint b = 0; b < WOPR_FIT_BANDS; b++)
    g_free (self->bands[b]);
  g_free (self->is_known);
  g_free (self);
}

gdouble *
wopr_envelopes_spectrum (const WoprEnvelopes *self, guint band, guint window_s)
{
  guint length = MIN (window_s * WOPR_ENVELOPE_RATE, self->length);
  guint n_hops = 4 * (self->length - length) / length + 1;
  g_autoptr (WoprTransform) transform = wopr_transform_new (length, 2 * (WOPR_ENVELOPE_BINS - 1));
  gdouble *power = g_new0 (gdouble, WOPR_ENVELOPE_BINS), known = G_MINDOUBLE;

  for (guint hop = 0; hop <= n_hops; hop++) {
    gsize start = (self->length - length) * hop / n_hops;

    wopr_transform_run (transform, self->bands[band] + start, 1);
    for (guint bin = 0; bin < WOPR_ENVELOPE_BINS; bin++)
      power[bin] += wopr_transform_power (transform, bin);
    for (guint i = 0; i < length; i++)
      known += self->is_known[start + i] * wopr_square (transform->window[i]) / (0.375 * length);
  }
  for (guint bin = 0; bin < WOPR_ENVELOPE_BINS; bin++)
    power[bin] /= known;
  return power;
}
