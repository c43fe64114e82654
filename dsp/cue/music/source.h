/* What makes a layer's sound, before its gain: a drone, a band or a hum. */
#pragma once

#include "dsp/cue/music/context.h"

typedef struct {
  guint rate, block_frames;
} WoprBlockFormat;

typedef struct {
  gpointer (*make) (const WoprLayerSpec *spec, guint64 key, WoprBlockFormat format);
  void (*free) (gpointer source);
  void (*set_format) (gpointer source, WoprBlockFormat format);

  /* Reads the targets that its values then approach. */
  void (*set_targets) (gpointer source, WoprEvalContext *context, gdouble smooth_s);

  /* After a silence, and after set_targets: it starts afresh, with its values at their targets. */
  void (*restart) (gpointer source, guint64 frame);

  /* Fills `out`, which is all zeros, with the block at `frame`; its send takes the sound in mono.
   * For a layer with a `width`, it is as wide as it can be. With no `out`, only the values move on.
   */
  void (*render) (gpointer source, guint64 frame, gdouble smooth_s, WoprBlock *out);

  /* Optional, together. The operations of the run-up that the block at `frame` needs, or 0; and,
   * for a live stream, a start there with a run-up that is always short. */
  guint (*count_run_up) (gpointer source, guint64 frame);
  void (*join) (gpointer source, guint64 frame);

  /* Optional. The operations that a frame takes beyond those of an ordinary layer. */
  guint (*count_extra_work) (gpointer source);
} WoprLayerSource;

extern const WoprLayerSource wopr_drone_source, wopr_band_source, wopr_hum_source;

static inline gdouble
wopr_block_seconds (WoprBlockFormat format)
{
  return (gdouble) format.block_frames / format.rate;
}
