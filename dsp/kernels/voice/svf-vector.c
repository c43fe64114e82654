#include "dsp/kernels/voice/vector-svf.h"

/* Each frame waits for the last, so two vectors of filters take turns. */
#define MAX_VECTORS 2

typedef struct {
  VecSvf svf;
  VecSweep sweep;
} Filters;

WOPR_INLINE WoprVec
step (Filters *filters, WoprVec in, gboolean sweeps)
{
  if (sweeps)
    vec_sweep_next (&filters->sweep, &filters->svf);
  return vec_svf_step (&filters->svf, in);
}

WOPR_INLINE void
run_tile (Filters *filters, gfloat *const *signals, gsize frame, guint length, gboolean sweeps)
{
  WoprVec tile[4];

  load_tile (tile, signals, frame);
#pragma GCC unroll 4
  for (guint i = 0; i < 4; i++)
    if (i < length)
      tile[i] = step (filters, tile[i], sweeps);
  store_tile (tile, signals, frame);
}

WOPR_INLINE void
run_vectors (WoprSvfBatch *batch, guint first, guint n_vectors, gboolean sweeps, guint frames)
{
  WoprSvf *const *svfs = batch->filters + first;
  gfloat *const *signals = batch->signals + first;
  Filters filters[MAX_VECTORS];
  gsize frame = 0;

#pragma GCC unroll 2
  for (guint v = 0; v < n_vectors; v++) {
    filters[v].svf = vec_svf_load (svfs + v * WOPR_LANES);
    if (sweeps)
      vec_sweep_begin (&filters[v].sweep, &filters[v].svf, svfs + v * WOPR_LANES, frames);
  }
  for (; frame + 4 <= frames; frame += 4) {
#pragma GCC unroll 2
    for (guint v = 0; v < n_vectors; v++)
      run_tile (&filters[v], signals + v * WOPR_LANES, frame, 4, sweeps);
  }
#pragma GCC unroll 2
  for (guint v = 0; v < n_vectors; v++) {
    if (frame < frames)
      run_tile (&filters[v], signals + v * WOPR_LANES, frame, frames - frame, sweeps);
    vec_svf_store_state (&filters[v].svf, svfs + v * WOPR_LANES);
  }
}

void
WOPR_VECTOR_NAME (wopr_svf_run) (WoprSvfBatch *batch, guint frames)
{
  guint n_filters = batch->n_filters;

  /* Spare lanes repeat the last filter, and so store the same results again. */
  for (; n_filters % WOPR_LANES != 0; n_filters++) {
    batch->filters[n_filters] = batch->filters[n_filters - 1];
    batch->signals[n_filters] = batch->signals[n_filters - 1];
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
