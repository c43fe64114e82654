#include "dsp/kernels/common/resample.h"

#include "dsp/kernels/transpose.h"

#define MAX_ROW WOPR_RESAMPLE_ROW (WOPR_RESAMPLE_LONG_TAPS)
#define ROW_VECTORS(n_taps) ((gsize) ((n_taps) + WOPR_RESAMPLE_GAP) / WOPR_LANES)
#define MAX_POINTS 64

WOPR_INLINE const gfloat *
row_at (const gfloat *filter, guint n_taps, guint64 position)
{
  return filter +
      ((guint32) position >> (32 - WOPR_RESAMPLE_PHASE_BITS)) * (2 * WOPR_RESAMPLE_ROW (n_taps));
}

/* How far each of `count` positions is between two rows, which vectors work out faster. */
WOPR_INLINE void
find_blends (guint64 position, guint64 step, gfloat *blends, gsize count)
{
  guint32 fine_step = (guint32) step << WOPR_RESAMPLE_PHASE_BITS;
  WoprVecBits fine =
      ((guint32) position << WOPR_RESAMPLE_PHASE_BITS) + wopr_vec_lane_bits () * fine_step;

  for (gsize i = 0; i < count; i += WOPR_LANES, fine += fine_step * WOPR_LANES)
    wopr_vec_store (blends + i, wopr_vec_from_int ((WoprVecInt) (fine >> 1)) * 0x1p-31F);
}

WOPR_INLINE WoprVec
blend_taps (const gfloat *taps, guint n_taps, WoprVec blend)
{
  return wopr_vec_load (taps) + blend * wopr_vec_load (taps + WOPR_RESAMPLE_ROW (n_taps));
}

/* With AVX-512 the loops wait for loads, and have shuffles to spare. */
WOPR_INLINE WoprVec
splat_lane (const gfloat *values, gsize lane)
{
#if WOPR_LANES == 16
  return _mm512_permutexvar_ps (_mm512_set1_epi32 ((gint) lane), wopr_vec_load (values));
#else
  return wopr_vec_splat (values[lane]);
#endif
}

/* Reads nothing past the last tap. */
WOPR_INLINE WoprVec
load_input (const gfloat *in, guint taps_left)
{
#if WOPR_LANES == 16
  if (taps_left < WOPR_LANES)
    return _mm512_zextps256_ps512 (_mm256_loadu_ps (in));
#endif
  return wopr_vec_load (in);
}

WOPR_INLINE void
interpolate (
    WoprResampling own, guint n_taps, gboolean may_end, const gfloat *in, gfloat *out, guint frames)
{
  WOPR_VECTOR_ALIGNED gfloat blends[WOPR_RESAMPLE_MAX_FRAMES];

  find_blends (own.position, own.step, blends, frames);
  in -= n_taps / 2 - 1;
  for (gsize frame = 0; frame < frames; frame += WOPR_LANES) {
    WoprVec sums[WOPR_LANES];

#pragma GCC unroll 16
    for (gsize lane = 0; lane < WOPR_LANES; lane++, own.position += own.step) {
      const gfloat *taps = row_at (own.filter, n_taps, own.position);
      const gfloat *first = in + ((may_end ? MIN (own.position, own.end) : own.position) >> 32);
      WoprVec blend = splat_lane (blends + frame, lane);

      sums[lane] = wopr_vec_load (first) * blend_taps (taps, n_taps, blend);
#pragma GCC unroll 10
      for (guint tap = WOPR_LANES; tap < n_taps; tap += WOPR_LANES)
        sums[lane] +=
            load_input (first + tap, n_taps - tap) * blend_taps (taps + tap, n_taps, blend);
    }
    wopr_vec_store (out + frame, sum_each (sums));
  }
}

/* Adds a row times `value`, later by no more than the row's gap. */
WOPR_INLINE void
spread (WoprVec *sums, const gfloat *taps, guint n_taps, gfloat blend, guint32 delay, gfloat value)
{
#if WOPR_LANES == 16
  /* Any load that is not aligned would span two lines of the cache. */
  __m512i places = (__m512i) (wopr_vec_lane_bits () + WOPR_LANES - delay);
  WoprVec before = {0};

#pragma GCC unroll 3
  for (gsize i = 0; i < ROW_VECTORS (n_taps); i++) {
    WoprVec part = blend_taps (taps + i * WOPR_LANES, n_taps, wopr_vec_splat (blend));

    sums[i] += value * _mm512_permutex2var_ps (before, places, part);
    before = part;
  }
#else
#pragma GCC unroll 12
  for (gsize i = 0; i < ROW_VECTORS (n_taps); i++)
    sums[i] += value * blend_taps (taps - delay + i * WOPR_LANES, n_taps, wopr_vec_splat (blend));
#endif
}

/* Neighbouring frames of input are summed in registers. */
WOPR_INLINE void
spread_neighbours (WoprDecimation *run, gsize count, const gfloat *filter, guint n_taps,
    const gfloat *blends, const gfloat *in, gfloat *sums)
{
  gsize start = run->position >> 32;
  WoprVec own[MAX_ROW / WOPR_LANES] = {0};

  for (gsize i = 0; i < count; i++, run->position += run->step)
    spread (own, row_at (filter, n_taps, run->position), n_taps, blends[i],
        (run->position >> 32) - start, in[run->first++]);
  sums += start + 1 - n_taps / 2;
#pragma GCC unroll 12
  for (gsize i = 0; i < ROW_VECTORS (n_taps); i++)
    wopr_vec_store (sums + i * WOPR_LANES, wopr_vec_load (sums + i * WOPR_LANES) + own[i]);
}

WOPR_INLINE void
decimate (WoprDecimation run, const gfloat *filter, guint n_taps, const gfloat *in, gfloat *out,
    guint frames)
{
  WOPR_VECTOR_ALIGNED gfloat sums[WOPR_RESAMPLE_MAX_FRAMES + 2 * MAX_ROW], blends[MAX_POINTS];
  gsize n_neighbours = MIN (WOPR_RESAMPLE_GAP * WOPR_RESAMPLE_FRAME / run.step + 1, MAX_POINTS);
  gsize at_a_time = MAX_POINTS / n_neighbours * n_neighbours;

  memset (sums, 0, (frames + 2 * WOPR_RESAMPLE_ROW (n_taps)) * sizeof *sums);
  while (run.first < run.end) {
    gsize count = MIN (at_a_time, run.end - run.first);

    find_blends (run.position, run.step, blends, count);
    for (gsize i = 0; i < count; i += n_neighbours)
      spread_neighbours (&run, MIN (n_neighbours, count - i), filter, n_taps, blends + i, in, sums);
  }
  for (gsize frame = 0; frame < frames; frame += WOPR_LANES)
    wopr_vec_store (out + frame, run.gain * wopr_vec_load (sums + n_taps + frame));
}

WOPR_INLINE void
resample (
    const WoprResampling *resampling, guint n_taps, const gfloat *in, gfloat *out, guint frames)
{
  WoprDecimation run;

  if (n_taps != WOPR_RESAMPLE_SHORT_TAPS && wopr_decimation_init (&run, resampling, frames))
    decimate (run, resampling->filter, n_taps, in, out, frames);
  else if (resampling->position + (frames + -frames % WOPR_LANES) * resampling->step >
      resampling->end)
    interpolate (*resampling, n_taps, TRUE, in, out, frames);
  else
    interpolate (*resampling, n_taps, FALSE, in, out, frames);
}

void
WOPR_VECTOR_NAME (wopr_resample) (
    const WoprResampling *resampling, const gfloat *in, gfloat *out, guint frames)
{
  if (resampling->n_taps == WOPR_RESAMPLE_SHORT_TAPS)
    resample (resampling, WOPR_RESAMPLE_SHORT_TAPS, in, out, frames);
  else if (resampling->n_taps == WOPR_RESAMPLE_MEDIUM_TAPS)
    resample (resampling, WOPR_RESAMPLE_MEDIUM_TAPS, in, out, frames);
  else
    resample (resampling, WOPR_RESAMPLE_LONG_TAPS, in, out, frames);
}
