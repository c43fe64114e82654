#include "dsp/kernels/hum/polar.h"
#include "dsp/kernels/hum/tone.h"

void
WOPR_VECTOR_NAME (wopr_tone) (const WoprTonePartial *partials, guint n_partials,
    const WoprToneEdge *edges, guint n_edges, gfloat *out)
{
  const WoprVec zero = {0}, one = wopr_vec_splat (1);

  for (guint frame = 0; frame < WOPR_PHASOR_FRAMES; frame += WOPR_LANES) {
    WoprVec sum = zero, at = wopr_vec_lane_numbers () + (gfloat) frame;

    for (const WoprTonePartial *partial = partials; partial < partials + n_partials; partial++)
      sum += polar (
          wopr_vec_splat (partial->amplitude), partial->phase_turns + partial->step_turns * at)
                 .sine;
    for (const WoprToneEdge *edge = edges; edge < edges + n_edges; edge++) {
      WoprVec progress = wopr_vec_min (wopr_vec_max (edge->progress + edge->step * at, zero), one);
      WoprVec root = polar (one, progress / 4).sine;

      sum *= root * root;
    }
    wopr_vec_store (out + frame, sum);
  }
}
