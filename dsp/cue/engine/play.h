/* A cue that is sounding: where it is, how loud, and how it glides there. */
#pragma once

#include "dsp/cue/engine/mixer.h"
#include "dsp/cue/engine/samples.h"

typedef struct {
  gdouble gain, pan;
} WoprPlacement;

/* What a held play needs in order to be planned again with the same steps and draws. */
typedef struct {
  WoprRandom random;
  WoprPlayInputs inputs;
  gdouble args[WOPR_MAX_ARGS];
  gdouble params[WOPR_MAX_PARAMS];
} WoprPlayOrigin;

typedef struct {
  WoprIndexEntry entry; /* its id is 0 if nobody is to be told of it */
  WoprInstance *instance;
  const WoprCue *cue;
  WoprRecord *record;
  WoprBus bus;
  WoprVoiceGroup *group;
  WoprHold *samples;

  WoprCueValues values;
  WoprPlayParameters parameters;
  gdouble fade_from_s, fade_length_s; /* a length of 0 is no fade */
  gboolean is_steady;                 /* stepping it would change nothing */
  gboolean is_updated;                /* its targets have yet to follow its parameters */
  gboolean is_stopped;                /* fading or released: it no longer counts as sounding */
  gboolean has_new_args;
  WoprSmoother log_speed, send, gains[WOPR_MAX_CHANNELS];

  /* For a held cue. */
  gdouble args[WOPR_MAX_ARGS];
  guint64 params_version; /* the mixer's, when it was last planned */
  gdouble full_level_s;
  WoprPlayOrigin origin;
} WoprPlay;

WoprPlacement wopr_place (const WoprCueValues *values, const WoprPlayParameters *parameters,
    const WoprMix *mix, const WoprListener *listener);

/* Sets its targets to where its values, its parameters and the listener now put it. */
void wopr_play_set_targets (WoprPlay *play, const WoprMixer *mixer);

/* Jumps to them, and says how to start its voices. */
WoprVoiceGroupSetup wopr_play_snap (WoprPlay *play, const WoprMixer *mixer);

/* Moves its voices through the block in hand. */
void wopr_play_step (WoprPlay *play, const WoprMixer *mixer);

void wopr_play_fade (WoprPlay *play, gdouble from_s, gdouble length_s);
gboolean wopr_play_has_faded (const WoprPlay *play, gdouble time_s);

/* Keeps what wopr_play_revise () will need. `random` is as it was before planning. */
void wopr_play_remember_origin (
    WoprPlay *play, const WoprPlayInputs *inputs, WoprRandom random, const WoprPlan *plan);

/* Plans a held play again, and glides its voices to the result. */
WoprPlan wopr_play_revise (WoprPlay *play, WoprPlanner *planner);
