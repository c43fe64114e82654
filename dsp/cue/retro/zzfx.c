/* ZzFX's synthesiser: oscillator → tremolo → envelope → delay → filter, all held by the bit crush.
 * Its noise is the sine of a huge number, so the order of the arithmetic is part of the sound. */
#include "dsp/cue/retro/zzfx.h"

#include <math.h>

#define RATE ((gdouble) WOPR_ZZFX_RATE)
#define TURN (2 * G_PI)
#define MASTER_VOLUME 0.3
#define SLIDE_UNIT_HZ 500
#define FILTER_Q 2
/* What stands in for an attack of 0. */
#define MIN_ATTACK_FRAMES 9
/* A delay through a resonant filter can grow without end. */
#define MAX_SAMPLE 1000

/* In frames. */
typedef struct {
  gdouble attack, decay, sustain, release, delay, length;
  gdouble jump;
  gint64 repeat, crush;
} Times;

/* Angles are in radians, and time is in frames. */
typedef struct {
  gdouble phase, step, slide;
  gdouble first_step, first_slide; /* what a repeat goes back to */
  gdouble delta_slide, jump, modulation;
  guint jump_clock; /* 0 once it has jumped */
} Oscillator;

typedef struct {
  gdouble b0, b1, a1, a2;
  gdouble x1, x2, y1, y2;
} Filter;

static Times
make_times (const WoprZzfx *zzfx)
{
  Times times = {.attack = zzfx->attack_s != 0 ? zzfx->attack_s * RATE : MIN_ATTACK_FRAMES,
      .decay = zzfx->decay_s * RATE,
      .sustain = zzfx->sustain_s * RATE,
      .release = zzfx->release_s * RATE,
      .delay = zzfx->delay_s * RATE,
      .jump = zzfx->jump_s * RATE,
      .repeat = (gint64) (zzfx->repeat_s * RATE),
      .crush = (gint64) (zzfx->bit_crush * 100)};

  times.length = trunc (times.attack + times.decay + times.sustain + times.release + times.delay);
  return times;
}

static Oscillator
make_oscillator (const WoprZzfx *zzfx)
{
  gdouble step = zzfx->freq_hz * (TURN / RATE);
  gdouble slide = zzfx->slide * (SLIDE_UNIT_HZ * TURN / RATE / RATE);

  return (Oscillator){.step = step,
      .slide = slide,
      .first_step = step,
      .first_slide = slide,
      .delta_slide = zzfx->delta_slide * (SLIDE_UNIT_HZ * TURN / (RATE * RATE * RATE)),
      .jump = zzfx->jump_hz * (TURN / RATE),
      .modulation = zzfx->modulation_hz * (TURN / RATE),
      .jump_clock = 1};
}

static void
step_oscillator (Oscillator *oscillator, const Times *times, gdouble noise, guint frame)
{
  oscillator->slide += oscillator->delta_slide;
  oscillator->step += oscillator->slide;

  gdouble step = oscillator->step * cos (oscillator->modulation * frame);

  oscillator->phase += noise != 0 ? step + step * noise * wopr_zzfx_noise (frame) : step;
  /* A jump outlasts the repeat, so each repeat starts higher than the last. */
  if (oscillator->jump_clock != 0 && ++oscillator->jump_clock > times->jump) {
    oscillator->step += oscillator->jump;
    oscillator->first_step += oscillator->jump;
    oscillator->jump_clock = 0;
  }
  if (times->repeat != 0 && (frame + 1) % times->repeat == 0) {
    oscillator->step = oscillator->first_step;
    oscillator->slide = oscillator->first_slide;
    oscillator->jump_clock = MAX (oscillator->jump_clock, 1);
  }
}

/* Sine, triangle, sawtooth, clipped tangent and noise. Any number but 0, up to 1, is a triangle. */
static gdouble
plain_wave (gdouble shape, gdouble phase)
{
  gdouble turns = phase / TURN;

  if (shape == 0)
    return sin (phase);
  if (shape <= 1)
    return 1 - 4 * fabs (round (turns) - turns);
  if (shape <= 2)
    return 1 - fmod (fmod (2 * turns, 2) + 2, 2);
  if (shape <= 3)
    return fmax (fmin (tan (phase), 1), -1);
  return sin (pow (phase, 3));
}

static gdouble
shaped_wave (const WoprZzfx *zzfx, gdouble phase)
{
  /* A square, whose curve is twice its duty. */
  if (zzfx->shape > 4)
    return fmod (phase / TURN, 1) < zzfx->shape_curve / 2 ? 1 : -1;

  gdouble wave = plain_wave (zzfx->shape, phase);

  return (wave < 0 ? -1 : 1) * pow (fabs (wave), zzfx->shape_curve);
}

static gdouble
tremolo_at (const Times *times, gdouble depth, guint frame)
{
  if (times->repeat == 0 || depth == 0)
    return 1;
  return 1 - depth + depth * sin (TURN * frame / (gdouble) times->repeat);
}

static gdouble
envelope_at (const Times *times, gdouble sustain_volume, guint frame)
{
  if (frame < times->attack)
    return frame / times->attack;
  if (frame < times->attack + times->decay)
    return 1 - (frame - times->attack) / times->decay * (1 - sustain_volume);
  if (frame < times->attack + times->decay + times->sustain)
    return sustain_volume;
  if (frame < times->length - times->delay)
    return (times->length - frame - times->delay) / times->release * sustain_volume;
  return 0;
}

/* The delay feeds back what has been written, and fades over the sound's last `delay`. */
static gdouble
echo_at (const Times *times, const gfloat *written, guint frame)
{
  if (frame < times->delay)
    return 0;
  return MIN ((times->length - frame) / times->delay, 1) * written[(guint) (frame - times->delay)];
}

static Filter
make_filter (gdouble half_hz)
{
  gdouble sign = half_hz < 0 ? -1 : 1, angle = TURN * fabs (half_hz) * 2 / RATE;
  gdouble alpha = sin (angle) / 2 / FILTER_Q, a0 = 1 + alpha;

  return (Filter){.b0 = (1 + sign * cos (angle)) / 2 / a0,
      .b1 = -(sign + cos (angle)) / a0,
      .a1 = -2 * cos (angle) / a0,
      .a2 = (1 - alpha) / a0};
}

static gdouble
run_filter (Filter *filter, gdouble input)
{
  gdouble output = filter->b0 * (input + filter->x2) + filter->b1 * filter->x1 -
      filter->a1 * filter->y1 - filter->a2 * filter->y2;

  filter->x2 = filter->x1;
  filter->x1 = input;
  filter->y2 = filter->y1;
  filter->y1 = output;
  return output;
}

gdouble
wopr_zzfx_count_frames (const WoprZzfx *zzfx)
{
  return fmax (make_times (zzfx).length, 0);
}

void
wopr_zzfx_render (const WoprZzfx *zzfx, const gint *cancelled, gfloat *out, guint frames)
{
  Times times = make_times (zzfx);
  Oscillator oscillator = make_oscillator (zzfx);
  Filter filter = make_filter (zzfx->filter);
  gdouble sample = 0;

  for (guint i = 0; i < frames && !g_atomic_int_get (cancelled); i++) {
    if (times.crush == 0 || (i + 1) % times.crush == 0) {
      sample = zzfx->volume * MASTER_VOLUME * shaped_wave (zzfx, oscillator.phase) *
          tremolo_at (&times, zzfx->tremolo, i) * envelope_at (&times, zzfx->sustain_volume, i);
      if (times.delay > 0)
        sample = (sample + echo_at (&times, out, i)) / 2;
      if (zzfx->filter != 0)
        sample = run_filter (&filter, sample);
    }
    /* A release of 0 can leave one frame of 0 / 0. */
    out[i] = isfinite (sample) ? (gfloat) CLAMP (sample, -MAX_SAMPLE, MAX_SAMPLE) : 0;
    step_oscillator (&oscillator, &times, zzfx->noise, i);
  }
}
