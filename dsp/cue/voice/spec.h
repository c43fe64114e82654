/* One voice, with every expression worked out. Times and frequencies are those of speed 1. */
#pragma once

#include "dsp/core/biquad.h"
#include "dsp/cue/voice/wave.h"

#define WOPR_STACK_MAX_COUNT 64

typedef enum {
  WOPR_VOICE_LAYER,
  WOPR_VOICE_TONE,
  WOPR_VOICE_NOISE,
  WOPR_VOICE_FM,
  WOPR_VOICE_STACK,
  WOPR_VOICE_BANK,
} WoprVoiceKind;

/* One rendered variant of a bank sound. */
typedef struct {
  const gfloat *samples[2]; /* the second is NULL in mono */
  guint frames;
  guint rate;
  /* The speeds, in its frames to a frame of output, at which the short filter does not alias it. */
  gfloat min_step, max_step;
  /* The first thing that went wrong in its recipe, or no text. Passing a limit has line 0. */
  struct {
    guint line, column;
    const gchar *text;
  } warning;
} WoprSample;

/* Samples have this many zeros before and after them, for interpolation to read. */
#define WOPR_SAMPLE_MARGIN_FRAMES 24

/* Every number is finite and within the range that the manual gives. Defaults are filled in: a
 * voice that does not glide has to_hz equal to freq_hz. A filter of 0 Hz is none. */
typedef struct {
  WoprVoiceKind kind;
  gboolean held; /* stays at full level until released; never a layer or a bank part */
  gdouble at_s;  /* from the start of the play */
  gdouble gain, send;
  gdouble pan; /* 0, except in a stereo bank sound */

  const WoprWave *wave; /* layer, tone, stack. NULL is a layer's noise */
  gdouble freq_hz, to_hz, glide_s;
  gdouble attack_s, hold_s, decay_s;
  gdouble lowpass_hz, q;
  gdouble highpass_hz;   /* tone, stack */
  gdouble duty, to_duty; /* tone, stack; of a square, over the glide. 0 was left out */
  gdouble tremolo_rate_hz, tremolo_depth; /* tone, fm, stack */

  union {
    struct {
      gdouble duration_s, curve;
    } layer;
    struct {
      gdouble detune_cents, vibrato_rate_hz, vibrato_depth_hz;
    } tone;
    struct {
      WoprFilterKind filter;
    } noise;
    struct {
      gdouble ratio, index, index_to, index_decay_s;
    } fm;
    struct {
      guint count;
      gboolean in_phase;
      gdouble spread_cents, lowpass_to_hz, sweep_s;
    } stack;
    struct {
      guint sound; /* an index in the design's bank */
      /* The engine sets these two, and lowpass_hz, when it accepts the play. */
      const WoprSample *sample;
      gdouble speed;
    } bank;
  };
} WoprVoiceSpec;
