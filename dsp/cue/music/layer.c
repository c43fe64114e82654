#include "dsp/cue/music/layer.h"

#include "dsp/cue/mix/plane.h"

void
wopr_layer_init (WoprLayer *layer, const WoprLayerSpec *spec, guint64 key, WoprBlockFormat format)
{
  static const WoprLayerSource *const kinds[] = {
      [WOPR_LAYER_DRONE] = &wopr_drone_source,
      [WOPR_LAYER_BAND] = &wopr_band_source,
      [WOPR_LAYER_HUM] = &wopr_hum_source,
  };

  *layer = (WoprLayer){
      .spec = spec,
      .kind = kinds[spec->kind],
      .source = kinds[spec->kind]->make (spec, wopr_hash (key, 0), format),
      .key = wopr_hash (key, 1),
      .smooth_s = 1.2,
  };
}

void
wopr_layer_clear (WoprLayer *layer)
{
  layer->kind->free (layer->source);
}

/* An infinite gain is a mistake, and silence is a kinder answer to it than the loudest sound. */
static gdouble
read_gain (const WoprLayer *layer, WoprEvalContext *context)
{
  gdouble gain = wopr_eval (context, layer->spec->gain);

  return isfinite (gain) && gain >= WOPR_SMOOTHER_SNAP ? MIN (gain, WOPR_MAX_GAIN) : 0;
}

gboolean
wopr_layer_tick (
    WoprLayer *layer, const WoprMusicInputs *inputs, gdouble time_s, guint64 tick, guint64 frame)
{
  WoprEvalContext context = wopr_eval_context_at (inputs, time_s, wopr_hash (layer->key, tick));
  gboolean was_sounding = wopr_layer_is_sounding (layer);

  layer->gain.target = read_gain (layer, &context);
  if (!wopr_layer_is_sounding (layer))
    return context.is_time_varying;

  wopr_eval_into (&context, layer->spec->send, WOPR_RANGE_SEND, &layer->send.target);
  wopr_eval_into (&context, layer->spec->smooth_s, WOPR_RANGE_TIME, &layer->smooth_s);
  layer->kind->set_targets (layer->source, &context, layer->smooth_s);
  if (!was_sounding) {
    layer->send.value = layer->send.target;
    layer->kind->restart (layer->source, frame);
  }
  return context.is_time_varying;
}

static WoprRamp
multiply (WoprRamp a, WoprRamp b)
{
  return (WoprRamp){a.from * b.from, a.to * b.to};
}

void
wopr_layer_render (
    WoprLayer *layer, guint64 frame, WoprBlockFormat format, WoprRamp level, WoprBlock *out)
{
  gdouble block_s = wopr_block_seconds (format);
  WoprRamp gain = multiply (level, wopr_smoother_step (&layer->gain, block_s, layer->smooth_s));
  WoprRamp send = multiply (gain, wopr_smoother_step (&layer->send, block_s, layer->smooth_s));

  if (out == NULL) {
    layer->kind->render (layer->source, frame, layer->smooth_s, NULL);
  } else {
    WoprBlock sound;

    wopr_block_clear (&sound, WOPR_FRONT_PAIR);
    layer->kind->render (layer->source, frame, layer->smooth_s, &sound);
    for (guint plane = 0; plane < WOPR_FRONT_PAIR; plane++)
      wopr_plane_add (out->planes[plane], sound.planes[plane], gain, format.block_frames);
    wopr_plane_add (out->send, sound.send, send, format.block_frames);
  }
}
