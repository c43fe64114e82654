#include "cli/fit/noise.h"

#include "cli/fit/numbers.h"

#define POINTS_PER_OCTAVE 12
#define MIN_STEP_HZ 2.0
#define TOLERANCE_DB 0.6
#define N_CORRECTIONS 6

/* Noise whose twelfths of an octave are this far under the whole sound is left out. */
#define RANGE_DB 85.0

static WoprFitPoint *
point_at (const GArray *points, guint index)
{
  return &g_array_index (points, WoprFitPoint, index);
}

static gdouble
step_hz (gdouble freq_hz)
{
  return fmax (MIN_STEP_HZ, round (freq_hz * G_LN2 / POINTS_PER_OCTAVE));
}

/* The mean density around each point of a grid, without the ends that are too faint. */
static GArray *
sample_band (const gdouble *noise, guint low_hz, guint high_hz, gdouble least_power)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (WoprFitPoint));
  guint n_heard = 0;

  for (guint hz = low_hz; hz <= high_hz;) {
    guint step = (guint) step_hz (hz), from = hz - step / 2, to = hz + step / 2 + 1;
    gdouble power = wopr_sum (noise, from, to);
    WoprFitPoint point = {hz, wopr_power_to_db (fmax (power, least_power / 10) / (to - from))};

    if (power > least_power || points->len > 0)
      g_array_append_val (points, point);
    if (power > least_power)
      n_heard = points->len;
    hz = hz < high_hz && hz + step * 3 / 2 > high_hz ? high_hz : hz + step;
  }
  return g_array_set_size (points, n_heard < 2 ? 0 : MIN (n_heard + 1, points->len));
}

/* How far `freq_hz` lies from one point to the other, on a log axis. */
static gdouble
progress (const WoprFitPoint *from, const WoprFitPoint *to, gdouble freq_hz)
{
  return log (freq_hz / from->freq_hz) / log (to->freq_hz / from->freq_hz);
}

static gboolean
is_straight (const WoprFitPoint *from, const WoprFitPoint *to)
{
  for (const WoprFitPoint *point = from + 1; point < to; point++) {
    gdouble rise_db = (to->density_db - from->density_db) * progress (from, to, point->freq_hz);

    if (fabs (from->density_db + rise_db - point->density_db) > TOLERANCE_DB)
      return FALSE;
  }
  return TRUE;
}

static void
keep_corners (const GArray *grid, GArray *corners)
{
  for (guint i = 0, latest = 0; i < grid->len; i++)
    if (i == 0 || i == grid->len - 1 ||
        !is_straight (point_at (grid, latest), point_at (grid, i + 1))) {
      g_array_append_val (corners, *point_at (grid, i));
      latest = i;
    }
}

/* Straight lines in dB cut a peak's power. This moves each point by what is missing around it. */
static void
correct (GArray *points, const gdouble *noise)
{
  g_autofree gdouble *wanted = g_new0 (gdouble, points->len);
  g_autofree gdouble *drawn = g_new0 (gdouble, points->len);

  for (guint i = 0; i + 1 < points->len; i++) {
    const WoprFitPoint *from = point_at (points, i), *to = from + 1;

    for (guint hz = (guint) from->freq_hz; hz < (guint) to->freq_hz; hz++) {
      gdouble share = progress (from, to, hz);
      gdouble power =
          wopr_db_to_power (from->density_db + share * (to->density_db - from->density_db));

      wanted[i] += (1 - share) * noise[hz];
      wanted[i + 1] += share * noise[hz];
      drawn[i] += (1 - share) * power;
      drawn[i + 1] += share * power;
    }
  }
  for (guint i = 0; i < points->len; i++)
    point_at (points, i)->density_db += CLAMP (wopr_power_to_db (wanted[i] / drawn[i]), -2, 2);
}

void
wopr_fit_noise (WoprFitModel *model, const gdouble *noise)
{
  gdouble total = wopr_sum (noise, WOPR_FIT_LOW_HZ, WOPR_FIT_HIGH_HZ) +
      wopr_fit_tone_power (model->tones, 0, WOPR_FIT_RATE);

  for (guint band = 0; band < WOPR_FIT_BANDS; band++) {
    WoprFitLayer *layer = &model->layers[band];
    guint low_hz = wopr_fit_edges_hz[band], high_hz = wopr_fit_edges_hz[band + 1];
    g_autoptr (GArray) grid =
        sample_band (noise, low_hz, high_hz, total * wopr_db_to_power (-RANGE_DB));

    if (grid->len == 0)
      continue;
    keep_corners (grid, layer->points);
    for (guint i = 0; i < N_CORRECTIONS; i++)
      correct (layer->points, noise);
    layer->power = wopr_sum (noise, low_hz, high_hz);
  }
}
