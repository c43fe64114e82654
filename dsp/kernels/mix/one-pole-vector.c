#include "dsp/kernels/mix/one-pole.h"

#include "dsp/kernels/transpose.h"

void
WOPR_VECTOR_NAME (wopr_one_pole) (
    WoprOnePoles *filters, gfloat *const *out, gfloat *const *in, guint n_signals, guint frames)
{
  for (guint first = 0; first < n_signals; first += WOPR_LANES) {
    WoprVec gain = wopr_vec_load (filters->gain + first);
    WoprVec pole = wopr_vec_load (filters->pole + first);
    WoprVec last = wopr_vec_load (filters->last + first);

    for (gsize frame = 0; frame < frames; frame += 4) {
      WoprVec tile[4];

      load_tile (tile, in + first, frame);
#pragma GCC unroll 4
      for (guint i = 0; i < 4; i++)
        tile[i] = last = pole * last + gain * tile[i];
      store_tile (tile, out + first, frame);
    }
    for (guint i = first; i < first + WOPR_LANES; i++)
      filters->last[i] = out[i][frames - 1];
  }
}
