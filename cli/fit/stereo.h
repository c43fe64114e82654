/* Makes the two channels as alike as the recording's are. */
#pragma once

#include "cli/fit/model.h"

/* Sets the widths and the spacing. `noise` is the part of `spectrum` that is not tones. */
void wopr_fit_stereo (WoprFitModel *model, const WoprSpectrum *spectrum, const gdouble *noise);
