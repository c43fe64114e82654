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

#if WOPR_LANES == 4
/* The factor that 44.1 and 48 kHz end with. With frames across the lanes, the filter's symmetry
 * saves five multiplications in eight. It gains nothing in AVX2. Returns the frames done. */
static gsize
quadruple (const gfloat *weights, const gfloat *in, gsize frames, gfloat *out)
{
  enum {
    HALF = WOPR_INTERPOLATE_TAPS / 2
  };
  WoprVec even_weights[HALF], odd_weights[HALF], middle_weights[HALF];
  gsize frame = 0;

#pragma GCC unroll 6
  for (gsize tap = 0; tap < HALF; tap++) {
    const gfloat *row = weights + 8 * tap;

    even_weights[tap] = wopr_vec_splat ((row[2] + row[6]) / 2);
    odd_weights[tap] = wopr_vec_splat ((row[2] - row[6]) / 2);
    middle_weights[tap] = wopr_vec_splat (row[4]);
  }
  for (; frame + 2 <= frames; frame += 2) {
    WoprVec even = {0}, odd = {0}, middle = {0}, early;

#pragma GCC unroll 6
    for (gsize tap = 0; tap < HALF; tap++) {
      WoprVec late = wopr_vec_load (in + 2 * (frame + WOPR_INTERPOLATE_TAPS - 1 - tap));

      early = wopr_vec_load (in + 2 * (frame + tap));
      even += even_weights[tap] * (early + late);
      odd += odd_weights[tap] * (early - late);
      middle += middle_weights[tap] * (early + late);
    }
#pragma GCC unroll 2
    for (gsize i = 0; i < 2; i++) {
      gfloat *to = out + 8 * (frame + i);

      wopr_vec_store (to, (WoprVec) (Frames){((Frames) early)[i], ((Frames) (even + odd))[i]});
      wopr_vec_store (to + 4, (WoprVec) (Frames){((Frames) middle)[i], ((Frames) (even - odd))[i]});
    }
  }
  return frame;
}
#endif

void
WOPR_VECTOR_NAME (wopr_interpolate) (
    const gfloat *weights, guint factor, const gfloat *in, guint frames, gfloat *out)
{
  gsize row = 2 * factor, done = 0;

#if WOPR_LANES == 4
  if (factor == 4)
    done = quadruple (weights, in, frames, out);
#else
  if (row < WOPR_LANES) {
    wopr_interpolate_baseline (weights, factor, in, frames, out);
    return;
  }
#endif
  for (gsize i = 0; i < row; i += WOPR_LANES) {
    gsize frame = done;

    for (; frame + BATCH <= frames; frame += BATCH)
      filter_batch (weights + i, row, in + 2 * frame, BATCH, out + frame * row + i);
    for (; frame < frames; frame++)
      filter_batch (weights + i, row, in + 2 * frame, 1, out + frame * row + i);
  }
}
