/* sfxr's synthesiser: oscillator → low-pass → high-pass → flanger → envelope. The sound runs at
 * eight ticks to a frame, and its controls move once a frame. */
#include "dsp/cue/retro/sfxr.h"

#include <math.h>

#define TICKS_PER_FRAME 8
#define NOISE_STEPS 32 /* to a period */
#define FLANGER_TICKS 1024
#define MAX_FILTER_COEFFICIENT 0.1

/* What a repeat starts again. Periods are in ticks. */
typedef struct {
  gdouble period, max_period, slide, delta_slide;
  gdouble duty;
  guint arpeggio_frame; /* 0 for none, or once it has passed */
  guint arpeggio_clock;
  guint repeat_frames, repeat_clock;
} Sweep;

typedef struct {
  guint period, phase;
  guint32 noise_state;
  guint noise_step;
  gdouble noise[NOISE_STEPS];
} Oscillator;

typedef struct {
  gdouble lowpass, damping, highpass; /* coefficients */
  gdouble low, low_slope, high;
} Filters;

typedef struct {
  gdouble offset;
  guint delay, position;
  gdouble ticks[FLANGER_TICKS];
} Flanger;

typedef struct {
  guint attack, sustain, decay; /* frames */
} Envelope;

typedef struct {
  const WoprSfxr *sfxr;
  guint frame;
  gdouble vibrato_phase;
  Envelope envelope;
  Sweep sweep;
  Oscillator oscillator;
  Filters filters;
  Flanger flanger;
} Synth;

static gdouble
square (gdouble x)
{
  return x * x;
}

static gdouble
cube (gdouble x)
{
  return pow (x, 3);
}

static guint
frames_for_speed (gdouble speed)
{
  return (guint) (square (1 - speed) * 20000 + 32);
}

static Sweep
start_sweep (const WoprSfxr *sfxr)
{
  return (Sweep){
      .period = 100 / (square (sfxr->freq) + 0.001),
      .max_period = 100 / (square (sfxr->min_freq) + 0.001),
      .slide = 1 - cube (sfxr->slide) * 0.01,
      .delta_slide = -cube (sfxr->delta_slide) * 0.000001,
      .duty = 0.5 - sfxr->duty * 0.5,
      .arpeggio_frame = sfxr->arpeggio_speed == 1 ? 0 : frames_for_speed (sfxr->arpeggio_speed),
      .repeat_frames = sfxr->repeat_speed == 0 ? 0 : frames_for_speed (sfxr->repeat_speed),
  };
}

static void
step_arpeggio (Sweep *sweep, const WoprSfxr *sfxr, guint frame)
{
  /* jsfxr times it from the start of the sound, so later repeats open on the second note. */
  guint elapsed = sfxr->dialect == WOPR_SFXR_JS ? frame : ++sweep->arpeggio_clock;
  gdouble amount = sfxr->arpeggio_amount;

  if (sweep->arpeggio_frame == 0 || elapsed < sweep->arpeggio_frame)
    return;
  sweep->arpeggio_frame = 0;
  sweep->period *= amount >= 0 ? 1 - square (amount) * 0.9 : 1 + square (amount) * 10;
}

/* FALSE when the pitch falls past `min_freq`, which ends the sound. */
static gboolean
step_sweep (Sweep *sweep, const WoprSfxr *sfxr, guint frame)
{
  if (++sweep->repeat_clock == sweep->repeat_frames)
    *sweep = start_sweep (sfxr);
  step_arpeggio (sweep, sfxr, frame);
  sweep->duty = CLAMP (sweep->duty - sfxr->duty_sweep * 0.00005, 0, 0.5);
  sweep->slide += sweep->delta_slide;
  sweep->period *= sweep->slide;
  if (sweep->period <= sweep->max_period)
    return TRUE;
  sweep->period = sweep->max_period;
  return sfxr->min_freq <= 0;
}

static Envelope
make_envelope (const WoprSfxr *sfxr)
{
  return (Envelope){(guint) (square (sfxr->attack) * 100000),
      (guint) (square (sfxr->sustain) * 100000), (guint) (square (sfxr->decay) * 100000)};
}

/* The sustain and the decay each include both their ends. One of no length is 0 / 0 in the tools,
 * which sfxr and jsfxr export as a frame of silence, and sfxr-qt as a click. */
static gdouble
envelope_at (const Envelope *envelope, gdouble punch, guint frame)
{
  if (frame < envelope->attack)
    return (frame + 1.0) / envelope->attack;
  frame -= envelope->attack;
  if (frame <= envelope->sustain)
    return envelope->sustain > 0 ? 1 + (1 - (gdouble) frame / envelope->sustain) * 2 * punch : 0;
  frame -= envelope->sustain + 1;
  return envelope->decay > 0 ? 1 - (gdouble) frame / envelope->decay : 0;
}

/* The sequence of glibc's rand_r () from 0, which sfxr-qt uses. A rumble has so few steps that
 * other numbers would make another sound. */
static gdouble
draw_noise (guint32 *state)
{
  guint32 bits = 0;

  for (guint i = 0; i < 3; i++) {
    *state = *state * 1103515245 + 12345;
    bits = bits << 10 | (*state >> 16 & (i == 0 ? 0x7ff : 0x3ff));
  }
  return bits / (gdouble) G_MAXINT32 * 2 - 1;
}

static void
fill_noise (Oscillator *oscillator)
{
  for (guint i = 0; i < NOISE_STEPS; i++)
    oscillator->noise[i] = draw_noise (&oscillator->noise_state);
}

/* jsfxr draws a period's steps as it starts, and sfxr-qt draws each as it is reached. */
static gdouble
read_noise (Oscillator *oscillator, WoprSfxrDialect dialect, gboolean has_wrapped)
{
  guint step = oscillator->phase * NOISE_STEPS / oscillator->period;

  if (dialect == WOPR_SFXR_JS && has_wrapped)
    fill_noise (oscillator);
  else if (dialect == WOPR_SFXR_QT && step != oscillator->noise_step)
    oscillator->noise[step] = draw_noise (&oscillator->noise_state);
  oscillator->noise_step = step;
  return oscillator->noise[step];
}

/* Up from -1 for the first `rise` of a period, and then down. */
static gdouble
rise_and_fall (gdouble position, gdouble rise)
{
  return position < rise ? -1 + 2 * position / rise : 1 - 2 * (position - rise) / (1 - rise);
}

static gdouble
tick_oscillator (Oscillator *oscillator, const WoprSfxr *sfxr, gdouble duty)
{
  gboolean has_wrapped = ++oscillator->phase >= oscillator->period;

  if (has_wrapped)
    oscillator->phase %= oscillator->period;

  gdouble position = (gdouble) oscillator->phase / oscillator->period;

  switch (sfxr->wave) {
    case WOPR_SFXR_SQUARE:
      return position < duty ? 0.5 : -0.5;
    case WOPR_SFXR_SAWTOOTH:
      return rise_and_fall (position, sfxr->dialect == WOPR_SFXR_JS ? duty : 0);
    case WOPR_SFXR_SINE:
      return sin (position * 2 * G_PI);
    case WOPR_SFXR_NOISE:
      return read_noise (oscillator, sfxr->dialect, has_wrapped);
    default:
      return rise_and_fall (position, 0.5);
  }
}

static Filters
make_filters (const WoprSfxr *sfxr)
{
  gdouble lowpass = cube (sfxr->lowpass) * MAX_FILTER_COEFFICIENT;
  gdouble damping = 5 / (1 + square (sfxr->resonance) * 20) * (0.01 + lowpass);

  return (Filters){.lowpass = lowpass,
      .damping = MIN (damping, 0.8),
      .highpass = square (sfxr->highpass) * MAX_FILTER_COEFFICIENT};
}

static gdouble
tick_filters (Filters *filters, const WoprSfxr *sfxr, gdouble input)
{
  gdouble before = filters->low;

  /* Only the slider's very end bypasses the low-pass. */
  if (sfxr->lowpass == 1) {
    filters->low = input;
  } else {
    filters->lowpass =
        CLAMP (filters->lowpass * (1 + sfxr->lowpass_sweep * 0.0001), 0, MAX_FILTER_COEFFICIENT);
    filters->low_slope += (input - filters->low) * filters->lowpass;
    filters->low_slope -= filters->low_slope * filters->damping;
    filters->low += filters->low_slope;
  }
  filters->high += filters->low - before;
  filters->high -= filters->high * filters->highpass;
  return filters->high;
}

static void
step_flanger (Flanger *flanger, const WoprSfxr *sfxr)
{
  flanger->offset += copysign (square (sfxr->flanger_sweep), sfxr->flanger_sweep);

  gdouble ticks = fabs (sfxr->dialect == WOPR_SFXR_JS ? floor (flanger->offset) : flanger->offset);

  flanger->delay = (guint) MIN (ticks, FLANGER_TICKS - 1);
}

/* With no delay it doubles the sound, which the levels allow for. */
static gdouble
tick_flanger (Flanger *flanger, gdouble input)
{
  guint position = flanger->position++;

  flanger->ticks[position % FLANGER_TICKS] = input;
  return input + flanger->ticks[(position - flanger->delay) % FLANGER_TICKS];
}

static void
step_controls (Synth *synth)
{
  const WoprSfxr *sfxr = synth->sfxr;
  gdouble highpass = synth->filters.highpass * (1 + sfxr->highpass_sweep * 0.0003);

  step_sweep (&synth->sweep, sfxr, synth->frame);

  gdouble period = synth->sweep.period;

  if (sfxr->vibrato_depth > 0) {
    synth->vibrato_phase += square (sfxr->vibrato_speed) * 0.01;
    period *= 1 + sin (synth->vibrato_phase) * (sfxr->vibrato_depth * 0.5);
  }
  /* Only sliders far past their ends make it negative, or anywhere near the upper bound. */
  synth->oscillator.period = period > TICKS_PER_FRAME ? (guint) MIN (period, 1e6) : TICKS_PER_FRAME;
  synth->filters.highpass = CLAMP (highpass, 0.00001, MAX_FILTER_COEFFICIENT);
  step_flanger (&synth->flanger, sfxr);
}

static gdouble
render_frame (Synth *synth)
{
  const WoprSfxr *sfxr = synth->sfxr;
  gdouble sum = 0;

  step_controls (synth);
  for (guint i = 0; i < TICKS_PER_FRAME; i++) {
    gdouble wave = tick_oscillator (&synth->oscillator, sfxr, synth->sweep.duty);

    sum += tick_flanger (&synth->flanger, tick_filters (&synth->filters, sfxr, wave));
  }
  return sum / TICKS_PER_FRAME * envelope_at (&synth->envelope, sfxr->punch, synth->frame++);
}

/* As a 16-bit WAV has it, where sfxr's full scale is 32,000. */
static gdouble
export_level (const WoprSfxr *sfxr, gdouble sample)
{
  gboolean is_js = sfxr->dialect == WOPR_SFXR_JS;
  gdouble scaled = sample * (is_js ? expm1 (sfxr->volume) : 0.4 * sfxr->volume);

  return CLAMP (scaled, -1, 1) * (is_js ? 1 : 32000 / 32768.0);
}

guint
wopr_sfxr_count_frames (const WoprSfxr *sfxr, guint limit)
{
  Envelope envelope = make_envelope (sfxr);
  Sweep sweep = start_sweep (sfxr);
  guint n_averaged = WOPR_SFXR_RATE / sfxr->rate;
  guint frames =
      MIN (envelope.attack + envelope.sustain + envelope.decay + 2, (limit + 1) * n_averaged);

  for (guint frame = 0; sfxr->min_freq > 0 && frame < frames; frame++) {
    if (!step_sweep (&sweep, sfxr, frame))
      return frame / n_averaged;
  }
  return frames / n_averaged;
}

void
wopr_sfxr_render (const WoprSfxr *sfxr, const gint *cancelled, gfloat *out, guint frames)
{
  guint n_averaged = WOPR_SFXR_RATE / sfxr->rate;
  Synth synth = {.sfxr = sfxr,
      .envelope = make_envelope (sfxr),
      .sweep = start_sweep (sfxr),
      .oscillator.noise_step = NOISE_STEPS,
      .filters = make_filters (sfxr),
      .flanger.offset = copysign (square (sfxr->flanger_offset) * 1020, sfxr->flanger_offset)};

  if (sfxr->dialect == WOPR_SFXR_JS)
    fill_noise (&synth.oscillator);
  for (guint i = 0; i < frames && !g_atomic_int_get (cancelled); i++) {
    gdouble sum = 0;

    for (guint k = 0; k < n_averaged; k++)
      sum += render_frame (&synth);
    out[i] = (gfloat) export_level (sfxr, sum / n_averaged);
  }
}
