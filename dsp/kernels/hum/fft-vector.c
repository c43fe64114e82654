#include "dsp/kernels/hum/fft.h"
#include "dsp/kernels/hum/zip.h"

#define SIZE ((gsize) WOPR_FFT_SIZE)
#define RADIX WOPR_FFT_RADIX
#define QUARTER ((gsize) WOPR_FFT_QUARTER)

/* Eight runs a multiple of 1 KiB apart would crowd two sets of the cache. */
#define SCRATCH_GAP (SIZE + 16)

typedef struct {
  WoprVec real[RADIX], imaginary[RADIX];
} Butterfly;

/* `gap` is from a real part to its imaginary one. */
WOPR_INLINE Butterfly
combine (const gfloat *in, gsize gap, const gfloat *gains)
{
  WoprVec re[RADIX], im[RADIX];

#pragma GCC unroll 4
  for (gsize j = 0; j < RADIX; j++) {
    re[j] = wopr_vec_load (in + j * QUARTER);
    im[j] = wopr_vec_load (in + j * QUARTER + gap);
    if (gains != NULL) {
      re[j] *= wopr_vec_load (gains + j * QUARTER);
      im[j] *= wopr_vec_load (gains + j * QUARTER);
    }
  }
  return (Butterfly){{(re[0] + re[2]) + (re[1] + re[3]), (re[0] - re[2]) - (im[1] - im[3]),
                         (re[0] + re[2]) - (re[1] + re[3]), (re[0] - re[2]) + (im[1] - im[3])},
      {(im[0] + im[2]) + (im[1] + im[3]), (im[0] - im[2]) + (re[1] - re[3]),
          (im[0] + im[2]) - (im[1] + im[3]), (im[0] - im[2]) - (re[1] - re[3])}};
}

WOPR_INLINE void
rotate (Butterfly *y, const WoprFftTwiddles *twiddles, gsize i, gboolean is_shared)
{
#pragma GCC unroll 3
  for (gsize j = 1; j < RADIX; j++) {
    const gfloat *real = twiddles->real[j - 1] + i, *imaginary = twiddles->imaginary[j - 1] + i;
    WoprVec cosine = is_shared ? wopr_vec_splat (*real) : wopr_vec_load (real);
    WoprVec sine = is_shared ? wopr_vec_splat (*imaginary) : wopr_vec_load (imaginary);
    WoprVec re = y->real[j], im = y->imaginary[j];

    y->real[j] = re * cosine - im * sine;
    y->imaginary[j] = re * sine + im * cosine;
  }
}

/* Strides of 1 and 4, where each lane has its own twiddle and its own place to go. */
WOPR_INLINE void
narrow_pass (const WoprFftTwiddles *twiddles, gsize stride, const gfloat *gains, const gfloat *in,
    gsize in_gap, gfloat *out, gsize out_gap)
{
  for (gsize i = 0; i < QUARTER; i += WOPR_LANES) {
    Butterfly y = combine (in + i, in_gap, gains != NULL ? gains + i : NULL);

    rotate (&y, twiddles, i, FALSE);
    store_zipped (out + RADIX * i, y.real, RADIX, stride);
    store_zipped (out + RADIX * i + out_gap, y.imaginary, RADIX, stride);
  }
}

WOPR_INLINE void
wide_pass (const WoprFftTwiddles *twiddles, gsize stride, const gfloat *in, gsize in_gap,
    gfloat *out, gsize out_gap)
{
  for (gsize row = 0; row < QUARTER; row += stride) {
    for (gsize i = 0; i < stride; i += WOPR_LANES) {
      Butterfly y = combine (in + row + i, in_gap, NULL);

      if (stride < QUARTER)
        rotate (&y, twiddles, row, TRUE);
#pragma GCC unroll 4
      for (gsize j = 0; j < RADIX; j++) {
        wopr_vec_store (out + RADIX * row + j * stride + i, y.real[j]);
        wopr_vec_store (out + RADIX * row + j * stride + i + out_gap, y.imaginary[j]);
      }
    }
  }
}

void
WOPR_VECTOR_NAME (wopr_fft) (const WoprFftTwiddles *twiddles, const gfloat *gains, gfloat *x)
{
  WOPR_VECTOR_ALIGNED gfloat scratch[SCRATCH_GAP + SIZE];

  if (gains != NULL)
    narrow_pass (twiddles, 1, gains, x, SIZE, scratch, SCRATCH_GAP);
  else
    narrow_pass (twiddles, 1, NULL, x, SIZE, scratch, SCRATCH_GAP);
  narrow_pass (twiddles + 1, 4, NULL, scratch, SCRATCH_GAP, x, SIZE);
  wide_pass (twiddles, 16, x, SIZE, scratch, SCRATCH_GAP);
  wide_pass (twiddles, 64, scratch, SCRATCH_GAP, x, SIZE);
  /* The last pass writes just where it reads. */
  wide_pass (twiddles, QUARTER, x, SIZE, x, SIZE);
}
