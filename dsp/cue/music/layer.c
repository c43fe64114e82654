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
  wopr_eval_into (&context, layer->spec->pan, WOPR_RANGE_PAN, &layer->pan.target);
  wopr_eval_into (&context, layer->spec->width, WOPR_RANGE_WIDTH, &layer->width.target);
  layer->kind->set_targets (layer->source, &context, layer->smooth_s);
  if (!was_sounding) {
    layer->send.value = layer->send.target;
    layer->pan.value = layer->pan.target;
    layer->width.value = layer->width.target;
    layer->kind->restart (layer->source, frame);
  }
  return context.is_time_varying;
}

static WoprRamp
multiply (WoprRamp a, WoprRamp b)
{
  return (WoprRamp){a.from * b.from, a.to * b.to};
}

/* The power of the side, beside that of the mid, that a source adds when it is given a width. */
static gdouble
side_power (const WoprLayerSpec *spec)
{
  if (spec->kind == WOPR_LAYER_DRONE)
    return 1 - (gdouble) (spec->drone.n_notes % 2) / spec->drone.n_notes;
  return spec->kind == WOPR_LAYER_BAND;
}

/* Scales the side of a source that is at its widest. A drone or a band keeps its loudness. */
static void
narrow (const WoprLayerSpec *spec, WoprRamp width, WoprBlock *sound, guint frames)
{
  gdouble power = side_power (spec);
  WoprRamp mid_gain = {0.5 / sqrt (1 + power * width.from * width.from),
      0.5 / sqrt (1 + power * width.to * width.to)};
  WoprRamp side_gain = multiply (mid_gain, width);
  gfloat mid_slope = wopr_ramp_slope (mid_gain, frames);
  gfloat side_slope = wopr_ramp_slope (side_gain, frames);
  gfloat *left = sound->planes[0], *right = sound->planes[1];

  for (guint i = 0; i < frames; i++) {
    gfloat mid = (left[i] + right[i]) * (mid_gain.from + mid_slope * (gfloat) i);
    gfloat side = (left[i] - right[i]) * (side_gain.from + side_slope * (gfloat) i);

    left[i] = mid + side;
    right[i] = mid - side;
  }
}

static void
apply_pan (WoprRamp pan, WoprBlock *sound, guint frames)
{
  gdouble from[WOPR_FRONT_PAIR], to[WOPR_FRONT_PAIR];

  wopr_pan_gains (pan.from, &from[0], &from[1]);
  wopr_pan_gains (pan.to, &to[0], &to[1]);
  for (guint plane = 0; plane < WOPR_FRONT_PAIR; plane++)
    wopr_plane_scale (sound->planes[plane], (WoprRamp){from[plane], to[plane]}, frames);
}

void
wopr_layer_render (
    WoprLayer *layer, guint64 frame, WoprBlockFormat format, WoprRamp level, WoprBlock *out)
{
  gdouble block_s = wopr_block_seconds (format);
  WoprRamp gain = multiply (level, wopr_smoother_step (&layer->gain, block_s, layer->smooth_s));
  WoprRamp send = multiply (gain, wopr_smoother_step (&layer->send, block_s, layer->smooth_s));
  WoprRamp pan = wopr_smoother_step (&layer->pan, block_s, layer->smooth_s);
  WoprRamp width = wopr_smoother_step (&layer->width, block_s, layer->smooth_s);

  if (out == NULL) {
    layer->kind->render (layer->source, frame, layer->smooth_s, NULL);
  } else {
    WoprBlock sound;

    wopr_block_clear (&sound, WOPR_FRONT_PAIR);
    layer->kind->render (layer->source, frame, layer->smooth_s, &sound);
    if (layer->spec->width != NULL)
      narrow (layer->spec, width, &sound, format.block_frames);
    if (pan.from != 0 || pan.to != 0)
      apply_pan (pan, &sound, format.block_frames);
    for (guint plane = 0; plane < WOPR_FRONT_PAIR; plane++)
      wopr_plane_add (out->planes[plane], sound.planes[plane], gain, format.block_frames);
    wopr_plane_add (out->send, sound.send, send, format.block_frames);
  }
}
