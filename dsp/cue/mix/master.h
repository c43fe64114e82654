/* The end of the mix: master → chain → width → level → ceiling. */
#pragma once

#include "dsp/core/smoother.h"
#include "dsp/cue/mix/chain.h"

typedef struct {
  WoprSmoother master, width, level; /* set their targets */
  WoprChainSpec wanted_chain;        /* and this, which is crossfaded in */

  WoprChain chain, leaving_chain;
  gdouble chain_progress; /* of the crossfade, to 1 */
  guint rate, block_frames;
} WoprMaster;

void wopr_master_set_rate (WoprMaster *master, guint rate, guint block_frames);

/* Jumps to the targets, for the start of a stream. */
void wopr_master_arrive (WoprMaster *master);

/* Turns a block into interleaved stereo, and returns its peak. `out` has room for the longest. */
gfloat wopr_master_render (WoprMaster *master, WoprBlock *block, gfloat *out);

/* Silence would pass through it and change nothing. */
gboolean wopr_master_is_at_rest (const WoprMaster *master);
