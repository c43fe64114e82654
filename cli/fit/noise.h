/* Draws the noise's spectrum with as few points as it needs. */
#pragma once

#include "cli/fit/model.h"

/* Gives each layer its points and power, from the noise's power in bins of 1 Hz. */
void wopr_fit_noise (WoprFitModel *model, const gdouble *noise);
