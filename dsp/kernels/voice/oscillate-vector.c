#include "dsp/kernels/voice/oscillate.h"

#include "dsp/kernels/voice/vector-table.h"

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
    wopr_vec_store (fractions + frame, vec_fraction (phase << bits));
  }
  for (gsize frame = 0; frame < frames; frame += WOPR_LANES, gain += gain_step) {
    const gfloat *pairs[WOPR_LANES];
    WoprVec value;

#pragma GCC unroll 16
    for (guint lane = 0; lane < WOPR_LANES; lane++)
      pairs[lane] = samples + indexes[frame + lane];
    value = vec_interpolate (
        vec_load_neighbours (pairs, WOPR_LANES), wopr_vec_load (fractions + frame));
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
