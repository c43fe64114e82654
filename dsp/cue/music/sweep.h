/* A filter whose frequency moves with every sample. It is Andrew Simper's trapezoidal
 * state-variable filter: at rest it has the response of the cookbook's biquad, and in motion it
 * makes no noise. It is tuned for each sample. A WoprVoiceFilter moves its factors in a straight
 * line through a block, which would change the sound of a drone with a fast, deep LFO. */
#pragma once

#include "dsp/core/biquad.h"

/* All zeros is a filter at rest, which starts at the first frequency that it is given. */
typedef struct {
  gdouble band, low;
  gdouble warped; /* tan (π frequency / rate) at the end of the last block */
} WoprSweep;

/* In place, reaching `freq_hz` by the last frame. A band-pass or a low-pass. */
void wopr_sweep_filter (WoprSweep *sweep, WoprFilterKind kind, gdouble freq_hz, gdouble q,
    guint rate, gfloat *samples, guint frames);
