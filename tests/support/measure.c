#include "tests/support/measure.h"

#include <gst/fft/gstfftf64.h>

#include "dsp/core/units.h"

Signal
signal_slice (Signal signal, gdouble from_s, gdouble to_s)
{
  gsize from = wopr_seconds_to_frames (from_s, signal.rate);
  gsize to = wopr_seconds_to_frames (to_s, signal.rate);

  g_assert_cmpuint (from, <, to);
  g_assert_cmpuint (to, <=, signal.frames);
  signal.samples += from * signal.stride;
  signal.frames = to - from;
  return signal;
}

gdouble
to_db (gdouble gain)
{
  return 20.0 * log10 (gain + 1e-30);
}

/* Unlike fmax (), keeps a NaN, so that it fails whatever is asserted. */
static gdouble
worse (gdouble so_far, gdouble value)
{
  return isnan (so_far) || so_far >= value ? so_far : value;
}

gdouble
signal_peak (Signal signal)
{
  gdouble peak = 0;

  for (gsize i = 0; i < signal.frames; i++)
    peak = worse (peak, fabs (signal_at (signal, i)));
  return peak;
}

gdouble
signal_rms (Signal signal)
{
  gdouble energy = 0;

  for (gsize i = 0; i < signal.frames; i++)
    energy += signal_at (signal, i) * signal_at (signal, i);
  return sqrt (energy / (gdouble) signal.frames);
}

gdouble
signal_max_difference (Signal a, Signal b)
{
  gdouble largest = 0;

  g_assert_cmpuint (a.frames, ==, b.frames);
  for (gsize i = 0; i < a.frames; i++)
    largest = worse (largest, fabs (signal_at (a, i) - signal_at (b, i)));
  return largest;
}

gsize
signal_onset (Signal signal, gdouble threshold)
{
  gsize frame = 0;

  while (frame < signal.frames && fabs (signal_at (signal, frame)) <= threshold)
    frame++;
  return frame;
}

gsize
signal_end (Signal signal, gdouble threshold)
{
  gsize frame = signal.frames;

  while (frame > 0 && fabs (signal_at (signal, frame - 1)) <= threshold)
    frame--;
  return frame;
}

gdouble
signal_crossing_hz (Signal signal)
{
  gdouble first = 0, last = 0;
  guint crossings = 0;

  for (gsize i = 1; i < signal.frames; i++) {
    gdouble before = signal_at (signal, i - 1), after = signal_at (signal, i);

    if (before < 0 && after >= 0) {
      last = (gdouble) i - after / (after - before);
      if (crossings++ == 0)
        first = last;
    }
  }
  g_assert_cmpuint (crossings, >=, 2);
  return (crossings - 1.0) * signal.rate / (last - first);
}

static gdouble
blackman_harris (gsize index, gsize length)
{
  gdouble angle = WOPR_TAU * (gdouble) index / (gdouble) length;

  return 0.35875 - 0.48829 * cos (angle) + 0.14128 * cos (2 * angle) - 0.01168 * cos (3 * angle);
}

gdouble
signal_amplitude_at (Signal signal, gdouble freq_hz)
{
  gdouble real = 0, imaginary = 0, weight = 0;

  for (gsize i = 0; i < signal.frames; i++) {
    gdouble window = blackman_harris (i, signal.frames);
    gdouble angle = WOPR_TAU * freq_hz * (gdouble) i / signal.rate;

    real += window * signal_at (signal, i) * cos (angle);
    imaginary += window * signal_at (signal, i) * sin (angle);
    weight += window;
  }
  return 2.0 * hypot (real, imaginary) / weight;
}

/* Windows of `window_frames`, padded with zeros to `fft_frames`. */
static Spectrum *
spectrum_new_padded (Signal signal, guint window_frames, guint fft_frames)
{
  guint n_bins = fft_frames / 2 + 1, n_windows = 0;
  Spectrum *spectrum = g_malloc0 (sizeof *spectrum + n_bins * sizeof (gdouble));
  GstFFTF64 *fft = gst_fft_f64_new ((gint) fft_frames, FALSE);
  g_autofree gdouble *window = g_new (gdouble, window_frames);
  g_autofree gdouble *input = g_new0 (gdouble, fft_frames);
  g_autofree GstFFTF64Complex *bins = g_new (GstFFTF64Complex, n_bins);
  gdouble window_energy = 0;

  g_assert_cmpuint (signal.frames, >=, window_frames);
  for (guint i = 0; i < window_frames; i++) {
    window[i] = blackman_harris (i, window_frames);
    window_energy += window[i] * window[i];
  }
  for (gsize at = 0; at + window_frames <= signal.frames; at += window_frames / 2, n_windows++) {
    for (guint i = 0; i < window_frames; i++)
      input[i] = window[i] * signal_at (signal, at + i);
    gst_fft_f64_fft (fft, input, bins);
    for (guint bin = 0; bin < n_bins; bin++)
      spectrum->power[bin] += bins[bin].r * bins[bin].r + bins[bin].i * bins[bin].i;
  }
  for (guint bin = 0; bin < n_bins; bin++)
    spectrum->power[bin] *= 2.0 / (window_energy * fft_frames * n_windows);
  spectrum->n_bins = n_bins;
  spectrum->bin_hz = (gdouble) signal.rate / fft_frames;
  gst_fft_f64_free (fft);
  return spectrum;
}

Spectrum *
spectrum_new (Signal signal, guint window_frames)
{
  return spectrum_new_padded (signal, window_frames, window_frames);
}

gdouble
spectrum_band_power (const Spectrum *spectrum, gdouble low_hz, gdouble high_hz)
{
  gdouble power = 0;

  for (guint bin = 0; bin < spectrum->n_bins; bin++)
    if (bin * spectrum->bin_hz >= low_hz && bin * spectrum->bin_hz < high_hz)
      power += spectrum->power[bin];
  return power;
}

gdouble
signal_strongest_hz (Signal signal, gdouble low_hz, gdouble high_hz)
{
  g_autoptr (Spectrum) spectrum =
      spectrum_new_padded (signal, signal.frames, 1U << g_bit_storage (signal.frames));
  guint best = MAX (1, (guint) ceil (low_hz / spectrum->bin_hz));
  gdouble below, at, above;

  for (guint bin = best; bin + 1 < spectrum->n_bins && bin * spectrum->bin_hz <= high_hz; bin++)
    if (spectrum->power[bin] > spectrum->power[best])
      best = bin;
  below = log (spectrum->power[best - 1]);
  at = log (spectrum->power[best]);
  above = log (spectrum->power[best + 1]);
  return (best + 0.5 * (below - above) / (below - 2 * at + above)) * spectrum->bin_hz;
}
