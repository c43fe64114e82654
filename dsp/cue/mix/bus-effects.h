/* What a bus does to its sound before its gain: reverb → high-pass → low-pass. */
#pragma once

#include "dsp/cue/design/design.h"
#include "dsp/cue/mix/reverb.h"
#include "dsp/cue/voice/filter.h"

/* A design instance owns it, and lends it to a bus. After a swap it takes no more, and rings out.
 */
typedef struct WoprBusReverb {
  WoprReverb *reverb;
  struct WoprBusReverb *older;
  WoprSmoother wet, level;
  WoprRamp wet_ramp, level_ramp;
  gint is_returned; /* atomic: the bus has finished with it */
} WoprBusReverb;

typedef struct {
  WoprSmoother log_hz;
  WoprSmoother share; /* of the filtered sound: a filter that a swap adds or removes fades */
  WoprRamp share_ramp;
  gdouble tuned_cycles; /* 0 at rest */
  WoprVoiceFilter tuning;
  gfloat states[1 + WOPR_MAX_CHANNELS][2]; /* the send's, and each plane's */
} WoprBusFilter;

/* All zeros does nothing. */
typedef struct {
  WoprBusReverb *reverbs; /* the newest first */
  WoprBusReverb *reverb;  /* the newest design's, or NULL */
  WoprBusFilter highpass, lowpass;
} WoprBusEffects;

/* What a block is made of. */
typedef struct {
  guint rate, frames, n_planes;
  guint32 lfe_planes; /* a bit for each */
  WoprSvfRun *run_filters;
} WoprBusFormat;

/* `reverb` may be NULL. The one before it rings out. */
void wopr_bus_effects_set_reverb (WoprBusEffects *effects, WoprBusReverb *reverb);

/* A frequency of 0 is no filter, and NAN leaves any of them as it is. */
void wopr_bus_effects_set_targets (
    WoprBusEffects *effects, gdouble highpass_hz, gdouble lowpass_hz, gdouble wet);
void wopr_bus_effects_snap (WoprBusEffects *effects);

/* Moves the settings on by a block, with or without sound. FALSE once they are at rest. */
gboolean wopr_bus_effects_step (WoprBusEffects *effects, gdouble step_s, gdouble smooth_s);

/* Returns whether it must run for the next block too, input or none. Adds its operations to
 * `*work`. */
gboolean wopr_bus_effects_render (
    WoprBusEffects *effects, WoprBlock *block, const WoprBusFormat *format, guint64 *work);

static inline gboolean
wopr_bus_effects_are_on (const WoprBusEffects *effects)
{
  return effects->reverbs != NULL || effects->highpass.share_ramp.from > 0 ||
      effects->highpass.share.target > 0 || effects->lowpass.share_ramp.from > 0 ||
      effects->lowpass.share.target > 0;
}
