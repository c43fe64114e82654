#include "dsp/cue/voice/kinds.h"

/* A glide takes logarithms, so it cannot start or end at 0. */
#define MIN_FREQ_HZ 1e-6
/* A low-pass that is retuned to "none" opens to this. */
#define WIDE_OPEN_HZ 2e5
#define MIN_Q 1e-3
#define LAYER_NOISE_RATE 22050
#define NOISE_RATE 48000
/* A sample is faded already. This is for the ringing of its low-pass. */
#define SAMPLE_FADE_S 0.001
#define SAMPLE_RELEASE_S 0.015

static gboolean
start_layer (WoprVoice *voice, const WoprVoiceSpec *spec, guint64 key)
{
  gdouble attack_s = spec->attack_s, length_s = spec->layer.duration_s;

  if (spec->wave == NULL)
    wopr_source_init_noise (&voice->source, LAYER_NOISE_RATE, key);
  else if (wopr_wave_is_triangle (spec->wave))
    voice->source.carrier.ramp.phase = WOPR_PHASE_QUARTER;
  voice->is_one_pole = TRUE;
  voice->pitch_glide.duration_s = length_s;
  /* One that is still rising at its end must get back to zero too. */
  voice->envelope = attack_s < length_s
      ? wopr_envelope_fading (attack_s, length_s, length_s - attack_s, spec->layer.curve)
      : wopr_envelope_fading (attack_s, length_s, MIN (length_s / 4, WOPR_END_FADE_S), 1);
  return length_s > 0;
}

/* What a tone and a stack have in common. */
static gboolean
start_oscillators (WoprVoice *voice, const WoprVoiceSpec *spec, guint64 key)
{
  gboolean is_even = spec->duty == 0.5 && spec->to_duty == 0 && !spec->held;

  voice->has_highpass = spec->highpass_hz > 0;
  if ((spec->duty > 0 || spec->to_duty > 0) && !is_even && wopr_wave_is_square (spec->wave)) {
    voice->source.is_pulse = TRUE;
    voice->source.wave = wopr_wave_standard (WOPR_WAVE_SAWTOOTH);
    voice->source.cost *= 2;
  }
  /* These two keep it out of the batches. */
  voice->source.cost += voice->has_highpass + (spec->tremolo_depth > 0);
  return TRUE;
}

static void
set_oscillator_targets (WoprSmoother *params, const WoprVoiceSpec *spec)
{
  gdouble duty = spec->duty > 0 ? spec->duty : 0.5;

  params[WOPR_PARAM_HIGHPASS_HZ].target = spec->highpass_hz;
  params[WOPR_PARAM_DUTY].target = duty;
  params[WOPR_PARAM_TO_DUTY].target = spec->to_duty > 0 ? spec->to_duty : duty;
}

static void
set_tone_targets (WoprSmoother *params, const WoprVoiceSpec *spec)
{
  gdouble detune = exp2 (spec->tone.detune_cents / 1200);

  set_oscillator_targets (params, spec);
  params[WOPR_PARAM_FREQ_HZ].target *= detune;
  params[WOPR_PARAM_TO_HZ].target *= detune;
  params[WOPR_PARAM_VIBRATO_RATE_HZ].target = spec->tone.vibrato_rate_hz;
  params[WOPR_PARAM_VIBRATO_DEPTH_HZ].target = spec->tone.vibrato_depth_hz;
}

static gboolean
start_noise (WoprVoice *voice, const WoprVoiceSpec *spec, guint64 key)
{
  wopr_source_init_noise (&voice->source, NOISE_RATE, key);
  voice->has_own_filter = TRUE;
  voice->filter_kind = spec->noise.filter;
  return TRUE;
}

static void
set_noise_targets (WoprSmoother *params, const WoprVoiceSpec *spec)
{
  params[WOPR_PARAM_FILTER_HZ].target = params[WOPR_PARAM_FREQ_HZ].target;
  params[WOPR_PARAM_FILTER_TO_HZ].target = params[WOPR_PARAM_TO_HZ].target;
  params[WOPR_PARAM_TO_HZ].target = params[WOPR_PARAM_FREQ_HZ].target;
}

static gboolean
start_fm (WoprVoice *voice, const WoprVoiceSpec *spec, guint64 key)
{
  wopr_source_init_fm (&voice->source, spec->fm.index_decay_s);
  return TRUE;
}

static void
set_fm_targets (WoprSmoother *params, const WoprVoiceSpec *spec)
{
  params[WOPR_PARAM_RATIO].target = spec->fm.ratio;
  params[WOPR_PARAM_INDEX].target = spec->fm.index;
  params[WOPR_PARAM_INDEX_TO].target = spec->fm.index_to;
}

static gboolean
start_stack (WoprVoice *voice, const WoprVoiceSpec *spec, guint64 key)
{
  start_oscillators (voice, spec, key);
  if (spec->stack.count > 1)
    wopr_source_init_stack (&voice->source, spec);
  voice->source.cost *= spec->stack.count;
  voice->filter_glide.duration_s = spec->stack.sweep_s;
  return TRUE;
}

static void
set_stack_targets (WoprSmoother *params, const WoprVoiceSpec *spec)
{
  set_oscillator_targets (params, spec);
  params[WOPR_PARAM_SPREAD_CENTS].target = spec->stack.spread_cents;
  if (spec->stack.lowpass_to_hz > 0)
    params[WOPR_PARAM_FILTER_TO_HZ].target = spec->stack.lowpass_to_hz;
}

static gboolean
start_bank_part (WoprVoice *voice, const WoprVoiceSpec *spec, guint64 key)
{
  const WoprSample *sample = spec->bank.sample;
  gdouble length_s;

  if (sample == NULL || sample->frames == 0)
    return FALSE;
  length_s =
      wopr_bank_part_loops (spec) ? INFINITY : sample->frames / (sample->rate * spec->bank.speed);
  wopr_source_init_sampler (&voice->source, spec);
  voice->is_stereo = sample->samples[1] != NULL;
  voice->narrows = voice->is_stereo && sample->is_imported;
  voice->narrowing = NAN;
  voice->envelope = wopr_envelope_fading (0, length_s, MIN (length_s / 2, SAMPLE_FADE_S), 1);
  if (sample->is_imported)
    wopr_envelope_keep_edges (&voice->envelope, !voice->has_own_filter);
  if (spec->held)
    voice->envelope.release_s = SAMPLE_RELEASE_S;
  return TRUE;
}

/* A play that is planned again has no sample, and keeps the low-pass that was drawn with it. */
static void
set_bank_targets (WoprSmoother *params, const WoprVoiceSpec *spec)
{
  if (spec->bank.sample == NULL)
    params[WOPR_PARAM_FILTER_HZ].target = params[WOPR_PARAM_FILTER_TO_HZ].target =
        params[WOPR_PARAM_FILTER_HZ].value;
}

/* What sets each kind apart from an oscillator through a low-pass and a decay. NULL is nothing. */
static const struct {
  gboolean (*start) (WoprVoice *voice, const WoprVoiceSpec *spec, guint64 key);
  void (*set_targets) (WoprSmoother *params, const WoprVoiceSpec *spec);
  guint cost;
} kinds[] = {
    [WOPR_VOICE_LAYER] = {start_layer, NULL, 3},
    [WOPR_VOICE_TONE] = {start_oscillators, set_tone_targets, 2},
    [WOPR_VOICE_NOISE] = {start_noise, set_noise_targets, 2},
    [WOPR_VOICE_FM] = {start_fm, set_fm_targets, 4},
    [WOPR_VOICE_STACK] = {start_stack, set_stack_targets, 2},
    [WOPR_VOICE_BANK] = {start_bank_part, set_bank_targets, 5},
};

void
wopr_voice_retune (WoprVoice *voice, const WoprVoiceSpec *spec, gdouble smooth_s)
{
  WoprSmoother *params = voice->params;

  params[WOPR_PARAM_FREQ_HZ].target = MAX (spec->freq_hz, MIN_FREQ_HZ);
  params[WOPR_PARAM_TO_HZ].target = MAX (spec->to_hz, MIN_FREQ_HZ);
  params[WOPR_PARAM_FILTER_HZ].target = spec->lowpass_hz > 0 ? spec->lowpass_hz : WIDE_OPEN_HZ;
  params[WOPR_PARAM_FILTER_TO_HZ].target = params[WOPR_PARAM_FILTER_HZ].target;
  params[WOPR_PARAM_Q].target = spec->q > 0 ? MAX (spec->q, MIN_Q) : 1 / G_SQRT2;
  params[WOPR_PARAM_GAIN].target = spec->gain;
  params[WOPR_PARAM_SEND].target = spec->send;
  params[WOPR_PARAM_TREMOLO_RATE_HZ].target = spec->tremolo_rate_hz;
  params[WOPR_PARAM_TREMOLO_DEPTH].target = spec->tremolo_depth;
  if (kinds[spec->kind].set_targets != NULL)
    kinds[spec->kind].set_targets (params, spec);

  voice->smooth_s = smooth_s;
  if (!voice->has_started)
    wopr_voice_snap (voice);
  for (guint i = 0; i < WOPR_N_VOICE_PARAMS && voice->has_started && !voice->is_smoothing; i++)
    voice->is_smoothing = wopr_smoother_is_moving (&params[i]);
  voice->is_moving |= voice->is_smoothing;
  voice->only_glides &= !voice->is_smoothing;
}

gboolean
wopr_voice_init (WoprVoice *voice, const WoprVoiceSpec *spec, guint64 key)
{
  *voice = (WoprVoice){
      .is_moving = TRUE,
      .is_held = spec->held,
      .has_own_filter = spec->lowpass_hz > 0,
      .envelope = wopr_envelope_decaying (spec),
      .filter_kind = WOPR_FILTER_LOWPASS,
      .pan_left = 1,
      .pan_right = 1,
      .pitch_glide.duration_s = spec->glide_s,
      .filter_glide.duration_s = spec->glide_s,
      .source = {.type = &wopr_oscillator_source,
          .cost = kinds[spec->kind].cost,
          .wave = spec->wave},
  };
  if (spec->pan != 0)
    wopr_pan_gains (spec->pan, &voice->pan_left, &voice->pan_right);
  if (kinds[spec->kind].start != NULL && !kinds[spec->kind].start (voice, spec, key))
    return FALSE;
  wopr_voice_retune (voice, spec, 0);
  return TRUE;
}
