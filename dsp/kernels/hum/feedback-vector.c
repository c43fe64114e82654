#include "dsp/kernels/hum/feedback.h"
#include "dsp/kernels/vector.h"

G_STATIC_ASSERT (WOPR_LANES <= WOPR_DAMPING_SPAN);

gfloat
WOPR_VECTOR_NAME (wopr_feedback) (const WoprDamping *damping, gfloat *state, const gfloat *dry,
    const gfloat *repeat, const gfloat *gain, gfloat *out)
{
  WoprVec energies = {0};
  gfloat last = *state, energy = 0;

#pragma GCC unroll 8
  for (gsize i = 0; i < WOPR_PHASOR_FRAMES; i += WOPR_LANES) {
    WoprVec halves[2] = {{0}, {0}}, damped, sum;

#pragma GCC unroll 8
    for (gsize lane = 0; lane < WOPR_LANES; lane++)
      halves[lane % 2] += wopr_vec_load (damping->from_input[lane]) * repeat[i + lane];
    damped = (halves[0] + halves[1]) + wopr_vec_load (damping->from_state) * last;
    last = damped[WOPR_LANES - 1];
    sum = wopr_vec_load (dry + i) + wopr_vec_load (gain + i) * damped;
    energies += sum * sum;
    wopr_vec_store (out + i, sum);
  }
  *state = last;
#pragma GCC unroll 4
  for (guint lane = 0; lane < WOPR_LANES; lane += 2)
    energy += energies[lane] + energies[lane + 1];
  return energy;
}
