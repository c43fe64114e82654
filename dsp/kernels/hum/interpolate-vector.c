#include "dsp/kernels/hum/interpolate.h"
#include "dsp/kernels/vector.h"

/* Enough separate sums to keep two multipliers busy. */
#define BATCH 8

typedef gdouble Frames __attribute__ ((vector_size (sizeof (WoprVec))));

/* One stereo frame, in every pair of lanes. */
WOPR_INLINE WoprVec
splat_frame (const gfloat *frame)
{
  gdouble both;

  memcpy (&both, frame, sizeof both);
#if WOPR_LANES == 8
  return (WoprVec) (Frames){both, both, both, both};
#else
  return (WoprVec) (Frames){both, both};
#endif
}

WOPR_INLINE void
filter_batch (const gfloat *weights, gsize row, const gfloat *in, guint frames, gfloat *out)
{
  WoprVec sums[BATCH] = {{0}};

#pragma GCC unroll 12
  for (gsize tap = 0; tap < WOPR_INTERPOLATE_TAPS; tap++) {
    WoprVec weight = wopr_vec_load (weights + tap * row);

#pragma GCC unroll 8
    for (gsize frame = 0; frame < frames; frame++)
      sums[frame] += weight * splat_frame (in + 2 * (frame + tap));
  }
#pragma GCC unroll 8
  for (gsize frame = 0; frame < frames; frame++)
    wopr_vec_store (out + frame * row, sums[frame]);
}

void
WOPR_VECTOR_NAME (wopr_interpolate) (
    const gfloat *weights, guint factor, const gfloat *in, guint frames, gfloat *out)
{
  gsize row = 2 * factor;

#if WOPR_LANES > 4
  if (row < WOPR_LANES) {
    wopr_interpolate_baseline (weights, factor, in, frames, out);
    return;
  }
#endif
  for (gsize i = 0; i < row; i += WOPR_LANES) {
    gsize frame = 0;

    for (; frame + BATCH <= frames; frame += BATCH)
      filter_batch (weights + i, row, in + 2 * frame, BATCH, out + frame * row + i);
    for (; frame < frames; frame++)
      filter_batch (weights + i, row, in + 2 * frame, 1, out + frame * row + i);
  }
}
