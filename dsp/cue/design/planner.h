/* Runs a recipe's steps, which turns a play into a list of voices. For one thread at a time. Only
 * wopr_planner_new () allocates, and one planner serves any design. */
#pragma once

#include "dsp/cue/design/design.h"

typedef struct WoprPlanner WoprPlanner;

typedef struct {
  WoprWorld world;
  const gdouble *args; /* as the cue's */
  guint rung;
} WoprPlayInputs;

/* A cue's own keys, for one play: finite and in range, or NAN where the cue does not say. */
typedef struct {
  gdouble gain, pitch, spread, smooth_s; /* these four have defaults */
  gdouble gap_s;
  gdouble x, y, pan, near, far;
  gdouble duck_to, duck_hold_s;
  gdouble lowpass_min_hz, lowpass_max_hz;
} WoprCueValues;

#define WOPR_MAX_PLAN_WARNINGS 8

/* Why the step at this place in the design made no sound. */
typedef struct {
  guint line, column;
  const gchar *text; /* static */
} WoprPlanWarning;

typedef struct {
  guint line, column;
} WoprStepPlace;

#define WOPR_MAX_REPEATS 32

/* A pass of a step that has `every`. The plan has the voices of its first time. */
typedef struct {
  gdouble at_s, period_s;
} WoprPlannedRepeat;

/* The planner's, until its next call. A voice whose numbers are not finite is left out. */
typedef struct {
  WoprVoiceSpec *voices;
  guint n_voices;
  const WoprPlanWarning *warnings; /* one for each such step, up to WOPR_MAX_PLAN_WARNINGS */
  guint n_warnings;
  const gchar *failure;        /* static: the limit that the play passed, or NULL */
  const WoprStepPlace *places; /* of each voice's step */
  gboolean keys_are_finite;    /* the cue's own, before they were clamped */
  const WoprPlannedRepeat *repeats;
  guint n_repeats;
} WoprPlan;

WoprPlanner *wopr_planner_new (void);
void wopr_planner_free (WoprPlanner *planner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprPlanner, wopr_planner_free)

/* The cheap half of a play: the cue's `let` and keys, from which the engine decides to drop it. */
void wopr_planner_begin (WoprPlanner *planner, const WoprCue *cue, const WoprPlayInputs *inputs,
    WoprRandom *random, WoprCueValues *values);

/* The other half, with the same `random`. FALSE if the play passes a limit: see plan->failure. */
gboolean wopr_planner_expand (WoprPlanner *planner, WoprRandom *random, WoprPlan *plan);

/* Plans a held play again: the voices of `first`, in their order, with the numbers of `now`.
 * `random` is as it was before wopr_planner_begin (). A voice that `now` spoils has gain 0. */
void wopr_planner_revise (WoprPlanner *planner, const WoprCue *cue, const WoprPlayInputs *first,
    const WoprPlayInputs *now, WoprRandom random, WoprCueValues *values, WoprPlan *plan);

/* Plans another time of one of a held play's repeats, with the inputs `now` and the numbers of
 * `fresh`. The plan's one repeat has the period that follows. `first` and `random` are as for
 * wopr_planner_revise (). FALSE if it passes a limit. */
gboolean wopr_planner_repeat (WoprPlanner *planner, const WoprCue *cue, const WoprPlayInputs *first,
    const WoprPlayInputs *now, WoprRandom random, guint index, WoprRandom *fresh, WoprPlan *plan);

/* What the play in hand has cost so far, in operations of arithmetic. */
guint wopr_planner_get_work (const WoprPlanner *planner);

/* One variant of a bank sound, with the params at their defaults. FALSE if it passes a limit. */
gboolean wopr_planner_expand_sound (WoprPlanner *planner, const WoprDesign *design,
    const WoprBankSound *sound, guint variant, WoprRandom *random, WoprPlan *plan);
