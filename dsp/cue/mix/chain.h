/* The master chain: a high-pass, a low-pass, then a limiter with one gain and no delay. */
#pragma once

#include "dsp/cue/design/design.h"
#include "dsp/cue/voice/block.h"

typedef struct {
  WoprChainSpec spec;
  WoprBiquad highpass, lowpass;
  WoprBiquadState highpass_states[WOPR_MAX_CHANNELS], lowpass_states[WOPR_MAX_CHANNELS];
  gfloat threshold;
  gfloat attack_share, release_share;
  gfloat held_db, reduction_db;
  gfloat gain;
} WoprChain;

/* At rest. Call wopr_chain_set_rate () next. */
void wopr_chain_init (WoprChain *chain, const WoprChainSpec *spec);
void wopr_chain_set_rate (WoprChain *chain, guint rate, guint block_frames);

void wopr_chain_render (WoprChain *chain, WoprBlock *block, guint n_planes, guint frames);

/* Its filters have rung out and its limiter has let go, so silence would not change it. */
gboolean wopr_chain_is_at_rest (const WoprChain *chain, guint n_planes);

gboolean wopr_chain_specs_equal (const WoprChainSpec *a, const WoprChainSpec *b);
