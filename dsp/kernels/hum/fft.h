/* A complex FFT of one small size, which shapes two channels of noise at once. GStreamer's own is
 * scalar, and alone would cost more than the rest of a machine. */
#pragma once

#include "dsp/kernels/simd.h"

#define WOPR_FFT_SIZE 1024
#define WOPR_FFT_RADIX 4
#define WOPR_FFT_QUARTER (WOPR_FFT_SIZE / WOPR_FFT_RADIX)

/* For butterfly i's output j + 1: the root of unity to the power (j + 1) i. */
typedef struct {
  WOPR_VECTOR_ALIGNED gfloat real[WOPR_FFT_RADIX - 1][WOPR_FFT_QUARTER];
  gfloat imaginary[WOPR_FFT_RADIX - 1][WOPR_FFT_QUARTER];
} WoprFftTwiddles;

/* In place, and unscaled: x[n] becomes the sum of gains[k] x[k] exp (2πi k n / size). The
 * imaginary parts follow the real ones. `gains` may be NULL. */
typedef void WoprFftFunc (const WoprFftTwiddles *twiddles, const gfloat *gains, gfloat *x);

WOPR_KERNEL_DECLARE (WoprFftFunc, wopr_fft);

/* Two tables: that of the first pass, and the same with i rounded down to a multiple of 4. */
const WoprFftTwiddles *wopr_fft_get_twiddles (void);
