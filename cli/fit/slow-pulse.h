/* Finds a tick, a thump or a swell that comes twice a second or less. Its harmonics lie too close
 * to show as lines in the envelope's spectrum, so the envelope is folded at every likely rate. */
#pragma once

#include "cli/fit/envelopes.h"

/* Adds a cycle, and a pulse to each band that keeps time with it, and divides that out of the
 * band's envelope. Returns the rate in Hz, or 0 if there is none. The model must have room. */
gdouble wopr_fit_slow_pulse (WoprFitModel *model, WoprEnvelopes *envelopes);
