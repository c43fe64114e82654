#include "dsp/kernels/voice/oscillate.h"

#include "dsp/kernels/voice/transpose.h"
#include "dsp/kernels/voice/vector-math.h"

typedef gdouble Pairs __attribute__ ((vector_size (4 * WOPR_LANES)));

WOPR_INLINE gdouble
load_pair (const gfloat *samples, guint32 index)
{
  gdouble pair;

  memcpy (&pair, samples + index, sizeof pair);
  return pair;
}

/* Two neighbouring samples for each of two lanes in every four. This beats a gather. */
WOPR_INLINE WoprVec
load_pairs (const gfloat *samples, const guint32 *indexes)
{
  return (WoprVec) (Pairs)
  {
    load_pair (samples, indexes[0]), load_pair (samples, indexes[1]),
#if WOPR_LANES == 8
        load_pair (samples, indexes[4]), load_pair (samples, indexes[5])
#endif
  };
}

WOPR_INLINE WoprVec
interpolate (const gfloat *samples, const guint32 *indexes, WoprVec fraction)
{
  WoprVec first = load_pairs (samples, indexes), second = load_pairs (samples, indexes + 2);
  WoprVec before = SHUFFLE_QUADS (first, second, 0, 2, 4, 6);
  WoprVec after = SHUFFLE_QUADS (first, second, 1, 3, 5, 7);

  return before + (after - before) * fraction;
}

WOPR_INLINE WoprVecBits
next_phase (VecRamp *ramp, const guint32 *offsets, gsize frame)
{
  WoprVecBits phase = vec_ramp_next (ramp);

  return offsets != NULL ? phase + vec_load_bits (offsets + frame) : phase;
}

WOPR_INLINE void
oscillate (const WoprOscillation *oscillation, const guint32 *offsets, gboolean adds, gfloat *out,
    guint frames)
{
  const gfloat *samples = oscillation->table->samples;
  guint bits = oscillation->table->bits;
  VecRamp ramp = vec_ramp_begin (&oscillation->ramp);
  WoprVec gain = oscillation->gain + oscillation->gain_step * wopr_vec_lane_numbers ();
  gfloat gain_step = oscillation->gain_step * WOPR_LANES;
  guint32 indexes[WOPR_OSCILLATE_MAX_FRAMES];
  gfloat fractions[WOPR_OSCILLATE_MAX_FRAMES];

  if (samples == NULL) {
    for (gsize frame = 0; frame < frames; frame += WOPR_LANES, gain += gain_step) {
      WoprVec value = vec_sine (next_phase (&ramp, offsets, frame));

      wopr_vec_store (out + frame, adds ? wopr_vec_load (out + frame) + value * gain : value);
    }
    return;
  }

  /* In two passes, because indexes come out of memory faster than out of a vector. */
  for (gsize frame = 0; frame < frames; frame += WOPR_LANES) {
    WoprVecBits phase = next_phase (&ramp, offsets, frame), index = phase >> (32 - bits);

    memcpy (indexes + frame, &index, sizeof index);
    wopr_vec_store (fractions + frame, vec_from_int ((WoprVecInt) (phase << bits >> 1)) * 0x1p-31F);
  }
  for (gsize frame = 0; frame < frames; frame += WOPR_LANES, gain += gain_step) {
    WoprVec value = interpolate (samples, indexes + frame, wopr_vec_load (fractions + frame));

    wopr_vec_store (out + frame, adds ? wopr_vec_load (out + frame) + value * gain : value);
  }
}

void
WOPR_VECTOR_NAME (wopr_oscillate) (const WoprOscillation *oscillation, gfloat *out, guint frames)
{
  if (oscillation->adds)
    oscillate (oscillation, oscillation->offsets, TRUE, out, frames);
  else if (oscillation->offsets != NULL)
    oscillate (oscillation, oscillation->offsets, FALSE, out, frames);
  else
    oscillate (oscillation, NULL, FALSE, out, frames);
}
