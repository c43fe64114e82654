#include "dsp/kernels/bank/spectrum.h"

void
wopr_spectrum_add_product_c (gfloat *sum, const gfloat *a, const gfloat *b, guint bins)
{
  for (guint bin = 0; bin < bins; bin++)
    wopr_spectrum_add_bin_product (sum, a, b, bins, bin);
}

WOPR_KERNEL_TABLE_AVX512 (WoprSpectrumAddProductFunc, wopr_spectrum_add_product)
