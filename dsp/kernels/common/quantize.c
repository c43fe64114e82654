#include "dsp/kernels/common/quantize.h"

void
wopr_quantize_c (const gfloat *in, guint8 *out, gsize n_samples)
{
  for (gsize i = 0; i < n_samples; i++)
    wopr_quantize_one (in[i], out + i * sizeof (gint16));
}

WOPR_KERNEL_TABLE_AVX512 (WoprQuantizeFunc, wopr_quantize)
