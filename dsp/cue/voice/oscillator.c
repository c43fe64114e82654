/* One oscillator: plain, with vibrato, or as the carrier of FM. */
#include "dsp/cue/voice/source.h"

/* In cycles a frame: modulation keeps its strong partials under this. */
#define MODULATED_BAND 0.499
/* After this many time constants, what is left of an index cannot be heard. */
#define INDEX_DECAYS_TO_REST 20
#define MIN_INDEX_DECAY_S 1e-9

static void
tune_carrier (WoprSource *source, const WoprTuning *tuning, gdouble top_cycles)
{
  wopr_phasor_tune (&source->carrier, &tuning->pitch, 1);
  source->table = wopr_wave_table (source->wave, wopr_wave_mip_level (source->wave, top_cycles));
  if (tuning->is_first)
    source->last_table = source->table;
}

static void
play_carrier (WoprSource *source, const WoprVoiceKernels *kernels, const guint32 *offsets,
    gfloat *out, guint frames)
{
  WoprOscillation oscillation = {source->carrier.ramp, source->table, offsets, .gain = 1};

  if (out != NULL && source->table != NULL && source->table == source->last_table) {
    kernels->oscillate (&oscillation, out, frames);
  } else if (out != NULL) {
    wopr_signal_clear (out, frames);
    wopr_add_wave (kernels, &oscillation, source->last_table, out, frames);
  }
  source->last_table = source->table;
  source->carrier.ramp.phase += source->carrier.advance;
}

/* Returns the factor from a deviation in Hz to the kernel's depth. */
static gdouble
tune_modulator (WoprSource *source, const WoprTuning *tuning, const WoprPitch *own, gdouble ratio)
{
  /* The kernel adds up samples of the sine, which comes to a little more than its integral. */
  gdouble angle = G_PI * MIN (own->mean * ratio, 0.5), square = angle * angle;
  gdouble sinc = 1 - square / 6 * (1 - square / 20 * (1 - square / 42));
  /* Carson's rule: the sidebands reach as far as the deviation plus the modulator. */
  gdouble room =
      MODULATED_BAND - wopr_pitch_highest (&tuning->pitch) - wopr_pitch_highest (own) * ratio;

  wopr_phasor_tune (&source->modulator.phasor, own, ratio);
  source->modulator.modulation.limit = MAX (room, 0) * sinc * WOPR_PHASE_CYCLE;
  return tuning->step_s * sinc * WOPR_PHASE_CYCLE;
}

static void
play_modulated (WoprSource *source, const WoprVoiceKernels *kernels, gfloat *out, guint frames)
{
  WoprPhaseRamp *ramp = &source->modulator.phasor.ramp;
  guint32 offsets[WOPR_SIGNAL_FRAMES];

  /* Half a frame on: the step from one frame to the next takes the deviation between them. */
  source->modulator.modulation.ramp = (WoprPhaseRamp){
      ramp->phase + ramp->step / 2, ramp->step + (gint32) ramp->bend / 2, ramp->bend};
  kernels->modulate (&source->modulator.modulation, offsets, frames);
  play_carrier (source, kernels, offsets, out, frames);
  source->carrier.ramp.phase += offsets[frames];
  ramp->phase += source->modulator.phasor.advance;
}

static gboolean
tune_fm (WoprSource *source, const WoprTuning *tuning)
{
  const WoprSmoother *params = tuning->params;
  WoprModulation *modulation = &source->modulator.modulation;
  gdouble depth = params[WOPR_PARAM_FREQ_HZ].value *
      tune_modulator (source, tuning, &tuning->pitch, params[WOPR_PARAM_RATIO].value);
  gdouble decay_s = source->modulator.index_decay_s;
  gdouble decays = (tuning->age_s + tuning->step_s / 2) / decay_s;
  gdouble excess = params[WOPR_PARAM_INDEX].value - params[WOPR_PARAM_INDEX_TO].value;
  gboolean is_decaying = excess != 0 && decays < INDEX_DECAYS_TO_REST;

  tune_carrier (source, tuning, wopr_pitch_highest (&tuning->pitch));
  modulation->steady = depth * params[WOPR_PARAM_INDEX_TO].value;
  modulation->passing = is_decaying ? depth * excess * exp (-decays) : 0;
  if (is_decaying)
    wopr_decay_init (&modulation->decay, exp (-tuning->step_s / decay_s), 0);
  return is_decaying;
}

void
wopr_source_init_fm (WoprSource *source, gdouble index_decay_s)
{
  static const WoprSourceType fm = {tune_fm, play_modulated, FALSE};

  source->type = &fm;
  source->wave = wopr_wave_standard (WOPR_WAVE_SINE);
  source->modulator.index_decay_s = MAX (index_decay_s, MIN_INDEX_DECAY_S);
}

static gboolean
tune_vibrato (WoprSource *source, const WoprTuning *tuning)
{
  const WoprPitch *pitch = &tuning->pitch;
  WoprModulation *modulation = &source->modulator.modulation;
  gdouble rate = tuning->params[WOPR_PARAM_VIBRATO_RATE_HZ].value * tuning->step_s;
  gdouble top = wopr_pitch_highest (pitch);
  gboolean has_harmonics = source->wave != wopr_wave_standard (WOPR_WAVE_SINE);

  modulation->steady = tuning->params[WOPR_PARAM_VIBRATO_DEPTH_HZ].value *
      tune_modulator (source, tuning, &(WoprPitch){rate, rate, rate, pitch->frames}, 1);
  if (has_harmonics) {
    /* The furthest from 0 Hz that the swing can take it within this block. */
    gdouble depth = MIN (fabsf (modulation->steady), modulation->limit) / WOPR_PHASE_CYCLE;
    gdouble swing = copysign (depth, modulation->steady) *
        sin (source->modulator.phasor.ramp.phase * (WOPR_TAU / WOPR_PHASE_CYCLE));
    gdouble reach = MAX (fabs (pitch->first + swing), fabs (pitch->last + swing));

    top = MIN (reach + depth * WOPR_TAU * rate * pitch->frames, top + depth);
  }
  tune_carrier (source, tuning, top);
  return has_harmonics;
}

/* It gains its modulator in the first block that has a vibrato. */
static gboolean
tune_plain (WoprSource *source, const WoprTuning *tuning)
{
  static const WoprSourceType vibrato = {tune_vibrato, play_modulated, FALSE};

  if (tuning->params[WOPR_PARAM_VIBRATO_RATE_HZ].value > 0) {
    source->type = &vibrato;
    return tune_vibrato (source, tuning);
  }
  tune_carrier (source, tuning, wopr_pitch_highest (&tuning->pitch));
  return FALSE;
}

static void
play_plain (WoprSource *source, const WoprVoiceKernels *kernels, gfloat *out, guint frames)
{
  play_carrier (source, kernels, NULL, out, frames);
}

const WoprSourceType wopr_oscillator_source = {tune_plain, play_plain, TRUE};
