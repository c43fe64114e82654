/* The responses of a bank's reverbs, each made when it is first needed. For one thread at a time.
 */
#pragma once

#include "dsp/cue/bank/convolver.h"
#include "dsp/cue/design/design.h"

typedef struct WoprReverbs WoprReverbs;

WoprReverbs *wopr_reverbs_new (gdouble lowpass_hz, guint64 seed, guint rate);
void wopr_reverbs_free (WoprReverbs *reverbs);

/* Fills in a response for each channel, with the low-pass in it. FALSE if
 * `*cancelled` is set meanwhile. */
gboolean wopr_reverbs_get (WoprReverbs *reverbs, const WoprReverbSpec *spec, guint n_channels,
    WoprResponse **responses, const gint *cancelled);
