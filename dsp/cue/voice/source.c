#include "dsp/cue/voice/source.h"

#include <string.h>

#include "dsp/core/random.h"
#include "dsp/core/units.h"
#include "dsp/cue/voice/sinc.h"

#define LAYER_NOISE_RATE 22050
#define NOISE_RATE 48000

/* In cycles a frame: modulation keeps its partials under this. */
#define MODULATED_BAND 0.499
/* After this many time constants, what is left of an index cannot be heard. */
#define INDEX_DECAYS_TO_REST 20
#define MIN_INDEX_DECAY_S 1e-9
/* Frames of a sample to a frame of output. It keeps positions far from overflow. */
#define MAX_SAMPLE_STEP 65536.0

G_STATIC_ASSERT (WOPR_BLOCK_MAX_FRAMES <= WOPR_OSCILLATE_MAX_FRAMES);
G_STATIC_ASSERT (WOPR_RESAMPLE_TAPS <= WOPR_SAMPLE_MARGIN_FRAMES);

static void
init_stack (WoprSource *source, guint count, guint64 key)
{
  source->kind = WOPR_SOURCE_STACK;
  source->stack.count = count;
  /* In step, they would start √count too loud, and then sweep like a flanger. */
  for (guint i = 0; i < count; i++)
    source->stack.phases[i] = (guint32) wopr_hash (key, i);
}

static void
init_sample (WoprSource *source, const WoprSample *sample, gdouble speed)
{
  source->kind = WOPR_SOURCE_SAMPLE;
  source->sample.sample = sample;
  source->sample.own_rate = sample->rate * speed;
  source->sample.resampling = (WoprResampling){
      .last_position = ((guint64) sample->frames + WOPR_RESAMPLE_TAPS_BEFORE) << 32};
}

static void
init_modulator (WoprSource *source, gboolean is_fm, gdouble index_decay_s)
{
  source->kind = WOPR_SOURCE_MODULATED;
  memset (&source->modulator, 0, sizeof source->modulator);
  source->modulator.is_fm = is_fm;
  source->modulator.index_decay_s = MAX (index_decay_s, MIN_INDEX_DECAY_S);
}

static gboolean
has_vibrato (const WoprVoiceSpec *spec)
{
  return spec->kind == WOPR_VOICE_TONE && spec->tone.vibrato_rate_hz > 0;
}

void
wopr_source_init (WoprSource *source, const WoprVoiceSpec *spec, guint64 key)
{
  gboolean is_layer = spec->kind == WOPR_VOICE_LAYER;

  source->kind = WOPR_SOURCE_OSCILLATOR;
  source->carrier = (WoprPhasor){0};
  source->table = NULL;
  source->wave = spec->kind == WOPR_VOICE_FM ? wopr_wave_standard (WOPR_WAVE_SINE) : spec->wave;

  if (spec->kind == WOPR_VOICE_NOISE || (is_layer && spec->wave == NULL)) {
    source->kind = WOPR_SOURCE_NOISE;
    source->carrier.ramp = (WoprPhaseRamp){.phase = (guint32) key, .step = 1};
    source->noise_rate = is_layer ? LAYER_NOISE_RATE : NOISE_RATE;
  } else if (spec->kind == WOPR_VOICE_BANK) {
    init_sample (source, spec->bank.sample, spec->bank.speed);
  } else if (spec->kind == WOPR_VOICE_STACK && spec->stack.count > 1) {
    init_stack (source, spec->stack.count, key);
  } else if (spec->kind == WOPR_VOICE_FM) {
    init_modulator (source, TRUE, spec->fm.index_decay_s);
  } else if (has_vibrato (spec)) {
    init_modulator (source, FALSE, 0);
  } else if (is_layer && wopr_wave_is_triangle (spec->wave)) {
    source->carrier.ramp.phase = WOPR_PHASE_QUARTER;
  }
}

void
wopr_source_retune (WoprSource *source, const WoprVoiceSpec *spec)
{
  if (source->kind == WOPR_SOURCE_OSCILLATOR && has_vibrato (spec))
    init_modulator (source, FALSE, 0);
}

static guint32
to_phase (gdouble cycles)
{
  return (guint32) llrint (cycles * WOPR_PHASE_CYCLE);
}

void
wopr_phasor_tune (WoprPhasor *phasor, const WoprPitch *pitch, gdouble ratio)
{
  /* Beyond Nyquist nothing sounds, and the numbers need only stay in range. */
  gdouble first = MIN (pitch->first * ratio, 1), last = MIN (pitch->last * ratio, 1);
  gdouble mean = MIN (pitch->mean * ratio, 1), bend = (last - first) / pitch->frames;

  phasor->ramp.step = to_phase (mean - bend * (pitch->frames - 1) / 2);
  phasor->ramp.bend = to_phase (bend);
  phasor->advance = to_phase (mean * pitch->frames);
}

static gdouble
highest (const WoprPitch *pitch)
{
  return MAX (pitch->first, pitch->last);
}

static void
tune_carrier (WoprSource *source, const WoprPitch *pitch, gdouble top_cycles)
{
  wopr_phasor_tune (&source->carrier, pitch, 1);
  source->table = wopr_wave_table (source->wave, wopr_wave_edition (source->wave, top_cycles));
}

/* Returns the factor from a deviation in Hz to the kernel's depth. */
static gdouble
tune_modulator (WoprSource *source, const WoprPitch *own, gdouble ratio, const WoprPitch *carrier,
    gdouble step_s)
{
  /* The kernel adds up samples of the sine, which comes to a little more than its integral. */
  gdouble angle = G_PI * MIN (own->mean * ratio, 0.5), square = angle * angle;
  gdouble sinc = 1 - square / 6 * (1 - square / 20 * (1 - square / 42));
  /* Carson's rule: the sidebands reach as far as the deviation plus the modulator. */
  gdouble room = MODULATED_BAND - highest (carrier) - highest (own) * ratio;

  wopr_phasor_tune (&source->modulator.phasor, own, ratio);
  source->modulator.modulation.limit = MAX (room, 0) * sinc * WOPR_PHASE_CYCLE;
  return step_s * sinc * WOPR_PHASE_CYCLE;
}

static gboolean
tune_fm (
    WoprSource *source, const gdouble *knobs, const WoprPitch *pitch, gdouble age_s, gdouble step_s)
{
  WoprModulation *modulation = &source->modulator.modulation;
  gdouble depth = knobs[WOPR_KNOB_FREQ_HZ] *
      tune_modulator (source, pitch, knobs[WOPR_KNOB_RATIO], pitch, step_s);
  gdouble decays = (age_s + step_s / 2) / source->modulator.index_decay_s;
  gdouble excess = knobs[WOPR_KNOB_INDEX] - knobs[WOPR_KNOB_INDEX_TO];
  gboolean is_decaying = excess != 0 && decays < INDEX_DECAYS_TO_REST;

  tune_carrier (source, pitch, highest (pitch));
  modulation->steady = depth * knobs[WOPR_KNOB_INDEX_TO];
  modulation->passing = is_decaying ? depth * excess * exp (-decays) : 0;
  if (is_decaying)
    wopr_decay_init (&modulation->decay, exp (-step_s / source->modulator.index_decay_s), 0);
  return is_decaying;
}

static gboolean
tune_vibrato (WoprSource *source, const gdouble *knobs, const WoprPitch *pitch, gdouble step_s)
{
  WoprModulation *modulation = &source->modulator.modulation;
  gdouble rate = knobs[WOPR_KNOB_WOBBLE_RATE_HZ] * step_s, top = highest (pitch);
  gboolean has_harmonics = source->wave != wopr_wave_standard (WOPR_WAVE_SINE);

  modulation->steady = knobs[WOPR_KNOB_VIBRATO_DEPTH_HZ] *
      tune_modulator (source, &(WoprPitch){rate, rate, rate, pitch->frames}, 1, pitch, step_s);
  if (has_harmonics) {
    /* The furthest from 0 Hz that the swing can take it within this block. */
    gdouble depth = MIN (fabsf (modulation->steady), modulation->limit) / WOPR_PHASE_CYCLE;
    gdouble swing = copysign (depth, modulation->steady) *
        sin (source->modulator.phasor.ramp.phase * (WOPR_TAU / WOPR_PHASE_CYCLE));
    gdouble reach = MAX (fabs (pitch->first + swing), fabs (pitch->last + swing));

    top = MIN (reach + depth * WOPR_TAU * rate * pitch->frames, top + depth);
  }
  tune_carrier (source, pitch, top);
  return has_harmonics;
}

static void
tune_stack (WoprSource *source, gdouble spread_cents, const WoprPitch *pitch)
{
  gdouble lowest = exp2 (-spread_cents / 2400);

  source->stack.lowest =
      (WoprPitch){pitch->first * lowest, pitch->last * lowest, pitch->mean * lowest, pitch->frames};
  source->stack.interval = exp2 (spread_cents / 1200 / (source->stack.count - 1));
}

static void
tune_sample (WoprSource *source, gdouble step_s)
{
  gdouble step = MIN (source->sample.own_rate * step_s, MAX_SAMPLE_STEP);

  source->sample.resampling.step = (guint64) llrint (step * 0x1p32);
  source->sample.resampling.phases = wopr_sinc_for_step (step);
}

gboolean
wopr_source_tune (WoprSource *source, const WoprKnobs *knobs, const WoprPitch *pitch, gdouble age_s,
    gdouble step_s)
{
  gboolean is_moving = FALSE;

  switch (source->kind) {
    case WOPR_SOURCE_OSCILLATOR:
      tune_carrier (source, pitch, highest (pitch));
      break;
    case WOPR_SOURCE_MODULATED:
      is_moving = source->modulator.is_fm ? tune_fm (source, knobs->now, pitch, age_s, step_s)
                                          : tune_vibrato (source, knobs->now, pitch, step_s);
      break;
    case WOPR_SOURCE_STACK:
      tune_stack (source, knobs->now[WOPR_KNOB_SPREAD_CENTS], pitch);
      break;
    case WOPR_SOURCE_NOISE:
      source->carrier.advance = pitch->frames;
      break;
    case WOPR_SOURCE_SAMPLE:
      tune_sample (source, step_s);
      break;
  }
  return is_moving;
}

static guint
stack_edition (const WoprSource *source, gdouble ratio)
{
  return wopr_wave_edition (source->wave, highest (&source->stack.lowest) * ratio);
}

void
wopr_source_jump (WoprSource *source)
{
  gdouble ratio = 1;

  source->last_table = source->table;
  if (source->kind == WOPR_SOURCE_STACK)
    for (guint i = 0; i < source->stack.count; i++, ratio *= source->stack.interval)
      source->stack.editions[i] = stack_edition (source, ratio);
}

/* Harmonics that come or go do it over a block, which makes no click. */
static void
add_wave (const WoprVoiceKernels *kernels, WoprOscillation *oscillation,
    const WoprWaveTable *last_table, gfloat *row, guint frames)
{
  gfloat gain = oscillation->gain;

  if (last_table != oscillation->table) {
    WoprOscillation leaving = *oscillation;

    leaving.table = last_table;
    leaving.gain_step = -gain / frames;
    if (last_table != NULL)
      kernels->oscillate (&leaving, row, frames);
    oscillation->gain = 0;
    oscillation->gain_step = gain / frames;
  }
  if (oscillation->table != NULL)
    kernels->oscillate (oscillation, row, frames);
}

static void
clear_row (gfloat *row, guint frames)
{
  memset (row, 0, (frames + 7) / 8 * 8 * sizeof *row);
}

static void
play_carrier (WoprSource *source, const WoprVoiceKernels *kernels, const guint32 *offsets,
    gfloat *row, guint frames)
{
  WoprOscillation oscillation = {source->carrier.ramp, source->table, offsets, .gain = 1};

  if (row != NULL && source->table != NULL && source->table == source->last_table) {
    kernels->oscillate (&oscillation, row, frames);
  } else if (row != NULL) {
    clear_row (row, frames);
    oscillation.adds = TRUE;
    add_wave (kernels, &oscillation, source->last_table, row, frames);
  }
  source->last_table = source->table;
  source->carrier.ramp.phase += source->carrier.advance;
}

static void
play_modulated (WoprSource *source, const WoprVoiceKernels *kernels, gfloat *row, guint frames)
{
  WoprPhaseRamp *ramp = &source->modulator.phasor.ramp;
  guint32 offsets[WOPR_ROW_FRAMES];

  /* Half a frame on: the step from one frame to the next takes the deviation between them. */
  source->modulator.modulation.ramp = (WoprPhaseRamp){
      ramp->phase + ramp->step / 2, ramp->step + (gint32) ramp->bend / 2, ramp->bend};
  kernels->modulate (&source->modulator.modulation, offsets, frames);
  play_carrier (source, kernels, offsets, row, frames);
  source->carrier.ramp.phase += offsets[frames];
  ramp->phase += source->modulator.phasor.advance;
}

static void
play_stack (WoprSource *source, const WoprVoiceKernels *kernels, gfloat *row, guint frames)
{
  const WoprPitch *lowest = &source->stack.lowest;
  gfloat gain = 1 / sqrtf (source->stack.count);
  gdouble ratio = 1;

  if (row != NULL)
    clear_row (row, frames);
  for (guint i = 0; i < source->stack.count; i++, ratio *= source->stack.interval) {
    guint edition = stack_edition (source, ratio), last = source->stack.editions[i];
    WoprPhasor phasor = {.ramp.phase = source->stack.phases[i]};

    wopr_phasor_tune (&phasor, lowest, ratio);
    if (row != NULL)
      add_wave (kernels,
          &(WoprOscillation){
              phasor.ramp, wopr_wave_table (source->wave, edition), .adds = TRUE, .gain = gain},
          wopr_wave_table (source->wave, last), row, frames);
    source->stack.phases[i] += phasor.advance;
    source->stack.editions[i] = edition;
  }
}

static void
play_sample (WoprSource *source, const WoprVoiceKernels *kernels, gfloat *row, guint frames)
{
  const gfloat *const *channels = source->sample.sample->samples;
  WoprResampling *resampling = &source->sample.resampling;

  for (guint channel = 0; row != NULL && channel < 2 && channels[channel] != NULL; channel++)
    kernels->resample (resampling, channels[channel], row + channel * WOPR_ROW_FRAMES, frames);
  resampling->position += frames * resampling->step;
}

void
wopr_source_play (WoprSource *source, const WoprVoiceKernels *kernels, gfloat *row, guint frames)
{
  switch (source->kind) {
    case WOPR_SOURCE_OSCILLATOR:
      play_carrier (source, kernels, NULL, row, frames);
      break;
    case WOPR_SOURCE_MODULATED:
      play_modulated (source, kernels, row, frames);
      break;
    case WOPR_SOURCE_STACK:
      play_stack (source, kernels, row, frames);
      break;
    case WOPR_SOURCE_NOISE:
      if (row != NULL)
        kernels->noise (source->carrier.ramp.phase, row, frames);
      source->carrier.ramp.phase += frames;
      break;
    case WOPR_SOURCE_SAMPLE:
      play_sample (source, kernels, row, frames);
      break;
  }
}
