/* The end of the mix: master → chain → width → level → ceiling. */
#pragma once

#include "dsp/core/smoother.h"
#include "dsp/cue/mix/chain.h"

typedef struct {
  WoprSmoother master, width, level; /* set their targets */

  WoprChainSpec next_chain;
  gboolean has_next_chain;
  WoprChain chain, leaving_chain;
  gdouble chain_progress; /* of the crossfade, to 1 */
  guint rate, block_frames;
} WoprMaster;

void wopr_master_set_rate (WoprMaster *master, guint rate, guint block_frames);

/* It is crossfaded in. */
void wopr_master_set_chain (WoprMaster *master, const WoprChainSpec *spec);

/* Jumps to the targets, for the start of a stream. */
void wopr_master_snap (WoprMaster *master);

/* Turns a block into interleaved frames, and returns its peak. `out` has room for the longest. */
gfloat wopr_master_render (WoprMaster *master, WoprBlock *block, guint n_planes, gfloat *out);

/* Silence would pass through it and change nothing. */
static inline gboolean
wopr_master_is_at_rest (const WoprMaster *master, guint n_planes)
{
  return master->chain_progress >= 1 && !master->has_next_chain &&
      !wopr_smoother_is_moving (&master->master) && !wopr_smoother_is_moving (&master->width) &&
      !wopr_smoother_is_moving (&master->level) && wopr_chain_is_at_rest (&master->chain, n_planes);
}
