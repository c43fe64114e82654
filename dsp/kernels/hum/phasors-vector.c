#include "dsp/kernels/hum/phasors.h"
#include "dsp/kernels/hum/polar.h"

#define FRAMES WOPR_PHASOR_FRAMES

typedef struct {
  Point at, step;
} Rotor;

/* Taylor's series, within half an octave of a power of two. */
WOPR_INLINE WoprVec
exponential (WoprVec level)
{
  WoprVec octaves = level * (gfloat) (1 / G_LN2) + ROUNDER;
  WoprVec x = level - (octaves - ROUNDER) * (gfloat) G_LN2;
  WoprVec tail = 1 / 24.F + x * (1 / 120.F + x * (1 / 720.F + x * (1 / 5040.F)));
  WoprVec near = 1 + x * (1 + x * (1 / 2.F + x * (1 / 6.F + x * tail)));

  return (WoprVec) ((WoprVecBits) near + ((WoprVecBits) octaves << 23));
}

WOPR_INLINE Rotor
rotor_start (const WoprPhasors *phasors, const WoprPhasorMix *mix, guint first)
{
  WoprVec gain =
      wopr_vec_load (mix->sine + first) * exponential (wopr_vec_load (phasors->level + first));
  WoprVec growth = exponential (wopr_vec_load (phasors->level_step + first));

  return (Rotor){polar (gain, wopr_vec_load (phasors->phase_turns + first)),
      polar (growth, wopr_vec_load (phasors->step_turns + first))};
}

WOPR_INLINE void
rotor_add_frame (Rotor *rotor, const WoprPhasorMix *restrict mix, guint first, guint channels,
    WoprVec *restrict sums)
{
  Point at = rotor->at, step = rotor->step;

  sums[0] += at.sine;
  for (gsize c = 1; c < channels; c++)
    sums[c * FRAMES] = sums[c * FRAMES] + wopr_vec_load (mix[c].sine + first) * at.sine +
        wopr_vec_load (mix[c].cosine + first) * at.cosine;
  rotor->at.sine = at.sine * step.cosine + at.cosine * step.sine;
  rotor->at.cosine = at.cosine * step.cosine - at.sine * step.sine;
}

WOPR_INLINE void
add_to (gfloat *out, WoprVec value)
{
  wopr_vec_store (out, wopr_vec_load (out) + value);
}

/* Each lane of the result is the total of one of the WOPR_LANES vectors. */
WOPR_INLINE WoprVec
totals (const WoprVec *v)
{
#if defined(__AVX2__)
  WoprVec a = _mm256_hadd_ps (_mm256_hadd_ps (v[0], v[1]), _mm256_hadd_ps (v[2], v[3]));
  WoprVec b = _mm256_hadd_ps (_mm256_hadd_ps (v[4], v[5]), _mm256_hadd_ps (v[6], v[7]));

  return _mm256_permute2f128_ps (a, b, 0x21) + _mm256_blend_ps (a, b, 0xf0);
#else
  WoprVec total = {0};

  for (guint lane = 0; lane < WOPR_LANES; lane++)
    total[lane] = (v[lane][0] + v[lane][1]) + (v[lane][2] + v[lane][3]);
  return total;
#endif
}

WOPR_INLINE void
sum_phasors (const WoprPhasors *phasors, const WoprPhasorMix *mix, guint n_groups, guint channels,
    gfloat *out, gsize stride)
{
  WoprVec sums[WOPR_MAX_CHANNELS * FRAMES];

  memset (sums, 0, sizeof (WoprVec[FRAMES]) * channels);
  for (guint group = 0; group < n_groups; group++, mix += channels) {
    /* Two at a time, because each rotation waits for the one before. */
    for (guint first = 0; first < WOPR_PHASOR_GROUP; first += 2 * WOPR_LANES) {
      Rotor a = rotor_start (&phasors[group], mix, first);
      Rotor b = rotor_start (&phasors[group], mix, first + WOPR_LANES);

      for (guint i = 0; i < FRAMES; i++) {
        rotor_add_frame (&a, mix, first, channels, &sums[i]);
        rotor_add_frame (&b, mix, first + WOPR_LANES, channels, &sums[i]);
      }
    }
  }
  for (gsize c = 0; c < channels; c++)
    for (guint i = 0; i < FRAMES; i += WOPR_LANES)
      add_to (out + c * stride + i, totals (sums + c * FRAMES + i));
}

/* Over many blocks it is cheaper to lay frames across the lanes. A phasor's first few frames are
 * then a table, and each later stretch is that table times the phasor's value at its start. */
#define TABLE_VECTORS 4
#define TABLE_FRAMES (TABLE_VECTORS * WOPR_LANES)
#define MAX_TABLES (4 * WOPR_PHASOR_GROUP)

typedef struct {
  gfloat sine[MAX_TABLES], cosine[MAX_TABLES];
} Points;

typedef struct {
  Point frames[MAX_TABLES][TABLE_VECTORS];
  Points steps, values[WOPR_MAX_CHANNELS];
  guint n;
} Tables;

WOPR_INLINE Point
product (Point a, Point b)
{
  return (Point){a.sine * b.cosine + a.cosine * b.sine, a.cosine * b.cosine - a.sine * b.sine};
}

WOPR_INLINE Point
load_point (const gfloat *sine, const gfloat *cosine)
{
  return (Point){wopr_vec_load (sine), wopr_vec_load (cosine)};
}

WOPR_INLINE void
store_point (Points *points, gsize at, Point point)
{
  wopr_vec_store (points->sine + at, point.sine);
  wopr_vec_store (points->cosine + at, point.cosine);
}

/* For a vector of phasors, which go in the tables from `at`. */
WOPR_INLINE void
make_tables (Tables *tables, gsize at, const WoprPhasors *phasors, const WoprPhasorMix *mix,
    guint first, guint channels)
{
  WoprVec growth = wopr_vec_load (phasors->level_step + first);
  WoprVec step = wopr_vec_load (phasors->step_turns + first);
  Point value = rotor_start (phasors, mix, first).at;
  Point next = polar (exponential (growth * WOPR_LANES), step * WOPR_LANES);

  store_point (
      &tables->steps, at, polar (exponential (growth * TABLE_FRAMES), step * TABLE_FRAMES));
  store_point (&tables->values[0], at, value);
  for (gsize c = 1; c < channels; c++)
    store_point (&tables->values[c], at,
        product (value, load_point (mix[c].cosine + first, mix[c].sine + first)));
  for (guint lane = 0; lane < WOPR_LANES; lane++) {
    Point *frames = tables->frames[at + lane];

    frames[0] = polar (exponential (growth[lane] * wopr_vec_lane_numbers ()),
        step[lane] * wopr_vec_lane_numbers ());
    for (guint i = 1; i < TABLE_VECTORS; i++)
      frames[i] = product (frames[i - 1],
          (Point){wopr_vec_splat (next.sine[lane]), wopr_vec_splat (next.cosine[lane])});
    if (mix->sine[first + lane] != 0)
      tables->n = at + lane + 1;
  }
}

/* For one channel or two. */
WOPR_INLINE void
add_tables (const Tables *tables, Points *values, guint channels, gfloat *out, gsize stride)
{
  WoprVec sums[WOPR_STEREO][TABLE_VECTORS] = {{{0}}};

  for (gsize at = 0; at < tables->n; at++) {
#pragma GCC unroll 4
    for (gsize i = 0; i < TABLE_VECTORS; i++) {
      Point frames = tables->frames[at][i];

#pragma GCC unroll 2
      for (gsize c = 0; c < channels; c++)
        sums[c][i] =
            sums[c][i] + values[c].cosine[at] * frames.sine + values[c].sine[at] * frames.cosine;
    }
  }
#pragma GCC unroll 2
  for (gsize c = 0; c < channels; c++) {
#pragma GCC unroll 4
    for (gsize i = 0; i < TABLE_VECTORS; i++)
      add_to (out + c * stride + i * WOPR_LANES, sums[c][i]);
    for (gsize at = 0; at < tables->n; at += WOPR_LANES)
      store_point (&values[c], at,
          product (load_point (values[c].sine + at, values[c].cosine + at),
              load_point (tables->steps.sine + at, tables->steps.cosine + at)));
  }
}

static void
sum_from_tables (const WoprPhasors *phasors, const WoprPhasorMix *mix, guint n_groups,
    guint channels, guint frames, gfloat *out, gsize stride)
{
  Tables tables;

  tables.n = 0;
  for (gsize at = 0; at < (gsize) n_groups * WOPR_PHASOR_GROUP; at += WOPR_LANES)
    make_tables (&tables, at, phasors + at / WOPR_PHASOR_GROUP,
        mix + at / WOPR_PHASOR_GROUP * channels, at % WOPR_PHASOR_GROUP, channels);
  for (gsize c = 0; c < channels; c += WOPR_STEREO) {
    for (gsize i = 0; i < frames; i += (gsize) TABLE_FRAMES) {
      if (c + 1 < channels)
        add_tables (&tables, tables.values + c, WOPR_STEREO, out + c * stride + i, stride);
      else
        add_tables (&tables, tables.values + c, 1, out + c * stride + i, stride);
    }
  }
}

void
WOPR_VECTOR_NAME (wopr_phasors) (const WoprPhasors *phasors, const WoprPhasorMix *mix,
    guint n_groups, guint channels, guint frames, gfloat *out, gsize stride)
{
  const gsize most = MAX_TABLES / WOPR_PHASOR_GROUP;

  if (frames > FRAMES)
    for (gsize group = 0; group < n_groups; group += most)
      sum_from_tables (phasors + group, mix + group * channels, MIN (most, n_groups - group),
          channels, frames, out, stride);
  else if (channels == WOPR_STEREO)
    sum_phasors (phasors, mix, n_groups, WOPR_STEREO, out, stride);
  else
    sum_phasors (phasors, mix, n_groups, channels, out, stride);
}
