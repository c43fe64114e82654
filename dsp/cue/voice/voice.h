/* One voice: source → filters → tremolo → envelope → gains. What changes slowly is worked out here,
 * once a block, in doubles that no instruction set rounds differently. */
#pragma once

#include "dsp/cue/voice/envelope.h"
#include "dsp/cue/voice/fader.h"
#include "dsp/cue/voice/filter.h"
#include "dsp/cue/voice/source.h"

/* The voice's own filter, then a high-pass or two that end the band of noise. In a stereo sample,
 * the second is the right channel's own. */
#define WOPR_VOICE_MAX_FILTERS 3

/* A frequency that glides from one parameter to the next. */
typedef struct {
  gdouble duration_s, nepers_a_second;
} WoprFreqGlide;

/* While a voice only glides, each block multiplies its frequencies by the same numbers. */
typedef struct {
  gdouble until_s;
  gdouble pitch_ratio, mean_ratio; /* the last and the mean of a block, over its first */
  gdouble lowest, highest;         /* pitches that keep its table, in cycles a frame */
  gdouble filter_ratio, damping;
} WoprGlideSteps;

/* What a voice in stereo gives its batch in each block, while its gains and its table stay. */
typedef struct {
  WoprLanes *lanes;
  WoprStereoGains gains; /* with its fader's */
  gfloat fall;
} WoprSteadyLane;

typedef struct WoprVoice WoprVoice;

/* Hundreds of voices do not fit the first cache, so what each block reads is packed into few lines.
 */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order is that of use. */
struct WoprVoice {
  WOPR_LINE_ALIGNED WoprVoice *next;
  gdouble age_s;
  guint8 has_started;
  guint8 is_moving;   /* the next block needs wopr_voice_tune () */
  guint8 only_glides; /* and may take wopr_voice_glide () instead */
  guint8 is_held, is_stereo, has_tremolo;
  guint8 can_batch;                 /* in this block, if its envelope is smooth */
  guint8 is_bare_sample;            /* likewise: it has no filter, and gains that do not move */
  guint8 filters_sweep, gains_move; /* in this block */
  guint8 is_steady;                 /* the last block set `steady`, which may still hold */
  guint8 n_filters;
  WoprStereoGains gains; /* at the end of the block */
  WoprEnvelope envelope;
  WoprStereoGains last_gains;               /* at its start */
  gfloat last_tremolo_depth, tremolo_depth; /* at both */
  WoprPhasor tremolo;
  gdouble wait_frames;            /* from the start of the next block, if it has not started */
  gdouble freq_hz, filter_cycles; /* at age_s */
  WoprGlideSteps steps;
  WoprFilterKind filter_kind;
  gboolean is_one_pole;
  WOPR_LINE_ALIGNED WoprSteadyLane steady;
  WoprSource source;
  WOPR_LINE_ALIGNED WoprVoiceFilter filters[WOPR_VOICE_MAX_FILTERS];

  guint index;       /* in the list that its group started with */
  guint64 serial;    /* that it was added to its group with, or 0 */
  gboolean is_tuned; /* for this rate */
  gboolean has_own_filter, has_highpass;
  gdouble pan_left, pan_right;
  WoprFreqGlide pitch_glide, filter_glide;
  gdouble filter_q, band_cycles, highpass_cycles; /* that the filters were last tuned to */
  WoprSmoother params[WOPR_N_VOICE_PARAMS];
  gdouble smooth_s;
  gboolean is_smoothing;
  gboolean narrows;
  gfloat narrowing;         /* as its last block ended, or NAN */
  WoprSvf fader_lowpass[2]; /* for each channel */
};

/* For a voice that is not being heard: its parameters take their targets at once. */
void wopr_voice_snap (WoprVoice *voice);

/* Sets the source, filters and gains for the next `frames`. */
void wopr_voice_tune (WoprVoice *voice, const WoprPlayback *playback, guint frames);

/* The same for a whole block of a voice that only glides, at far less cost. FALSE if the block
 * needs wopr_voice_tune () after all. */
gboolean wopr_voice_glide (WoprVoice *voice, const WoprPlayback *playback);

/* Moves it on by any number of frames, unheard, in a time that does not depend on that number. */
void wopr_voice_skip (
    WoprVoice *voice, const WoprPlayback *playback, const WoprVoiceKernels *kernels, guint frames);

/* After a change of speed or rate that multiplied the length of a frame by `stretch`. */
void wopr_voice_change_playback (WoprVoice *voice, gdouble stretch, gboolean is_new_rate);
