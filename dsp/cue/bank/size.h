/* The limits of a bank that depend on the rate. */
#pragma once

#include "dsp/cue/design/design.h"

/* Lazy sounds count too, and before trimming, so that nothing can fail later. */
gboolean wopr_bank_check_size (const WoprBankSpec *spec, guint rate, GError **error);
