#include "dsp/kernels/voice/lanes.h"

#include "dsp/kernels/voice/vector-svf.h"
#include "dsp/kernels/voice/vector-table.h"

/* Where each frame reads its tables. Indexes come out of memory faster than out of a vector. */
typedef struct {
  guint32 indexes[WOPR_LANES_MAX_FRAMES][WOPR_LANES];
  WoprVec fractions[WOPR_LANES_MAX_FRAMES];
} Readings;

WOPR_INLINE void
plan_readings (Readings *readings, VecRamp ramp, WoprVecBits bits, guint frames)
{
#if defined(__x86_64__) && WOPR_LANES == 4
  /* SSE2 cannot shift each lane by its own count. A product has both results, in its halves. */
  __m128i even_length = (__m128i) (1 << bits), odd_length = _mm_srli_epi64 (even_length, 32);
#endif

  for (gsize frame = 0; frame < frames; frame++) {
    WoprVecBits phase = vec_ramp_next (&ramp);
#if defined(__x86_64__) && WOPR_LANES == 4
    WoprVecBits even = (WoprVecBits) _mm_mul_epu32 ((__m128i) phase, even_length);
    WoprVecBits odd =
        (WoprVecBits) _mm_mul_epu32 (_mm_srli_epi64 ((__m128i) phase, 32), odd_length);
    WoprVecBits index = WOPR_SHUFFLE (even, odd, 1, 5, 3, 7),
                rest = WOPR_SHUFFLE (even, odd, 0, 4, 2, 6);
#else
    WoprVecBits index = phase >> (32 - bits), rest = phase << bits;
#endif

    memcpy (readings->indexes[frame], &index, sizeof index);
    readings->fractions[frame] = vec_fraction (rest);
  }
}

WOPR_INLINE void
run (const WoprLanes *voices, guint first, WoprLanesSource source, gboolean is_filtered,
    gboolean is_plain, WoprLaneSums *sums, guint frames)
{
  guint n_outputs = is_plain ? WOPR_PAN_OUTPUTS - 1 : WOPR_PAN_OUTPUTS;
  VecRamp ramp = {vec_load_bits (voices->phase + first), vec_load_bits (voices->step + first),
      vec_load_bits (voices->bend + first)};
  WoprVec level = wopr_vec_load (voices->level + first),
          fall = wopr_vec_load (voices->fall + first);
  WoprVec gains[WOPR_PAN_OUTPUTS], steps[WOPR_PAN_OUTPUTS];
  const gfloat *samples[WOPR_LANES];
  Readings readings;
  VecSvf svf = {0};

#pragma GCC unroll 8
  for (guint lane = 0; lane < WOPR_LANES; lane++)
    samples[lane] = voices->samples[first + lane];
#pragma GCC unroll 3
  for (guint i = 0; i < n_outputs; i++) {
    gains[i] = wopr_vec_load (voices->from[i] + first);
    steps[i] = (wopr_vec_load (voices->to[i] + first) - gains[i]) * (1.0F / (gfloat) frames);
  }
  if (source == WOPR_LANES_TABLE)
    plan_readings (&readings, ramp, vec_load_bits (voices->bits + first), frames);
  if (is_filtered)
    svf = vec_svf_load (voices->filters + first);

  for (gsize frame = 0; frame < frames; frame++, level *= fall) {
    WoprVec value;

    if (source == WOPR_LANES_TABLE)
      value = vec_interpolate (samples, 1, readings.indexes[frame], readings.fractions[frame]);
    else if (source == WOPR_LANES_SINE)
      value = vec_sine (vec_ramp_next (&ramp));
    else
      value = vec_noise (vec_ramp_next (&ramp));
    value = (is_filtered ? vec_svf_step (&svf, value) : value) * level;
#pragma GCC unroll 3
    for (guint i = 0; i < n_outputs; i++) {
      gfloat *sum = sums->lanes[i][frame] + first;

      if (!is_plain)
        gains[i] += steps[i];
      wopr_vec_store (sum, wopr_vec_load (sum) + value * gains[i]);
    }
  }
  if (is_filtered)
    vec_svf_store_state (&svf, voices->filters + first);
}

/* Each choice is made out here, so that the compiler makes a loop for it that has no branch. */
WOPR_INLINE void
run_source (
    const WoprLanes *voices, guint first, WoprLanesSource source, WoprLaneSums *sums, guint frames)
{
  if (voices->is_filtered && voices->is_plain)
    run (voices, first, source, TRUE, TRUE, sums, frames);
  else if (voices->is_filtered)
    run (voices, first, source, TRUE, FALSE, sums, frames);
  else if (voices->is_plain)
    run (voices, first, source, FALSE, TRUE, sums, frames);
  else
    run (voices, first, source, FALSE, FALSE, sums, frames);
}

void
WOPR_VECTOR_NAME (wopr_lanes_run) (const WoprLanes *voices, WoprLaneSums *sums, guint frames)
{
  for (guint first = 0; first < voices->n_voices; first += WOPR_LANES) {
    if (voices->source == WOPR_LANES_TABLE)
      run_source (voices, first, WOPR_LANES_TABLE, sums, frames);
    else if (voices->source == WOPR_LANES_SINE)
      run_source (voices, first, WOPR_LANES_SINE, sums, frames);
    else
      run_source (voices, first, WOPR_LANES_NOISE, sums, frames);
  }
}
