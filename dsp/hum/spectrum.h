/* How a noise's power is spread over frequency. */
#pragma once

#include <glib.h>

#define WOPR_HUM_MAX_SPECTRUM_POINTS 256

/* Under a hundredth of an octave each, across the range of hearing. */
#define WOPR_HUM_SPECTRUM_CELLS 2048

typedef struct {
  gdouble freq_hz, density_db;
} WoprHumSpectrumPoint;

/* Cumulative, so that the power of any band, however narrow the peaks in it, is one subtraction. */
typedef struct {
  gdouble low_hz, high_hz;
  guint64 key; /* a hash of the points' frequencies */
  gdouble low_octave, cells_per_octave;
  gdouble below[WOPR_HUM_SPECTRUM_CELLS + 2]; /* the share under each cell; then 1, twice */
} WoprHumSpectrum;

/* Straight between the points on a log axis. Their frequencies never fall, and the last is above
 * the first. Free with g_free (). */
WoprHumSpectrum *wopr_hum_spectrum_new (const WoprHumSpectrumPoint *points, guint n_points);

/* The share of the power under 2^octave Hz. */
static inline gdouble
wopr_hum_spectrum_below (const WoprHumSpectrum *self, gdouble octave)
{
  gdouble at = (octave - self->low_octave) * self->cells_per_octave;

  at = CLAMP (at, 0, WOPR_HUM_SPECTRUM_CELLS);

  const gdouble *cell = self->below + (gint) at;

  return cell[0] + (at - (gint) at) * (cell[1] - cell[0]);
}
