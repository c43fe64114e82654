/* Renders the variants of a design's bank sounds. For one thread at a time. A take depends on the
 * design, the seed and the rate, and never on what was rendered before it. */
#pragma once

#include "dsp/cue/design/design.h"

typedef struct WoprStudio WoprStudio;

/* The design must outlive it. */
WoprStudio *wopr_studio_new (const WoprDesign *design, guint64 seed, guint rate);
void wopr_studio_free (WoprStudio *studio);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprStudio, wopr_studio_free)

/* Gives a take for wopr_take_clear (), or FALSE soon after `*cancelled` is set. */
gboolean wopr_studio_render (WoprStudio *studio, const WoprBankSound *sound, guint variant,
    const gint *cancelled, WoprTake *take);
