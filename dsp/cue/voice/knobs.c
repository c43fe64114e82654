#include "dsp/cue/voice/knobs.h"

#include <string.h>

#include "dsp/core/smoother.h"

/* A glide takes logarithms, so it cannot start or end at 0. */
#define MIN_FREQ_HZ 1e-6
/* A low-pass that is retuned to "none" opens to this. */
#define WIDE_OPEN_HZ 2e5
#define MIN_Q 1e-3
/* A glide is over when no knob has further than this to go. */
#define ARRIVED 1e-6

static void
read_kind (gdouble *values, const WoprVoiceSpec *spec)
{
  if (spec->kind == WOPR_VOICE_TONE) {
    gdouble detune = exp2 (spec->tone.detune_cents / 1200);

    values[WOPR_KNOB_FREQ_HZ] *= detune;
    values[WOPR_KNOB_TO_HZ] *= detune;
    values[WOPR_KNOB_WOBBLE_RATE_HZ] = spec->tone.vibrato_rate_hz;
    values[WOPR_KNOB_VIBRATO_DEPTH_HZ] = spec->tone.vibrato_depth_hz;
  } else if (spec->kind == WOPR_VOICE_NOISE) {
    values[WOPR_KNOB_FILTER_HZ] = values[WOPR_KNOB_FREQ_HZ];
    values[WOPR_KNOB_FILTER_TO_HZ] = values[WOPR_KNOB_TO_HZ];
    values[WOPR_KNOB_TO_HZ] = values[WOPR_KNOB_FREQ_HZ];
  } else if (spec->kind == WOPR_VOICE_FM) {
    values[WOPR_KNOB_WOBBLE_RATE_HZ] = spec->fm.tremolo_rate_hz;
    values[WOPR_KNOB_TREMOLO_DEPTH] = spec->fm.tremolo_depth;
    values[WOPR_KNOB_RATIO] = spec->fm.ratio;
    values[WOPR_KNOB_INDEX] = spec->fm.index;
    values[WOPR_KNOB_INDEX_TO] = spec->fm.index_to;
  } else if (spec->kind == WOPR_VOICE_STACK) {
    values[WOPR_KNOB_SPREAD_CENTS] = spec->stack.spread_cents;
    if (spec->stack.lowpass_to_hz > 0)
      values[WOPR_KNOB_FILTER_TO_HZ] = spec->stack.lowpass_to_hz;
  }
}

static void
read_spec (gdouble *values, const WoprVoiceSpec *spec)
{
  gdouble lowpass_hz = spec->lowpass_hz > 0 ? spec->lowpass_hz : WIDE_OPEN_HZ;

  memset (values, 0, WOPR_N_KNOBS * sizeof *values);
  values[WOPR_KNOB_FREQ_HZ] = MAX (spec->freq_hz, MIN_FREQ_HZ);
  values[WOPR_KNOB_TO_HZ] = MAX (spec->to_hz, MIN_FREQ_HZ);
  values[WOPR_KNOB_FILTER_HZ] = values[WOPR_KNOB_FILTER_TO_HZ] = lowpass_hz;
  values[WOPR_KNOB_Q] = spec->q > 0 ? MAX (spec->q, MIN_Q) : 1 / G_SQRT2;
  values[WOPR_KNOB_GAIN] = spec->gain;
  values[WOPR_KNOB_SEND] = spec->send;
  read_kind (values, spec);
}

void
wopr_knobs_init (WoprKnobs *knobs, const WoprVoiceSpec *spec)
{
  read_spec (knobs->now, spec);
  knobs->remaining = 0;
}

void
wopr_knobs_aim (WoprKnobs *knobs, const WoprVoiceSpec *spec, gdouble smooth_s)
{
  read_spec (knobs->target, spec);
  knobs->smooth_s = smooth_s;
  knobs->remaining = 0;
  for (guint i = 0; i < WOPR_N_KNOBS; i++)
    knobs->remaining = MAX (knobs->remaining, fabs (knobs->target[i] - knobs->now[i]));
}

void
wopr_knobs_turn (WoprKnobs *knobs, gdouble step_s)
{
  gdouble kept = 1 - wopr_smoothing_share (step_s, knobs->smooth_s);

  if (knobs->remaining < ARRIVED)
    kept = 0;
  knobs->remaining *= kept;
  for (guint i = 0; i < WOPR_N_KNOBS; i++)
    knobs->now[i] = knobs->target[i] + kept * (knobs->now[i] - knobs->target[i]);
}
