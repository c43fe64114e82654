#include "dsp/kernels/common/resample.h"

/* Where the filter stands: its first tap is at `first`. */
typedef struct {
  gssize first;
  const gfloat *taps;
  gfloat blend;
} Point;

/* Past the end, only the fraction goes on. */
static Point
point_at (const WoprResampling *resampling, guint64 position, guint64 end)
{
  guint32 fraction = (guint32) position;
  gsize phase = fraction >> (32 - WOPR_RESAMPLE_PHASE_BITS);

  return (Point){(gssize) (MIN (position, end) >> 32) + 1 - resampling->n_taps / 2,
      resampling->filter + phase * 2 * WOPR_RESAMPLE_ROW (resampling->n_taps),
      (gfloat) (fraction << WOPR_RESAMPLE_PHASE_BITS) * 0x1p-32F};
}

static gfloat
tap_at (Point point, guint n_taps, guint tap)
{
  return point.taps[tap] + point.blend * point.taps[WOPR_RESAMPLE_ROW (n_taps) + tap];
}

void
wopr_resample_c (const WoprResampling *resampling, const gfloat *in, gfloat *out, guint frames)
{
  guint n_taps = resampling->n_taps;
  WoprDecimation run = {0};
  gboolean decimates = wopr_decimation_init (&run, resampling, frames);

  for (guint frame = 0; frame < frames; frame++) {
    Point point =
        point_at (resampling, resampling->position + frame * resampling->step, resampling->end);

    out[frame] = 0;
    for (guint tap = 0; tap < n_taps && !decimates; tap++)
      out[frame] += in[point.first + tap] * tap_at (point, n_taps, tap);
  }
  for (gsize i = run.first; i < run.end; i++, run.position += run.step) {
    Point point = point_at (resampling, run.position, G_MAXUINT64);

    for (guint tap = 0; tap < n_taps; tap++) {
      gssize frame = point.first + tap - n_taps;

      if (frame >= 0 && frame < frames)
        out[frame] += run.gain * in[i] * tap_at (point, n_taps, tap);
    }
  }
}

WOPR_KERNEL_TABLE_AVX512 (WoprResampleFunc, wopr_resample)
