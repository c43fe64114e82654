#include "dsp/kernels/voice/modulate.h"

#include "dsp/kernels/transpose.h"
#include "dsp/kernels/voice/vector-math.h"

G_STATIC_ASSERT (WOPR_LANES <= WOPR_DECAY_STRIDE);

/* Keeps a product from being fused into the sum that follows, which would round differently. */
WOPR_INLINE WoprVec
rounded (WoprVec product)
{
#if defined(__x86_64__)
  __asm__("" : "+x"(product));
#elif defined(__aarch64__)
  __asm__("" : "+w"(product));
#else
  __asm__("" : "+m"(product));
#endif
  return product;
}

WOPR_INLINE WoprVec
unfused_sine (WoprVecBits phase)
{
  static const gfloat terms[] = {WOPR_SINE_TERMS};
  WoprVec x = vec_triangle (phase), square = x * x;
  WoprVec sum = rounded (terms[0] * square) + terms[1];

  sum = rounded (sum * square) + terms[2];
  return x * (rounded (sum * square) + terms[3]);
}

/* Each lane plus all those before it. */
WOPR_INLINE WoprVecBits
running_sum (WoprVecBits sum)
{
  const WoprVecBits zero = {0};

  sum += SHUFFLE_QUADS (zero, sum, 3, 4, 5, 6);
  sum += SHUFFLE_QUADS (zero, sum, 2, 3, 4, 5);
#if WOPR_LANES == 8
  sum += WOPR_SHUFFLE (zero, sum, 0, 1, 2, 3, 11, 11, 11, 11);
#endif
  return sum;
}

void
WOPR_VECTOR_NAME (wopr_modulate) (const WoprModulation *modulation, guint32 *offsets, guint frames)
{
  const WoprModulation own = *modulation;
  VecRamp ramp = vec_ramp_begin (&own.ramp);
  WoprVec passing = wopr_vec_splat (own.passing);
  WoprVecBits total = {0};

  for (gsize frame = 0; frame <= frames; frame += WOPR_DECAY_STRIDE) {
#pragma GCC unroll 2
    for (guint part = 0; part < WOPR_DECAY_STRIDE; part += WOPR_LANES) {
      WoprVec depth = own.steady + rounded (passing * wopr_vec_load (own.decay.after + part));
      WoprVec swing =
          vec_clamp (depth, -own.limit, own.limit) * unfused_sine (vec_ramp_next (&ramp));
      WoprVecInt steps = __builtin_convertvector(swing, WoprVecInt);

      memcpy (offsets + frame + part, &steps, sizeof steps);
    }
    passing *= own.decay.after[WOPR_DECAY_STRIDE];
  }
  for (gsize frame = 0; frame <= frames; frame += WOPR_LANES) {
    WoprVecBits steps = vec_load_bits (offsets + frame), sums = running_sum (steps);
    WoprVecBits before = total + sums - steps;

    memcpy (offsets + frame, &before, sizeof before);
    total += sums[WOPR_LANES - 1];
  }
}
