/* One oscillator: plain, with vibrato, or as the carrier of FM. */
#include "dsp/cue/voice/source.h"

/* In cycles a frame: modulation keeps its strong partials under this. */
#define MODULATED_BAND 0.499
/* Weak sidebands reach further. Those above this would fold to under 0.42. */
#define ALIASING_BAND 0.58
/* After this many time constants, what is left of an index cannot be heard. */
#define INDEX_DECAYS_TO_REST 20
#define MIN_INDEX_DECAY_S 1e-9

static void
tune_carrier (WoprSource *source, const WoprTuning *tuning, gdouble top_cycles)
{
  wopr_phasor_tune (&source->carrier, &tuning->pitch, 1);
  source->table = wopr_wave_table (source->wave, wopr_wave_mip_level (source->wave, top_cycles));
}

static void
play_carrier (WoprSource *source, const WoprVoiceKernels *kernels, const guint32 *offsets,
    gfloat *out, guint frames)
{
  WoprOscillation oscillation = {source->carrier.ramp, source->table, offsets, .gain = 1};

  if (out != NULL && source->table != NULL && source->table == source->last_table &&
      !source->is_pulse) {
    kernels->oscillate (&oscillation, out, frames);
  } else if (out != NULL) {
    wopr_signal_clear (out, frames);
    wopr_source_add_wave (source, kernels, &oscillation, source->last_table, out, frames);
  }
  source->last_table = source->table;
  source->carrier.ramp.phase += source->carrier.advance;
}

/* Whether a sideband above ALIASING_BAND is stronger than about -66 dB. Sideband n of modulation
 * index β has the amplitude of Bessel's Jn (β). */
static gboolean
would_alias (gdouble carrier, gdouble modulator, gdouble deviation)
{
  static const gdouble max_indexes[] = {0, 0.001, 0.06, 0.28, 0.65, 1.1, 1.7, 2.3, 2.9};
  gdouble order, index;

  if (deviation == 0 || carrier + 2 * deviation + 5 * modulator < ALIASING_BAND)
    return FALSE;
  modulator = MAX (modulator, 1e-9);
  order = floor ((ALIASING_BAND - carrier) / modulator) + 1;
  index = deviation / modulator;
  if (order < (gdouble) (gsize) G_N_ELEMENTS (max_indexes))
    return index > max_indexes[(guint) order];
  /* Past order β, Jn dies away over a width that grows as its cube root. */
  return pow (order + 2 - index, 3) < 56 * order;
}

/* The deviation is `steady_hz`, and `passing_hz` that decays. */
static void
tune_modulator (WoprSource *source, const WoprTuning *tuning, const WoprPitch *own, gdouble ratio,
    gdouble steady_hz, gdouble passing_hz)
{
  WoprModulation *modulation = &source->modulator.modulation;
  /* The kernel adds up samples of the sine, which comes to a little more than its integral. */
  gdouble angle = G_PI * MIN (own->mean * ratio, 0.5), square = angle * angle;
  gdouble scale = WOPR_PHASE_CYCLE * (1 - square / 6 * (1 - square / 20 * (1 - square / 42)));
  gdouble carrier = wopr_pitch_highest (&tuning->pitch),
          modulator = wopr_pitch_highest (own) * ratio;
  /* Carson's rule: the strong sidebands reach as far as the deviation plus the modulator. */
  gdouble room = MAX (MODULATED_BAND - carrier - modulator, 0);
  gdouble deviation = MAX (fabs (steady_hz), fabs (steady_hz + passing_hz)) * tuning->step_s;

  wopr_phasor_tune (&source->modulator.phasor, own, ratio);
  modulation->limit = room * scale;
  modulation->steady = steady_hz * tuning->step_s * scale;
  modulation->passing = passing_hz * tuning->step_s * scale;
  source->antialiases = would_alias (carrier, modulator, MIN (deviation, room));
}

/* The same ramp, counted from a time that need not be a whole frame. It is below Nyquist. */
static WoprPhaseRamp
ramp_from (const WoprPhaseRamp *ramp, gdouble frame)
{
  gdouble step = (gint32) ramp->step, bend = (gint32) ramp->bend;

  return (WoprPhaseRamp){ramp->phase + (guint32) llrint (frame * (step + (frame - 1) / 2 * bend)),
      ramp->step + (guint32) llrint (frame * bend), ramp->bend};
}

/* Makes `out` what it would be if played at twice the rate and filtered. It holds the even frames.
 * The odd ones that the filter needs from beyond the block follow this block's tuning. */
static void
oversample (const WoprSource *source, const WoprVoiceKernels *kernels, WoprPhaseRamp carrier,
    gfloat *out, guint frames)
{
  const WoprPhaseRamp *modulator = &source->modulator.phasor.ramp;
  const gdouble lead = WOPR_HALFBAND_REACH - 0.5, radians = WOPR_TAU / WOPR_PHASE_CYCLE;
  WoprModulation modulation = source->modulator.modulation;
  gdouble depth =
      CLAMP (modulation.steady + modulation.passing, -modulation.limit, modulation.limit);
  /* What the modulator adds to the phase between the first frame and the odd one after it. */
  gdouble first_offset = depth * sin (ramp_from (modulator, 0.25).phase * radians) /
      (2 * cos ((gint32) modulator->step * radians / 4));
  guint32 offsets[WOPR_SIGNAL_FRAMES + 2 * WOPR_HALFBAND_REACH];
  gfloat odd[G_N_ELEMENTS (offsets)], filtered[WOPR_SIGNAL_FRAMES];

  modulation.ramp = ramp_from (modulator, 0.5 - lead);
  modulation.passing *= pow (MAX (modulation.decay.after[1], 0.5), -lead);
  kernels->modulate (&modulation, offsets, frames + 2 * WOPR_HALFBAND_REACH);
  carrier = ramp_from (&carrier, -lead);
  carrier.phase += (guint32) llrint (first_offset) - offsets[WOPR_HALFBAND_REACH];
  kernels->oscillate (
      &(WoprOscillation){.ramp = carrier, .table = source->table, .offsets = offsets}, odd,
      frames + 2 * WOPR_HALFBAND_REACH);
  kernels->halfband (filtered, odd, frames);
  for (guint i = 0; i < frames; i++)
    filtered[i] = (filtered[i] + out[i]) / 2;
  wopr_signal_crossfade (
      out, filtered, (WoprRamp){source->last_antialiased, source->antialiases}, frames);
}

/* The sum that the kernel would come to, for a modulation that is steady. */
static void
skip_modulated (WoprSource *source, const WoprVoiceKernels *kernels, guint frames)
{
  const gdouble radians = WOPR_TAU / WOPR_PHASE_CYCLE;
  const WoprModulation *modulation = &source->modulator.modulation;
  WoprPhasor *phasor = &source->modulator.phasor;
  gdouble depth = CLAMP (modulation->steady, -modulation->limit, modulation->limit);
  gdouble half_step = sin (phasor->ramp.step * radians / 2);
  gdouble first = cos (phasor->ramp.phase * radians);

  play_carrier (source, kernels, NULL, NULL, frames);
  phasor->ramp.phase += phasor->advance;
  if (half_step != 0)
    source->carrier.ramp.phase +=
        (guint32) llrint (depth * (first - cos (phasor->ramp.phase * radians)) / (2 * half_step));
  source->last_antialiased = source->antialiases;
}

static void
play_modulated (WoprSource *source, const WoprVoiceKernels *kernels, gfloat *out, guint frames)
{
  WoprPhaseRamp *ramp = &source->modulator.phasor.ramp, carrier = source->carrier.ramp;
  guint32 offsets[WOPR_SIGNAL_FRAMES];

  if (frames > WOPR_BLOCK_MAX_FRAMES) {
    skip_modulated (source, kernels, frames);
    return;
  }
  /* Half a frame on: the step from one frame to the next takes the deviation between them. */
  source->modulator.modulation.ramp = (WoprPhaseRamp){
      ramp->phase + ramp->step / 2, ramp->step + (gint32) ramp->bend / 2, ramp->bend};
  kernels->modulate (&source->modulator.modulation, offsets, frames);
  play_carrier (source, kernels, offsets, out, frames);
  if ((source->antialiases || source->last_antialiased) && out != NULL && source->table != NULL)
    oversample (source, kernels, carrier, out, frames);
  source->last_antialiased = source->antialiases;
  source->carrier.ramp.phase += offsets[frames];
  ramp->phase += source->modulator.phasor.advance;
}

static gboolean
tune_fm (WoprSource *source, const WoprTuning *tuning)
{
  const WoprSmoother *params = tuning->params;
  gdouble freq_hz = params[WOPR_PARAM_FREQ_HZ].value;
  gdouble decay_s = source->modulator.index_decay_s;
  gdouble decays = (tuning->age_s + tuning->step_s / 2) / decay_s;
  gdouble excess = params[WOPR_PARAM_INDEX].value - params[WOPR_PARAM_INDEX_TO].value;
  gboolean is_decaying = excess != 0 && decays < INDEX_DECAYS_TO_REST;

  tune_carrier (source, tuning, wopr_pitch_highest (&tuning->pitch));
  tune_modulator (source, tuning, &tuning->pitch, params[WOPR_PARAM_RATIO].value,
      freq_hz * params[WOPR_PARAM_INDEX_TO].value,
      is_decaying ? freq_hz * excess * exp (-decays) : 0);
  if (is_decaying)
    wopr_decay_init (&source->modulator.modulation.decay, exp (-tuning->step_s / decay_s), 0);
  return is_decaying;
}

void
wopr_source_init_fm (WoprSource *source, gdouble index_decay_s)
{
  static const WoprSourceType fm = {tune_fm, play_modulated, .can_batch = FALSE};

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

  tune_modulator (source, tuning, &(WoprPitch){rate, rate, rate, pitch->frames}, 1,
      tuning->params[WOPR_PARAM_VIBRATO_DEPTH_HZ].value, 0);
  if (has_harmonics) {
    /* The furthest from 0 Hz that the swing can take it within this block. */
    gdouble depth = MIN (fabsf (modulation->steady), modulation->limit) / WOPR_PHASE_CYCLE;
    gdouble swing = copysign (depth, modulation->steady) *
        sin (source->modulator.phasor.ramp.phase * (WOPR_TAU / WOPR_PHASE_CYCLE));
    gdouble reach = MAX (fabs (pitch->first + swing), fabs (pitch->last + swing));

    top = MIN (reach + depth * WOPR_TAU * rate * pitch->frames, top + depth);
    /* It drops harmonics instead. */
    source->antialiases = FALSE;
  }
  tune_carrier (source, tuning, top);
  return has_harmonics;
}

/* It gains its modulator in the first block that has a vibrato. */
static gboolean
tune_plain (WoprSource *source, const WoprTuning *tuning)
{
  static const WoprSourceType vibrato = {tune_vibrato, play_modulated, .can_batch = FALSE};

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

const WoprSourceType wopr_oscillator_source = {tune_plain, play_plain, .can_batch = TRUE};
