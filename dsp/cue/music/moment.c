#include "dsp/cue/music/moment.h"

/* 3 × 0.3 falls short of 0.9, and floor (beat) or time >= 0.9 would then come a whole tick late. */
static gdouble
tidy (gdouble value)
{
  return round (value * 1e9) / 1e9;
}

WoprMoment
wopr_moment_at (const WoprMusicInputs *inputs, gdouble time_s, guint64 key)
{
  gdouble beat = wopr_tempo_beat_at (inputs->tempo, time_s);

  return (WoprMoment){
      .world = {inputs->params, tidy (time_s), tidy (beat), inputs->root_hz},
      .random = wopr_random_from_seed (key),
  };
}

gdouble
wopr_moment_read (WoprMoment *moment, const WoprExpr *expr)
{
  moment->is_restless |= wopr_design_expr_is_restless (expr);
  return wopr_design_evaluate (expr, &moment->world, &moment->random);
}

void
wopr_moment_update (
    WoprMoment *moment, const WoprExpr *expr, gdouble min, gdouble max, gdouble *value)
{
  gdouble result = expr != NULL ? wopr_moment_read (moment, expr) : NAN;

  if (!isnan (result))
    *value = CLAMP (result, min, max);
}
