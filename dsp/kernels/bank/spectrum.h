/* sum += a × b, bin by bin. A spectrum is its `bins` real parts, then its imaginary parts. */
#pragma once

#include "dsp/kernels/simd.h"

typedef void WoprSpectrumAddProductFunc (gfloat *sum, const gfloat *a, const gfloat *b, guint bins);

WOPR_KERNEL_DECLARE (WoprSpectrumAddProductFunc, wopr_spectrum_add_product);

static inline void
wopr_spectrum_add_bin_product (gfloat *sum, const gfloat *a, const gfloat *b, guint bins, guint bin)
{
  guint imaginary = bins + bin;

  sum[bin] += a[bin] * b[bin] - a[imaginary] * b[imaginary];
  sum[imaginary] += a[bin] * b[imaginary] + a[imaginary] * b[bin];
}
