/* What a voice sounds before its filters and envelope: oscillators, noise or a sample. */
#pragma once

#include "dsp/cue/voice/block.h"
#include "dsp/cue/voice/kernels.h"
#include "dsp/cue/voice/knobs.h"
#include "dsp/cue/voice/tape.h"

/* One channel of one voice, for a block. Kernels round up from wherever in it the voice starts. */
#define WOPR_ROW_FRAMES (WOPR_BLOCK_MAX_FRAMES + 8)

typedef enum {
  WOPR_SOURCE_OSCILLATOR,
  WOPR_SOURCE_MODULATED,
  WOPR_SOURCE_STACK,
  WOPR_SOURCE_NOISE,
  WOPR_SOURCE_SAMPLE,
} WoprSourceKind;

/* The pitch over a block, in cycles a frame. */
typedef struct {
  gdouble first, last, mean;
  guint frames;
} WoprPitch;

typedef struct {
  WoprPhaseRamp ramp;
  guint32 advance; /* over the block, more exactly than the ramp has it */
} WoprPhasor;

typedef struct {
  WoprSourceKind kind;
  WoprPhasor carrier;                      /* for noise, its place */
  const WoprWaveTable *table, *last_table; /* a block fades from the last to this; NULL is silent */
  const WoprWave *wave;

  union {
    struct {
      WoprModulation modulation;
      WoprPhasor phasor;
      gboolean is_fm; /* or else vibrato */
      gdouble index_decay_s;
    } modulator;
    struct {
      guint count;
      WoprPitch lowest;
      gdouble interval;
      guint32 phases[WOPR_STACK_MAX_COUNT];
      guint8 editions[WOPR_STACK_MAX_COUNT];
    } stack;
    gdouble noise_rate; /* noise has the density and the band of samples of ±1 at this rate */
    struct {
      const WoprSample *sample;
      WoprResampling resampling;
      gdouble own_rate;
    } sample;
  };
} WoprSource;

void wopr_source_init (WoprSource *source, const WoprVoiceSpec *spec, guint64 key);

/* Gives a plain tone the modulator that its new numbers need. */
void wopr_source_retune (WoprSource *source, const WoprVoiceSpec *spec);

/* Sets up the block at `age_s`. TRUE if the next needs it too, even at the same pitch. */
gboolean wopr_source_tune (WoprSource *source, const WoprKnobs *knobs, const WoprPitch *pitch,
    gdouble age_s, gdouble step_s);

/* Starts the block with the harmonics that it was tuned to, and no fade. */
void wopr_source_jump (WoprSource *source);

/* Writes one row, or two that are WOPR_ROW_FRAMES apart for a stereo sample. With `row` NULL it
 * only moves on. */
void wopr_source_play (
    WoprSource *source, const WoprVoiceKernels *kernels, gfloat *row, guint frames);

/* Sets the step and the bend, and keeps the phase. */
void wopr_phasor_tune (WoprPhasor *phasor, const WoprPitch *pitch, gdouble ratio);
