#include "dsp/kernels/bank/spectrum.h"
#include "dsp/kernels/vector.h"

void
WOPR_VECTOR_NAME (wopr_spectrum_add_product) (
    gfloat *sum, const gfloat *a, const gfloat *b, guint bins)
{
  guint bin = 0;

  for (; bin + WOPR_LANES <= bins; bin += WOPR_LANES) {
    WoprVec a_real = wopr_vec_load (a + bin), a_imaginary = wopr_vec_load (a + bins + bin);
    WoprVec b_real = wopr_vec_load (b + bin), b_imaginary = wopr_vec_load (b + bins + bin);
    gfloat *real = sum + bin, *imaginary = real + bins;

    wopr_vec_store (real, wopr_vec_load (real) + a_real * b_real - a_imaginary * b_imaginary);
    wopr_vec_store (
        imaginary, wopr_vec_load (imaginary) + a_real * b_imaginary + a_imaginary * b_real);
  }
  for (; bin < bins; bin++)
    wopr_spectrum_add_bin_product (sum, a, b, bins, bin);
}
