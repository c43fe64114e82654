/* Divides a spectrum into tones and noise. */
#pragma once

#include "cli/fit/model.h"

/* Gives the model, whose drift is known, the tones that can be heard, all as partials. Returns the
 * power that is left in each bin. */
gdouble *wopr_fit_tones (WoprFitModel *model, const WoprSpectrum *spectrum, const gdouble *floor);
