#include "dsp/kernels/voice/pan.h"

#include "dsp/kernels/vector.h"

G_STATIC_ASSERT (WOPR_LANES <= WOPR_DECAY_STRIDE);

WOPR_INLINE void
pan (const WoprPanning *panning, const gfloat *samples, gfloat *const *outputs, guint n_outputs,
    gboolean moves, guint frames)
{
  WoprVec level = wopr_vec_load (panning->decay->after);
  gfloat fall = panning->decay->after[WOPR_LANES];
  WoprVec gains[WOPR_PAN_OUTPUTS], steps[WOPR_PAN_OUTPUTS];
  gfloat *to[WOPR_PAN_OUTPUTS];

#pragma GCC unroll 3
  for (guint i = 0; i < n_outputs; i++) {
    gfloat step = (panning->to[i] - panning->from[i]) * (1.0F / (gfloat) frames);

    to[i] = outputs[i];
    gains[i] = wopr_vec_splat (panning->from[i]);
    steps[i] = wopr_vec_splat (step * WOPR_LANES);
    if (moves)
      gains[i] += step * (wopr_vec_lane_numbers () + 1);
  }
  for (gsize frame = 0; frame < frames; frame += WOPR_LANES, level *= fall) {
    WoprVec value = wopr_vec_load (samples + frame) * level;

#pragma GCC unroll 3
    for (guint i = 0; i < n_outputs; i++) {
      wopr_vec_store (to[i] + frame, wopr_vec_load (to[i] + frame) + value * gains[i]);
      if (moves)
        gains[i] += steps[i];
    }
  }
}

void
WOPR_VECTOR_NAME (wopr_voice_pan) (
    const WoprPanning *panning, const gfloat *samples, gfloat *const *outputs, guint frames)
{
  if (panning->moves)
    pan (panning, samples, outputs, WOPR_PAN_OUTPUTS, TRUE, frames);
  else if (panning->to[WOPR_PAN_OUTPUTS - 1] != 0)
    pan (panning, samples, outputs, WOPR_PAN_OUTPUTS, FALSE, frames);
  else
    pan (panning, samples, outputs, WOPR_PAN_OUTPUTS - 1, FALSE, frames);
}
