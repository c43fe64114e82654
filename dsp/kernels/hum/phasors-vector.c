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
      wopr_vec_store (out + c * stride + i, totals (sums + c * FRAMES + i));
}

void
WOPR_VECTOR_NAME (wopr_phasors) (const WoprPhasors *phasors, const WoprPhasorMix *mix,
    guint n_groups, guint channels, gfloat *out, gsize stride)
{
  if (channels == WOPR_STEREO)
    sum_phasors (phasors, mix, n_groups, WOPR_STEREO, out, stride);
  else
    sum_phasors (phasors, mix, n_groups, channels, out, stride);
}
