#include "dsp/kernels/mix/hadamard.h"

#include "dsp/kernels/vector.h"

WOPR_INLINE void
butterflies (WoprVec *values, guint bit)
{
#pragma GCC unroll 16
  for (guint i = 0; i < WOPR_HADAMARD_SIZE; i++) {
    if ((i & bit) == 0) {
      WoprVec other = values[i + bit];

      values[i + bit] = values[i] - other;
      values[i] += other;
    }
  }
}

void
WOPR_VECTOR_NAME (wopr_hadamard) (
    gfloat *const *out, gfloat *const *in, const gfloat *gains, gfloat *const *plus, guint frames)
{
  for (gsize frame = 0; frame < frames; frame += WOPR_LANES) {
    WoprVec values[WOPR_HADAMARD_SIZE];

#pragma GCC unroll 16
    for (guint i = 0; i < WOPR_HADAMARD_SIZE; i++)
      values[i] = gains[i] * wopr_vec_load (in[i] + frame);
    if (plus != NULL) {
#pragma GCC unroll 16
      for (guint i = 0; i < WOPR_HADAMARD_SIZE; i++)
        values[i] += wopr_vec_load (plus[i] + frame);
    }
    butterflies (values, 1);
    butterflies (values, 2);
    butterflies (values, 4);
    butterflies (values, 8);
#pragma GCC unroll 16
    for (guint i = 0; i < WOPR_HADAMARD_SIZE; i++)
      wopr_vec_store (out[i] + frame, values[i]);
  }
}
