/* When one of the music's events falls due. Its times are seconds and beats, never frames. */
#pragma once

#include "dsp/cue/music/context.h"

typedef struct {
  const WoprEventSpec *spec;
  guint64 key;
  guint64 n_turns; /* it draws afresh for each */
  gboolean is_armed;
  gdouble due_s;                      /* infinite unless it is armed and awake */
  gdouble waiting_since_s;            /* of a random one */
  gdouble beats, due_beat, last_beat; /* of one on the beat */
  gboolean is_asleep;                 /* armed, but its `if` cannot hold until the inputs change */
  WoprTempo sleeping_tempo;
} WoprEvent;

WoprEvent wopr_event_make (const WoprEventSpec *spec, guint64 key);

/* Lets a random event follow its `if` and its `every`. TRUE if it needs the next tick too. */
gboolean wopr_event_tick (
    WoprEvent *event, const WoprMusicInputs *inputs, gdouble time_s, guint64 tick);

/* Lets an event on the beat follow new inputs, from `frame` on. */
void wopr_event_follow (WoprEvent *event, const WoprMusicInputs *inputs, guint64 frame, guint rate);

/* The count of beats has started again. It must follow its inputs next. */
void wopr_event_restart_beat (WoprEvent *event);

/* Gives up the turn that was due, for the first from `frame` on. */
void wopr_event_skip (WoprEvent *event, const WoprMusicInputs *inputs, guint64 frame, guint rate);

/* Takes the turn that is due. TRUE, with `turn` filled in, if it is to be played. */
gboolean wopr_event_take_turn (
    WoprEvent *event, const WoprMusicInputs *inputs, WoprEventTurn *turn);
