#include "dsp/kernels/common/sinc.h"

#include <math.h>

#define SHORT_TAPS WOPR_RESAMPLE_SHORT_TAPS
#define LONG_TAPS WOPR_RESAMPLE_LONG_TAPS
/* Where the long filter is 6 dB down, as a share of Nyquist. */
#define LONG_BAND 0.885
/* Of the window, exp (β √(1 - x²)). */
#define WINDOW_BETA 7.2

static WOPR_VECTOR_ALIGNED gfloat short_filter[WOPR_RESAMPLE_PHASES * 2 * SHORT_TAPS];
static WOPR_VECTOR_ALIGNED gfloat
    long_table[WOPR_MAX_LANES + WOPR_RESAMPLE_ROW (LONG_TAPS) * 2 * WOPR_RESAMPLE_PHASES];
static gfloat *const long_filter = long_table + WOPR_MAX_LANES;

static void
design_taps (gdouble band, gdouble fraction, gdouble *taps, guint n_taps)
{
  gdouble sum = 0;

  for (guint tap = 0; tap < n_taps; tap++) {
    gdouble distance = tap + 1 - n_taps / 2.0 - fraction;
    gdouble angle = G_PI * band * distance, reach = 2 * distance / n_taps;

    taps[tap] =
        (distance == 0 ? 1 : sin (angle) / angle) * exp (WINDOW_BETA * sqrt (1 - reach * reach));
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
    design_filter (1, short_filter, SHORT_TAPS);
    design_filter (LONG_BAND, long_filter, LONG_TAPS);
    g_once_init_leave (&prepared, TRUE);
  }
}

void
wopr_sinc_choose (WoprResampling *resampling, gboolean is_long)
{
  resampling->filter = is_long ? long_filter : short_filter;
  resampling->n_taps = is_long ? LONG_TAPS : SHORT_TAPS;
}
