#include "dsp/kernels/common/quantize.h"

#include <string.h>

void
wopr_quantize_c (const gfloat *in, guint8 *out, gsize n_samples)
{
  for (gsize i = 0; i < n_samples; i++) {
    gint32 wide = (gint32) (MIN (MAX (in[i], -1), WOPR_QUANTIZE_MAX) * 0x1p31F);
    gint16 sample = (gint16) ((wide + 0x8000) >> 16);

    memcpy (out + i * sizeof sample, &sample, sizeof sample);
  }
}

WOPR_KERNEL_TABLE_AVX512 (WoprQuantizeFunc, wopr_quantize)
