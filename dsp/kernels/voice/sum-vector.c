#include "dsp/kernels/voice/sum.h"

#include "dsp/kernels/vector.h"

/* Of each output, which stay in registers while every signal is added. */
#define N_VECTORS ((gsize) 4)

WOPR_INLINE void
sum (const WoprSummands *summands, gfloat *const *outputs, guint n_outputs)
{
  for (gsize first = 0; first < WOPR_SUM_FRAMES; first += N_VECTORS * WOPR_LANES) {
    WoprVec sums[WOPR_PAN_OUTPUTS * N_VECTORS];

#pragma GCC unroll 12
    for (gsize i = 0; i < n_outputs * N_VECTORS; i++)
      sums[i] = wopr_vec_load (outputs[i / N_VECTORS] + first + i % N_VECTORS * WOPR_LANES);
    for (guint s = 0; s < summands->n_signals; s++) {
      const gfloat *samples = summands->signals[s].samples + first;

#pragma GCC unroll 12
      for (gsize i = 0; i < n_outputs * N_VECTORS; i++)
        sums[i] += wopr_vec_load (samples + i % N_VECTORS * WOPR_LANES) *
            summands->signals[s].gains[i / N_VECTORS];
    }
#pragma GCC unroll 12
    for (gsize i = 0; i < n_outputs * N_VECTORS; i++)
      wopr_vec_store (outputs[i / N_VECTORS] + first + i % N_VECTORS * WOPR_LANES, sums[i]);
  }
}

void
WOPR_VECTOR_NAME (wopr_voice_sum) (const WoprSummands *summands, gfloat *const *outputs)
{
  if (summands->has_send)
    sum (summands, outputs, WOPR_PAN_OUTPUTS);
  else
    sum (summands, outputs, WOPR_PAN_OUTPUTS - 1);
}
