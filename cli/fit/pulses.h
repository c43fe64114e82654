/* Finds the rattle: noise whose level repeats with a cycle. */
#pragma once

#include "cli/fit/model.h"

/* `noise` is the part of `spectrum` that is not tones. `tracks` has a WoprTrack for each cycle so
 * far. A pulse that keeps time with no tones adds a cycle. */
void wopr_fit_pulses (WoprFitModel *model, const WoprClip *clip, const WoprSpectrum *spectrum,
    const gdouble *noise, const GPtrArray *tracks);
