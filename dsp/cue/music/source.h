/* What makes a layer's sound, before its gain: a drone, a band or a hum. */
#pragma once

#include "dsp/cue/music/moment.h"

typedef struct {
  guint rate, block_frames;
} WoprPace;

typedef struct {
  gpointer (*make) (const WoprLayerSpec *spec, guint64 key, WoprPace pace);
  void (*free) (gpointer source);
  void (*set_pace) (gpointer source, WoprPace pace);

  /* Reads the targets that its values then approach. */
  void (*aim) (gpointer source, WoprMoment *moment, gdouble smooth_s);

  /* After a silence, and after aim: it starts afresh, with its values at their targets. */
  void (*wake) (gpointer source, guint64 frame);

  /* Fills `out`, which is all zeros, with the block at `frame`; its send takes the sound in mono.
   * With no `out`, only the values move on. */
  void (*render) (gpointer source, guint64 frame, gdouble smooth_s, WoprBlock *out);
} WoprLayerSource;

extern const WoprLayerSource wopr_drone_source, wopr_band_source, wopr_hum_source;

static inline gdouble
wopr_pace_block_s (WoprPace pace)
{
  return (gdouble) pace.block_frames / pace.rate;
}
