/* The numbers of a voice that can glide to new values while it is held. */
#pragma once

#include "dsp/cue/voice/spec.h"

typedef enum {
  WOPR_KNOB_FREQ_HZ, /* with any detune */
  WOPR_KNOB_TO_HZ,
  WOPR_KNOB_FILTER_HZ,
  WOPR_KNOB_FILTER_TO_HZ,
  WOPR_KNOB_Q,
  WOPR_KNOB_GAIN,
  WOPR_KNOB_SEND,
  WOPR_KNOB_WOBBLE_RATE_HZ, /* of vibrato or tremolo */
  WOPR_KNOB_VIBRATO_DEPTH_HZ,
  WOPR_KNOB_TREMOLO_DEPTH,
  WOPR_KNOB_RATIO,
  WOPR_KNOB_INDEX,
  WOPR_KNOB_INDEX_TO,
  WOPR_KNOB_SPREAD_CENTS,
  WOPR_N_KNOBS,
} WoprKnob;

typedef struct {
  gdouble now[WOPR_N_KNOBS], target[WOPR_N_KNOBS];
  gdouble smooth_s;
  gdouble remaining; /* the furthest that any has to go */
} WoprKnobs;

void wopr_knobs_init (WoprKnobs *knobs, const WoprVoiceSpec *spec);
void wopr_knobs_aim (WoprKnobs *knobs, const WoprVoiceSpec *spec, gdouble smooth_s);

/* Moves on by `step_s` of the listener's time, which tape speed does not change. */
void wopr_knobs_turn (WoprKnobs *knobs, gdouble step_s);
