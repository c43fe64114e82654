/* Small pieces of arithmetic and statistics that the analysis shares. */
#pragma once

#include "dsp/core/units.h"

/* Silence is -200 dB. */
static inline gdouble
wopr_power_to_db (gdouble power)
{
  return 10 * log10 (power + 1e-20);
}

static inline gdouble
wopr_db_to_power (gdouble level_db)
{
  return exp (level_db * (G_LN10 / 10));
}

static inline gdouble
wopr_square (gdouble value)
{
  return value * value;
}

/* Of values[from] up to, but without, values[to]. */
gdouble wopr_sum (const gdouble *values, gsize from, gsize to);

/* The value that `share` of the values lie under. There must be at least one. */
gdouble wopr_quantile (const gdouble *values, gsize n, gdouble share);

/* The median of the values within `reach` of each. Near the start the reach shrinks on both sides,
 * so that the top of a slope is not taken for a peak. `n` is over twice the reach. */
void wopr_running_median (const gdouble *values, gint n, gint reach, gdouble *medians);

/* The ratio to its median that a bin of noise, averaged over so many spectra, passes about once in
 * 100,000 bins. */
gdouble wopr_chance_height (gdouble n_averages);
