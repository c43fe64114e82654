/* One layer of the music: a source, under a gain that follows the game. */
#pragma once

#include "dsp/core/smoother.h"
#include "dsp/cue/music/source.h"

typedef struct {
  const WoprLayerSpec *spec;
  const WoprLayerSource *kind;
  gpointer source;
  guint64 key;
  WoprSmoother gain, send, pan, width;
  gdouble smooth_s;
  guint64 delay_frames; /* by which pauses have put it behind the stream */
} WoprLayer;

void wopr_layer_init (
    WoprLayer *layer, const WoprLayerSpec *spec, guint64 key, WoprBlockFormat format);
void wopr_layer_clear (WoprLayer *layer);

static inline gboolean
wopr_layer_is_sounding (const WoprLayer *layer)
{
  return layer->gain.value > 0 || layer->gain.target > 0;
}

/* Reads its targets, which act from the block at `frame`. TRUE if it needs the next tick too. */
gboolean wopr_layer_tick (
    WoprLayer *layer, const WoprMusicInputs *inputs, gdouble time_s, guint64 tick, guint64 frame);

/* Adds a block to `out`. With none, only its values move on. */
void wopr_layer_render (
    WoprLayer *layer, guint64 frame, WoprBlockFormat format, WoprRamp level, WoprBlock *out);
