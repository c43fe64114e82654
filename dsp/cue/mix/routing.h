/* Which channel each plane of the mix goes to. The first two planes are the front pair, and the
 * others follow in the order of their channels. */
#pragma once

#include "dsp/core/layout.h"

typedef struct {
  guint n_channels;
  guint channels[WOPR_MAX_CHANNELS]; /* by plane; the front pair share a lone speaker */
  gboolean is_in_order;
  WoprLayout planes;  /* the speakers, by plane */
  guint32 lfe_planes; /* a bit for each */
} WoprRouting;

/* -1 on the left, 1 on the right, and 0 straight ahead or behind. */
gint wopr_speaker_side (const WoprSpeaker *speaker);

WoprRouting wopr_routing_make (const WoprLayout *layout);

/* Both sides are interleaved. `n_planes` may be that of an earlier layout. */
void wopr_routing_copy (
    const WoprRouting *routing, const gfloat *in, guint n_planes, gfloat *out, guint frames);
