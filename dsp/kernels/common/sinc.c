#include "dsp/kernels/common/sinc.h"

#include "dsp/core/units.h"

#define SHORT_TAPS WOPR_RESAMPLE_SHORT_TAPS
#define MEDIUM_TAPS WOPR_RESAMPLE_MEDIUM_TAPS
#define LONG_TAPS WOPR_RESAMPLE_LONG_TAPS
/* Where the long filter is 6 dB down, as a share of Nyquist. */
#define LONG_BAND 0.885
/* Of the window, exp (β √(1 - x²)). */
#define WINDOW_BETA 7.2

#define FILTER_LENGTH(n_taps) (WOPR_RESAMPLE_ROW (n_taps) * 2 * WOPR_RESAMPLE_PHASES)

/* In this order, a gap comes before each first row that needs one. */
static struct {
  WOPR_VECTOR_ALIGNED gfloat gap[WOPR_MAX_LANES];
  gfloat medium_taps[FILTER_LENGTH (MEDIUM_TAPS)], long_taps[FILTER_LENGTH (LONG_TAPS)];
  gfloat short_taps[FILTER_LENGTH (SHORT_TAPS)];
} filters;

static void
design_taps (gdouble band, gdouble fraction, gdouble *taps, guint n_taps)
{
  gdouble sum = 0;

  for (guint tap = 0; tap < n_taps; tap++) {
    gdouble distance = tap + 1 - n_taps / 2.0 - fraction;
    gdouble reach = 2 * distance / n_taps;

    taps[tap] = wopr_sinc (band * distance) * exp (WINDOW_BETA * sqrt (1 - reach * reach));
    sum += taps[tap];
  }
  for (guint tap = 0; tap < n_taps; tap++)
    taps[tap] /= sum;
}

static void
design_filter (gdouble band, gfloat *filter, guint n_taps)
{
  gsize row = WOPR_RESAMPLE_ROW (n_taps);
  gdouble taps[LONG_TAPS];

  design_taps (band, 0, taps, n_taps);
  for (guint phase = 1; phase <= WOPR_RESAMPLE_PHASES; phase++, filter += 2 * row) {
    for (guint tap = 0; tap < n_taps; tap++)
      filter[tap] = taps[tap];
    design_taps (band, (gdouble) phase / WOPR_RESAMPLE_PHASES, taps, n_taps);
    for (guint tap = 0; tap < n_taps; tap++)
      filter[row + tap] = taps[tap] - filter[tap];
  }
}

void
wopr_sinc_prepare (void)
{
  static gsize prepared;

  if (g_once_init_enter (&prepared)) {
    design_filter (1, filters.short_taps, SHORT_TAPS);
    design_filter (1, filters.medium_taps, MEDIUM_TAPS);
    design_filter (LONG_BAND, filters.long_taps, LONG_TAPS);
    g_once_init_leave (&prepared, TRUE);
  }
}

void
wopr_sinc_choose (WoprResampling *resampling, guint n_taps)
{
  resampling->filter = n_taps == SHORT_TAPS ? filters.short_taps
      : n_taps == MEDIUM_TAPS               ? filters.medium_taps
                                            : filters.long_taps;
  resampling->n_taps = n_taps;
}
