/* How far the tones' pitch and level wander, going by the strongest. */
#pragma once

#include "cli/fit/model.h"

/* The profile's `drift-time`. A short recording cannot show a slower change. */
#define WOPR_FIT_DRIFT_TIME_S 1.0

void wopr_fit_drift (WoprFitModel *model, const WoprSpectrum *spectrum, const gdouble *floor);
