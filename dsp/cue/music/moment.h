/* The music's expressions, as they stand at one moment. */
#pragma once

#include "dsp/cue/design/ranges.h"
#include "dsp/cue/music/music.h"

typedef struct {
  WoprWorld world;
  WoprRandom random;
  gboolean is_restless; /* something that was read could differ later, with the same inputs */
} WoprMoment;

/* Its draws are those of `key` alone, so a tick that is skipped changes no later one. */
WoprMoment wopr_moment_at (const WoprMusicInputs *inputs, gdouble time_s, guint64 key);

/* Any double, NaN included. */
gdouble wopr_moment_read (WoprMoment *moment, const WoprExpr *expr);

/* Sets `*value`, clamped. It stays as it is if the result is NaN, or there is no expression. */
void wopr_moment_update (
    WoprMoment *moment, const WoprExpr *expr, gdouble min, gdouble max, gdouble *value);
