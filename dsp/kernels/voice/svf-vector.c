#include "dsp/kernels/voice/svf.h"

#include "dsp/kernels/voice/transpose.h"

/* Each frame waits for the last, so two vectors of filters take turns. */
#define MAX_VECTORS 2

/* WoprSvf, a filter to a lane. */
typedef union {
  struct {
    WoprVec band, low, factors[WOPR_SVF_N_FACTORS], changes[WOPR_SVF_N_FACTORS];
  };
  WoprVec tiles[4][4];
} Lanes;

WOPR_INLINE WoprVec
factor (const Lanes *lanes, guint which, gboolean sweeps, gfloat progress)
{
  return sweeps ? lanes->factors[which] + progress * lanes->changes[which] : lanes->factors[which];
}

WOPR_INLINE WoprVec
step (Lanes *lanes, WoprVec in, gboolean sweeps, gfloat progress)
{
  WoprVec band = lanes->band, low = lanes->low, rise = in - low;
  WoprVec turn = factor (lanes, WOPR_SVF_TURN, sweeps, progress);

  lanes->band = (band - factor (lanes, WOPR_SVF_LEAK, sweeps, progress) * band) + turn * rise;
  lanes->low = (low + turn * band) + factor (lanes, WOPR_SVF_PULL, sweeps, progress) * rise;
  return factor (lanes, WOPR_SVF_LOW_OUT, sweeps, progress) * low +
      factor (lanes, WOPR_SVF_BAND_OUT, sweeps, progress) * band +
      factor (lanes, WOPR_SVF_RISE_OUT, sweeps, progress) * rise;
}

WOPR_INLINE void
run_tile (
    Lanes *lanes, gfloat *const *rows, gsize frame, guint length, gboolean sweeps, gfloat per_frame)
{
  WoprVec tile[4];

  load_tile (tile, rows, frame);
#pragma GCC unroll 4
  for (guint i = 0; i < 4; i++)
    if (i < length)
      tile[i] = step (lanes, tile[i], sweeps, (gfloat) (gint) (frame + i) * per_frame);
  store_tile (tile, rows, frame);
}

WOPR_INLINE void
run_vectors (WoprSvfBatch *batch, guint first, guint n_vectors, gboolean sweeps, guint frames)
{
  gfloat *const *numbers = (gfloat *const *) batch->filters + first;
  gfloat *const *rows = batch->rows + first;
  gfloat per_frame = 1.0F / (gfloat) frames;
  guint n_tiles = sweeps ? 4 : 2;
  Lanes lanes[MAX_VECTORS];
  gsize frame = 0;

#pragma GCC unroll 2
  for (guint v = 0; v < n_vectors; v++)
#pragma GCC unroll 4
    for (guint tile = 0; tile < n_tiles; tile++)
      load_tile (lanes[v].tiles[tile], numbers + v * WOPR_LANES, 4 * tile);

  for (; frame + 4 <= frames; frame += 4)
#pragma GCC unroll 2
    for (guint v = 0; v < n_vectors; v++)
      run_tile (&lanes[v], rows + v * WOPR_LANES, frame, 4, sweeps, per_frame);

#pragma GCC unroll 2
  for (guint v = 0; v < n_vectors; v++) {
    if (frame < frames)
      run_tile (&lanes[v], rows + v * WOPR_LANES, frame, frames - frame, sweeps, per_frame);
    store_tile (lanes[v].tiles[0], numbers + v * WOPR_LANES, 0);
  }
}

void
WOPR_VECTOR_NAME (wopr_svf_run) (WoprSvfBatch *batch, guint frames)
{
  guint n_filters = batch->n_filters;

  /* Spare lanes repeat the last filter, and so store the same results again. */
  for (; n_filters % WOPR_LANES != 0; n_filters++) {
    batch->filters[n_filters] = batch->filters[n_filters - 1];
    batch->rows[n_filters] = batch->rows[n_filters - 1];
  }
  for (guint first = 0; first < n_filters;) {
    gboolean paired = !batch->sweeps && n_filters - first >= MAX_VECTORS * WOPR_LANES;

    if (paired)
      run_vectors (batch, first, MAX_VECTORS, FALSE, frames);
    else if (batch->sweeps)
      run_vectors (batch, first, 1, TRUE, frames);
    else
      run_vectors (batch, first, 1, FALSE, frames);
    first += (paired ? MAX_VECTORS : 1) * WOPR_LANES;
  }
}
