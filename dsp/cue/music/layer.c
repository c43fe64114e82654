#include "dsp/cue/music/layer.h"

void
wopr_layer_init (WoprLayer *layer, const WoprLayerSpec *spec, guint64 key, WoprPace pace)
{
  static const WoprLayerSource *const kinds[] = {
      [WOPR_LAYER_DRONE] = &wopr_drone_source,
      [WOPR_LAYER_BAND] = &wopr_band_source,
      [WOPR_LAYER_HUM] = &wopr_hum_source,
  };

  *layer = (WoprLayer){
      .spec = spec,
      .kind = kinds[spec->kind],
      .source = kinds[spec->kind]->make (spec, wopr_hash (key, 0), pace),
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
read_gain (const WoprLayer *layer, WoprMoment *moment)
{
  gdouble gain = wopr_moment_read (moment, layer->spec->gain);

  return isfinite (gain) && gain >= WOPR_SMOOTHER_SNAP ? MIN (gain, WOPR_MAX_GAIN) : 0;
}

gboolean
wopr_layer_tick (
    WoprLayer *layer, const WoprMusicInputs *inputs, gdouble time_s, guint64 tick, guint64 frame)
{
  WoprMoment moment = wopr_moment_at (inputs, time_s, wopr_hash (layer->key, tick));
  gboolean was_sounding = wopr_layer_is_sounding (layer);

  layer->gain.target = read_gain (layer, &moment);
  if (!wopr_layer_is_sounding (layer))
    return moment.is_restless;

  wopr_moment_update (&moment, layer->spec->send, WOPR_RANGE_SEND, &layer->send.target);
  wopr_moment_update (&moment, layer->spec->smooth_s, WOPR_RANGE_TIME, &layer->smooth_s);
  layer->kind->aim (layer->source, &moment, layer->smooth_s);
  if (!was_sounding) {
    layer->send.value = layer->send.target;
    layer->kind->wake (layer->source, frame);
  }
  return moment.is_restless;
}

static WoprRamp
multiply (WoprRamp a, WoprRamp b)
{
  return (WoprRamp){a.from * b.from, a.to * b.to};
}

/* A whole WoprBlock's length, scratch and all, which the compiler turns into vectors. */
static void
add_ramped (gfloat *restrict out, const gfloat *restrict in, WoprRamp ramp, guint frames)
{
  gfloat slope = wopr_ramp_slope (ramp, frames);

  for (gint i = 0; i < WOPR_BLOCK_MAX_FRAMES; i++)
    out[i] += in[i] * (ramp.from + slope * (gfloat) i);
}

void
wopr_layer_render (WoprLayer *layer, guint64 frame, WoprPace pace, WoprRamp level, WoprBlock *out)
{
  gdouble block_s = wopr_pace_block_s (pace);
  WoprRamp gain = multiply (level, wopr_smoother_step (&layer->gain, block_s, layer->smooth_s));
  WoprRamp send = multiply (gain, wopr_smoother_step (&layer->send, block_s, layer->smooth_s));

  if (level.from == 0 && level.to == 0) {
    layer->kind->render (layer->source, frame, layer->smooth_s, NULL);
  } else {
    WoprBlock sound;

    wopr_block_clear (&sound, 2);
    layer->kind->render (layer->source, frame, layer->smooth_s, &sound);
    add_ramped (out->planes[0], sound.planes[0], gain, pace.block_frames);
    add_ramped (out->planes[1], sound.planes[1], gain, pace.block_frames);
    add_ramped (out->send, sound.send, send, pace.block_frames);
  }
}
