/* A voice's level over its life. Times are from its first frame. */
#pragma once

#include "dsp/cue/voice/spec.h"
#include "dsp/cue/voice/tape.h"
#include "dsp/kernels/voice/decay.h"
#include "dsp/kernels/voice/shape.h"

typedef struct {
  /* Most blocks have no corner, and are `level` times `decay`. That holds up to smooth_until_s. */
  gdouble smooth_until_s, level, block_decay;
  WoprDecay decay;

  gdouble attack_s, top;
  gdouble fall_start_s, decay_s; /* infinite while it is held, and if it never decays */
  gdouble end_s, fade_s, fade_curve;
} WoprEnvelope;

void wopr_envelope_init (WoprEnvelope *envelope, const WoprVoiceSpec *spec);

/* A held envelope starts to decay, from wherever it has risen to. */
void wopr_envelope_release (WoprEnvelope *envelope, gdouble age_s);

/* Whether the block at `age_s` has no corner. If so, sets the first four fields. */
gboolean wopr_envelope_find_smooth (WoprEnvelope *envelope, gdouble age_s, const WoprTape *tape);

/* The frames from `age_s`, whatever they hold. */
WoprShape wopr_envelope_shape (const WoprEnvelope *envelope, gdouble age_s, const WoprTape *tape);
