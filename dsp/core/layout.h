/* Where the speaker of each channel stands. */
#pragma once

#include "dsp/core/units.h"

typedef struct {
  gdouble azimuth_deg;   /* clockwise from the front, -180 to 180 */
  gdouble elevation_deg; /* above the ear */
  gboolean is_lfe;       /* silent */
} WoprSpeaker;

/* One or two channels are mono or stereo, and never LFE, wherever their speakers stand. */
typedef struct {
  guint n_channels;
  WoprSpeaker speakers[WOPR_MAX_CHANNELS];
} WoprLayout;

/* For unpositioned channels: evenly spaced and clockwise, with the front between the first two. */
WoprLayout wopr_layout_ring (guint n_channels);

gboolean wopr_layout_equal (const WoprLayout *a, const WoprLayout *b);

/* Writes a gain for each channel, whose squares add up to 1: equal power between the two speakers
 * on either side of `azimuth_deg`. Speakers off ear level are used only if there is no other. */
void wopr_layout_pan (const WoprLayout *layout, gdouble azimuth_deg, gdouble *gains);

/* The azimuth of a pan from -1 to 1, across the front pair. */
gdouble wopr_layout_azimuth_of_pan (const WoprLayout *layout, gdouble pan);
