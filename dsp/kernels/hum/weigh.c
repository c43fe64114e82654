#include "dsp/kernels/hum/weigh.h"

void
wopr_weigh_c (const gdouble *weights, const gdouble *rows, gsize n_rows, gsize length, gdouble *out)
{
  for (gsize i = 0; i < length; i++) {
    out[i] = 0;
    for (gsize row = 0; row < n_rows; row++)
      out[i] += weights[row] * rows[row * length + i];
  }
}

WOPR_KERNEL_TABLE_AVX512 (WoprWeighFunc, wopr_weigh)
