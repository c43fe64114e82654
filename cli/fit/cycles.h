/* Finds the tones that keep their phases to each other, as the harmonics of a cycle do. */
#pragma once

#include "cli/fit/model.h"

/* Turns partials into harmonics. Adds a WoprTrack to `tracks` for each cycle that it adds. */
void wopr_fit_cycles (WoprFitModel *model, const WoprClip *clip, GPtrArray *tracks);
