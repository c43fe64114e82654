/* Every play that sounds, from its first voice to its last, and the voice pool that renders them.
 */
#pragma once

#include "dsp/cue/engine/index.h"
#include "dsp/cue/engine/notifier.h"
#include "dsp/cue/engine/play.h"

#define WOPR_ENGINE_VOICES 4096

typedef struct {
  WoprMixer *mixer;
  WoprNotifier *notifier;
  WoprVoicePool *pool;
  WoprSamples samples;
  WoprPlanner *planner;
  gdouble planning_paid_s; /* when the budget will have paid for all the planning so far */
  guint64 planning_work;

  WoprPlay *slots;
  guint n_touched_slots;
  GQueue spare;
  WoprIndex index;
  guint n_sounding_effects; /* against mix.voices */

  /* While all three hold, a block need not walk the plays. */
  gboolean are_steady;
  guint64 placement_version, params_version; /* are the mixer's */
} WoprPlays;

/* A play that has been planned. */
typedef struct {
  guint id;
  guint64 tag;
  const WoprCue *cue; /* of the newest instance */
  WoprRecord *record;
  WoprBus bus;
  guint64 frame; /* within the block in hand */
  WoprPlayParameters parameters;
  WoprPlayInputs inputs;
  WoprRandom random; /* as it was before planning */
  guint64 noise_key;
  WoprCueValues values;
  WoprPlan plan;
  WoprHold *samples;
} WoprPlannedPlay;

/* With `wait`, a play waits for its bank sounds. */
void wopr_plays_init (
    WoprPlays *plays, WoprMixer *mixer, WoprNotifier *notifier, const WoprInterrupt *wait);
void wopr_plays_clear (WoprPlays *plays);

/* The budget for planning: ask before using the planner, and pay after. */
gboolean wopr_plays_can_plan (const WoprPlays *plays);
void wopr_plays_pay_for_plan (WoprPlays *plays);

/* Takes its samples, and fades the oldest plays past its polyphony. FALSE if the pool is full. */
gboolean wopr_plays_start (WoprPlays *plays, const WoprPlannedPlay *planned);

/* Each acts on the plays that the command reaches. */
void wopr_plays_update (WoprPlays *plays, WoprCommand *update);
void wopr_plays_stop (WoprPlays *plays, const WoprCommand *command, guint64 frame);

/* Stops each held play once it has reached its level, or a script of one would be silent. */
void wopr_plays_release_held (WoprPlays *plays);

/* Stops every play, and tells nobody of its end. */
void wopr_plays_forget (WoprPlays *plays);

/* Cuts every play off. */
void wopr_plays_end (WoprPlays *plays);

/* Renders the block in hand into the mixer's buses. */
void wopr_plays_render (WoprPlays *plays);

static inline guint
wopr_plays_count (const WoprPlays *plays)
{
  return plays->index.plays.length;
}
