/* What a voice sounds before its filters and envelope: oscillators, noise or a sample. */
#pragma once

#include "dsp/core/smoother.h"
#include "dsp/cue/voice/block.h"
#include "dsp/cue/voice/kernels.h"
#include "dsp/cue/voice/spec.h"

/* One channel of one voice, for a block. Kernels round up from wherever in it the voice starts. */
#define WOPR_SIGNAL_FRAMES (WOPR_BLOCK_MAX_FRAMES + WOPR_MAX_LANES)

/* Of a frame of a sample that needs no longer filter. */
#define WOPR_SAMPLER_COST 5

#define WOPR_MAX_SKIP_FRAMES (1 << 24)

/* The smoothed parameters: what can change while a voice is held. */
typedef enum {
  WOPR_PARAM_FREQ_HZ, /* with any detune */
  WOPR_PARAM_TO_HZ,
  WOPR_PARAM_FILTER_HZ,
  WOPR_PARAM_FILTER_TO_HZ,
  WOPR_PARAM_Q,
  WOPR_PARAM_GAIN,
  WOPR_PARAM_SEND,
  WOPR_PARAM_VIBRATO_RATE_HZ,
  WOPR_PARAM_VIBRATO_DEPTH_HZ,
  WOPR_PARAM_TREMOLO_RATE_HZ,
  WOPR_PARAM_TREMOLO_DEPTH,
  WOPR_PARAM_RATIO,
  WOPR_PARAM_INDEX,
  WOPR_PARAM_INDEX_TO,
  WOPR_PARAM_SPREAD_CENTS,
  WOPR_N_VOICE_PARAMS,
  /* Every voice pays for each parameter, so a tone and a stack use the places of the FM's. */
  WOPR_PARAM_HIGHPASS_HZ = WOPR_PARAM_RATIO,
  WOPR_PARAM_DUTY = WOPR_PARAM_INDEX,
  WOPR_PARAM_TO_DUTY = WOPR_PARAM_INDEX_TO,
} WoprVoiceParam;

/* The pitch over a block, in cycles a frame. */
typedef struct {
  gdouble first, last, mean;
  guint frames;
} WoprPitch;

typedef struct {
  WoprPhaseRamp ramp;
  guint32 advance; /* over the block, more exactly than the ramp has it */
} WoprPhasor;

/* What a source is to play in the next block. */
typedef struct {
  const WoprSmoother *params;
  WoprPitch pitch;
  gdouble age_s, step_s;
  guint rate;
  gboolean is_first; /* at this rate, so there is nothing to crossfade from */
} WoprTuning;

/* Frames of a play, from `first` to `end`, that lie in memory just as they sound. */
typedef struct {
  guint64 first, end;
  const gfloat *samples[2]; /* at the first */
} WoprSampleRun;

typedef struct {
  guint64 frame; /* counted on through every repeat of a loop */
  WoprSampleRun run;
  const WoprSample *sample;
  WoprStream *stream;
  gdouble own_rate;
  guint8 n_taps, last_n_taps; /* of its filter; a block fades from the last to this */
  guint32 fraction;           /* of a frame; with `step`, in units of WOPR_RESAMPLE_FRAME */
  guint64 step;
  gboolean loops, has_skipped;
  gfloat level; /* under 1 around a gap in its stream */
} WoprSampler;

typedef struct WoprSource WoprSource;

typedef struct {
  /* Called for a block in which something changes. TRUE asks to be called for the next too. */
  gboolean (*tune) (WoprSource *source, const WoprTuning *tuning);
  /* Writes each channel, WOPR_SIGNAL_FRAMES apart. With `out` NULL it only moves on, and
   * `frames`, which it was tuned for, may be up to WOPR_MAX_SKIP_FRAMES. */
  void (*play) (WoprSource *source, const WoprVoiceKernels *kernels, gfloat *out, guint frames);
  gboolean can_batch; /* the lanes kernel can play it, from `carrier` and `table` */
  gboolean is_sampler;
} WoprSourceType;

struct WoprSource {
  const WoprSourceType *type;
  guint cost;         /* of the whole voice, in operations a frame: see budget.h */
  WoprPhasor carrier; /* for noise, its place */
  const WoprWaveTable *table, *last_table; /* a block fades from the last to this; NULL is silent */
  gdouble noise_rate; /* noise has the density and the band of samples of ±1 at this rate */
  const WoprWave *wave;

  union {
    struct {
      WoprModulation modulation;
      WoprPhasor phasor;
      gdouble index_decay_s;
    } modulator;
    struct {
      guint count;
      WoprPitch lowest;
      gdouble interval;
      guint32 phases[WOPR_STACK_MAX_COUNT];
      guint8 mip_levels[WOPR_STACK_MAX_COUNT];
    } stack;
    WoprSampler sampler;
  };

  /* Whether FM takes a slower way that does not alias. A block fades from the last to this. */
  gboolean antialiases, last_antialiased;
  /* A pulse is a sawtooth less the same one, delayed by the duty. A block goes from the last. */
  gboolean is_pulse;
  gfloat duty, last_duty;
};

/* A source starts as zeros, its wave and this type. The functions below make it another. */
extern const WoprSourceType wopr_oscillator_source;

void wopr_source_init_noise (WoprSource *source, gdouble rate, guint64 key);
void wopr_source_init_fm (WoprSource *source, gdouble index_decay_s);
void wopr_source_init_stack (WoprSource *source, const WoprVoiceSpec *spec);
void wopr_source_init_sampler (WoprSource *source, const WoprVoiceSpec *spec);

/* Says how the next block reads the run: from `samples` through `resampling`, or unchanged if that
 * has no filter. Returns for how many blocks it stays in the run, which is to be rounded down and
 * may be infinite. For 0 it sets nothing. */
gdouble wopr_sampler_plan_blocks (const WoprSampler *sampler, guint block_frames,
    const gfloat *samples[2], WoprResampling *resampling);
void wopr_sampler_advance (WoprSampler *sampler, guint frames);

static inline gdouble
wopr_pitch_highest (const WoprPitch *pitch)
{
  return MAX (pitch->first, pitch->last);
}

static inline void
wopr_signal_clear (gfloat *signal, guint frames)
{
  memset (
      signal, 0, (frames + WOPR_MAX_LANES - 1) / WOPR_MAX_LANES * WOPR_MAX_LANES * sizeof *signal);
}

/* `share` is how much of `other` replaces `out`. */
void wopr_signal_crossfade (gfloat *out, const gfloat *other, WoprRamp share, guint frames);

/* For a pulse, whose duty glides for `glide_s`. TRUE if the next block needs it too. */
gboolean wopr_source_tune_duty (WoprSource *source, const WoprTuning *tuning, gdouble glide_s);

/* Sets the step and the bend, and keeps the phase. */
static inline void
wopr_phasor_tune (WoprPhasor *phasor, const WoprPitch *pitch, gdouble ratio)
{
  /* Beyond Nyquist nothing sounds, and the numbers need only stay in range. */
  gdouble first = MIN (pitch->first * ratio, 1), last = MIN (pitch->last * ratio, 1);
  gdouble mean = MIN (pitch->mean * ratio, 1), bend = (last - first) / pitch->frames;

  phasor->ramp.step = wopr_to_phase (mean - bend * (pitch->frames - 1) / 2);
  phasor->ramp.bend = wopr_to_phase (bend);
  phasor->advance = wopr_to_phase (mean * pitch->frames);
}

/* Adds one oscillator of the source to `out`. Harmonics that come or go do it over the block, which
 * makes no click. */
void wopr_source_add_wave (const WoprSource *source, const WoprVoiceKernels *kernels,
    WoprOscillation *oscillation, const WoprWaveTable *last_table, gfloat *out, guint frames);
