/* The way to render any voice. Each plays into a row of its own, with frames across the vector's
 * lanes. Filters cannot do that, so they wait until there are enough to take a lane each. */
#pragma once

#include "dsp/cue/voice/voice.h"

#define WOPR_N_ROWS 32

/* What is left to do to a row once it is filtered. */
typedef struct {
  WoprPanning own; /* the voice's gains to its left, its right and the send */
  const WoprFader *fader;
  guint first_frame;
  gboolean is_shaped;
  WoprShape shape;
  gfloat last_tremolo_depth, tremolo_depth;
  WoprPhaseRamp tremolo;
} WoprRowFinish;

typedef struct {
  _Alignas(32) gfloat samples[WOPR_N_ROWS][WOPR_ROW_FRAMES];
  _Alignas(32) gfloat unclipped[WOPR_PAN_OUTPUTS][WOPR_BLOCK_MAX_FRAMES];
  const WoprFader *clipper; /* whose voices `unclipped` holds */
  gboolean unclipped_is_stereo, unclipped_has_send;
  const WoprVoiceKernels *kernels;
  const WoprLayout *layout;
  WoprBlock *out;
  guint frames, n_rows;
  WoprSvfBatch stages[WOPR_VOICE_MAX_FILTERS];
  WoprRowFinish finishes[WOPR_N_ROWS];
} WoprRows;

void wopr_rows_init (WoprRows *rows, const WoprVoiceKernels *kernels, const WoprLayout *layout);
void wopr_rows_begin (WoprRows *rows, WoprBlock *out, guint frames);

/* Takes the voice's source through the block, which it joins at `first_frame`. A group's voices
 * come together, and they and its fader are in use until wopr_rows_end (). */
void wopr_rows_add (WoprRows *rows, WoprVoice *voice, const WoprTape *tape, const WoprFader *fader,
    guint first_frame, gboolean is_smooth);

/* All the voices have then been added to `out`. */
void wopr_rows_end (WoprRows *rows);
