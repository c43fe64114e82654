/* What the music's expressions see at one time. */
#pragma once

#include "dsp/cue/design/ranges.h"
#include "dsp/cue/music/music.h"

typedef struct {
  WoprWorld world;
  WoprRandom random;
  guint64 *work;
  gboolean is_time_varying; /* something that was read could differ later, with the same inputs */
} WoprEvalContext;

/* Its draws are those of `key` alone, so a tick that is skipped changes no later one. */
WoprEvalContext wopr_eval_context_at (const WoprMusicInputs *inputs, gdouble time_s, guint64 key);

/* Any double, NaN included. */
gdouble wopr_eval (WoprEvalContext *context, const WoprExpr *expr);

/* Sets `*value`, clamped. It stays as it is if the result is NaN, or there is no expression. */
void wopr_eval_into (
    WoprEvalContext *context, const WoprExpr *expr, gdouble min, gdouble max, gdouble *value);

/* A cue's arguments, from a `with`. One that is left out or not finite takes its default. */
void wopr_eval_args (
    WoprEvalContext *context, const WoprCue *cue, const WoprExpr *const *exprs, gdouble *args);
