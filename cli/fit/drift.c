#include "cli/fit/drift.h"

#include "cli/fit/numbers.h"
#include "cli/fit/peaks.h"

#define N_STRONGEST_PEAKS 12
#define MIN_HEIGHT 14.0
#define MAX_DRIFT 0.01
#define MAX_SHIMMER_DB 3.0
#define SHIMMER_TIME_S 1.0

/* Enough that no two tones keep their phase for ever, and too little to widen one. */
#define MIN_VOICE_DRIFT 0.00001

/* A window of a second averages this much of a wander's deviation away. */
#define WINDOW_LOSS 0.8

typedef struct {
  gdouble drift, shimmer_db;
  gdouble max_drift; /* with more, the tone would be wider than it is */
} Wander;

/* The deviation, in Hz, of a bell as wide as the peak is beyond the window's own width. */
static gdouble
width_hz (const gdouble *power, const gdouble *floor, gint bin, gint reach)
{
  gdouble excess = wopr_sum (power, bin - reach, bin + reach + 1) - (2 * reach + 1) * floor[bin];

  return sqrt (fmax (wopr_square (excess / (power[bin] - floor[bin])) - 4, 0) / WOPR_TAU);
}

/* Where the tone is in one window, and its power there. */
static gdouble
locate (const gfloat *row, gint bin, gint reach, gdouble *power)
{
  gint top = bin;

  for (gint i = bin - reach; i <= bin + reach; i++)
    if (row[i] > row[top])
      top = i;
  *power = (gdouble) row[top - 1] + row[top] + row[top + 1] + G_MINDOUBLE;
  return top + (row[top + 1] - row[top - 1]) / *power;
}

static gdouble
variance (const gdouble *values, guint n)
{
  gdouble mean = wopr_sum (values, 0, n) / n, sum = 0;

  for (guint i = 0; i < n; i++)
    sum += wopr_square (values[i] - mean);
  return sum / MAX (n - 1, 1);
}

static Wander
follow (const WoprSpectrum *spectrum, const gdouble *floor, const WoprPeak *peak)
{
  guint n = spectrum->n_windows;
  gint bin = (gint) lround (peak->bin), reach = CLAMP (bin / 100, 1, 25);
  g_autofree gdouble *freqs_hz = g_new0 (gdouble, n), *levels_db = g_new0 (gdouble, n);
  gdouble own_width_hz = width_hz (spectrum->power, floor, bin, reach + 1), power;

  reach = MIN (reach, 1 + (gint) (3 * own_width_hz));
  for (gsize i = 0; i < n; i++) {
    freqs_hz[i] = locate (spectrum->windows + i * WOPR_FIT_BINS, bin, reach, &power);
    levels_db[i] = wopr_power_to_db (power);
  }
  /* Noise alone moves both, the less the higher the peak. */
  return (Wander){
      sqrt (fmax (variance (freqs_hz, n) - 0.6 / peak->height, 0)) / WINDOW_LOSS / peak->bin,
      sqrt (fmax (variance (levels_db, n) - 40 / peak->height, 0)) / WINDOW_LOSS,
      (own_width_hz + 0.3) / peak->bin};
}

/* All tones share one drift, so the steadiest sets its limit. One that wanders more is fitted as
 * several partials side by side. */
void
wopr_fit_drift (WoprFitModel *model, const WoprSpectrum *spectrum, const gdouble *floor)
{
  g_autoptr (GArray) peaks =
      wopr_find_peaks (spectrum->power, floor, 2 * WOPR_FIT_LOW_HZ, WOPR_FIT_HIGH_HZ, MIN_HEIGHT);
  gdouble drifts[N_STRONGEST_PEAKS], shimmers_db[N_STRONGEST_PEAKS], limit = MAX_DRIFT;
  guint n = 0;

  for (; n < MIN (peaks->len, N_STRONGEST_PEAKS); n++) {
    const WoprPeak *peak = &g_array_index (peaks, WoprPeak, n);
    Wander wander;

    if (peak->power < 1e-6 * g_array_index (peaks, WoprPeak, 0).power)
      break;
    wander = follow (spectrum, floor, peak);
    drifts[n] = wander.drift;
    shimmers_db[n] = wander.shimmer_db;
    limit = fmin (limit, wander.max_drift);
  }
  if (n > 0) {
    model->drift = fmin (wopr_quantile (drifts, n, 0.5), limit);
    model->shimmer.level_db = fmin (wopr_quantile (shimmers_db, n, 0.25), MAX_SHIMMER_DB);
  }
  model->shimmer.time_s = SHIMMER_TIME_S;
  model->voice_drift = fmax (model->drift / 4, MIN_VOICE_DRIFT);
}
