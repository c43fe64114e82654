/* Gives the tones the random fluctuation that a render of the model still lacks. */
#pragma once

#include "cli/fit/texture.h"

/* `rendered` is of the model as it is. Returns whether the model changed. */
gboolean wopr_fit_shimmer (
    WoprFitModel *model, const WoprTexture *recorded, const WoprTexture *rendered);
