#include "dsp/kernels/mix/hadamard.h"

void
wopr_hadamard_c (
    gfloat *const *out, gfloat *const *in, const gfloat *gains, gfloat *const *plus, guint frames)
{
  for (guint frame = 0; frame < frames; frame++) {
    gfloat values[WOPR_HADAMARD_SIZE];

    for (guint i = 0; i < WOPR_HADAMARD_SIZE; i++)
      values[i] = gains[i] * in[i][frame] + (plus != NULL ? plus[i][frame] : 0);
    for (guint bit = 1; bit < WOPR_HADAMARD_SIZE; bit *= 2) {
      for (guint i = 0; i < WOPR_HADAMARD_SIZE; i = (i + bit + 1) & ~bit) {
        gfloat other = values[i + bit];

        values[i + bit] = values[i] - other;
        values[i] += other;
      }
    }
    for (guint i = 0; i < WOPR_HADAMARD_SIZE; i++)
      out[i][frame] = values[i];
  }
}

WOPR_KERNEL_TABLE_AVX512 (WoprHadamard, wopr_hadamard)
