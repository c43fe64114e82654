#include "cli/fit/numbers.h"

#include <stdlib.h>
#include <string.h>

#include "dsp/text/lookup.h"

gdouble
wopr_sum (const gdouble *values, gsize from, gsize to)
{
  gdouble sum = 0;

  for (gsize i = from; i < to; i++)
    sum += values[i];
  return sum;
}

gdouble
wopr_quantile (const gdouble *values, gsize n, gdouble share)
{
  g_autofree gdouble *sorted = memcpy (g_new (gdouble, n), values, n * sizeof (gdouble));

  qsort (sorted, n, sizeof (gdouble), wopr_compare_doubles);
  return sorted[lround (share * (gdouble) (n - 1))];
}

static void
replace_sorted (gdouble *sorted, gint n, gdouble leaving, gdouble entering)
{
  gint at = 0;

  while (at < n - 1 && sorted[at] < leaving)
    at++;
  for (; at > 0 && sorted[at - 1] > entering; at--)
    sorted[at] = sorted[at - 1];
  for (; at < n - 1 && sorted[at + 1] < entering; at++)
    sorted[at] = sorted[at + 1];
  sorted[at] = entering;
}

void
wopr_running_median (const gdouble *values, gint n, gint reach, gdouble *medians)
{
  gint length = 2 * reach + 1;
  g_autofree gdouble *sorted = memcpy (g_new (gdouble, length), values, length * sizeof (gdouble));

  qsort (sorted, length, sizeof (gdouble), wopr_compare_doubles);
  for (gint i = 0; i < n; i++) {
    if (i > reach && i + reach < n)
      replace_sorted (sorted, length, values[i - reach - 1], values[i + reach]);
    medians[i] = i < reach ? wopr_quantile (values, 2 * i + 1, 0.5) : sorted[reach];
  }
}

/* Wilson and Hilferty's approximation to the quantiles of chi-squared. The 4.3 sigmas of one in
 * 100,000 are rounded up, as the median is itself an estimate. */
gdouble
wopr_chance_height (gdouble n_averages)
{
  gdouble variance = 1 / (9 * n_averages);

  return pow (1 + 4.8 * sqrt (variance) / (1 - variance), 3);
}
