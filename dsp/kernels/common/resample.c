#include "dsp/kernels/common/resample.h"

static gfloat
tap_at (WoprResamplePoint point, guint n_taps, gssize tap)
{
  return tap >= 0 && tap < n_taps ? point.taps[tap] + point.blend * point.taps[n_taps + tap] : 0;
}

void
wopr_resample_c (const WoprResampling *resampling, const gfloat *in, gfloat *out, guint frames)
{
  guint n_taps = resampling->n_taps;
  WoprDecimation run = {0};
  gboolean decimates = wopr_decimation_init (&run, resampling, frames);

  for (guint frame = 0; frame < frames; frame++) {
    WoprResamplePoint point = wopr_resample_point (resampling->filter, n_taps,
        MIN (resampling->position + frame * resampling->step, resampling->end));

    out[frame] = 0;
    for (guint tap = 0; tap < n_taps && !decimates; tap++)
      out[frame] += in[point.first + tap] * tap_at (point, n_taps, tap);
    for (gsize i = run.first; i < run.end; i++) {
      point = wopr_resample_point (
          resampling->filter, n_taps, run.position + (i - run.first) * run.step);
      out[frame] += run.gain * in[i] * tap_at (point, n_taps, n_taps + frame - point.first);
    }
  }
}

WOPR_KERNEL_TABLE (WoprResampleFunc, wopr_resample)
