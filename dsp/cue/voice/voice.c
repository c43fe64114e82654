#include "dsp/cue/voice/voice.h"

#include "dsp/core/units.h"

/* Anything quicker is a jump. */
#define MIN_GLIDE_S 1e-9
/* Parameters snap to their targets when none is further than this from its own. */
#define SNAP_DISTANCE 1e-6

/* The two sections of a fourth-order Butterworth low-pass. */
static const gdouble band_qs[] = {0.5411961001461970, 1.3065629648763766};

/* `ends` is the parameter that it starts at, and then the one that it ends at. */
static void
measure_glide (WoprFreqGlide *glide, const WoprSmoother *ends)
{
  gboolean glides = ends[0].value != ends[1].value && glide->duration_s > MIN_GLIDE_S;

  glide->nepers_a_second = glides ? log (ends[1].value / ends[0].value) / glide->duration_s : 0;
}

/* With a share of 1 they snap. */
static void
move_params (WoprVoice *voice, gdouble share)
{
  WoprSmoother *params = voice->params;

  voice->is_smoothing = FALSE;
  for (guint i = 0; i < WOPR_N_VOICE_PARAMS && share < 1 && !voice->is_smoothing; i++)
    voice->is_smoothing = fabs (params[i].target - params[i].value) >= SNAP_DISTANCE;
  for (guint i = 0; i < WOPR_N_VOICE_PARAMS; i++) {
    if (voice->is_smoothing)
      wopr_smoother_move (&params[i], share);
    else
      wopr_smoother_snap (&params[i]);
  }
  measure_glide (&voice->pitch_glide, &params[WOPR_PARAM_FREQ_HZ]);
  measure_glide (&voice->filter_glide, &params[WOPR_PARAM_FILTER_HZ]);
}

static gboolean
is_gliding (const WoprFreqGlide *glide, gdouble age_s)
{
  return glide->nepers_a_second != 0 && age_s < glide->duration_s;
}

static gdouble
glide_hz (const WoprVoice *voice, const WoprFreqGlide *glide, WoprVoiceParam from, gdouble age_s)
{
  if (!is_gliding (glide, age_s))
    return voice->params[from + 1].value;
  return voice->params[from].value * exp (glide->nepers_a_second * age_s);
}

static WoprStereoGains
own_gains (const WoprVoice *voice, gdouble step_s)
{
  gdouble gain = voice->params[WOPR_PARAM_GAIN].value;

  /* More frames a second spread the same density over a wider band. */
  if (voice->source.noise_rate > 0)
    gain /= sqrt (voice->source.noise_rate * step_s);

  return (WoprStereoGains){
      gain * voice->pan_left, gain * voice->pan_right, gain * voice->params[WOPR_PARAM_SEND].value};
}

void
wopr_voice_snap (WoprVoice *voice)
{
  move_params (voice, 1);
  voice->freq_hz = glide_hz (voice, &voice->pitch_glide, WOPR_PARAM_FREQ_HZ, voice->age_s);
  voice->is_tuned = voice->only_glides = FALSE;
  voice->is_moving = TRUE;
}

/* By Simpson's rule. */
static gdouble
mean_of_glide (gdouble first, gdouble last)
{
  return (first + 4 * sqrt (first * last) + last) * (1.0 / 6);
}

static WoprPitch
next_pitch (WoprVoice *voice, gdouble step_s, guint frames)
{
  const WoprFreqGlide *glide = &voice->pitch_glide;
  gdouble first = voice->freq_hz, last, mean, span_s = frames * step_s;

  voice->freq_hz = last = glide_hz (voice, glide, WOPR_PARAM_FREQ_HZ, voice->age_s + span_s);
  if (first == last)
    return (WoprPitch){first * step_s, first * step_s, first * step_s, frames};

  /* Over the part of the block that glides. */
  mean = mean_of_glide (first, last);
  if (is_gliding (glide, voice->age_s) && !is_gliding (glide, voice->age_s + span_s))
    mean = last + (mean - last) * (glide->duration_s - voice->age_s) / span_s;
  return (WoprPitch){first * step_s, last * step_s, mean * step_s, frames};
}

static WoprSvfTuning
own_tuning (const WoprVoice *voice, gdouble cycles)
{
  if (voice->is_one_pole)
    return wopr_svf_tuning_one_pole (cycles);
  return wopr_svf_tuning (voice->filter_kind, cycles, voice->params[WOPR_PARAM_Q].value);
}

static void
tune_own_filter (WoprVoice *voice, gdouble step_s, guint frames, gboolean swept)
{
  const WoprFreqGlide *glide = &voice->filter_glide;
  gdouble q = voice->params[WOPR_PARAM_Q].value;
  gdouble cycles =
      step_s * glide_hz (voice, glide, WOPR_PARAM_FILTER_HZ, voice->age_s + frames * step_s);
  WoprSvfTuning tuning;

  voice->n_filters = voice->is_stereo ? 2 : 1;
  if (!voice->is_tuned) {
    voice->filter_cycles = step_s * glide_hz (voice, glide, WOPR_PARAM_FILTER_HZ, voice->age_s);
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
tune_highpass (WoprVoice *voice, gdouble step_s)
{
  WoprVoiceFilter *filter = &voice->filters[voice->n_filters++];
  gdouble cycles = voice->params[WOPR_PARAM_HIGHPASS_HZ].value * step_s;
  WoprSvfTuning tuning = cycles == voice->highpass_cycles
      ? filter->reached
      : wopr_svf_tuning (WOPR_FILTER_HIGHPASS, cycles, 1 / G_SQRT2);

  voice->highpass_cycles = cycles;
  if (!voice->is_tuned)
    wopr_voice_filter_jump (filter, tuning);
  voice->filters_sweep |= wopr_voice_filter_sweep (filter, tuning);
}

static void
tune_tremolo (WoprVoice *voice, gdouble step_s, guint frames)
{
  gdouble rate = voice->params[WOPR_PARAM_TREMOLO_RATE_HZ].value * step_s;
  gfloat depth = voice->params[WOPR_PARAM_TREMOLO_DEPTH].value;

  voice->last_tremolo_depth = voice->is_tuned ? voice->tremolo_depth : depth;
  voice->tremolo_depth = depth;
  voice->has_tremolo |= depth != 0;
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
wopr_voice_tune (WoprVoice *voice, const WoprPlayback *playback, guint frames)
{
  gboolean was_smoothing = voice->is_smoothing, swept = voice->filters_sweep;
  gdouble step_s = playback->step_s;
  WoprTuning tuning;

  voice->last_gains = voice->gains;
  /* In the listener's time, which the play's speed does not change. */
  if (was_smoothing)
    move_params (voice, wopr_smoothing_share ((gdouble) frames / playback->rate, voice->smooth_s));
  voice->gains = own_gains (voice, step_s);
  if (!voice->is_tuned)
    voice->last_gains = voice->gains;
  voice->gains_move = voice->gains.left != voice->last_gains.left ||
      voice->gains.right != voice->last_gains.right || voice->gains.send != voice->last_gains.send;
  tuning =
      (WoprTuning){voice->params, next_pitch (voice, step_s, frames_to_fit (voice, step_s, frames)),
          voice->age_s, step_s, playback->rate, !voice->is_tuned};
  voice->is_moving = voice->source.type->tune (&voice->source, &tuning);
  if (voice->source.is_pulse)
    voice->is_moving |=
        wopr_source_tune_duty (&voice->source, &tuning, voice->pitch_glide.duration_s);
  if (tuning.is_first) {
    voice->source.last_table = voice->source.table;
    voice->source.last_antialiased = voice->source.antialiases;
  }

  tune_tremolo (voice, step_s, frames);
  voice->n_filters = 0;
  voice->filters_sweep = FALSE;
  if (voice->has_own_filter)
    tune_own_filter (voice, step_s, frames, swept);
  if (voice->source.noise_rate > 0)
    tune_noise_band (voice, step_s);
  if (voice->has_highpass)
    tune_highpass (voice, step_s);
  voice->can_batch = voice->source.type->can_batch && !voice->source.is_pulse &&
      !voice->has_highpass && voice->n_filters <= 1 && voice->tremolo_depth == 0 &&
      voice->last_tremolo_depth == 0;

  voice->is_bare_sample = voice->source.type->is_sampler && voice->n_filters == 0 &&
      !voice->gains_move && voice->tremolo_depth == 0 && voice->last_tremolo_depth == 0;
  voice->only_glides = voice->can_batch && !voice->is_one_pole && !voice->is_moving &&
      !was_smoothing && !voice->gains_move && frames == playback->block_frames;
  voice->steps.until_s = 0;

  /* What moved in this block is brought to rest in the next. */
  voice->is_moving |= was_smoothing || voice->gains_move || voice->filters_sweep ||
      frames != playback->block_frames || is_gliding (&voice->pitch_glide, voice->age_s) ||
      is_gliding (&voice->filter_glide, voice->age_s);
  voice->has_started = voice->is_tuned = TRUE;
}

static gdouble
plan_ratio (WoprVoice *voice, const WoprFreqGlide *glide, gdouble block_s)
{
  if (!is_gliding (glide, voice->age_s))
    return 1;
  voice->steps.until_s = MIN (voice->steps.until_s, glide->duration_s);
  return exp (glide->nepers_a_second * block_s);
}

/* FALSE if there is something to bring to rest, or the table is to change. */
G_GNUC_NO_INLINE static gboolean
plan_glide (WoprVoice *voice, gdouble step_s, gdouble block_s)
{
  WoprGlideSteps *steps = &voice->steps;
  const WoprSource *source = &voice->source;

  steps->until_s = INFINITY;
  steps->pitch_ratio = plan_ratio (voice, &voice->pitch_glide, block_s);
  steps->mean_ratio = mean_of_glide (1, steps->pitch_ratio);
  steps->filter_ratio =
      voice->has_own_filter ? plan_ratio (voice, &voice->filter_glide, block_s) : 1;
  steps->damping = 1 / voice->params[WOPR_PARAM_Q].value;
  if (steps->filter_ratio == 1 && (steps->pitch_ratio == 1 || voice->filters_sweep))
    return FALSE;
  if (source->noise_rate == 0) {
    guint level = wopr_wave_mip_level (source->wave, voice->freq_hz * step_s);

    if (source->table == NULL || source->table != wopr_wave_table (source->wave, level))
      return FALSE;
    wopr_wave_mip_range (source->wave, level, &steps->lowest, &steps->highest);
  }
  return voice->age_s + block_s < steps->until_s;
}

gboolean
wopr_voice_glide (WoprVoice *voice, const WoprPlayback *playback)
{
  const WoprGlideSteps *steps = &voice->steps;
  gdouble step_s = playback->step_s, block_s = playback->block_frames * step_s;

  if (voice->age_s + block_s >= steps->until_s && !plan_glide (voice, step_s, block_s))
    return FALSE;
  if (voice->source.noise_rate == 0) {
    gdouble first = voice->freq_hz * step_s;
    WoprPitch pitch = {
        first, first * steps->pitch_ratio, first * steps->mean_ratio, playback->block_frames};

    if (wopr_pitch_highest (&pitch) <= steps->lowest ||
        wopr_pitch_highest (&pitch) >= steps->highest)
      return FALSE;
    wopr_phasor_tune (&voice->source.carrier, &pitch, 1);
  }
  voice->freq_hz *= steps->pitch_ratio;
  if (steps->filter_ratio != 1) {
    voice->filter_cycles *= steps->filter_ratio;
    wopr_voice_filter_sweep (&voice->filters[0],
        wopr_svf_tuning_damped (voice->filter_kind, voice->filter_cycles, steps->damping));
    voice->filters_sweep = TRUE;
  }
  return TRUE;
}

void
wopr_voice_skip (
    WoprVoice *voice, const WoprPlayback *playback, const WoprVoiceKernels *kernels, guint frames)
{
  wopr_voice_tune (voice, playback, frames);
  voice->source.type->play (&voice->source, kernels, NULL, frames);
  voice->tremolo.ramp.phase += voice->tremolo.advance;
  voice->age_s += frames * playback->step_s;
  voice->envelope.smooth_until_s = 0;
  voice->is_moving = TRUE;
  voice->only_glides = FALSE;
}

void
wopr_voice_change_playback (WoprVoice *voice, gdouble stretch, gboolean is_new_rate)
{
  /* What suited the old rate would be out of tune at the new, so nothing fades from it. */
  if (is_new_rate)
    voice->is_tuned = FALSE;
  voice->wait_frames /= stretch;
  voice->is_moving = TRUE;
  voice->only_glides = FALSE;
  voice->envelope.smooth_until_s = 0;
}
