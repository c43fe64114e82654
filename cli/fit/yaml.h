/* Writes a model as a profile. */
#pragma once

#include "cli/fit/model.h"

/* `name` is printable UTF-8. Numbers follow LC_NUMERIC, which must be "C". */
gchar *wopr_fit_model_to_yaml (const WoprFitModel *model, const gchar *name);
