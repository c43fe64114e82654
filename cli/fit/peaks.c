#include "cli/fit/peaks.h"

#include "cli/fit/numbers.h"

static gint
compare_powers (gconstpointer a, gconstpointer b)
{
  const WoprPeak *first = a, *second = b;

  return (first->power < second->power) - (first->power > second->power);
}

/* The top of a parabola through three levels in dB. */
static gdouble
offset_of_top (const gdouble *power)
{
  gdouble before = wopr_power_to_db (power[-1]), after = wopr_power_to_db (power[1]);
  gdouble bend = 2 * wopr_power_to_db (power[0]) - before - after;

  return bend > 0 ? (after - before) / (2 * bend) : 0;
}

GArray *
wopr_find_peaks (
    const gdouble *power, const gdouble *floor, guint from, guint to, gdouble min_height)
{
  GArray *peaks = g_array_new (FALSE, FALSE, sizeof (WoprPeak));

  for (guint bin = from; bin < to; bin++) {
    const gdouble *at = power + bin;

    if (*at > min_height * floor[bin] && *at > fmax (at[-1], at[-2]) &&
        *at >= fmax (at[1], at[2])) {
      WoprPeak peak = {
          bin + offset_of_top (at), wopr_sum (power, bin - 2, bin + 3), *at / (floor[bin] + 1e-20)};

      g_array_append_val (peaks, peak);
    }
  }
  g_array_sort (peaks, compare_powers);
  return peaks;
}
