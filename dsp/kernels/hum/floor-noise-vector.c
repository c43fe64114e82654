#include "dsp/core/random.h"
#include "dsp/kernels/hum/floor-noise.h"
#include "dsp/kernels/vector.h"

#define FRAMES ((gsize) WOPR_PHASOR_FRAMES)

typedef gdouble Pair __attribute__ ((vector_size (WOPR_STEREO * sizeof (gdouble))));

/* Laid out as a WoprFloorPass. */
typedef struct {
  Pair in, above, tilted[2], out[2];
} Pass;

/* Interleaved. Compilers vectorise these loops as far as the CPU multiplies 64 bits. */
WOPR_INLINE void
make_white (const WoprFloorFilter *filter, const WoprFloorPair *pair, guint64 first_frame,
    gdouble *restrict white)
{
  guint64 shared[FRAMES], own[FRAMES];
  const guint64 *own_bits = shared;

  for (gsize i = 0; i < FRAMES; i++)
    shared[i] = wopr_hash (pair->shared_key, first_frame + i);
  if (pair->own_key != pair->shared_key) {
    for (gsize i = 0; i < FRAMES; i++)
      own[i] = wopr_hash (pair->own_key, first_frame + i);
    own_bits = own;
  }
  for (gsize i = 0; i < FRAMES; i++) {
    gdouble common = filter->shared_gain * wopr_floor_source (shared[i], 0);

    white[2 * i] = common + filter->own_gain * wopr_floor_source (own_bits[i], 1);
    white[2 * i + 1] = common + filter->own_gain * wopr_floor_source (own_bits[i], 2);
  }
}

WOPR_INLINE Pair
filter_once (WoprFloorFilter filter, Pass *pass, Pair in)
{
  Pair above = (in - pass->in) + (1 - filter.highpass_share) * pass->above;
  Pair tilted = above + (1 - filter.tilt_share) * pass->tilted[0];
  Pair out = tilted + (2 * pass->tilted[0] + pass->tilted[1]) - filter.a2 * pass->out[1] -
      filter.a1 * pass->out[0];

  *pass = (Pass){in, above, {tilted, pass->tilted[0]}, {out, pass->out[0]}};
  return out;
}

void
WOPR_VECTOR_NAME (wopr_floor_noise) (
    const WoprFloorFilter *filter, WoprFloorPair *pair, guint64 first_frame, gfloat *out)
{
  WOPR_VECTOR_ALIGNED gdouble samples[WOPR_STEREO * FRAMES];
  Pass first, second;

  make_white (filter, pair, first_frame, samples);
  memcpy (&first, &pair->passes[0], sizeof first);
  memcpy (&second, &pair->passes[1], sizeof second);
#pragma GCC unroll 2
  for (gsize i = 0; i < FRAMES; i++) {
    Pair x;

    memcpy (&x, samples + 2 * i, sizeof x);
    x = filter_once (*filter, &second, filter_once (*filter, &first, x));
    memcpy (samples + 2 * i, &x, sizeof x);
  }
  memcpy (&pair->passes[0], &first, sizeof first);
  memcpy (&pair->passes[1], &second, sizeof second);
  for (gsize i = 0; i < FRAMES; i++) {
    out[i] = (gfloat) samples[2 * i];
    out[FRAMES + i] = (gfloat) samples[2 * i + 1];
  }
}
