#include "dsp/hum/spectrum.h"

#include "dsp/core/random.h"

#define CELLS WOPR_HUM_SPECTRUM_CELLS

/* Adds the power between two points to the cells that it falls in. Power per octave is exponential
 * between them. */
static void
add_segment (WoprHumSpectrum *self, WoprHumSpectrumPoint from, WoprHumSpectrumPoint to)
{
  gdouble start = (log2 (from.freq_hz) - self->low_octave) * self->cells_per_octave;
  gdouble end = MIN ((log2 (to.freq_hz) - self->low_octave) * self->cells_per_octave, CELLS);
  gdouble first = from.density_db * (G_LN10 / 10) + log (from.freq_hz);
  gdouble last = to.density_db * (G_LN10 / 10) + log (to.freq_hz);

  for (guint cell = (guint) start; start < end && cell < end; cell++) {
    gdouble low = MAX (start, cell), high = MIN (end, cell + 1);
    gdouble slope = (last - first) / (end - start), rise = slope * (high - low);

    self->below[cell + 1] +=
        exp (first + slope * (low - start)) * (high - low) * (rise != 0 ? expm1 (rise) / rise : 1);
  }
}

WoprHumSpectrum *
wopr_hum_spectrum_new (const WoprHumSpectrumPoint *points, guint n_points)
{
  WoprHumSpectrum *self = g_new0 (WoprHumSpectrum, 1);

  self->low_hz = points[0].freq_hz;
  self->high_hz = points[n_points - 1].freq_hz;
  self->low_octave = log2 (self->low_hz);
  self->cells_per_octave = CELLS / (log2 (self->high_hz) - self->low_octave);
  for (guint i = 0; i < n_points; i++)
    self->key = wopr_hash (self->key, (guint64) points[i].freq_hz);
  for (guint i = 1; i < n_points; i++)
    add_segment (self, points[i - 1], points[i]);
  for (guint cell = 1; cell <= CELLS + 1; cell++)
    self->below[cell] += self->below[cell - 1];
  for (guint cell = 1; cell <= CELLS + 1; cell++)
    self->below[cell] /= self->below[CELLS + 1];
  return self;
}
