/* Renders voices a few at a time. Each plays into a row of its own, with frames across the vector's
 * lanes. Filters cannot do that, so they wait until there are enough to take a lane each. */
#pragma once

#include "dsp/cue/voice/voice.h"

#define WOPR_BATCH_ROWS 32

/* A group's gains, over one block. */
typedef struct {
  WoprGains from, to;
  gboolean moves;
  gboolean soft_clip;
} WoprFader;

/* What is left to do to a voice's rows once they are filtered. */
typedef struct {
  const WoprVoice *voice;
  const WoprFader *fader;
  gfloat *row;
  guint first_frame;
  gboolean is_smooth;
  gfloat level;    /* if it is smooth */
  WoprShape shape; /* if not */
  WoprPhaseRamp tremolo;
} WoprBatchEntry;

typedef struct {
  _Alignas(32) gfloat rows[WOPR_BATCH_ROWS][WOPR_ROW_FRAMES];
  _Alignas(32) WoprBlock sum;
  _Alignas(32) WoprBlock unclipped;
  const WoprFader *clipping; /* whose voices `unclipped` holds */
  WoprVoiceKernels kernels;
  guint frames, n_rows, n_entries;
  WoprSvfBatch stages[WOPR_VOICE_MAX_FILTERS];
  WoprBatchEntry entries[WOPR_BATCH_ROWS];
} WoprBatch;

void wopr_batch_init (WoprBatch *batch);
void wopr_batch_begin (WoprBatch *batch, guint frames);

/* Moves the voice on by a block, which it joins at `first_frame`. With no fader it goes unheard.
 * The voices of a group come together, and they and its fader are read until wopr_batch_end ().
 * FALSE if the voice has ended. */
gboolean wopr_batch_add (WoprBatch *batch, WoprVoice *voice, const WoprTape *tape,
    const WoprFader *fader, guint first_frame);

/* Adds the voices to `out`. */
void wopr_batch_end (WoprBatch *batch, WoprBlock *out);
