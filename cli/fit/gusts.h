/* Gives the noise the random fluctuation that a render of the model still lacks. */
#pragma once

#include "cli/fit/texture.h"

/* One correction. `rendered` is of the model as it is, and `plain` of it before the first.
 * Returns whether any noise needs some. */
gboolean wopr_fit_gusts (WoprFitModel *model, const WoprTexture *recorded,
    const WoprTexture *rendered, const WoprTexture *plain);
