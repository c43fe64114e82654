/* The limits of a bank that depend on the rate. */
#pragma once

#include "dsp/core/budget.h"
#include "dsp/cue/design/design.h"

/* Lazy sounds count too, and before trimming, so that nothing can fail later. */
gboolean wopr_bank_check_size (const WoprBankSpec *spec, guint rate, GError **error);

/* Charges the memory and the work of rendering it all, lazy sounds too, without rendering. */
gboolean wopr_bank_spend (
    const WoprDesign *design, guint64 seed, guint rate, WoprBudget *budget, GError **error);
