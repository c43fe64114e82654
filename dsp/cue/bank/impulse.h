/* The generated impulse of a reverb. */
#pragma once

#include "dsp/cue/design/design.h"

/* One channel, of `*frames` samples, at least one. It is made at 48 kHz and resampled, so a seed
 * gives the same room at every rate. NULL if `*cancelled` is set meanwhile. */
gfloat *wopr_impulse_new (const WoprReverbSpec *reverb, guint channel, guint64 seed, guint rate,
    gsize *frames, const gint *cancelled);
