#include "dsp/kernels/common/resample.h"

#include "dsp/kernels/transpose.h"

#define LONG_TAPS WOPR_RESAMPLE_LONG_TAPS

WOPR_INLINE WoprVec
taps_at (WoprResamplePoint point, guint n_taps, guint tap)
{
  return wopr_vec_load (point.taps + tap) + point.blend * wopr_vec_load (point.taps + n_taps + tap);
}

WOPR_INLINE void
interpolate (WoprResampling own, guint n_taps, const gfloat *in, gfloat *out, guint frames)
{
  for (gsize frame = 0; frame < frames; frame += WOPR_LANES) {
    WoprVec sums[WOPR_LANES];

#pragma GCC unroll 16
    for (guint lane = 0; lane < WOPR_LANES; lane++, own.position += own.step) {
      WoprResamplePoint point =
          wopr_resample_point (own.filter, n_taps, MIN (own.position, own.end));

      sums[lane] = (WoprVec){0};
#pragma GCC unroll 10
      for (guint tap = 0; tap < n_taps; tap += WOPR_LANES)
        sums[lane] += wopr_vec_load (in + point.first + tap) * taps_at (point, n_taps, tap);
    }
    wopr_vec_store (out + frame, sum_each (sums));
  }
}

static void
decimate (WoprDecimation run, const gfloat *filter, const gfloat *in, gfloat *out, guint frames)
{
  gfloat sums[WOPR_RESAMPLE_MAX_FRAMES + 2 * LONG_TAPS + 8] = {0};

  for (gsize i = run.first; i < run.end;) {
    guint64 next_frame = run.position | (WOPR_RESAMPLE_FRAME - 1);
    gfloat *sum = sums + wopr_resample_point (filter, LONG_TAPS, run.position).first;
    WoprVec spread[LONG_TAPS / WOPR_LANES] = {0};

    /* Input that falls between the same two frames of output is summed in registers. */
    for (; i < run.end && run.position <= next_frame; i++, run.position += run.step) {
      WoprResamplePoint point = wopr_resample_point (filter, LONG_TAPS, run.position);

#pragma GCC unroll 10
      for (guint tap = 0; tap < LONG_TAPS; tap += WOPR_LANES)
        spread[tap / WOPR_LANES] += in[i] * taps_at (point, LONG_TAPS, tap);
    }
#pragma GCC unroll 10
    for (guint tap = 0; tap < LONG_TAPS; tap += WOPR_LANES)
      wopr_vec_store (sum + tap, wopr_vec_load (sum + tap) + spread[tap / WOPR_LANES]);
  }
  for (gsize frame = 0; frame < frames; frame += WOPR_LANES)
    wopr_vec_store (out + frame, run.gain * wopr_vec_load (sums + LONG_TAPS + frame));
}

void
WOPR_VECTOR_NAME (wopr_resample) (
    const WoprResampling *resampling, const gfloat *in, gfloat *out, guint frames)
{
  WoprDecimation run;

  if (resampling->n_taps == WOPR_RESAMPLE_SHORT_TAPS)
    interpolate (*resampling, WOPR_RESAMPLE_SHORT_TAPS, in, out, frames);
  else if (wopr_decimation_init (&run, resampling, frames))
    decimate (run, resampling->filter, in, out, frames);
  else
    interpolate (*resampling, LONG_TAPS, in, out, frames);
}
