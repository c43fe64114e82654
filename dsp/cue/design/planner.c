/* A play is revised with no record of its first run. An expression always draws the same count of
 * numbers, so the steps are walked again in two views that make the same draws: `first` takes every
 * decision, as it did before, and `now` gives the numbers. */
#include "dsp/cue/design/recipe.h"
#include "dsp/text/lookup.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* About what a step costs, beside one operation of arithmetic. */
#define OPERATIONS_PER_STEP 16

#define NOT_FINITE "this voice is left out, because one of its numbers is not finite"
#define OVER_LIMIT(limit, unit) \
  "it passes the limit of " G_STRINGIFY (limit) " " unit " in one play"

typedef struct {
  WoprExprInputs inputs;
  WoprClockValues clock;
  gdouble play[2];
  gdouble slots[WOPR_MAX_SLOTS];
} View;

struct WoprPlanner {
  const WoprRecipe *recipe;
  gboolean is_held, is_stereo, is_revising, keys_are_finite;
  WoprRandom random;
  guint base; /* the first slot of the recipe being run */
  guint n_steps, n_operations, n_voices, n_warnings;
  const gchar *failure;
  WoprPlanWarning warnings[WOPR_MAX_PLAN_WARNINGS];
  WoprPlannedRepeat repeats[WOPR_MAX_REPEATS];
  guint n_repeats;
  /* The walk ends at this repeat, and says which step that is. */
  guint sought_repeat;
  const WoprStep *found_step;
  View first, now;
  gdouble default_params[WOPR_MAX_PARAMS];
  WoprVoiceSpec voices[WOPR_MAX_PLAY_VOICES];
  WoprStepPlace places[WOPR_MAX_PLAY_VOICES];
};

/* What a step inherits from those around it. */
typedef struct {
  gdouble at_s;
  gboolean is_held;
} Parent;

static gboolean run_steps (WoprPlanner *planner, WoprSteps steps, Parent parent);

WoprPlanner *
wopr_planner_new (void)
{
  return g_new0 (WoprPlanner, 1);
}

void
wopr_planner_free (WoprPlanner *planner)
{
  g_free (planner);
}

static gboolean
fail (WoprPlanner *planner, const gchar *failure)
{
  planner->failure = failure;
  return FALSE;
}

static void
warn (WoprPlanner *planner, const WoprStep *step, const gchar *text)
{
  if (planner->n_warnings == WOPR_MAX_PLAN_WARNINGS)
    return;
  for (guint i = 0; i < planner->n_warnings; i++) {
    if (planner->warnings[i].line == step->line && planner->warnings[i].column == step->column)
      return;
  }
  planner->warnings[planner->n_warnings++] = (WoprPlanWarning){step->line, step->column, text};
}

static void
set_base (WoprPlanner *planner, guint base)
{
  planner->base = base;
  planner->first.inputs.sources[WOPR_SOURCE_LOCALS] = planner->first.slots + base;
  planner->now.inputs.sources[WOPR_SOURCE_LOCALS] = planner->now.slots + base;
}

static gdouble
decide (WoprPlanner *planner, const WoprExpr *expr)
{
  planner->n_operations += wopr_expr_count_operations (expr);
  return wopr_expr_evaluate (expr, &planner->first.inputs, &planner->random);
}

static void
set_slot (WoprPlanner *planner, guint slot, gdouble value)
{
  planner->first.slots[planner->base + slot] = planner->now.slots[planner->base + slot] = value;
}

static void
bind_slot (WoprPlanner *planner, guint slot, const WoprExpr *expr)
{
  if (planner->is_revising) {
    WoprRandom same = planner->random;

    planner->now.slots[planner->base + slot] =
        wopr_expr_evaluate (expr, &planner->now.inputs, &same);
  }
  planner->first.slots[planner->base + slot] = decide (planner, expr);
}

static void
bind_lets (WoprPlanner *planner, const WoprLets *lets)
{
  for (guint i = 0; i < lets->n_values; i++)
    bind_slot (planner, lets->first_slot + i, lets->values[i]);
}

/* FALSE if a result is not finite. A NaN leaves the target's default. */
static gboolean
apply_formulas (WoprFormulas formulas, const View *view, WoprRandom *random, gpointer target)
{
  gboolean is_finite = TRUE;

  for (guint i = 0; i < formulas.n_items; i++) {
    const WoprFormula *formula = &formulas.items[i];
    gdouble value = wopr_expr_evaluate (formula->expr, &view->inputs, random);

    is_finite &= isfinite (value) != 0;
    if (!isnan (value))
      G_STRUCT_MEMBER (gdouble, target, formula->offset) =
          CLAMP (value, formula->min, formula->max);
  }
  return is_finite;
}

/* FALSE if a number is not finite. */
static gboolean
draft_voice (
    const WoprVoiceRecipe *recipe, const View *view, WoprRandom *random, WoprVoiceSpec *spec)
{
  WoprVoiceDraft draft = recipe->constants;
  gboolean is_finite = apply_formulas (recipe->formulas, view, random, &draft);

  *spec = draft.spec;
  if (spec->to_hz == 0)
    spec->to_hz = spec->freq_hz;
  if (spec->kind == WOPR_VOICE_STACK) {
    spec->stack.count = (guint) draft.count;
    if (spec->stack.lowpass_to_hz == 0)
      spec->stack.lowpass_to_hz = spec->lowpass_hz;
  }
  if (spec->kind == WOPR_VOICE_LAYER)
    spec->glide_s = spec->layer.duration_s;
  return is_finite;
}

static gboolean
has_no_length (const WoprVoiceSpec *spec)
{
  return spec->kind == WOPR_VOICE_LAYER && spec->layer.duration_s <= 0;
}

static void
revise_voice (WoprPlanner *planner, const WoprStep *step, WoprRandom random, WoprVoiceSpec *spec)
{
  WoprVoiceSpec revised;
  gboolean is_finite = draft_voice (step->voice, &planner->now, &random, &revised);

  if (!is_finite)
    warn (planner, step, NOT_FINITE);
  if (!is_finite || has_no_length (&revised)) {
    spec->gain = 0;
    return;
  }
  if (spec->kind == WOPR_VOICE_STACK)
    revised.stack.count = spec->stack.count;
  *spec = revised;
}

/* FALSE if the word names nothing that the voice can play. */
static gboolean
choose_source (WoprPlanner *planner, const WoprStep *step, WoprVoiceSpec *spec)
{
  const WoprChoices *choices = step->voice->choices;
  gdouble word = decide (planner, step->voice->word);
  const WoprChoice *choice =
      bsearch (&word, choices->items, choices->n_items, sizeof *choice, wopr_compare_doubles);

  if (spec->kind == WOPR_VOICE_BANK && choice != NULL) {
    spec->bank.sound = choice->sound;
  } else if (choice != NULL && (choice->wave != NULL || spec->kind == WOPR_VOICE_LAYER)) {
    spec->wave = choice->wave;
  } else {
    warn (planner, step,
        spec->kind == WOPR_VOICE_BANK
            ? "this bank part is left out, because its word names no bank sound"
            : "this voice is left out, because its word names no wave that it can play");
    return FALSE;
  }
  return TRUE;
}

static void
count_formulas (WoprPlanner *planner, WoprFormulas formulas)
{
  for (guint i = 0; i < formulas.n_items; i++)
    planner->n_operations += wopr_expr_count_operations (formulas.items[i].expr);
}

static gboolean
run_voice (WoprPlanner *planner, const WoprStep *step, Parent parent)
{
  const WoprVoiceRecipe *recipe = step->voice;
  WoprRandom before = planner->random;
  WoprVoiceSpec spec;

  count_formulas (planner, recipe->formulas);
  if (!draft_voice (recipe, &planner->first, &planner->random, &spec) || !isfinite (parent.at_s)) {
    warn (planner, step, NOT_FINITE);
    return TRUE;
  }
  if (has_no_length (&spec))
    return TRUE;
  if (planner->n_voices == WOPR_MAX_PLAY_VOICES)
    return fail (planner, OVER_LIMIT (WOPR_MAX_PLAY_VOICES, "voices"));
  if (planner->is_revising)
    revise_voice (planner, step, before, &spec);
  if (recipe->word != NULL && !choose_source (planner, step, &spec))
    return TRUE;

  spec.at_s = CLAMP (parent.at_s, 0, WOPR_MAX_TIME_S);
  spec.held = parent.is_held && spec.kind != WOPR_VOICE_LAYER;
  if (!planner->is_stereo)
    spec.pan = 0;
  planner->places[planner->n_voices] = (WoprStepPlace){step->line, step->column};
  planner->voices[planner->n_voices++] = spec;
  return TRUE;
}

static gboolean
run_use (WoprPlanner *planner, const WoprStep *step, Parent parent)
{
  const WoprRecipe *recipe = step->use.recipe;
  guint base = planner->base;

  for (guint i = 0; i < recipe->n_args; i++) {
    if (step->use.args[i] != NULL)
      bind_slot (planner, step->use.first_slot + i, step->use.args[i]);
    else
      set_slot (planner, step->use.first_slot + i, recipe->args[i].initial);
  }
  set_base (planner, base + step->use.first_slot);
  bind_lets (planner, &recipe->lets);

  /* A walk that has found its repeat stays in that step's recipe. */
  if (!run_steps (planner, recipe->steps, parent))
    return FALSE;
  set_base (planner, base);
  return TRUE;
}

static WoprSteps
choose (WoprPlanner *planner, const WoprStep *step)
{
  gdouble subject = decide (planner, step->choice.subject);

  for (guint i = 0; i < step->choice.n_cases; i++) {
    planner->n_operations++;
    if (step->choice.cases[i].value == subject)
      return step->choice.cases[i].steps;
  }
  if (step->choice.otherwise.items == NULL)
    warn (planner, step, "this switch has no case that matches, and no else");
  return step->choice.otherwise;
}

static gboolean
count_step (WoprPlanner *planner)
{
  if (++planner->n_steps > WOPR_MAX_PLAY_STEPS)
    return fail (planner, OVER_LIMIT (WOPR_MAX_PLAY_STEPS, "steps"));
  if (planner->n_operations > WOPR_MAX_PLAY_OPERATIONS)
    return fail (planner, OVER_LIMIT (WOPR_MAX_PLAY_OPERATIONS, "operations"));
  return TRUE;
}

static gboolean
add_repeat (WoprPlanner *planner, const WoprStep *step, Parent parent)
{
  WoprRandom same = planner->random;
  gdouble period_s = decide (planner, step->every_s);
  const gdouble range[] = {WOPR_RANGE_EVERY};

  if (planner->n_repeats == planner->sought_repeat) {
    planner->found_step = step;
    return FALSE;
  }
  if (planner->n_repeats == WOPR_MAX_REPEATS)
    return fail (planner, OVER_LIMIT (WOPR_MAX_REPEATS, "steps with every"));
  if (planner->is_revising)
    period_s = wopr_expr_evaluate (step->every_s, &planner->now.inputs, &same);
  planner->repeats[planner->n_repeats++] =
      (WoprPlannedRepeat){parent.at_s > 0 ? MIN (parent.at_s, WOPR_MAX_TIME_S) : 0,
          isnan (period_s) ? range[1] : CLAMP (period_s, range[0], range[1])};
  return TRUE;
}

static gboolean
run_once (WoprPlanner *planner, const WoprStep *step, Parent parent)
{
  if (!count_step (planner))
    return FALSE;
  bind_lets (planner, &step->lets);
  if (step->every_s != NULL && parent.is_held) {
    if (!add_repeat (planner, step, parent))
      return FALSE;
    parent.is_held = FALSE;
  }
  if (step->condition != NULL && !wopr_is_true (decide (planner, step->condition)))
    return TRUE;
  if (step->at_s != NULL)
    parent.at_s += decide (planner, step->at_s);
  parent.is_held &= step->may_hold;

  switch (step->kind) {
    case WOPR_STEP_VOICE:
      return run_voice (planner, step, parent);
    case WOPR_STEP_USE:
      return run_use (planner, step, parent);
    case WOPR_STEP_GROUP:
      return run_steps (planner, step->group, parent);
    default:
      return run_steps (planner, choose (planner, step), parent);
  }
}

static gboolean
run_loop (WoprPlanner *planner, const WoprStep *step, Parent parent)
{
  const WoprLoop *loop = step->loop;
  gdouble count = loop->count != NULL ? floor (decide (planner, loop->count)) : loop->n_items;

  if (isnan (count))
    warn (planner, step, "this step is left out, as its repeat is not a number");
  if (!(count >= 1))
    return count_step (planner);
  if (count > WOPR_MAX_PLAY_STEPS)
    return fail (planner, OVER_LIMIT (WOPR_MAX_PLAY_STEPS, "steps"));

  set_slot (planner, loop->first_slot + WOPR_LOOP_N, count);
  for (guint i = 0; i < (guint) count; i++) {
    set_slot (planner, loop->first_slot + WOPR_LOOP_I, i);
    if (loop->items != NULL)
      bind_slot (planner, loop->first_slot + WOPR_LOOP_IT, loop->items[i]);
    else
      set_slot (planner, loop->first_slot + WOPR_LOOP_IT, loop->table ? loop->table->values[i] : i);
    if (!run_once (planner, step, parent))
      return FALSE;
  }
  return TRUE;
}

static gboolean
run_steps (WoprPlanner *planner, WoprSteps steps, Parent parent)
{
  for (guint i = 0; i < steps.n_items; i++) {
    const WoprStep *step = &steps.items[i];

    if (!(step->loop != NULL ? run_loop : run_once) (planner, step, parent))
      return FALSE;
  }
  return TRUE;
}

static void
open_view (View *view, const WoprRecipe *recipe, const WoprPlayInputs *inputs, guint variant)
{
  view->clock = wopr_world_get_clock (&inputs->world);
  view->play[WOPR_PLAY_RUNG] = inputs->rung;
  view->play[WOPR_PLAY_VARIANT] = variant;
  view->inputs.sources[WOPR_SOURCE_PARAMS] = inputs->world.params;
  view->inputs.sources[WOPR_SOURCE_CLOCK] = view->clock.all;
  view->inputs.sources[WOPR_SOURCE_PLAY] = view->play;
  view->inputs.root_hz = inputs->world.root_hz;
  for (guint i = 0; i < recipe->n_args; i++)
    view->slots[i] = inputs->args != NULL ? inputs->args[i] : recipe->args[i].initial;
}

/* `now` is NULL unless the play is being revised. */
static void
start (WoprPlanner *planner, const WoprRecipe *recipe, const WoprPlayInputs *first,
    const WoprPlayInputs *now, guint variant, WoprRandom random)
{
  planner->recipe = recipe;
  planner->random = random;
  planner->is_revising = now != NULL;
  planner->is_held = planner->is_stereo = FALSE;
  planner->n_steps = planner->n_operations = planner->n_voices = planner->n_warnings = 0;
  planner->failure = NULL;
  planner->keys_are_finite = TRUE;
  planner->n_repeats = 0;
  planner->sought_repeat = G_MAXUINT;
  open_view (&planner->first, recipe, first, variant);
  if (now != NULL)
    open_view (&planner->now, recipe, now, variant);
  set_base (planner, 0);
  bind_lets (planner, &recipe->lets);
}

/* A pair has both halves or neither. */
static void
order_pair (gdouble *low, gdouble *high, gdouble least_span)
{
  if (isnan (*low) || isnan (*high))
    *low = *high = NAN;
  else if (*high <= *low)
    *high = *low + least_span;
}

static void
evaluate_keys (WoprPlanner *planner, const WoprCue *cue, const View *view, WoprCueValues *values)
{
  planner->is_held = cue->held;
  *values = cue->recipe->keys->constants;
  count_formulas (planner, cue->recipe->keys->formulas);
  planner->keys_are_finite =
      apply_formulas (cue->recipe->keys->formulas, view, &planner->random, values);
  order_pair (&values->near, &values->far, 0.001);
  order_pair (&values->lowpass_min_hz, &values->lowpass_max_hz, 0);
}

static gboolean
hand_over (WoprPlanner *planner, gboolean is_within_limits, WoprPlan *plan)
{
  *plan = (WoprPlan){planner->voices, is_within_limits ? planner->n_voices : 0, planner->warnings,
      planner->n_warnings, planner->failure, planner->places, planner->keys_are_finite,
      planner->repeats, is_within_limits ? planner->n_repeats : 0};
  return is_within_limits;
}

static gboolean
finish (WoprPlanner *planner, WoprPlan *plan)
{
  return hand_over (
      planner, run_steps (planner, planner->recipe->steps, (Parent){0, planner->is_held}), plan);
}

void
wopr_planner_begin (WoprPlanner *planner, const WoprCue *cue, const WoprPlayInputs *inputs,
    WoprRandom *random, WoprCueValues *values)
{
  start (planner, cue->recipe, inputs, NULL, 0, *random);
  evaluate_keys (planner, cue, &planner->first, values);
  *random = planner->random;
}

gboolean
wopr_planner_expand (WoprPlanner *planner, WoprRandom *random, WoprPlan *plan)
{
  planner->random = *random;

  gboolean is_within_limits = finish (planner, plan);

  *random = planner->random;
  return is_within_limits;
}

void
wopr_planner_revise (WoprPlanner *planner, const WoprCue *cue, const WoprPlayInputs *first,
    const WoprPlayInputs *now, WoprRandom random, WoprCueValues *values, WoprPlan *plan)
{
  start (planner, cue->recipe, first, now, 0, random);
  evaluate_keys (planner, cue, &planner->now, values);
  finish (planner, plan);
}

/* The walk so far was as a revision. From here, what was `now` takes the decisions too. */
static void
adopt_now (WoprPlanner *planner, const WoprPlayInputs *now, guint n_slots)
{
  open_view (&planner->first, planner->recipe, now, 0);
  memcpy (planner->first.slots, planner->now.slots, n_slots * sizeof (gdouble));
  planner->is_revising = FALSE;
  planner->n_voices = planner->n_warnings = planner->n_repeats = 0;
  planner->sought_repeat = G_MAXUINT;
}

gboolean
wopr_planner_repeat (WoprPlanner *planner, const WoprCue *cue, const WoprPlayInputs *first,
    const WoprPlayInputs *now, WoprRandom random, guint index, WoprRandom *fresh, WoprPlan *plan)
{
  WoprCueValues values;

  start (planner, cue->recipe, first, now, 0, random);
  evaluate_keys (planner, cue, &planner->now, &values);
  planner->sought_repeat = index;
  planner->found_step = NULL;
  finish (planner, plan);
  if (planner->found_step == NULL)
    return FALSE;

  adopt_now (planner, now, planner->base + planner->found_step->n_outer_slots);
  planner->random = *fresh;

  gboolean is_within_limits = run_once (planner, planner->found_step, (Parent){0, TRUE});

  *fresh = planner->random;
  return hand_over (planner, is_within_limits, plan);
}

guint
wopr_planner_get_work (const WoprPlanner *planner)
{
  return planner->n_operations + OPERATIONS_PER_STEP * planner->n_steps;
}

gboolean
wopr_planner_expand_sound (WoprPlanner *planner, const WoprDesign *design,
    const WoprBankSound *sound, guint variant, WoprRandom *random, WoprPlan *plan)
{
  WoprPlayInputs inputs = {.world = {.params = planner->default_params,
                               .root_hz = design->mix.root_hz,
                               .tempo_bpm = design->mix.tempo_bpm}};

  for (guint i = 0; i < design->n_params; i++)
    planner->default_params[i] = design->params[i].initial;
  start (planner, sound->recipe, &inputs, NULL, variant, *random);
  planner->is_stereo = sound->channels == 2;
  *random = planner->random;
  return wopr_planner_expand (planner, random, plan);
}
