#include "dsp/kernels/hum/tone.h"

void
wopr_tone_c (const WoprTonePartial *partials, guint n_partials, const WoprToneEdge *edges,
    guint n_edges, gfloat *out)
{
  for (guint frame = 0; frame < WOPR_PHASOR_FRAMES; frame++) {
    gdouble sum = 0, at = frame;

    for (const WoprTonePartial *partial = partials; partial < partials + n_partials; partial++)
      sum +=
          partial->amplitude * sin (WOPR_TAU * (partial->phase_turns + partial->step_turns * at));
    for (const WoprToneEdge *edge = edges; edge < edges + n_edges; edge++)
      sum *= wopr_raised_cosine (edge->progress + edge->step * at);
    out[frame] = (gfloat) sum;
  }
}

WOPR_KERNEL_TABLE_AVX512 (WoprToneFunc, wopr_tone)
