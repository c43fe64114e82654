#include "dsp/cue/voice/voice.h"

#include "dsp/core/units.h"

/* Anything quicker is a jump. */
#define MIN_GLIDE_S 1e-9

/* The two sections of a fourth-order Butterworth low-pass. */
static const gdouble band_qs[] = {0.5411961001461970, 1.3065629648763766};

static void
measure_glide (WoprFreqGlide *glide, gdouble from_hz, gdouble to_hz)
{
  gboolean glides = from_hz != to_hz && glide->duration_s > MIN_GLIDE_S;

  glide->nepers_a_second = glides ? log (to_hz / from_hz) / glide->duration_s : 0;
}

static void
measure_glides (WoprVoice *voice)
{
  const gdouble *knobs = voice->knobs.now;

  measure_glide (&voice->pitch_glide, knobs[WOPR_KNOB_FREQ_HZ], knobs[WOPR_KNOB_TO_HZ]);
  measure_glide (&voice->filter_glide, knobs[WOPR_KNOB_FILTER_HZ], knobs[WOPR_KNOB_FILTER_TO_HZ]);
}

static gboolean
is_gliding (const WoprFreqGlide *glide, gdouble age_s)
{
  return glide->nepers_a_second != 0 && age_s < glide->duration_s;
}

/* `from` is the knob that it starts at. */
static gdouble
glide_hz (const WoprVoice *voice, const WoprFreqGlide *glide, WoprKnob from, gdouble age_s)
{
  if (!is_gliding (glide, age_s))
    return voice->knobs.now[from + 1];
  return voice->knobs.now[from] * exp (glide->nepers_a_second * age_s);
}

static WoprStereoGains
own_gains (const WoprVoice *voice, gdouble step_s)
{
  gdouble gain = voice->knobs.now[WOPR_KNOB_GAIN];

  /* More frames a second spread the same density over a wider band. */
  if (voice->source.kind == WOPR_SOURCE_NOISE)
    gain /= sqrt (voice->source.noise_rate * step_s);

  return (WoprStereoGains){
      gain * voice->pan_left, gain * voice->pan_right, gain * voice->knobs.now[WOPR_KNOB_SEND]};
}

static void
settle_on_knobs (WoprVoice *voice)
{
  measure_glides (voice);
  voice->freq_hz = glide_hz (voice, &voice->pitch_glide, WOPR_KNOB_FREQ_HZ, 0);
}

void
wopr_voice_init (WoprVoice *voice, const WoprVoiceSpec *spec, guint64 key)
{
  gboolean is_layer = spec->kind == WOPR_VOICE_LAYER, is_noise = spec->kind == WOPR_VOICE_NOISE;
  gboolean is_stack = spec->kind == WOPR_VOICE_STACK;

  *voice = (WoprVoice){
      .is_moving = TRUE,
      .is_held = spec->held,
      .is_stereo = spec->kind == WOPR_VOICE_BANK && spec->bank.sample->samples[1] != NULL,
      .has_own_filter = is_noise || spec->lowpass_hz > 0,
      .is_one_pole = is_layer,
      .filter_kind = is_noise ? spec->noise.filter : WOPR_FILTER_LOWPASS,
      .pan_left = 1,
      .pan_right = 1,
      .pitch_glide.duration_s = is_layer ? spec->layer.duration_s : spec->glide_s,
      .filter_glide.duration_s = is_stack ? spec->stack.sweep_s : spec->glide_s,
  };
  if (spec->pan != 0)
    wopr_pan_gains (spec->pan, &voice->pan_left, &voice->pan_right);
  wopr_envelope_init (&voice->envelope, spec);
  wopr_source_init (&voice->source, spec, key);
  wopr_knobs_init (&voice->knobs, spec);
  settle_on_knobs (voice);
}

static WoprPitch
next_pitch (WoprVoice *voice, gdouble step_s, guint frames)
{
  const WoprFreqGlide *glide = &voice->pitch_glide;
  gdouble first = voice->freq_hz, last, mean, span_s = frames * step_s;

  voice->freq_hz = last = glide_hz (voice, glide, WOPR_KNOB_FREQ_HZ, voice->age_s + span_s);
  if (first == last)
    return (WoprPitch){first * step_s, first * step_s, first * step_s, frames};

  /* Simpson's rule, over the part of the block that glides. */
  mean = (first + 4 * sqrt (first * last) + last) * (1.0 / 6);
  if (is_gliding (glide, voice->age_s) && !is_gliding (glide, voice->age_s + span_s))
    mean = last + (mean - last) * (glide->duration_s - voice->age_s) / span_s;
  return (WoprPitch){first * step_s, last * step_s, mean * step_s, frames};
}

static WoprSvfTuning
own_tuning (const WoprVoice *voice, gdouble cycles)
{
  if (voice->is_one_pole)
    return wopr_svf_tuning_one_pole (cycles);
  return wopr_svf_tuning (voice->filter_kind, cycles, voice->knobs.now[WOPR_KNOB_Q]);
}

static void
tune_own_filter (WoprVoice *voice, gdouble step_s, guint frames, gboolean swept)
{
  const WoprFreqGlide *glide = &voice->filter_glide;
  gdouble q = voice->knobs.now[WOPR_KNOB_Q];
  gdouble cycles =
      step_s * glide_hz (voice, glide, WOPR_KNOB_FILTER_HZ, voice->age_s + frames * step_s);
  WoprSvfTuning tuning;

  voice->n_filters = voice->is_stereo ? 2 : 1;
  if (!voice->is_tuned) {
    voice->filter_cycles = step_s * glide_hz (voice, glide, WOPR_KNOB_FILTER_HZ, voice->age_s);
    voice->filter_q = q;
    for (guint i = 0; i < voice->n_filters; i++)
      wopr_voice_filter_jump (&voice->filters[i], own_tuning (voice, voice->filter_cycles));
  }
  if (cycles == voice->filter_cycles && q == voice->filter_q && !swept)
    return;
  tuning = own_tuning (voice, cycles);
  voice->filter_cycles = cycles;
  voice->filter_q = q;
  for (guint i = 0; i < voice->n_filters; i++)
    voice->filters_sweep |= wopr_voice_filter_sweep (&voice->filters[i], tuning);
}

/* Noise needs these filters only where the rate has room above its band. */
static void
tune_noise_band (WoprVoice *voice, gdouble step_s)
{
  gdouble cycles = voice->source.noise_rate / 2 * step_s, last = voice->band_cycles;

  voice->band_cycles = cycles < WOPR_FILTER_MAX_SHARE ? cycles : 0;
  for (guint i = 0; voice->band_cycles > 0 && i < G_N_ELEMENTS (band_qs); i++) {
    WoprVoiceFilter *filter = &voice->filters[voice->n_filters++];
    WoprSvfTuning tuning = cycles == last
        ? filter->reached
        : wopr_svf_tuning (WOPR_FILTER_LOWPASS, cycles, band_qs[i]);

    if (last == 0 || !voice->is_tuned)
      wopr_voice_filter_jump (filter, tuning);
    voice->filters_sweep |= wopr_voice_filter_sweep (filter, tuning);
  }
}

static void
tune_tremolo (WoprVoice *voice, gdouble step_s, guint frames)
{
  gdouble rate = voice->knobs.now[WOPR_KNOB_WOBBLE_RATE_HZ] * step_s;
  gfloat depth = voice->knobs.now[WOPR_KNOB_TREMOLO_DEPTH];

  voice->last_tremolo_depth = voice->is_tuned ? voice->tremolo_depth : depth;
  voice->tremolo_depth = depth;
  if (depth != 0)
    wopr_phasor_tune (&voice->tremolo, &(WoprPitch){rate, rate, rate, frames}, 1);
}

/* A glide is fitted to the frames that will be heard, so a corner at the end cannot bend them. */
static guint
frames_to_fit (const WoprVoice *voice, gdouble step_s, guint frames)
{
  gdouble left_s = voice->envelope.end_s - voice->age_s;

  return left_s >= frames * step_s ? frames : (guint) MAX (left_s / step_s, 1);
}

void
wopr_voice_tune (WoprVoice *voice, const WoprTape *tape, guint frames)
{
  gboolean is_turning = voice->knobs.remaining > 0, swept = voice->filters_sweep;
  gdouble step_s = tape->step_s;
  WoprPitch pitch;

  voice->last_gains = voice->gains;
  if (is_turning) {
    wopr_knobs_turn (&voice->knobs, (gdouble) frames / tape->rate);
    measure_glides (voice);
  }
  voice->gains = own_gains (voice, step_s);
  if (!voice->is_tuned)
    voice->last_gains = voice->gains;
  voice->gains_move = voice->gains.left != voice->last_gains.left ||
      voice->gains.right != voice->last_gains.right || voice->gains.send != voice->last_gains.send;
  pitch = next_pitch (voice, step_s, frames_to_fit (voice, step_s, frames));
  voice->is_moving = wopr_source_tune (&voice->source, &voice->knobs, &pitch, voice->age_s, step_s);
  if (!voice->is_tuned)
    wopr_source_jump (&voice->source);

  tune_tremolo (voice, step_s, frames);
  voice->n_filters = 0;
  voice->filters_sweep = FALSE;
  if (voice->has_own_filter)
    tune_own_filter (voice, step_s, frames, swept);
  if (voice->source.kind == WOPR_SOURCE_NOISE)
    tune_noise_band (voice, step_s);

  /* What moved in this block is brought to rest in the next. */
  voice->is_moving |= is_turning || voice->gains_move || voice->filters_sweep ||
      frames != tape->block_frames || is_gliding (&voice->pitch_glide, voice->age_s) ||
      is_gliding (&voice->filter_glide, voice->age_s);
  voice->has_started = voice->is_tuned = TRUE;
}

void
wopr_voice_retune (WoprVoice *voice, const WoprVoiceSpec *spec, gdouble smooth_s)
{
  wopr_source_retune (&voice->source, spec);
  if (voice->has_started) {
    wopr_knobs_aim (&voice->knobs, spec, smooth_s);
    voice->is_moving |= voice->knobs.remaining > 0;
  } else {
    wopr_knobs_init (&voice->knobs, spec);
    settle_on_knobs (voice);
  }
}

void
wopr_voice_change_tape (WoprVoice *voice, gdouble stretch, gboolean is_new_rate)
{
  /* What suited the old rate would be out of tune at the new, so nothing fades from it. */
  if (is_new_rate)
    voice->is_tuned = FALSE;
  voice->wait_frames /= stretch;
  voice->is_moving = TRUE;
  voice->envelope.smooth_until_s = 0;
}
