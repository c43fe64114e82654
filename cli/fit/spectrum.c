#include "cli/fit/spectrum.h"

#include "cli/fit/numbers.h"
#include "cli/fit/transform.h"

/* Wide enough to pass under a tone that drifts, and narrow enough to follow a resonance. */
#define FLOOR_REACH_HZ 30

/* An offset, and its slow changes, stay below this. */
#define FIRST_BIN 5

static void
add_window (WoprSpectrum *self, const WoprTransform *left, const WoprTransform *right, gfloat *row,
    gdouble *left_power)
{
  for (guint bin = FIRST_BIN; bin < WOPR_FIT_BINS; bin++) {
    gdouble power = (wopr_transform_power (left, bin) + wopr_transform_power (right, bin)) / 2;

    row[bin] = (gfloat) power;
    self->power[bin] += power / self->n_windows;
    self->cross[bin] += wopr_transform_cross (left, right, bin) / self->n_windows;
    *left_power += wopr_transform_power (left, bin) / self->n_windows;
  }
}

WoprSpectrum *
wopr_spectrum_new (const WoprClip *clip)
{
  WoprSpectrum *self = g_new0 (WoprSpectrum, 1);
  g_autoptr (GArray) starts = wopr_clip_windows (clip);
  g_autoptr (WoprTransform) left = wopr_transform_new (WOPR_FIT_WINDOW, WOPR_FIT_WINDOW);
  g_autoptr (WoprTransform) right = wopr_transform_new (WOPR_FIT_WINDOW, WOPR_FIT_WINDOW);
  gdouble left_power = 0, left_share;

  self->n_windows = starts->len;
  self->windows = g_new0 (gfloat, (gsize) starts->len * WOPR_FIT_BINS);
  for (gsize i = 0; i < starts->len; i++) {
    const gfloat *samples = clip->samples + WOPR_STEREO * g_array_index (starts, gsize, i);

    wopr_transform_run (left, samples, WOPR_STEREO);
    wopr_transform_run (right, samples + 1, WOPR_STEREO);
    add_window (self, left, right, self->windows + i * WOPR_FIT_BINS, &left_power);
  }
  left_share = left_power / (wopr_sum (self->power, 0, WOPR_FIT_BINS) + G_MINDOUBLE);
  self->balance = sqrt (fmax (left_share * (2 - left_share), 1e-6));
  return self;
}

void
wopr_spectrum_free (WoprSpectrum *self)
{
  g_free (self->windows);
  g_free (self);
}

gdouble *
wopr_spectrum_floor (const WoprSpectrum *self)
{
  gdouble *floor = g_new0 (gdouble, WOPR_FIT_BINS);

  wopr_running_median (
      self->power + FIRST_BIN, WOPR_FIT_BINS - FIRST_BIN, FLOOR_REACH_HZ, floor + FIRST_BIN);
  return floor;
}

gdouble
wopr_spectrum_count_averages (const WoprSpectrum *self, guint bin)
{
  guint from = MAX (bin, FLOOR_REACH_HZ) - FLOOR_REACH_HZ;
  gdouble sum = 0, squares = G_MINDOUBLE;

  for (gsize i = 0; i < self->n_windows; i++) {
    gdouble power = 0;

    for (guint near = from; near <= bin + FLOOR_REACH_HZ; near++)
      power += self->windows[i * WOPR_FIT_BINS + near];
    sum += power;
    squares += power * power;
  }
  return fmax (sum * sum / squares, 1);
}

gdouble
wopr_spectrum_correlation (const WoprSpectrum *self)
{
  return wopr_sum (self->cross, 0, WOPR_FIT_BINS) /
      (self->balance * wopr_sum (self->power, 0, WOPR_FIT_BINS) + G_MINDOUBLE);
}
