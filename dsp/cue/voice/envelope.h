/* A voice's level over its life. Times are from its first frame. */
#pragma once

#include "dsp/cue/voice/block.h"
#include "dsp/cue/voice/spec.h"
#include "dsp/kernels/voice/decay.h"
#include "dsp/kernels/voice/shape.h"

#define WOPR_END_FADE_S 0.005

typedef struct {
  /* Most blocks have no corner, and are `level` times `decay`. That holds up to smooth_until_s. */
  gdouble smooth_until_s, level, block_decay;
  WoprDecay decay;

  gdouble attack_s, top;
  gdouble fall_start_s, decay_s; /* infinite while it is held, and if it never decays */
  gdouble end_s, fade_s, fade_curve;
  gdouble release_s; /* with this, a release is a fade of that length and not a decay */
} WoprEnvelope;

/* Attack, hold and exponential decay. */
WoprEnvelope wopr_envelope_decaying (const WoprVoiceSpec *spec);

/* An attack, and a fade to zero at `end_s` that is raised to the power of `curve`. */
WoprEnvelope wopr_envelope_fading (gdouble attack_s, gdouble end_s, gdouble fade_s, gdouble curve);

/* Leaves the first frame at full level, and with `keeps_end` the last too. */
void wopr_envelope_keep_edges (WoprEnvelope *envelope, gboolean keeps_end);

/* A held envelope starts to decay, from wherever it has risen to. */
void wopr_envelope_release (WoprEnvelope *envelope, gdouble age_s);

/* Whether the block at `age_s` has no corner. If so, sets the first four fields. */
gboolean wopr_envelope_find_smooth (
    WoprEnvelope *envelope, gdouble age_s, const WoprPlayback *playback);

/* The frames from `age_s`, whatever they hold. */
WoprShape wopr_envelope_shape (
    const WoprEnvelope *envelope, gdouble age_s, const WoprPlayback *playback);
