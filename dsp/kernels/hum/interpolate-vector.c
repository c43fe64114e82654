#include "dsp/kernels/hum/interpolate.h"
#include "dsp/kernels/vector.h"

#define FRAMES WOPR_PHASOR_FRAMES
#define TAPS WOPR_INTERPOLATE_TAPS

/* Enough separate sums to keep two multipliers busy. */
#define BATCH 8

typedef gdouble Frames __attribute__ ((vector_size (sizeof (WoprVec))));

/* One frame, repeated across the lanes. */
WOPR_INLINE WoprVec
splat_frame (const gfloat *frame, guint channels)
{
  gdouble both;

  if (channels == 1)
    return wopr_vec_splat (*frame);
  memcpy (&both, frame, sizeof both);
#if WOPR_LANES == 8
  return (WoprVec) (Frames){both, both, both, both};
#else
  return (WoprVec) (Frames){both, both};
#endif
}

/* One frame of input makes whole vectors of output. */
WOPR_INLINE void
filter_wide (const gfloat *weights, gsize width, guint channels, const gfloat *in, gfloat *out)
{
  for (gsize i = 0; i < width; i += WOPR_LANES) {
    for (gsize first = 0; first < FRAMES; first += BATCH) {
      WoprVec sums[BATCH] = {{0}};

#pragma GCC unroll 12
      for (gsize tap = 0; tap < TAPS; tap++) {
        WoprVec weight = wopr_vec_load (weights + tap * wopr_interpolate_row (width, 1) + i);

#pragma GCC unroll 8
        for (gsize frame = 0; frame < BATCH; frame++)
          sums[frame] += weight * splat_frame (in + channels * (first + frame + tap), channels);
      }
#pragma GCC unroll 8
      for (gsize frame = 0; frame < BATCH; frame++)
        wopr_vec_store (out + (first + frame) * width + i, sums[frame]);
    }
  }
}

/* A vector of output comes from several frames, so each is first repeated `factor` times. */
static void
filter_narrow (const gfloat *weights, gsize width, guint channels, const gfloat *in, gfloat *out)
{
  gfloat repeated[(FRAMES + TAPS) * WOPR_LANES / 2];

  for (gsize frame = 0; frame < FRAMES + TAPS - 1; frame++)
    wopr_vec_store (repeated + frame * width, splat_frame (in + channels * frame, channels));
  for (gsize i = 0; i < FRAMES * width; i += WOPR_LANES) {
    WoprVec sum = {0};

#pragma GCC unroll 12
    for (gsize tap = 0; tap < TAPS; tap++)
      sum += wopr_vec_load (weights + tap * wopr_interpolate_row (1, 1)) *
          wopr_vec_load (repeated + i + tap * width);
    wopr_vec_store (out + i, sum);
  }
}

#if WOPR_LANES == 4
/* What stereo at 44.1 and 48 kHz ends with. With frames across the lanes, the filter's symmetry
 * saves five multiplications in eight. It gains nothing in AVX2. */
static void
quadruple_stereo (const gfloat *weights, const gfloat *in, gfloat *out)
{
  enum {
    HALF = TAPS / 2
  };
  WoprVec even_weights[HALF], odd_weights[HALF], middle_weights[HALF];

#pragma GCC unroll 6
  for (gsize tap = 0; tap < HALF; tap++) {
    const gfloat *row = weights + 8 * tap;

    even_weights[tap] = wopr_vec_splat ((row[2] + row[6]) / 2);
    odd_weights[tap] = wopr_vec_splat ((row[2] - row[6]) / 2);
    middle_weights[tap] = wopr_vec_splat (row[4]);
  }
  for (gsize frame = 0; frame < FRAMES; frame += 2) {
    WoprVec even = {0}, odd = {0}, middle = {0}, early;

#pragma GCC unroll 6
    for (gsize tap = 0; tap < HALF; tap++) {
      WoprVec late = wopr_vec_load (in + 2 * (frame + TAPS - 1 - tap));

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
}
#endif

void
WOPR_VECTOR_NAME (wopr_interpolate) (
    const gfloat *weights, guint factor, guint channels, const gfloat *in, gfloat *out)
{
  gsize width = (gsize) factor * channels;

  if (width < WOPR_LANES)
    filter_narrow (weights, width, channels, in, out);
  else if (channels == 1)
    filter_wide (weights, width, 1, in, out);
#if WOPR_LANES == 4
  else if (factor == 4)
    quadruple_stereo (weights, in, out);
#endif
  else
    filter_wide (weights, width, WOPR_STEREO, in, out);
}
