#include "dsp/cue/music/music.h"

#include "dsp/cue/music/event.h"
#include "dsp/cue/music/layer.h"

/* Live, a run-up may start this often, and a few at once. */
#define RUN_UP_INTERVAL_S 0.005
#define RUN_UPS_AT_ONCE 2

#define LAYER_OPERATIONS_PER_FRAME 30

struct WoprMusic {
  const WoprMusicSpec *spec;
  WoprBlockFormat format;
  WoprLayer *layers;
  WoprEvent *events;
  guint n_sounding;

  guint64 frame;        /* of the block being advanced, in the music's own time */
  guint64 stream_frame; /* of the next block to render */
  guint64 next_due;
  guint64 next_tick; /* counted from the first frame of the stream */
  gboolean needs_tick;
  gboolean has_begun, has_changed, has_changed_while_held;
  gboolean is_live;
  gdouble next_run_up_s;
};

WoprMusic *
wopr_music_new (const WoprDesign *design, guint64 seed, guint rate, guint block_frames)
{
  const WoprMusicSpec *spec = &design->music;
  guint64 layers_key = wopr_hash (seed, wopr_hash_text ("layers"));
  guint64 events_key = wopr_hash (seed, wopr_hash_text ("events"));
  WoprMusic *self = g_new (WoprMusic, 1);

  *self = (WoprMusic){
      .spec = spec,
      .format = {rate, block_frames},
      .layers = g_new (WoprLayer, spec->n_layers),
      .events = g_new (WoprEvent, spec->n_events),
  };
  for (guint i = 0; i < spec->n_layers; i++)
    wopr_layer_init (&self->layers[i], &spec->layers[i],
        wopr_hash (layers_key, wopr_hash_text (spec->layers[i].name)), self->format);
  for (guint i = 0; i < spec->n_events; i++)
    self->events[i] = wopr_event_make (&spec->events[i], wopr_hash (events_key, i));
  wopr_music_inputs_changed (self);
  return self;
}

void
wopr_music_free (WoprMusic *music)
{
  for (guint i = 0; i < music->spec->n_layers; i++)
    wopr_layer_clear (&music->layers[i]);
  g_free (music->layers);
  g_free (music->events);
  g_free (music);
}

void
wopr_music_set_live (WoprMusic *music)
{
  music->is_live = TRUE;
}

void
wopr_music_set_rate (WoprMusic *music, guint rate, guint block_frames)
{
  gdouble old_rate = music->format.rate;

  music->stream_frame = wopr_frame_at ((gdouble) music->stream_frame / old_rate, rate);
  music->format = (WoprBlockFormat){rate, block_frames};
  for (guint i = 0; i < music->spec->n_layers; i++) {
    WoprLayer *layer = &music->layers[i];

    layer->delay_frames = wopr_frame_at ((gdouble) layer->delay_frames / old_rate, rate);
    layer->kind->set_format (layer->source, music->format);
  }
  wopr_music_inputs_changed (music);
}

void
wopr_music_inputs_changed (WoprMusic *music)
{
  music->has_changed = music->has_changed_while_held = TRUE;
  music->next_due = 0;
}

void
wopr_music_restart_beat (WoprMusic *music)
{
  for (guint i = 0; i < music->spec->n_events; i++)
    wopr_event_restart_beat (&music->events[i]);
  wopr_music_inputs_changed (music);
}

static gdouble
time_of_tick (const WoprMusic *self, guint64 tick)
{
  return (gdouble) tick * self->spec->tick_s;
}

static gboolean
is_before (const WoprMusic *self, gdouble time_s, guint64 frame)
{
  return wopr_frame_at (time_s, self->format.rate) < frame;
}

static guint64
first_tick_from (const WoprMusic *self, guint64 frame)
{
  guint64 tick = (guint64) ((gdouble) frame / self->format.rate / self->spec->tick_s);

  return is_before (self, time_of_tick (self, tick), frame) ? tick + 1 : tick;
}

static void
tick_layer (
    WoprMusic *self, WoprLayer *layer, const WoprMusicInputs *inputs, gdouble time_s, guint64 tick)
{
  if (wopr_layer_is_sounding (layer))
    self->n_sounding--;
  else
    layer->delay_frames = inputs->delay_frames;
  self->needs_tick |= wopr_layer_tick (layer, inputs, time_s, tick, self->frame);
  self->n_sounding += wopr_layer_is_sounding (layer);
}

static void
run_tick (WoprMusic *self, const WoprMusicInputs *inputs, gdouble time_s, guint64 tick)
{
  self->needs_tick = FALSE;
  for (guint i = 0; i < self->spec->n_layers; i++)
    tick_layer (self, &self->layers[i], inputs, time_s, tick);
  for (guint i = 0; i < self->spec->n_events; i++)
    self->needs_tick |= wopr_event_tick (&self->events[i], inputs, time_s, tick);
}

/* Brings the schedule up to the current block. */
static void
catch_up (WoprMusic *self, const WoprMusicInputs *inputs)
{
  guint64 frame = self->frame, tick = first_tick_from (self, frame);
  gdouble grace_s = self->has_changed ? WOPR_RETIMING_GRACE_S : 0;
  guint rate = self->format.rate;

  if (!self->needs_tick || is_before (self, time_of_tick (self, self->next_tick) + grace_s, frame))
    self->next_tick = MAX (self->next_tick, tick);
  /* Music that joins a stream between two ticks does not wait for the next. */
  if (!self->has_begun && !is_before (self, time_of_tick (self, tick), frame + 1))
    run_tick (self, inputs, (gdouble) frame / rate, tick - 1);

  for (guint i = 0; i < self->spec->n_events; i++) {
    WoprEvent *event = &self->events[i];

    if (self->has_changed)
      wopr_event_follow (event, inputs, frame, rate);
    if (is_before (self, event->due_s + grace_s, frame))
      wopr_event_skip (event, inputs, frame, rate);
  }
  self->needs_tick |= self->has_changed;
  self->has_begun = TRUE;
  self->has_changed = self->has_changed_while_held = FALSE;
}

/* The time of what comes next: `*event`, or the tick if that is NULL. Going by seconds keeps their
 * order the same at every rate. */
static gdouble
find_next (WoprMusic *self, WoprEvent **event)
{
  gdouble time_s = self->needs_tick ? time_of_tick (self, self->next_tick) : INFINITY;

  *event = NULL;
  for (guint i = 0; i < self->spec->n_events; i++) {
    if (self->events[i].due_s < time_s) {
      *event = &self->events[i];
      time_s = self->events[i].due_s;
    }
  }
  return time_s;
}

void
wopr_music_advance (WoprMusic *music, guint64 frame, guint64 end, const WoprMusicInputs *inputs,
    WoprMusicEventFunc on_event, gpointer user_data)
{
  music->frame = frame;
  music->stream_frame = frame + inputs->delay_frames;
  if (music->next_due >= end)
    return;

  catch_up (music, inputs);
  for (;;) {
    WoprEvent *event;
    gdouble time_s = find_next (music, &event);
    WoprEventTurn turn;
    guint64 due = wopr_frame_at (time_s, music->format.rate);

    *inputs->work += music->spec->n_events;
    if (due >= end) {
      music->next_due = music->has_changed ? 0 : due;
      return;
    }
    if (event == NULL)
      run_tick (music, inputs, time_s, music->next_tick++);
    else if (wopr_event_take_turn (event, inputs, &turn))
      on_event (&turn, MAX (due, frame), user_data);
  }
}

void
wopr_music_hold (WoprMusic *music, guint64 frame, const WoprMusicInputs *inputs)
{
  music->frame = frame;
  music->stream_frame = frame + inputs->delay_frames;
  for (guint i = 0; music->has_changed_while_held && i < music->spec->n_layers; i++)
    if (music->layers[i].spec->bus != WOPR_BUS_MUSIC)
      tick_layer (
          music, &music->layers[i], inputs, (gdouble) frame / music->format.rate, music->next_tick);
  music->has_changed_while_held = FALSE;
}

guint64
wopr_music_next_due (const WoprMusic *music)
{
  return music->next_due;
}

gboolean
wopr_music_is_sounding (const WoprMusic *music)
{
  return music->n_sounding > 0;
}

/* For a live stream. FALSE if it is not this layer's turn yet. */
static gboolean
try_to_join (WoprMusic *self, WoprLayer *layer, guint64 frame)
{
  gdouble now_s = (gdouble) self->stream_frame / self->format.rate;

  if (self->next_run_up_s > now_s + (RUN_UPS_AT_ONCE - 0.5) * RUN_UP_INTERVAL_S)
    return FALSE;
  self->next_run_up_s = MAX (self->next_run_up_s, now_s) + RUN_UP_INTERVAL_S;
  layer->kind->join (layer->source, frame);
  return TRUE;
}

/* Returns the operations that it took beyond any layer's. */
static guint
render_layer (WoprMusic *self, WoprLayer *layer, WoprLayerOutput output)
{
  guint64 frame = self->stream_frame - MIN (layer->delay_frames, self->stream_frame);
  guint run_up = output.block != NULL && layer->kind->count_run_up != NULL
      ? layer->kind->count_run_up (layer->source, frame)
      : 0;

  if (run_up > 0 && self->is_live && !try_to_join (self, layer, frame))
    layer->gain.value = 0; /* it rises from silence when its turn comes */
  else
    wopr_layer_render (layer, frame, self->format, output.level, output.block);
  if (layer->kind->count_extra_work == NULL)
    return run_up;
  return run_up + self->format.block_frames * layer->kind->count_extra_work (layer->source);
}

guint
wopr_music_render (WoprMusic *music, WoprLayerOutputFunc find_output, gpointer user_data)
{
  guint work = music->n_sounding * music->format.block_frames * LAYER_OPERATIONS_PER_FRAME;

  for (guint i = 0, left = music->n_sounding; left > 0; i++) {
    WoprLayer *layer = &music->layers[i];

    if (!wopr_layer_is_sounding (layer))
      continue;

    WoprLayerOutput output = find_output (layer->spec->bus, user_data);

    if (output.is_frozen)
      layer->delay_frames += music->format.block_frames;
    else
      work += render_layer (music, layer, output);
    music->n_sounding -= !wopr_layer_is_sounding (layer);
    left--;
  }
  music->stream_frame += music->format.block_frames;
  return work;
}
