/* Detuned oscillators of one wave. */
#include "dsp/core/random.h"
#include "dsp/cue/voice/source.h"

static guint
mip_level_at (const WoprSource *source, gdouble ratio)
{
  return wopr_wave_mip_level (source->wave, wopr_pitch_highest (&source->stack.lowest) * ratio);
}

static gboolean
tune (WoprSource *source, const WoprTuning *tuning)
{
  const WoprPitch *pitch = &tuning->pitch;
  gdouble spread_cents = tuning->params[WOPR_PARAM_SPREAD_CENTS].value;
  gdouble lowest = exp2 (-spread_cents / 2400), ratio = 1;

  source->stack.lowest =
      (WoprPitch){pitch->first * lowest, pitch->last * lowest, pitch->mean * lowest, pitch->frames};
  source->stack.interval = exp2 (spread_cents / 1200 / (source->stack.count - 1));
  for (guint i = 0; tuning->is_first && i < source->stack.count;
       i++, ratio *= source->stack.interval)
    source->stack.mip_levels[i] = mip_level_at (source, ratio);
  return FALSE;
}

static void
play (WoprSource *source, const WoprVoiceKernels *kernels, gfloat *out, guint frames)
{
  gfloat gain = 1 / sqrtf (source->stack.count);
  gdouble ratio = 1;

  if (out != NULL)
    wopr_signal_clear (out, frames);
  for (guint i = 0; i < source->stack.count; i++, ratio *= source->stack.interval) {
    guint level = mip_level_at (source, ratio);
    WoprPhasor phasor = {.ramp.phase = source->stack.phases[i]};

    wopr_phasor_tune (&phasor, &source->stack.lowest, ratio);
    if (out != NULL)
      wopr_add_wave (kernels,
          &(WoprOscillation){phasor.ramp, wopr_wave_table (source->wave, level), .gain = gain},
          wopr_wave_table (source->wave, source->stack.mip_levels[i]), out, frames);
    source->stack.phases[i] += phasor.advance;
    source->stack.mip_levels[i] = level;
  }
}

void
wopr_source_init_stack (WoprSource *source, const WoprVoiceSpec *spec, guint64 key)
{
  static const WoprSourceType stack = {tune, play, FALSE};

  source->type = &stack;
  source->stack.count = spec->stack.count;
  for (guint i = 0; i < spec->stack.count; i++)
    source->stack.phases[i] = (guint32) wopr_hash (key, i);
}
