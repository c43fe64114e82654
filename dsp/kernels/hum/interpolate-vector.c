#include "dsp/kernels/hum/interpolate.h"
#include "dsp/kernels/hum/zip.h"

#define TAPS WOPR_INTERPOLATE_TAPS
#define HALF (TAPS / 2)

/* Enough separate sums to keep two multipliers busy. */
#define BATCH 8

typedef guint64 Frames __attribute__ ((vector_size (sizeof (WoprVec))));

/* One frame, repeated across the lanes. */
WOPR_INLINE WoprVec
splat_frame (const gfloat *frame, guint channels)
{
  guint64 both;

  if (channels == 1)
    return wopr_vec_splat (*frame);
  memcpy (&both, frame, sizeof both);
  return (WoprVec) (both + (Frames){0});
}

/* One frame of input makes whole vectors of output. */
WOPR_INLINE void
filter_wide (
    const gfloat *weights, gsize width, guint channels, const gfloat *in, gsize frames, gfloat *out)
{
  for (gsize i = 0; i < width; i += WOPR_LANES) {
    for (gsize first = 0; first < frames; first += BATCH) {
      WoprVec sums[BATCH] = {{0}};

#pragma GCC unroll 12
      for (gsize tap = 0; tap < TAPS; tap++) {
        WoprVec weight = wopr_vec_load (weights + tap * width + i);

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

/* With frames across the lanes, each phase is a vector, and a phase and its mirror image share
 * their multiplications. */
WOPR_INLINE void
filter_folded (const gfloat *restrict folded, gsize factor, gsize channels,
    const gfloat *restrict in, gsize frames, gfloat *restrict out)
{
  WoprVec weights[HALF * MAX_ZIPPED];

#pragma GCC unroll 48
  for (gsize i = 0; i < HALF * factor; i++)
    weights[i] = wopr_vec_splat (folded[i]);
  for (gsize i = 0; i < frames * channels; i += WOPR_LANES) {
    WoprVec parts[MAX_ZIPPED], phases[MAX_ZIPPED];

#pragma GCC unroll 6
    for (gsize tap = 0; tap < HALF; tap++) {
      WoprVec early = wopr_vec_load_once (in + i + channels * tap);
      WoprVec late = wopr_vec_load_once (in + i + channels * (TAPS - 1 - tap));

      phases[0] = early;
#pragma GCC unroll 8
      for (gsize p = 1; p < factor; p++) {
        WoprVec term = weights[tap * factor + p] * (2 * p <= factor ? early + late : early - late);

        parts[p] = tap == 0 ? term : parts[p] + term;
      }
    }
    phases[factor / 2] = parts[factor / 2];
#pragma GCC unroll 4
    for (gsize p = 1; p < factor / 2; p++) {
      phases[p] = parts[p] + parts[factor - p];
      phases[factor - p] = parts[p] - parts[factor - p];
    }
    store_zipped (out + i * factor, phases, factor, channels);
  }
}

void
WOPR_VECTOR_NAME (wopr_interpolate) (const gfloat *weights, guint factor, guint channels,
    const gfloat *in, gsize frames, gfloat *out)
{
  gsize width = (gsize) factor * channels;
  const gfloat *folded = weights + TAPS * width;

  if (channels == WOPR_STEREO) {
    if (factor == 2)
      filter_folded (folded, 2, WOPR_STEREO, in, frames, out);
    else if (factor == 4)
      filter_folded (folded, 4, WOPR_STEREO, in, frames, out);
    else
      filter_wide (weights, width, WOPR_STEREO, in, frames, out);
  } else if (factor == 2) {
    filter_folded (folded, 2, 1, in, frames, out);
  } else if (factor == 4) {
    filter_folded (folded, 4, 1, in, frames, out);
  } else if (factor == 8) {
    filter_folded (folded, 8, 1, in, frames, out);
  } else {
    filter_wide (weights, width, 1, in, frames, out);
  }
}
