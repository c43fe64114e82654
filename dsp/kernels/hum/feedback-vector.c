#include "dsp/kernels/hum/feedback.h"
#include "dsp/kernels/transpose.h"

#define FOUR_FROM(i) (i), (i) + 1, (i) + 2, (i) + 3
#if WOPR_LANES == 16
#define LANES_FROM(i) FOUR_FROM (i), FOUR_FROM ((i) + 4), FOUR_FROM ((i) + 8), FOUR_FROM ((i) + 12)
#elif WOPR_LANES == 8
#define LANES_FROM(i) FOUR_FROM (i), FOUR_FROM ((i) + 4)
#else
#define LANES_FROM FOUR_FROM
#endif

/* Moves each lane up by `n`, and brings in zeros. */
#define DELAYED(x, n) WOPR_SHUFFLE (wopr_vec_splat (0), x, LANES_FROM (WOPR_LANES - (n)))

/* Adds to each lane all those before it, times what is kept after their distance. */
WOPR_INLINE WoprVec
accumulate (WoprVec x, const gfloat *kept)
{
  x += kept[0] * DELAYED (x, 1);
  x += kept[1] * DELAYED (x, 2);
#if WOPR_LANES >= 8
  x += kept[3] * DELAYED (x, 4);
#endif
#if WOPR_LANES == 16
  x += kept[7] * DELAYED (x, 8);
#endif
  return x;
}

WOPR_INLINE gboolean
any_reaches (WoprVec x, gfloat bound)
{
#if WOPR_LANES == 16
  return _mm512_cmp_ps_mask (x, wopr_vec_splat (bound), _CMP_GE_OQ) != 0;
#elif WOPR_LANES == 8
  return _mm256_movemask_ps ((WoprVec) (x >= bound)) != 0;
#elif defined(__x86_64__)
  return _mm_movemask_ps ((WoprVec) (x >= bound)) != 0;
#else
  WoprVecInt reaches = x >= bound;

  return (reaches[0] | reaches[1] | reaches[2] | reaches[3]) != 0;
#endif
}

gboolean
WOPR_VECTOR_NAME (wopr_feedback) (const WoprFeedback *restrict feedback, gfloat *state,
    const gfloat *dry, const gfloat *repeat, gfloat *to_line, gfloat *heard)
{
  const WoprDamping *damping = &feedback->damping;
  WoprVec peaks = {0};
  gfloat last = *state;

#pragma GCC unroll 8
  for (gsize i = 0; i < WOPR_PHASOR_FRAMES; i += WOPR_LANES) {
    WoprVec direct = wopr_vec_load (dry + i), delayed = wopr_vec_load (repeat + i);
    WoprVec damped =
        accumulate (damping->share * delayed, damping->kept) + wopr_vec_load (damping->kept) * last;
    WoprVec sum = direct + wopr_vec_load (feedback->feedback_gains + i) * damped;

    last = damped[WOPR_LANES - 1];
    peaks = wopr_vec_max (peaks, wopr_vec_abs (sum));
    wopr_vec_store (heard + i, direct + wopr_vec_load (feedback->repeat_gains + i) * delayed);
    wopr_vec_store (to_line + i, sum);
  }
  *state = last;
  return any_reaches (peaks, WOPR_FEEDBACK_SILENT);
}
