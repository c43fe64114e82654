/* One voice, with every expression worked out. Times and frequencies are those of speed 1. */
#pragma once

#include "dsp/core/biquad.h"
#include "dsp/cue/voice/sample.h"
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

typedef struct WoprStream WoprStream;

/* What a stem has to fill. For any other voice it is zeros. */
typedef struct {
  gdouble length_s;
  gboolean repeats;
} WoprStemSection;

/* Every number is finite and within the range that the manual gives. Defaults are filled in: a
 * voice that does not glide has to_hz equal to freq_hz. A filter of 0 Hz is none. */
typedef struct {
  WoprVoiceKind kind;
  gboolean held; /* stays at full level until released; never a layer */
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
      /* The engine sets these, and lowpass_hz, when it accepts the play. */
      const WoprSample *sample;
      WoprStream *stream; /* if the sample needs one */
      gdouble speed;
      WoprStemSection section;
    } bank;
  };
} WoprVoiceSpec;

static inline gboolean
wopr_bank_part_loops (const WoprVoiceSpec *spec)
{
  return spec->held && spec->bank.sample->loop.end != 0;
}
