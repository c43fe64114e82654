/* A cue that has started: where it is, how loud, and how it glides there. */
#pragma once

#include "dsp/cue/design/section.h"
#include "dsp/cue/engine/mixer.h"
#include "dsp/cue/engine/notifier.h"
#include "dsp/cue/engine/quota.h"
#include "dsp/cue/engine/repeats.h"
#include "dsp/cue/engine/samples.h"

/* With any but the first, the play is virtual. */
typedef enum {
  WOPR_AUDIBLE,
  WOPR_OUT_OF_EARSHOT,
  WOPR_ON_MUTED_BUS,
  WOPR_OVER_VOICE_LIMIT, /* it could be heard, but a limit of `voices` is reached */
} WoprAudibility;

/* A value's move, in the play's own time. A length of 0 is none. */
typedef struct {
  gdouble from, to, start_s, length_s;
} WoprTransition;

/* What a held play needs in order to be planned again with the same steps and draws. */
typedef struct {
  WoprRandom random;
  WoprPlayInputs inputs;
  gdouble args[WOPR_MAX_ARGS];
  gdouble params[WOPR_MAX_PARAMS];
} WoprPlayOrigin;

typedef struct {
  GList link;                         /* the parking's */
  guint steps_to_skip, steps_skipped; /* while its fader glides by itself */
  WoprVoiceGroup *group;
  const WoprCue *cue;
  WoprHold *samples;
  guint bus;           /* by the mixer's number */
  gboolean is_steady;  /* stepping it would change nothing */
  gboolean is_updated; /* its targets have yet to follow its parameters */
  gboolean has_new_args, has_fading_args;
  gboolean is_paused;
  gboolean is_stopped; /* fading or released: it no longer counts as sounding */
  gboolean is_silent;  /* by its own gains after the last step, or before the first */
  gboolean was_parked; /* as virtual, since its last step */
  WoprAudibility audibility;
  guint64 moving; /* a bit for each of `transitions` that is under way */
  WoprPause pause;
  WoprTransition fade_out, fade_in;
  gdouble smooth_blocks; /* the time constant that gave `share` */
  gdouble share;         /* of the way to their targets, that the smoothers go in a block */
  gdouble tuned_speed, tuned_doppler; /* the values that its voices have */
  WoprSmoother log_speed, log_doppler, pole, narrowing, send, gains[WOPR_MAX_CHANNELS];
  gboolean fades_straight; /* and not along a raised cosine */

  WoprIndexEntry entry; /* its id is 0 if nobody is to be told of it */
  guint64 serial;       /* counts up from the oldest */
  WoprInstance *instance;
  WoprRecord *record;
  GList repeating_link; /* its data is NULL unless the play has repeats */
  WoprCueValues values;
  WoprPlayParameters parameters;
  WoprPlacement placement;
  gboolean is_music;
  gboolean is_asked_to_pause, ends_with_pause;
  gdouble paused_s; /* by which its own time is behind the stream's */
  gdouble virtual_since_s;
  WoprQuota quota;

  /* The music's. */
  const WoprPart *part; /* or NULL */
  GList kept_link;      /* its data is NULL unless the music tracks the play */
  gconstpointer owner;
  gdouble release_s;

  /* The voice limits'. */
  WoprBusSet counted_on;
  GList waiting_link;
  gdouble loudness;

  /* The parking's. */
  gboolean is_parked, is_frozen;
  guint distant_index; /* from 1 */
  gdouble parked_s, end_s;

  /* From here on it is large, seldom used, and not cleared. First, for a held cue. */
  gdouble args[WOPR_MAX_ARGS];
  guint64 params_version; /* the mixer's, when it was last planned */
  gdouble full_level_s;
  WoprPlayOrigin origin;
  WoprRepeats repeats;
  WoprTransition transitions[WOPR_N_PLAY_PARAMETERS + WOPR_MAX_ARGS];
} WoprPlay;

static inline gboolean
wopr_play_is_virtual (const WoprPlay *play)
{
  return play->audibility != WOPR_AUDIBLE;
}

static inline gboolean
wopr_play_is_placed_by_params (const WoprPlay *play)
{
  return play->cue->held && play->cue->position_varies;
}

/* A section's parts pause with the music, whichever bus they are on. */
static inline gboolean
wopr_play_is_on_paused_bus (const WoprPlay *play, const WoprMixer *mixer)
{
  return wopr_bus_set_has (mixer->buses.paused, play->bus) ||
      (play->part != NULL && wopr_mixer_is_music_paused (mixer));
}

static inline gdouble
wopr_play_time_s (const WoprPlay *play, const WoprClock *clock, guint64 frame)
{
  return wopr_clock_seconds (clock, frame) - play->paused_s;
}

void wopr_play_notify (
    const WoprPlay *play, WoprNotifier *notifier, WoprNotificationKind kind, guint64 frame);
void wopr_play_warn (const WoprPlay *play, WoprNotifier *notifier, const WoprPlanWarning *warnings,
    guint n_warnings);

/* FALSE, with the play where it was, if that quota is full. */
gboolean wopr_play_move_to_quota (WoprPlay *play, WoprQuotaUse *uses, WoprQuota quota);

/* Whether a play of the cue could be heard there, if the voice limits had room. */
WoprAudibility wopr_judge_audibility (
    const WoprCue *cue, const WoprPlacement *placement, const WoprBuses *buses, guint bus);

/* How plays are ranked at a voice limit. */
gdouble wopr_estimate_loudness (const WoprCueValues *values, const WoprPlayParameters *parameters,
    const WoprPlacement *placement, const WoprBuses *buses, guint bus);

/* Finds where its values, its parameters and the listener now put it. Set its targets next. */
void wopr_play_place (WoprPlay *play, const WoprMixer *mixer);
void wopr_play_set_targets (WoprPlay *play, const WoprMixer *mixer);

/* Jumps to them, and says how to start its voices. */
WoprVoiceGroupSetup wopr_play_snap (WoprPlay *play, const WoprMixer *mixer);

/* Takes in an update that is bound for its cue. TRUE if that says more than where it is, how loud,
 * or arguments that cannot move it. */
gboolean wopr_play_update (WoprPlay *play, const WoprCommand *update, const WoprMixer *mixer);

/* Moves its parameters and arguments to where their fades have them at the end of the block. */
void wopr_play_step_transitions (WoprPlay *play, const WoprMixer *mixer);

/* As set_targets, but what has changed is reached within the block. */
void wopr_play_move_targets (WoprPlay *play, const WoprMixer *mixer);

/* Moves its voices through the current block. */
void wopr_play_step (WoprPlay *play, const WoprMixer *mixer);

/* A fade that is under way and ends sooner stands. */
void wopr_play_fade_out (WoprPlay *play, gdouble from_s, gdouble length_s, gboolean is_straight);
gboolean wopr_play_has_faded (const WoprPlay *play, gdouble time_s);

/* Keeps what wopr_play_revise () will need. `random` is as it was before planning. */
void wopr_play_remember_origin (
    WoprPlay *play, const WoprPlayInputs *inputs, WoprRandom random, const WoprPlan *plan);

/* Plans a held play again, and glides its voices to the result. */
WoprPlan wopr_play_revise (WoprPlay *play, WoprPlanner *planner);

/* Plans the next time of one of its repeats. */
gboolean wopr_play_plan_repeat (WoprPlay *play, WoprPlanner *planner, guint index,
    const WoprWorld *clock, WoprRandom *random, WoprPlan *plan);
