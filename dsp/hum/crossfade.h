/* Instances that sound together: one fades in while the rest fade out as one, at constant power.
 * For one thread at a time. It leaves freeing to a worker, and otherwise does not use the heap. */
#pragma once

#include "dsp/hum/instance.h"

#define WOPR_HUM_MAX_OUTGOING 3

typedef struct {
  WoprWorker *worker; /* or NULL */
  WoprHumInstance *current;

  guint n_outgoing;
  WoprHumInstance *outgoing[WOPR_HUM_MAX_OUTGOING];
  gdouble shares[WOPR_HUM_MAX_OUTGOING]; /* of the outgoing power */
  guint64 position, length_frames;
} WoprHumCrossfade;

/* Takes `next`, which is at the current one's frame, and fades to it from the present mix. If the
 * same hum is fading out, that one comes back instead. There must be room for one more outgoing. */
void wopr_hum_crossfade_start (WoprHumCrossfade *self, WoprHumInstance *next);

/* Carries on from the same gains, at the pace of a whole crossfade of this length. */
void wopr_hum_crossfade_set_length (WoprHumCrossfade *self, guint64 frames);

/* Drops the outgoing instances at once. */
void wopr_hum_crossfade_end (WoprHumCrossfade *self);

/* Writes up to `frames`, and returns how many. It stops where a crossfade ends. */
guint wopr_hum_crossfade_render (WoprHumCrossfade *self, gfloat *out, guint frames);
