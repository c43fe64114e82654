#include "dsp/kernels/hum/floor-noise.h"

#include "dsp/core/random.h"

static gdouble
filter_once (const WoprFloorFilter *filter, WoprFloorPass *pass, guint c, gdouble in)
{
  gdouble above = (in - pass->in[c]) + (1 - filter->highpass_share) * pass->above[c];
  gdouble tilted = above + (1 - filter->tilt_share) * pass->tilted[0][c];
  gdouble out = tilted + 2 * pass->tilted[0][c] + pass->tilted[1][c] -
      filter->a2 * pass->out[1][c] - filter->a1 * pass->out[0][c];

  pass->in[c] = in;
  pass->above[c] = above;
  pass->tilted[1][c] = pass->tilted[0][c];
  pass->tilted[0][c] = tilted;
  pass->out[1][c] = pass->out[0][c];
  pass->out[0][c] = out;
  return out;
}

void
wopr_floor_noise_c (
    const WoprFloorFilter *filter, WoprFloorPair *pair, guint64 first_frame, gfloat *out)
{
  for (guint i = 0; i < WOPR_PHASOR_FRAMES; i++) {
    guint64 shared = wopr_hash (pair->shared_key, first_frame + i);
    guint64 own = wopr_hash (pair->own_key, first_frame + i);

    for (guint c = 0; c < WOPR_STEREO; c++) {
      gdouble x = filter->shared_gain * wopr_floor_source (shared, 0) +
          filter->own_gain * wopr_floor_source (own, 1 + c);

      for (guint pass = 0; pass < WOPR_FLOOR_PASSES; pass++)
        x = filter_once (filter, &pair->passes[pass], c, x);
      out[c * WOPR_PHASOR_FRAMES + i] = (gfloat) x;
    }
  }
}

WOPR_KERNEL_TABLE_AVX512 (WoprFloorNoiseFunc, wopr_floor_noise)
