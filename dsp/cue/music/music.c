#include "dsp/cue/music/music.h"

#include "dsp/cue/music/event.h"
#include "dsp/cue/music/layer.h"

/* A new tempo or rate can move what was about to be due to just before the next block. It is not
 * lost for that, as it would be had its block been left out. This is the longest block. */
#define RETIMING_GRACE_S (WOPR_BLOCK_MAX_FRAMES / 8000.0)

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

  guint64 frame; /* of the next block to render */
  guint64 next_due;
  guint64 next_tick; /* counted from the first frame of the stream */
  gboolean needs_tick;
  gboolean has_begun, has_changed;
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
  music->frame = wopr_frame_at ((gdouble) music->frame / music->format.rate, rate);
  music->format = (WoprBlockFormat){rate, block_frames};
  for (guint i = 0; i < music->spec->n_layers; i++)
    music->layers[i].kind->set_format (music->layers[i].source, music->format);
  wopr_music_inputs_changed (music);
}

void
wopr_music_inputs_changed (WoprMusic *music)
{
  music->has_changed = TRUE;
  music->next_due = 0;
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
run_tick (WoprMusic *self, const WoprMusicInputs *inputs, gdouble time_s, guint64 tick)
{
  self->needs_tick = FALSE;
  self->n_sounding = 0;
  for (guint i = 0; i < self->spec->n_layers; i++) {
    self->needs_tick |= wopr_layer_tick (&self->layers[i], inputs, time_s, tick, self->frame);
    self->n_sounding += wopr_layer_is_sounding (&self->layers[i]);
  }
  for (guint i = 0; i < self->spec->n_events; i++)
    self->needs_tick |= wopr_event_tick (&self->events[i], inputs, time_s, tick);
}

/* Brings the schedule up to the block in hand. */
static void
catch_up (WoprMusic *self, const WoprMusicInputs *inputs)
{
  guint64 frame = self->frame, tick = first_tick_from (self, frame);
  gdouble grace_s = self->has_changed ? RETIMING_GRACE_S : 0;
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
  self->has_changed = FALSE;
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
wopr_music_advance (WoprMusic *music, guint64 frame, const WoprMusicInputs *inputs,
    WoprMusicEventFunc on_event, gpointer user_data)
{
  guint64 end = frame + music->format.block_frames;

  music->frame = frame;
  if (music->next_due >= end)
    return;

  catch_up (music, inputs);
  for (;;) {
    WoprEvent *event;
    gdouble time_s = find_next (music, &event), args[WOPR_MAX_ARGS];
    guint64 due = wopr_frame_at (time_s, music->format.rate);

    *inputs->work += music->spec->n_events;
    if (due >= end) {
      music->next_due = music->has_changed ? 0 : due;
      return;
    }
    if (event == NULL)
      run_tick (music, inputs, time_s, music->next_tick++);
    else if (wopr_event_take_turn (event, inputs, args))
      on_event (event->spec->cue, args, MAX (due, frame), user_data);
  }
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
try_to_join (WoprMusic *self, WoprLayer *layer)
{
  gdouble now_s = (gdouble) self->frame / self->format.rate;

  if (self->next_run_up_s > now_s + (RUN_UPS_AT_ONCE - 0.5) * RUN_UP_INTERVAL_S)
    return FALSE;
  self->next_run_up_s = MAX (self->next_run_up_s, now_s) + RUN_UP_INTERVAL_S;
  layer->kind->join (layer->source, self->frame);
  return TRUE;
}

guint
wopr_music_render (WoprMusic *music, WoprRamp level, WoprBlock *out)
{
  gboolean is_heard = level.from != 0 || level.to != 0;
  guint work = music->n_sounding * music->format.block_frames * LAYER_OPERATIONS_PER_FRAME;

  for (guint i = 0, left = music->n_sounding; left > 0; i++) {
    WoprLayer *layer = &music->layers[i];

    if (!wopr_layer_is_sounding (layer))
      continue;

    guint run_up = is_heard && layer->kind->count_run_up != NULL
        ? layer->kind->count_run_up (layer->source, music->frame)
        : 0;

    if (run_up > 0 && music->is_live && !try_to_join (music, layer))
      layer->gain.value = 0; /* it rises from silence when its turn comes */
    else
      wopr_layer_render (layer, music->frame, music->format, level, is_heard ? out : NULL);
    work += run_up;
    if (layer->kind->count_extra_work != NULL)
      work += music->format.block_frames * layer->kind->count_extra_work (layer->source);
    music->n_sounding -= !wopr_layer_is_sounding (layer);
    left--;
  }
  music->frame += music->format.block_frames;
  return work;
}
