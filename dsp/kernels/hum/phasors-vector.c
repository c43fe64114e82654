#include "dsp/kernels/hum/phasors.h"
#include "dsp/kernels/hum/polar.h"
#include "dsp/kernels/transpose.h"

#define FRAMES WOPR_PHASOR_FRAMES

/* Each rotation waits for the one before, so this many frames are rotated side by side. */
#define CHAINS 4

/* A start is a long chain too, so this many vectors of phasors are started together. */
#define BATCH 4
#define PER_GROUP (WOPR_PHASOR_GROUP / WOPR_LANES)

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

WOPR_INLINE Point
product (Point a, Point b)
{
  return (Point){a.sine * b.cosine + a.cosine * b.sine, a.cosine * b.cosine - a.sine * b.sine};
}

WOPR_INLINE void
add_to (gfloat *out, WoprVec value)
{
  wopr_vec_store (out, wopr_vec_load (out) + value);
}

/* Adds a vector of phasors to `sums`, which has a vector for each frame of each channel. */
WOPR_INLINE void
add_rotor (Rotor rotor, const WoprPhasorMix *restrict mix, guint first, guint channels,
    gboolean is_first, WoprVec *restrict sums)
{
  Point twice = product (rotor.step, rotor.step), step = product (twice, twice);
  Point at[CHAINS] = {rotor.at, product (rotor.at, rotor.step)};

  at[2] = product (at[0], twice);
  at[3] = product (at[1], twice);
  for (gsize frame = 0; frame < FRAMES; frame += CHAINS, sums += CHAINS) {
#pragma GCC unroll 4
    for (gsize i = 0; i < CHAINS; i++) {
      sums[i] = is_first ? at[i].sine : sums[i] + at[i].sine;
      for (gsize c = 1; c < channels; c++)
        sums[c * FRAMES + i] = (is_first ? (WoprVec){0} : sums[c * FRAMES + i]) +
            wopr_vec_load (mix[c].sine + first) * at[i].sine +
            wopr_vec_load (mix[c].cosine + first) * at[i].cosine;
      at[i] = product (at[i], step);
    }
  }
}

WOPR_INLINE void
sum_phasors (const WoprPhasors *phasors, const WoprPhasorMix *mix, guint n_groups, guint channels,
    gfloat *out, gsize stride)
{
  WoprVec sums[WOPR_MAX_CHANNELS * FRAMES];
  gsize n = (gsize) n_groups * PER_GROUP;

  for (gsize done = 0; done < n; done += BATCH) {
    gsize count = MIN (BATCH, n - done);
    Rotor rotors[BATCH];

    for (gsize i = 0, at = done; i < count; i++, at++)
      rotors[i] = rotor_start (
          phasors + at / PER_GROUP, mix + at / PER_GROUP * channels, at % PER_GROUP * WOPR_LANES);
    if (done == 0)
      add_rotor (rotors[0], mix, 0, channels, TRUE, sums);
    for (gsize i = done == 0, at = done + i; i < count; i++, at++)
      add_rotor (rotors[i], mix + at / PER_GROUP * channels, at % PER_GROUP * WOPR_LANES, channels,
          FALSE, sums);
  }
  for (gsize c = 0; c < channels; c++)
    for (guint i = 0; i < FRAMES; i += WOPR_LANES)
      add_to (out + c * stride + i, sum_each (sums + c * FRAMES + i));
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
  for (guint lane = 0; lane < WOPR_LANES && at + lane < tables->n; lane++) {
    Point *frames = tables->frames[at + lane];

    frames[0] = polar (exponential (growth[lane] * wopr_vec_lane_numbers ()),
        step[lane] * wopr_vec_lane_numbers ());
    for (guint i = 1; i < TABLE_VECTORS; i++)
      frames[i] = product (frames[i - 1],
          (Point){wopr_vec_splat (next.sine[lane]), wopr_vec_splat (next.cosine[lane])});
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
      const Point *table = &tables->frames[at][i];
      Point frames = {wopr_vec_load_once ((const gfloat *) &table->sine),
          wopr_vec_load_once ((const gfloat *) &table->cosine)};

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
  const WoprPhasorMix *last = mix + (gsize) (n_groups - 1) * channels;
  Tables tables;

  /* The last group's spare lanes are silent. */
  tables.n = n_groups * WOPR_PHASOR_GROUP;
  for (guint lane = WOPR_PHASOR_GROUP; lane > 0 && last->sine[lane - 1] == 0; lane--)
    tables.n--;
  for (gsize at = 0; at < tables.n; at += WOPR_LANES)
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
