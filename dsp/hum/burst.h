/* One ping or pong: a few sines under a flat-topped envelope. Frames are those of the domain. */
#pragma once

#include "dsp/hum/domain.h"
#include "dsp/hum/hum.h"
#include "dsp/kernels/hum/tone.h"

typedef struct {
  const WoprHumBurstKind *kind;
  guint64 key;
  const WoprHumDomain *domain;
  gdouble rate;
  gint64 start;
  gdouble attack_frames, release_frames, length_frames;
  gdouble fade_from; /* frames after the start: set it to cut the burst short with no click */
  gdouble turns_per_hz;
  gdouble pan, azimuth_deg; /* at full width: the first in stereo, the second with more channels */
  gboolean is_placed;       /* by a request, so that the width does not matter */
  gdouble gain;
  gdouble panned_for_width;
  gdouble pan_gains[WOPR_MAX_CHANNELS];
} WoprHumBurst;

void wopr_hum_burst_init (WoprHumBurst *self, const WoprHumBurstKind *kind, guint64 key,
    const WoprHumDomain *domain, gint64 start);

/* Takes the gain and the place that were asked for. */
void wopr_hum_burst_adjust (WoprHumBurst *self, const WoprHumBurstRequest *request);

gboolean wopr_hum_burst_is_over (const WoprHumBurst *self, gint64 frame);

/* Neither over nor fading out. */
gboolean wopr_hum_burst_is_held (const WoprHumBurst *self, gint64 frame);

/* Adds the block that starts at `frame`. */
void wopr_hum_burst_add (WoprHumBurst *self, WoprToneFunc *render_tone, gint64 frame,
    const WoprHumFrameSmoother *gain, const WoprHumFrameSmoother *width, WoprHumPlanes *out);
