/* Every play from its first voice to its last, and the voice pool that renders them. */
#pragma once

#include "dsp/cue/engine/index.h"
#include "dsp/cue/engine/parking.h"
#include "dsp/cue/engine/planning.h"
#include "dsp/cue/engine/voice-limits.h"

typedef struct {
  WoprMixer *mixer;
  WoprNotifier *notifier;
  WoprVoicePool *pool;
  WoprSamples samples;
  WoprPlanning planning;

  WoprPlay *slots;
  guint n_touched_slots;
  GQueue spare;
  WoprIndex index;
  GQueue kept; /* see music-plays.h */
  WoprParking parking;
  WoprVoiceLimits limits;
  WoprQuotaUse quotas[WOPR_N_QUOTAS];
  guint n_virtual, n_paused;
  guint n_placed_by_params; /* held plays whose position is an expression */
  guint64 n_started;

  /* While all these hold, a block need not walk the plays. */
  gboolean are_steady, are_up_to_date;
  guint64 placement_version, params_version, buses_version; /* are the mixer's */
} WoprPlays;

/* A play that has been planned. */
typedef struct {
  guint id;
  guint64 tag;
  const WoprCue *cue; /* of the newest instance */
  WoprRecord *record;
  guint bus; /* by the mixer's number */
  gboolean is_music, is_event;
  const WoprPart *part;
  WoprStemSection section;
  guint64 frame;  /* within the current block */
  gdouble time_s; /* of that frame, as it was asked for */
  WoprPlayParameters parameters;
  gdouble fade_s;
  WoprPlayInputs inputs;
  WoprRandom random; /* as it was before planning */
  guint64 noise_key;
  WoprCueValues values;
  WoprPlacement placement;
  WoprAudibility audibility;
  WoprPlay *victim; /* that is stopped to make room for it, or NULL */
  WoprPlan plan;
  WoprHold *samples;
} WoprPlannedPlay;

/* With `wait`, a play waits for its bank sounds. */
void wopr_plays_init (
    WoprPlays *plays, WoprMixer *mixer, WoprNotifier *notifier, const WoprInterrupt *wait);
void wopr_plays_clear (WoprPlays *plays);

/* Has the plays follow what has changed since the last call, so that the voice limits count right.
 * It uses the planner. */
void wopr_plays_refresh (WoprPlays *plays);

/* Takes its samples, and fades its victim and those past its polyphony. FALSE if its quota is full.
 */
gboolean wopr_plays_start (WoprPlays *plays, const WoprPlannedPlay *planned);

/* Each acts on the plays that the command reaches. A stem is never one of them. */
void wopr_plays_update (WoprPlays *plays, WoprCommand *update);
void wopr_plays_stop (WoprPlays *plays, const WoprCommand *command, guint64 frame);

/* These act on one play. The first takes a fade as a stop does, and the second's is straight. */
void wopr_plays_stop_one (WoprPlays *plays, WoprPlay *play, guint64 frame);
void wopr_plays_fade_one (WoprPlays *plays, WoprPlay *play, guint64 frame, gdouble fade_s);
void wopr_plays_set_gain (WoprPlays *plays, WoprPlay *play, gdouble gain);

/* Stops the plays on a bus and below it. A fade of NAN is a plain stop. */
void wopr_plays_stop_bus (WoprPlays *plays, guint bus, guint64 frame, gdouble fade_s);

/* Stops the paused plays, and each held play once it has reached its level, or a script of one
 * would be silent. */
void wopr_plays_wind_down (WoprPlays *plays);

/* After a change in the number or the order of the planes. */
void wopr_plays_follow_layout (WoprPlays *plays);

/* Stops every play, and tells nobody of its end. */
void wopr_plays_forget (WoprPlays *plays);

/* Cuts every play off. */
void wopr_plays_end (WoprPlays *plays);

/* Renders the current block into the mixer's buses. */
void wopr_plays_render (WoprPlays *plays);

/* The first frame at which that has anything to do. */
guint64 wopr_plays_next_due (const WoprPlays *plays);

static inline guint
wopr_plays_count (const WoprPlays *plays)
{
  return plays->index.plays.length;
}
