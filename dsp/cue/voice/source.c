#include "dsp/cue/voice/source.h"

G_STATIC_ASSERT (WOPR_BLOCK_MAX_FRAMES <= WOPR_OSCILLATE_MAX_FRAMES);

void
wopr_signal_crossfade (gfloat *out, const gfloat *other, WoprRamp share, guint frames)
{
  gfloat slope = wopr_ramp_slope (share, frames);

  for (guint i = 0; i < frames; i++)
    out[i] += (share.from + slope * (gfloat) i) * (other[i] - out[i]);
}

static void
add_wave (const WoprVoiceKernels *kernels, WoprOscillation *oscillation,
    const WoprWaveTable *last_table, gfloat *out, guint frames)
{
  gfloat gain = oscillation->gain;

  oscillation->adds = TRUE;
  if (last_table != oscillation->table) {
    WoprOscillation leaving = *oscillation;

    leaving.table = last_table;
    leaving.gain_step = -gain / frames;
    if (last_table != NULL)
      kernels->oscillate (&leaving, out, frames);
    oscillation->gain = 0;
    oscillation->gain_step = gain / frames;
  }
  if (oscillation->table != NULL)
    kernels->oscillate (oscillation, out, frames);
}

void
wopr_source_add_wave (const WoprSource *source, const WoprVoiceKernels *kernels,
    WoprOscillation *oscillation, const WoprWaveTable *last_table, gfloat *out, guint frames)
{
  if (source->is_pulse) {
    WoprOscillation delayed;

    /* A sawtooth falls half way through its cycle, and a square rises at the start of its own. */
    oscillation->ramp.phase += 2 * WOPR_PHASE_QUARTER;
    delayed = *oscillation;
    delayed.ramp.phase -= wopr_to_phase (source->last_duty);
    delayed.ramp.step -= wopr_to_phase ((gdouble) (source->duty - source->last_duty) / frames);
    add_wave (kernels, &delayed, last_table, out, frames);
    oscillation->gain = -oscillation->gain;
  }
  add_wave (kernels, oscillation, last_table, out, frames);
}

static gfloat
duty_at (const WoprSmoother *params, gdouble age_s, gdouble glide_s)
{
  gdouble from = params[WOPR_PARAM_DUTY].value, to = params[WOPR_PARAM_TO_DUTY].value;

  return age_s < glide_s ? from + (to - from) * age_s / glide_s : to;
}

gboolean
wopr_source_tune_duty (WoprSource *source, const WoprTuning *tuning, gdouble glide_s)
{
  const WoprSmoother *params = tuning->params;

  source->last_duty = tuning->is_first ? duty_at (params, tuning->age_s, glide_s) : source->duty;
  source->duty = duty_at (params, tuning->age_s + tuning->pitch.frames * tuning->step_s, glide_s);
  return source->duty != source->last_duty || source->duty != duty_at (params, glide_s, glide_s);
}

static gboolean
tune_noise (WoprSource *source, const WoprTuning *tuning)
{
  source->carrier.advance = tuning->pitch.frames;
  return FALSE;
}

static void
play_noise (WoprSource *source, const WoprVoiceKernels *kernels, gfloat *out, guint frames)
{
  if (out != NULL)
    kernels->noise (source->carrier.ramp.phase, out, frames);
  source->carrier.ramp.phase += frames;
}

void
wopr_source_init_noise (WoprSource *source, gdouble rate, guint64 key)
{
  static const WoprSourceType noise = {tune_noise, play_noise, .can_batch = TRUE};

  source->type = &noise;
  source->carrier.ramp = (WoprPhaseRamp){.phase = (guint32) key, .step = 1};
  source->noise_rate = rate;
}
