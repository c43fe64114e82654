#include "dsp/cue/music/event.h"

/* As a share of the count: far more than rounding moves a beat, and far less than a frame. */
#define BEAT_SLACK 1e-14

typedef enum {
  STREAM_TICK,
  STREAM_WAIT,
  STREAM_TURN,
} Stream;

static WoprMoment
moment_of_turn (const WoprEvent *self, const WoprMusicInputs *inputs, gdouble time_s, Stream stream)
{
  return wopr_moment_at (inputs, time_s, wopr_hash (wopr_hash (self->key, stream), self->n_turns));
}

static gboolean
is_on_beat (const WoprEvent *self)
{
  return self->spec->beats != NULL;
}

static gboolean
holds (const WoprEvent *self, WoprMoment *moment)
{
  return self->spec->condition == NULL ||
      fabs (wopr_moment_read (moment, self->spec->condition)) > 0;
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
  return (WoprEvent){.spec = spec, .key = key, .due_s = INFINITY, .beats = 1, .spent_beat = -1};
}

/* The same draw each time that it is asked in one turn, so only new inputs move the result. */
static void
measure_wait (WoprEvent *self, const WoprMusicInputs *inputs)
{
  WoprMoment moment = moment_of_turn (self, inputs, self->waiting_since_s, STREAM_WAIT);
  gdouble least_s = WOPR_MAX_WAIT, most_s = WOPR_MAX_WAIT;

  wopr_moment_update (&moment, self->spec->every_min_s, WOPR_RANGE_EVERY, &least_s);
  wopr_moment_update (&moment, self->spec->every_max_s, WOPR_RANGE_EVERY, &most_s);
  self->due_s = self->waiting_since_s + wopr_random_between (&moment.random, least_s, most_s);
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
  WoprMoment moment;

  if (is_on_beat (event))
    return FALSE;

  moment = wopr_moment_at (inputs, time_s, wopr_hash (wopr_hash (event->key, STREAM_TICK), tick));
  if (!holds (event, &moment)) {
    disarm (event);
    return moment.is_restless;
  }
  if (event->is_armed)
    measure_wait (event, inputs);
  /* A wait that has shrunk to less than has passed starts again, or all would come at once. */
  if (!event->is_armed || event->due_s < time_s)
    start_wait (event, inputs, time_s);
  return moment.is_restless;
}

static void
aim_at_beat (WoprEvent *self, const WoprTempo *tempo, gdouble beat)
{
  gdouble first_unspent =
      (floor (self->spent_beat / self->beats * (1 + BEAT_SLACK)) + 1) * self->beats;

  self->is_armed = TRUE;
  self->due_beat = MAX (beat, first_unspent);
  self->due_s = wopr_tempo_time_of (tempo, self->due_beat);
}

/* It stays armed whenever its `if` might hold, and the beat itself decides. Waiting for a tick
 * would miss a beat that comes sooner. */
void
wopr_event_follow (WoprEvent *event, const WoprMusicInputs *inputs, guint64 frame, guint rate)
{
  gdouble old_beats = event->beats;
  WoprMoment moment;

  if (!is_on_beat (event))
    return;

  moment = moment_of_turn (event, inputs, (gdouble) frame / rate, STREAM_WAIT);
  if (!holds (event, &moment) && !moment.is_restless) {
    disarm (event);
    return;
  }
  wopr_moment_update (&moment, event->spec->beats, WOPR_RANGE_BEATS, &event->beats);
  aim_at_beat (event, inputs->tempo,
      event->is_armed && event->beats == old_beats
          ? event->due_beat
          : wopr_tempo_first_beat (inputs->tempo, frame, event->beats, rate));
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
read_args (const WoprEventSpec *spec, WoprMoment *moment, gdouble *args)
{
  for (guint i = 0; i < spec->cue->n_args; i++) {
    gdouble value = spec->args[i] != NULL ? wopr_moment_read (moment, spec->args[i]) : NAN;

    args[i] = isfinite (value) ? value : spec->cue->args[i].initial;
  }
}

static void
aim_at_next_beat (WoprEvent *self, const WoprMusicInputs *inputs)
{
  WoprMoment moment;

  self->n_turns++;
  self->spent_beat = self->due_beat;
  moment = moment_of_turn (self, inputs, self->due_s, STREAM_WAIT);
  wopr_moment_update (&moment, self->spec->beats, WOPR_RANGE_BEATS, &self->beats);
  aim_at_beat (self, inputs->tempo, 0);
}

gboolean
wopr_event_take_turn (WoprEvent *event, const WoprMusicInputs *inputs, gdouble *args)
{
  WoprMoment moment = moment_of_turn (event, inputs, event->due_s, STREAM_TURN);
  gboolean plays = holds (event, &moment);

  if (plays)
    read_args (event->spec, &moment, args);

  if (is_on_beat (event))
    aim_at_next_beat (event, inputs);
  else if (plays)
    start_wait (event, inputs, event->due_s);
  else
    disarm (event);
  return plays;
}
