/* The space: panned delay taps, each a loop of its own, y = lowpass (delay (in + feedback × y)). */
#pragma once

#include "dsp/core/smoother.h"
#include "dsp/cue/design/design.h"
#include "dsp/cue/voice/block.h"

typedef struct WoprSpace WoprSpace;

WoprSpace *wopr_space_new (const WoprSpaceSpec *spec, guint rate);
void wopr_space_free (WoprSpace *space);

/* Takes over the echoes in flight in `other`, which has the same taps at another rate. */
void wopr_space_carry_on (WoprSpace *space, const WoprSpace *other);

/* Feeds in `block->send` × `input`, and adds the returns × `output` to its front pair. */
void wopr_space_render (
    WoprSpace *space, WoprBlock *block, guint frames, WoprRamp input, WoprRamp output);

gboolean wopr_space_is_ringing (const WoprSpace *space);
