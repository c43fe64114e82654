/* Renders any voice: each channel into a signal of its own, a vector of frames at a time. Filters
 * are recursive, so they are queued and run side by side, one to a lane. */
#pragma once

#include "dsp/cue/voice/voice.h"

#define WOPR_N_SIGNALS 32

/* What is left to do to a signal once it is filtered. */
typedef struct {
  WoprPanning own; /* the voice's gains to its left, its right and the send */
  const WoprFader *fader;
  guint first_frame;
  gboolean is_shaped;
  WoprShape shape;
  gfloat last_tremolo_depth, tremolo_depth;
  WoprPhaseRamp tremolo;
} WoprSignalFinish;

typedef struct {
  WOPR_VECTOR_ALIGNED gfloat signals[WOPR_N_SIGNALS][WOPR_SIGNAL_FRAMES];
  WOPR_VECTOR_ALIGNED gfloat unclipped[WOPR_PAN_OUTPUTS][WOPR_BLOCK_MAX_FRAMES];
  const WoprFader *clipper; /* whose voices `unclipped` holds */
  gboolean unclipped_is_stereo, unclipped_has_send;
  const WoprVoiceKernels *kernels;
  const WoprPlaneShares *layout;
  WoprBlock *out;
  guint frames, n_signals;
  WoprSvfBatch stages[WOPR_VOICE_MAX_FILTERS], fader_lowpass;
  WoprSignalFinish finishes[WOPR_N_SIGNALS];
} WoprGeneralPath;

void wopr_general_path_init (
    WoprGeneralPath *path, const WoprVoiceKernels *kernels, const WoprPlaneShares *layout);
void wopr_general_path_begin (WoprGeneralPath *path, WoprBlock *out, guint frames);

/* Takes the voice's source through the block, which it joins at `first_frame`. A group's voices
 * come together, and they and its fader are in use until wopr_general_path_end (). */
void wopr_general_path_add (WoprGeneralPath *path, WoprVoice *voice, const WoprPlayback *playback,
    const WoprFader *fader, guint first_frame, gboolean is_smooth);

/* All the voices have then been added to `out`. */
void wopr_general_path_end (WoprGeneralPath *path);
