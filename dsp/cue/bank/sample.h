/* The last steps in making a sample, and its memory. */
#pragma once

#include "dsp/cue/design/design.h"

/* A render that is yet to be trimmed. Its sound starts `lead_frames` into each channel, which is at
 * least WOPR_SAMPLE_MARGIN_FRAMES. */
typedef struct {
  gfloat *channels[2]; /* the second is NULL in mono */
  guint lead_frames, frames, rate;
  guint min_frames;     /* that no cut takes, unless it is silent */
  gboolean keeps_level; /* it is not scaled */
} WoprRawSample;

/* Scales it to peak 1, cuts it after its last frame above `floor` and fades it, in place: the
 * sample owns the channels from now on. Silence gives a sample of no frames. */
WoprSample wopr_sample_finish (WoprRawSample *raw, gdouble floor, gdouble fade_s);

/* Gives a finished sample a loop with a crossfade, if it has the frames for one. */
void wopr_sample_set_loop (WoprSample *sample, gdouble start_s, gdouble end_s);

/* Silence, for the caller to write through `channels`. */
WoprSample wopr_sample_allocate (guint rate, guint n_channels, guint frames, gfloat **channels);

void wopr_sample_clear (WoprSample *sample);

/* Of its sound, without the margins. A streamed one has none. */
gsize wopr_sample_get_bytes (const WoprSample *sample);
