/* The generated impulse of a reverb. */
#pragma once

#include "dsp/cue/design/design.h"

/* An impulse is made at this rate and resampled, so a seed gives the same room at every rate. */
#define WOPR_IMPULSE_RATE 48000

/* One channel, of `*frames` samples, at least one. NULL if `*cancelled` is set meanwhile. */
gfloat *wopr_impulse_new (const WoprReverbSpec *reverb, guint channel, guint64 seed, guint rate,
    gsize *frames, const gint *cancelled);
