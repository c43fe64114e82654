#include "dsp/cue/bank/bandwidth.h"

#include <gst/fft/gstfftf32.h>

#include "dsp/core/units.h"

#define WINDOW_FRAMES 128
#define N_BINS (WINDOW_FRAMES / 2 + 1)
/* One window is taken from each stretch of this length. */
#define STRETCH_FRAMES 1024
/* Aliases and images under 0.4 of the rate may each have this much of the power: -63 dB. */
#define CLEAN_BAND 0.4
#define MAX_SHARE 5e-7

/* The frame with the largest second difference, so that a short bright sound is not missed. */
static gssize
find_brightest (const gfloat *samples, gssize first, gssize end)
{
  gssize brightest = first;
  gfloat most = 0;

  /* An odd stride cannot fall in step with a tone near Nyquist. */
  for (gssize i = first; i < end; i += 5) {
    gfloat bend = fabsf (samples[i - 1] - 2 * samples[i] + samples[i + 1]);

    if (bend > most) {
      most = bend;
      brightest = i;
    }
  }
  return brightest;
}

/* The most power that each bin has at any time. */
static void
find_peak_spectrum (const WoprSample *sample, gfloat power[N_BINS])
{
  GstFFTF32 *fft = gst_fft_f32_new (WINDOW_FRAMES, FALSE);
  gfloat window[WINDOW_FRAMES], windowed[WINDOW_FRAMES];
  GstFFTF32Complex bins[N_BINS];
  gssize frames = sample->frames;

  for (guint i = 0; i < WINDOW_FRAMES; i++)
    window[i] = (gfloat) pow (sin (G_PI * i / WINDOW_FRAMES), 6);
  for (guint c = 0; c < 2 && sample->samples[c] != NULL; c++) {
    for (gssize at = 0; at < frames; at += STRETCH_FRAMES) {
      gssize first = find_brightest (sample->samples[c], at, MIN (at + STRETCH_FRAMES, frames)) -
          WINDOW_FRAMES / 2;

      for (gssize i = first; i < first + WINDOW_FRAMES; i++)
        windowed[i - first] = i >= 0 && i < frames ? window[i - first] * sample->samples[c][i] : 0;
      gst_fft_f32_fft (fft, windowed, bins);
      for (guint bin = 0; bin < N_BINS; bin++)
        power[bin] = MAX (power[bin], bins[bin].r * bins[bin].r + bins[bin].i * bins[bin].i);
    }
  }
  gst_fft_f32_free (fft);
}

/* What the short filter puts out in a bin. Those past Nyquist hold images, which fall in dB along
 * this curve. */
static gdouble
filtered_power (const gfloat *power, guint bin)
{
  gdouble past = (gdouble) bin / WINDOW_FRAMES - 0.5;

  if (past <= 0)
    return power[bin];
  return power[WINDOW_FRAMES - bin] * pow (10, -0.6 - 9 * past - 150 * past * past);
}

void
wopr_sample_measure_bandwidth (WoprSample *sample)
{
  gfloat power[N_BINS] = {0};
  gdouble limit = 0, above = 0, below = 0;
  guint highest = WINDOW_FRAMES, lowest_image = N_BINS - 1;

  find_peak_spectrum (sample, power);
  for (guint bin = 0; bin < N_BINS; bin++)
    limit += MAX_SHARE * power[bin];
  while (highest > 1 && (above += filtered_power (power, highest)) <= limit)
    highest--;
  while (lowest_image < WINDOW_FRAMES && (below += filtered_power (power, lowest_image)) <= limit)
    lowest_image++;
  sample->max_step = (1 - CLEAN_BAND) * WINDOW_FRAMES / highest;
  sample->min_step = below > limit ? CLEAN_BAND * WINDOW_FRAMES / lowest_image : 0;
}
