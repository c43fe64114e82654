/* The last steps in making a take, and its memory. */
#pragma once

#include "dsp/cue/design/design.h"

/* A render that is yet to be trimmed. Its sound starts `lead_frames` into each channel, which is at
 * least WOPR_TAKE_MARGIN_FRAMES. */
typedef struct {
  gfloat *channels[2]; /* the second is NULL in mono */
  guint lead_frames, frames, rate;
} WoprRoughTake;

/* Scales it to peak 1, cuts it after its last sample above `floor` and fades it, in place: the take
 * owns the channels from now on. Silence gives a take of no frames. */
WoprTake wopr_take_finish (WoprRoughTake *rough, gdouble floor, gdouble fade_s);

void wopr_take_clear (WoprTake *take);

/* Of its sound, without the margins. */
gsize wopr_take_get_bytes (const WoprTake *take);
