#include "dsp/cue/music/music.h"

#include "dsp/cue/music/event.h"
#include "dsp/cue/music/layer.h"

/* A new tempo or rate can move what was about to be due to just before the next block. It is not
 * lost for that, as it would be had its block been left out. This is the longest block. */
#define RETIMING_GRACE_S (WOPR_BLOCK_MAX_FRAMES / 8000.0)

struct WoprMusic {
  const WoprMusicSpec *spec;
  WoprPace pace;
  WoprLayer *layers;
  WoprEvent *events;
  guint n_sounding;

  guint64 frame; /* of the next block to render */
  guint64 next_due;
  guint64 next_tick; /* counted from the first frame of the stream */
  gboolean needs_tick;
  gboolean has_begun, has_changed;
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
      .pace = {rate, block_frames},
      .layers = g_new (WoprLayer, spec->n_layers),
      .events = g_new (WoprEvent, spec->n_events),
  };
  for (guint i = 0; i < spec->n_layers; i++)
    wopr_layer_init (&self->layers[i], &spec->layers[i],
        wopr_hash (layers_key, wopr_hash_text (spec->layers[i].name)), self->pace);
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
wopr_music_set_rate (WoprMusic *music, guint rate, guint block_frames)
{
  music->frame = wopr_frame_at ((gdouble) music->frame / music->pace.rate, rate);
  music->pace = (WoprPace){rate, block_frames};
  for (guint i = 0; i < music->spec->n_layers; i++)
    music->layers[i].kind->set_pace (music->layers[i].source, music->pace);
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
  return wopr_frame_at (time_s, self->pace.rate) < frame;
}

static guint64
first_tick_from (const WoprMusic *self, guint64 frame)
{
  guint64 tick = (guint64) ((gdouble) frame / self->pace.rate / self->spec->tick_s);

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
  guint rate = self->pace.rate;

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
  guint64 end = frame + music->pace.block_frames;

  music->frame = frame;
  if (music->next_due >= end)
    return;

  catch_up (music, inputs);
  for (;;) {
    WoprEvent *event;
    gdouble time_s = find_next (music, &event), args[WOPR_MAX_ARGS];
    guint64 due = wopr_frame_at (time_s, music->pace.rate);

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

void
wopr_music_render (WoprMusic *music, gfloat level_from, gfloat level_to, WoprBlock *out)
{
  for (guint i = 0, left = music->n_sounding; left > 0; i++) {
    WoprLayer *layer = &music->layers[i];

    if (wopr_layer_is_sounding (layer)) {
      wopr_layer_render (layer, music->frame, music->pace, (WoprRamp){level_from, level_to}, out);
      music->n_sounding -= !wopr_layer_is_sounding (layer);
      left--;
    }
  }
  music->frame += music->pace.block_frames;
}
