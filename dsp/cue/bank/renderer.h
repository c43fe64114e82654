/* Renders the variants of a design's bank sounds. For one thread at a time. A sample depends on the
 * design, the seed and the rate, and never on what was rendered before it. */
#pragma once

#include "dsp/cue/design/planner.h"

typedef struct WoprBankRenderer WoprBankRenderer;

/* The design must outlive it. */
WoprBankRenderer *wopr_bank_renderer_new (const WoprDesign *design, guint64 seed, guint rate);
void wopr_bank_renderer_free (WoprBankRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprBankRenderer, wopr_bank_renderer_free)

/* Returns the key of its noise. A recipe that passes a limit has no voices. */
guint64 wopr_bank_plan_variant (WoprPlanner *planner, const WoprDesign *design, guint64 seed,
    const WoprBankSound *sound, guint variant, WoprPlan *plan);

/* Gives a sample for wopr_sample_clear (), or FALSE soon after `*cancelled` is set. */
gboolean wopr_bank_renderer_render (WoprBankRenderer *renderer, const WoprBankSound *sound,
    guint variant, const gint *cancelled, WoprSample *sample);
