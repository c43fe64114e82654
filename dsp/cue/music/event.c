#include "dsp/cue/music/event.h"

/* As a share of the count: far more than rounding moves a beat, and far less than a frame. */
#define BEAT_SLACK 1e-14

typedef enum {
  STREAM_TICK,
  STREAM_WAIT,
  STREAM_TURN,
} Stream;

static WoprEvalContext
context_of_turn (
    const WoprEvent *self, const WoprMusicInputs *inputs, gdouble time_s, Stream stream)
{
  return wopr_eval_context_at (
      inputs, time_s, wopr_hash (wopr_hash (self->key, stream), self->n_turns));
}

static gboolean
is_on_beat (const WoprEvent *self)
{
  return self->spec->beats != NULL;
}

static gboolean
holds (const WoprEvent *self, WoprEvalContext *context)
{
  return self->spec->condition == NULL || fabs (wopr_eval (context, self->spec->condition)) > 0;
}

static void
disarm (WoprEvent *self)
{
  self->is_armed = FALSE;
  self->due_s = INFINITY;
}

WoprEvent
wopr_event_make (const WoprEventSpec *spec, guint64 key)
{
  return (WoprEvent){.spec = spec, .key = key, .due_s = INFINITY, .beats = 1, .last_beat = -1};
}

/* The same draw each time that it is asked in one turn, so only new inputs move the result. */
static void
measure_wait (WoprEvent *self, const WoprMusicInputs *inputs)
{
  WoprEvalContext context = context_of_turn (self, inputs, self->waiting_since_s, STREAM_WAIT);
  gdouble least_s = WOPR_MAX_WAIT, most_s = WOPR_MAX_WAIT;

  wopr_eval_into (&context, self->spec->every_min_s, WOPR_RANGE_EVERY, &least_s);
  wopr_eval_into (&context, self->spec->every_max_s, WOPR_RANGE_EVERY, &most_s);
  self->due_s = self->waiting_since_s + wopr_random_between (&context.random, least_s, most_s);
}

static void
start_wait (WoprEvent *self, const WoprMusicInputs *inputs, gdouble time_s)
{
  self->n_turns++;
  self->is_armed = TRUE;
  self->waiting_since_s = time_s;
  measure_wait (self, inputs);
}

gboolean
wopr_event_tick (WoprEvent *event, const WoprMusicInputs *inputs, gdouble time_s, guint64 tick)
{
  WoprEvalContext context;

  if (is_on_beat (event))
    return FALSE;

  context =
      wopr_eval_context_at (inputs, time_s, wopr_hash (wopr_hash (event->key, STREAM_TICK), tick));
  if (!holds (event, &context)) {
    disarm (event);
    return context.is_time_varying;
  }
  if (event->is_armed)
    measure_wait (event, inputs);
  /* A wait that has shrunk to less than has passed starts again, or all would come at once. */
  if (!event->is_armed || event->due_s < time_s)
    start_wait (event, inputs, time_s);
  return context.is_time_varying;
}

static void
schedule_beat (WoprEvent *self, const WoprTempo *tempo, gdouble beat)
{
  gdouble first_unplayed =
      (floor (self->last_beat / self->beats * (1 + BEAT_SLACK)) + 1) * self->beats;

  self->is_armed = TRUE;
  self->due_beat = MAX (beat, first_unplayed);
  self->due_s = wopr_tempo_time_of (tempo, self->due_beat);
}

/* Counts the turns that it slept through, since they decide its later draws. */
static void
wake (WoprEvent *self, guint64 frame, guint rate)
{
  gdouble beat = wopr_tempo_first_beat (&self->sleeping_tempo, frame, self->beats, rate);

  if (beat > self->due_beat) {
    self->n_turns += (guint64) llround ((beat - self->due_beat) / self->beats);
    self->last_beat = beat - self->beats;
    self->due_beat = beat;
  }
  self->is_asleep = FALSE;
}

/* It stays armed whenever its `if` might hold, and the beat itself decides. Waiting for a tick
 * would miss a beat that comes sooner. */
void
wopr_event_follow (WoprEvent *event, const WoprMusicInputs *inputs, guint64 frame, guint rate)
{
  gdouble old_beats = event->beats;
  WoprEvalContext context;
  gboolean fails;

  if (!is_on_beat (event))
    return;
  if (event->is_asleep)
    wake (event, frame, rate);

  context = context_of_turn (event, inputs, (gdouble) frame / rate, STREAM_WAIT);
  fails = !holds (event, &context);
  if (fails && !wopr_design_expr_reads_time (event->spec->condition)) {
    disarm (event);
    return;
  }
  wopr_eval_into (&context, event->spec->beats, WOPR_RANGE_BEATS, &event->beats);
  schedule_beat (event, inputs->tempo,
      event->is_armed && event->beats == old_beats
          ? event->due_beat
          : wopr_tempo_first_beat (inputs->tempo, frame, event->beats, rate));
  if (fails && !context.is_time_varying) {
    event->is_asleep = TRUE;
    event->sleeping_tempo = *inputs->tempo;
    event->due_s = INFINITY;
  }
}

void
wopr_event_restart_beat (WoprEvent *event)
{
  if (!is_on_beat (event))
    return;
  disarm (event);
  event->is_asleep = FALSE;
  event->last_beat = -1;
}

void
wopr_event_skip (WoprEvent *event, const WoprMusicInputs *inputs, guint64 frame, guint rate)
{
  disarm (event);
  if (is_on_beat (event))
    wopr_event_follow (event, inputs, frame, rate);
  else
    start_wait (event, inputs, (gdouble) frame / rate);
}

static void
read_turn (const WoprEventSpec *spec, WoprEvalContext *context, WoprEventTurn *turn)
{
  turn->spec = spec;
  turn->length_s = spec->length_s != NULL ? 0 : INFINITY;
  wopr_eval_args (context, spec->cue, spec->args, turn->args);
  wopr_eval_into (context, spec->length_s, WOPR_RANGE_LENGTH, &turn->length_s);
}

static void
schedule_next_beat (WoprEvent *self, const WoprMusicInputs *inputs)
{
  WoprEvalContext context;

  self->n_turns++;
  self->last_beat = self->due_beat;
  context = context_of_turn (self, inputs, self->due_s, STREAM_WAIT);
  wopr_eval_into (&context, self->spec->beats, WOPR_RANGE_BEATS, &self->beats);
  schedule_beat (self, inputs->tempo, 0);
}

gboolean
wopr_event_take_turn (WoprEvent *event, const WoprMusicInputs *inputs, WoprEventTurn *turn)
{
  WoprEvalContext context = context_of_turn (event, inputs, event->due_s, STREAM_TURN);
  gboolean plays = holds (event, &context);

  if (plays)
    read_turn (event->spec, &context, turn);

  if (is_on_beat (event))
    schedule_next_beat (event, inputs);
  else if (plays)
    start_wait (event, inputs, event->due_s);
  else
    disarm (event);
  return plays;
}
