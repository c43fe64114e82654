#include "dsp/cue/music/context.h"

#include "dsp/text/expr.h"

/* The fixed cost of reading an expression, and of acting on its value. */
#define READ_OPERATIONS 50

/* 3 × 0.3 falls short of 0.9, and floor (beat) or time >= 0.9 would then come a whole tick late. */
static gdouble
tidy (gdouble value)
{
  return round (value * 1e9) / 1e9;
}

WoprEvalContext
wopr_eval_context_at (const WoprMusicInputs *inputs, gdouble time_s, guint64 key)
{
  WoprEvalContext context = {
      .world = {inputs->params, tidy (time_s), .root_hz = inputs->root_hz},
      .random = wopr_random_from_seed (key),
      .work = inputs->work,
  };

  wopr_world_set_beat (
      &context.world, inputs->tempo, tidy (fmax (wopr_tempo_beat_at (inputs->tempo, time_s), 0)));
  return context;
}

gdouble
wopr_eval (WoprEvalContext *context, const WoprExpr *expr)
{
  *context->work += READ_OPERATIONS + wopr_expr_count_operations (expr);
  return wopr_design_evaluate (expr, &context->world, &context->random, &context->is_time_varying);
}

void
wopr_eval_into (
    WoprEvalContext *context, const WoprExpr *expr, gdouble min, gdouble max, gdouble *value)
{
  gdouble result = expr != NULL ? wopr_eval (context, expr) : NAN;

  if (!isnan (result))
    *value = CLAMP (result, min, max);
}

void
wopr_eval_args (
    WoprEvalContext *context, const WoprCue *cue, const WoprExpr *const *exprs, gdouble *args)
{
  for (guint i = 0; i < cue->n_args; i++) {
    gdouble value = exprs[i] != NULL ? wopr_eval (context, exprs[i]) : NAN;

    args[i] = isfinite (value) ? value : cue->args[i].initial;
  }
}
