/* Detuned oscillators of one wave. */
#include <complex.h>

#include "dsp/cue/voice/source.h"

#define N_HARMONICS WOPR_WAVE_N_STRONGEST
/* The phases that each oscillator tries. Steps of the golden ratio are even, and never tie. */
#define N_CANDIDATES 32
#define GOLDEN_STEP 0x9e3779b9U
/* A held stack's level is set over this long. */
#define HELD_S 0.5

/* The mean of e^(i turn t) over the voice's life, weighted by the square of its envelope: how much
 * two partials that are `turn` radians a second apart add to each other's energy. */
static double complex
overlap (const WoprVoiceSpec *spec, gdouble hold_s, gdouble turn)
{
  /* The real parts keep the quotients from 0 / 0. */
  double complex x = 1e-3 + I * turn * spec->attack_s, y = 1e-6 + I * turn * hold_s;
  double complex risen = cexp (x), held = cexp (y);
  gdouble fall_s = MAX (spec->decay_s / 2, 1e-9);

  return (spec->attack_s * (risen * (x * x - 2 * x + 2) - 2) / (x * x * x) +
             risen * (hold_s * (held - 1) / y + fall_s * held / (1 - I * turn * fall_s))) /
      (spec->attack_s / 3 + hold_s + fall_s);
}

static gdouble
glide_hz (gdouble from_hz, gdouble to_hz, gdouble glide_s, gdouble time_s)
{
  return time_s < glide_s ? from_hz * pow (to_hz / from_hz, time_s / glide_s) : to_hz;
}

/* Near enough, its mean up to `time_s`. */
static gdouble
mean_hz (gdouble from_hz, gdouble to_hz, gdouble glide_s, gdouble time_s)
{
  gdouble share = glide_s < time_s ? glide_s / time_s : 1;

  return share * glide_hz (from_hz, to_hz, glide_s, share * time_s / 2) + (1 - share) * to_hz;
}

/* How each harmonic of an oscillator overlaps the nearest harmonic of one some places below it. */
typedef struct {
  guint nearest;
  double complex amount;
} Overlap;

/* What the pulse and the high-pass make of a harmonic, in proportion to the others. */
static gdouble
shape_harmonic (const WoprSource *source, const WoprVoiceSpec *spec, guint number, gdouble freq_hz)
{
  gdouble x = spec->highpass_hz / (number * freq_hz), duty = spec->duty > 0 ? spec->duty : 0.5;

  return (source->is_pulse ? sin (G_PI * number * duty) : 1) / sqrt (1 + x * x * x * x);
}

/* Returns how many harmonics there are. */
static guint
find_overlaps (Overlap overlaps[][N_HARMONICS], const WoprSource *source, const WoprVoiceSpec *spec)
{
  const WoprHarmonic *harmonics = wopr_wave_strongest (source->wave);
  gdouble hold_s = spec->held ? HELD_S : spec->hold_s;
  gdouble middle_s = 0.75 * spec->attack_s + (hold_s + spec->decay_s) / 2;
  gdouble freq_hz = mean_hz (spec->freq_hz, spec->to_hz, spec->glide_s, middle_s);
  gdouble heard_hz = glide_hz (spec->freq_hz, spec->to_hz, spec->glide_s, middle_s);
  gdouble cutoff_hz = spec->lowpass_hz > 0
      ? glide_hz (spec->lowpass_hz, spec->stack.lowpass_to_hz, spec->stack.sweep_s, middle_s)
      : INFINITY;
  gdouble amplitudes[N_HARMONICS];
  guint n = 0;

  for (; n < N_HARMONICS && harmonics[n].amplitude != 0; n++) {
    gdouble x = harmonics[n].number * heard_hz / cutoff_hz;

    amplitudes[n] = harmonics[n].amplitude / hypot (1 - x * x, x / spec->q) *
        shape_harmonic (source, spec, harmonics[n].number, heard_hz);
  }
  for (guint apart = 1; apart < spec->stack.count; apart++) {
    gdouble up = exp2 (spec->stack.spread_cents / 2400 * apart / (spec->stack.count - 1));

    for (guint h = 0; h < n; h++) {
      gdouble least = INFINITY;
      guint nearest = 0;

      for (guint other = 0; other < n; other++) {
        gdouble gap = harmonics[h].number * up - harmonics[other].number / up;

        if (fabs (gap) < fabs (least)) {
          least = gap;
          nearest = other;
        }
      }
      overlaps[apart][h] = (Overlap){nearest,
          amplitudes[h] * amplitudes[nearest] * overlap (spec, hold_s, WOPR_TAU * freq_hz * least)};
    }
  }
  return n;
}

/* Oscillators that barely drift apart in a voice's life add or cancel by their phases, so no one
 * set of phases suits every stack. Each in turn takes the phase that leaves the energy so far, of
 * the whole and of each strong harmonic, nearest to that of unrelated oscillators. */
static void
choose_phases (WoprSource *source, const WoprVoiceSpec *spec)
{
  Overlap overlaps[WOPR_STACK_MAX_COUNT][N_HARMONICS];
  guint n_harmonics = find_overlaps (overlaps, source, spec);
  double complex chosen[WOPR_STACK_MAX_COUNT][N_HARMONICS], candidate[N_HARMONICS],
      step[N_HARMONICS];
  gdouble excess[N_HARMONICS] = {0};
  guint32 phase = 0;

  for (guint h = 0; h < n_harmonics; h++) {
    guint32 own_step = wopr_wave_strongest (source->wave)[h].number * GOLDEN_STEP;

    step[h] = cexp (I * WOPR_TAU * own_step / WOPR_PHASE_CYCLE);
    chosen[0][h] = candidate[h] = 1;
  }
  for (guint n = 1; n < spec->stack.count; n++) {
    double complex others[N_HARMONICS] = {0};
    gdouble least = INFINITY;

    for (guint m = 0; m < n; m++)
      for (guint h = 0; h < n_harmonics; h++)
        others[h] += conj (chosen[m][overlaps[n - m][h].nearest]) * overlaps[n - m][h].amount;
    for (guint i = 0; i < N_CANDIDATES; i++) {
      gdouble whole = 0, each = 0;

      phase += GOLDEN_STEP;
      for (guint h = 0; h < n_harmonics; h++) {
        gdouble error;

        candidate[h] *= step[h];
        error = excess[h] + creal (others[h] * candidate[h]);
        whole += error;
        each += error * error;
      }
      if (i == 0 || 4 * whole * whole + each < least) {
        least = 4 * whole * whole + each;
        source->stack.phases[n] = phase;
        memcpy (chosen[n], candidate, n_harmonics * sizeof *candidate);
      }
    }
    for (guint h = 0; h < n_harmonics; h++)
      excess[h] += creal (others[h] * chosen[n][h]);
  }
}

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
      wopr_source_add_wave (source, kernels,
          &(WoprOscillation){phasor.ramp, wopr_wave_table (source->wave, level), .gain = gain},
          wopr_wave_table (source->wave, source->stack.mip_levels[i]), out, frames);
    source->stack.phases[i] += phasor.advance;
    source->stack.mip_levels[i] = level;
  }
}

void
wopr_source_init_stack (WoprSource *source, const WoprVoiceSpec *spec)
{
  static const WoprSourceType stack = {tune, play, .can_batch = FALSE};

  source->type = &stack;
  source->stack.count = spec->stack.count;
  if (!spec->stack.in_phase)
    choose_phases (source, spec);
}
