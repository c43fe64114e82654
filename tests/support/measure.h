/* Measurements of rendered sound, shared by the C tests. */
#pragma once

#include <glib.h>

/* One channel of a render, borrowed. */
typedef struct {
  const gfloat *samples;
  gsize frames;
  guint stride;
  guint rate;
} Signal;

static inline gdouble
signal_at (Signal signal, gsize frame)
{
  return signal.samples[frame * signal.stride];
}

Signal signal_slice (Signal signal, gdouble from_s, gdouble to_s);

gdouble to_db (gdouble gain);
gdouble signal_peak (Signal signal);
gdouble signal_rms (Signal signal);
gdouble signal_max_difference (Signal a, Signal b);

/* The first frame above `threshold`, and one past the last. `frames` and 0 if there is none. */
gsize signal_onset (Signal signal, gdouble threshold);
gsize signal_end (Signal signal, gdouble threshold);

/* From the first and last rising zero crossings, interpolated. */
gdouble signal_crossing_hz (Signal signal);

/* The peak amplitude of the sine at `freq_hz`, through a Blackman-Harris window. */
gdouble signal_amplitude_at (Signal signal, gdouble freq_hz);

/* The frequency of the strongest sine within a band. */
gdouble signal_strongest_hz (Signal signal, gdouble low_hz, gdouble high_hz);

/* Welch's method: Blackman-Harris windows that overlap by half. The bins add up to the mean square.
 */
typedef struct {
  gdouble bin_hz;
  guint n_bins;
  gdouble power[];
} Spectrum;

Spectrum *spectrum_new (Signal signal, guint window_frames);
gdouble spectrum_band_power (const Spectrum *spectrum, gdouble low_hz, gdouble high_hz);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Spectrum, g_free)

#define assert_near(value, expected, tolerance) \
  G_STMT_START \
  { \
    gdouble measured_ = (value); \
    g_assert_cmpfloat (measured_, >=, (expected) - (tolerance)); \
    g_assert_cmpfloat (measured_, <=, (expected) + (tolerance)); \
  } \
  G_STMT_END
