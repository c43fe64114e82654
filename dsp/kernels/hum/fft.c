#include "dsp/kernels/hum/fft.h"

#include <complex.h>

#include "dsp/core/units.h"

#define SIZE WOPR_FFT_SIZE
#define RADIX WOPR_FFT_RADIX
#define QUARTER WOPR_FFT_QUARTER

static gpointer
make_twiddles (gpointer unused)
{
  static WoprFftTwiddles tables[2];

  for (guint j = 0; j < RADIX - 1; j++) {
    for (guint i = 0; i < QUARTER; i++) {
      tables[0].real[j][i] = (gfloat) cos (WOPR_TAU * (j + 1) * i / SIZE);
      tables[0].imaginary[j][i] = (gfloat) sin (WOPR_TAU * (j + 1) * i / SIZE);
      tables[1].real[j][i] = tables[0].real[j][i - i % RADIX];
      tables[1].imaginary[j][i] = tables[0].imaginary[j][i - i % RADIX];
    }
  }
  return tables;
}

const WoprFftTwiddles *
wopr_fft_get_twiddles (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, make_twiddles, NULL);
}

/* Stockham's order, which needs no bit reversal. */
static void
pass (const WoprFftTwiddles *twiddles, guint stride, const double complex *in, double complex *out)
{
  for (guint i = 0; i < QUARTER; i++) {
    guint row = i - i % stride;
    double complex a = in[i], b = in[i + QUARTER], c = in[i + 2 * QUARTER], d = in[i + 3 * QUARTER];
    double complex rest[] = {(a - c) + I * (b - d), (a + c) - (b + d), (a - c) - I * (b - d)};
    double complex *to = out + (gsize) RADIX * row + i % stride;

    *to = (a + c) + (b + d);
    for (gsize j = 0; j < RADIX - 1; j++)
      to[(j + 1) * stride] = rest[j] * (twiddles->real[j][row] + I * twiddles->imaginary[j][row]);
  }
}

void
wopr_fft_c (const WoprFftTwiddles *twiddles, const gfloat *gains, gfloat *x)
{
  double complex values[2][SIZE];
  guint side = 0;

  for (guint i = 0; i < SIZE; i++)
    values[side][i] = (gains != NULL ? gains[i] : 1.0) * (x[i] + I * x[SIZE + i]);
  for (guint stride = 1; stride < SIZE; stride *= RADIX, side = !side)
    pass (twiddles, stride, values[side], values[!side]);
  for (guint i = 0; i < SIZE; i++) {
    x[i] = (gfloat) creal (values[side][i]);
    x[SIZE + i] = (gfloat) cimag (values[side][i]);
  }
}

WOPR_KERNEL_TABLE_AVX512 (WoprFftFunc, wopr_fft)
