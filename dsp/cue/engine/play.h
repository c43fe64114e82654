/* A cue that is sounding: where it is, how loud, and how it is steered there. */
#pragma once

#include "dsp/cue/engine/command.h"
#include "dsp/cue/engine/takes.h"
#include "dsp/cue/mix/buses.h"
#include "dsp/cue/voice/pool.h"

typedef struct {
  gdouble x, y;
  gdouble right_x, right_y; /* a unit vector */
} WoprListener;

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
  GList link;
  guint id; /* 0 if nobody is to be told of it */
  guint64 tag;
  WoprStage *stage;
  const WoprCue *cue;
  WoprBus bus;
  WoprVoiceGroup *group;
  WoprHold *takes;

  WoprCueValues values;
  WoprSteering steering;
  WoprSmoother left, right, send, log_speed;
  gdouble fade_from_s, fade_length_s; /* a length of 0 is no fade */
  gboolean is_steady;                 /* stepping it would change nothing */
  gboolean needs_aim;                 /* its steering has changed */
  gboolean is_stopped;                /* fading or released: it no longer counts as sounding */

  /* For a held cue. */
  gboolean is_stale; /* its arguments or the params have changed */
  gdouble full_level_s;
  gdouble args[WOPR_MAX_ARGS];
  WoprPlayOrigin origin;
} WoprPlay;

WoprPlacement wopr_place (const WoprCueValues *values, const WoprSteering *steering,
    const WoprMix *mix, const WoprListener *listener);

/* Aims its glides at where its values, its steering and the listener now put it. */
void wopr_play_aim (WoprPlay *play, const WoprListener *listener);

/* Jumps there, and says how to start its voices. */
WoprVoiceGroupSetup wopr_play_arrive (WoprPlay *play, const WoprBuses *buses);

/* Moves its voices through the block that ends at `end_s`. */
void wopr_play_step (WoprPlay *play, const WoprBuses *buses, gdouble end_s, gdouble step_s);

void wopr_play_fade (WoprPlay *play, gdouble from_s, gdouble length_s);
gboolean wopr_play_has_faded (const WoprPlay *play, gdouble time_s);

/* Keeps what wopr_play_revise () will need. `random` is as it was before planning. */
void wopr_play_remember_origin (
    WoprPlay *play, const WoprPlayInputs *inputs, WoprRandom random, const WoprPlan *plan);

/* Plans a held play again, and glides its voices to the result. */
void wopr_play_revise (WoprPlay *play, WoprPlanner *planner);
