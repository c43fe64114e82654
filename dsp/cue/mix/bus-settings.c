/* Sets the targets of each bus's gain, pitch, effects, ducks and pause, and glides to them. */
#include "dsp/cue/mix/buses.h"

#include "dsp/cue/design/ranges.h"
#include "dsp/text/expr.h"

/* Even the shortest fade takes long enough not to click. */
#define MIN_FADE_S 0.005

#define EVALUATION_OPERATIONS 50

static gboolean
is_muted (const WoprBus *bus)
{
  return (bus->fade_left_s > 0 ? bus->gain.target : bus->level.target) == 0;
}

/* After any change to a target, a pause or the tree. */
static void
follow_targets (WoprBuses *buses)
{
  WoprBusSet own_muted = 0, muted = 0, paused = 0;

  for (guint i = 0; i < buses->n_buses; i++) {
    WoprBus *bus = &buses->all[i];

    bus->gain.target = bus->own_gain * bus->trim;
    bus->level.target = bus->gain.target * bus->volume;
    own_muted |= is_muted (bus) ? WOPR_BUS_BIT (i) : 0;
  }
  for (guint i = 0; i < buses->n_buses; i++) {
    muted |= (buses->all[i].path & own_muted) != 0 ? WOPR_BUS_BIT (i) : 0;
    paused |= (buses->all[i].path & buses->asked_to_pause) != 0 ? WOPR_BUS_BIT (i) : 0;
  }
  buses->version += muted != buses->muted || paused != buses->paused;
  buses->muted = muted;
  buses->paused = paused;
  buses->is_steady = FALSE;
}

typedef struct {
  WoprExprInputs inputs;
  guint work;
} Evaluator;

/* `fallback` where there is no expression. NAN stays NAN. */
static gdouble
evaluate (Evaluator *evaluator, const WoprExpr *expr, gdouble min, gdouble max, gdouble fallback)
{
  gdouble value;

  if (expr == NULL)
    return fallback;
  evaluator->work += EVALUATION_OPERATIONS + wopr_expr_count_operations (expr);
  value = wopr_expr_evaluate (expr, &evaluator->inputs, NULL);
  return CLAMP (value, min, max);
}

static void
evaluate_bus (Evaluator *evaluator, WoprBus *bus)
{
  const WoprBusSpec *spec = bus->spec;
  gdouble gain = evaluate (evaluator, spec->gain, WOPR_RANGE_BUS_GAIN, 1);
  gdouble pitch = evaluate (evaluator, spec->pitch, WOPR_RANGE_PITCH, 1);

  if (!isnan (gain))
    bus->own_gain = gain;
  if (!isnan (pitch))
    bus->log_pitch.target = log2 (pitch);
  wopr_bus_effects_set_targets (&bus->effects,
      evaluate (evaluator, spec->highpass_hz, WOPR_RANGE_FILTER, 0),
      evaluate (evaluator, spec->lowpass_hz, WOPR_RANGE_FILTER, 0),
      evaluate (evaluator, spec->reverb.wet, WOPR_RANGE_BUS_WET, 0));
}

guint
wopr_buses_evaluate (WoprBuses *buses, const WoprMix *mix, const gdouble *params)
{
  Evaluator evaluator = {{{[WOPR_SOURCE_PARAMS] = params}, mix->root_hz}, 0};

  for (guint i = 0; i < buses->n_buses; i++)
    if (buses->all[i].spec != NULL)
      evaluate_bus (&evaluator, &buses->all[i]);
  buses->all[WOPR_BUS_SFX].trim = mix->sfx;
  buses->all[WOPR_BUS_MUSIC].trim = mix->music;
  follow_targets (buses);
  return evaluator.work;
}

/* Its parent's is set already. */
static void
set_speed (WoprBuses *buses, guint number)
{
  WoprBus *bus = &buses->all[number];
  gdouble speed = bus->log_pitch.value != 0 ? exp2 (bus->log_pitch.value) : 1;

  if (number != WOPR_BUS_MASTER)
    speed *= buses->all[bus->parent].speed;
  speed = CLAMP (speed, WOPR_MIN_PITCH, WOPR_MAX_PITCH);
  buses->repitched |= speed != bus->speed ? WOPR_BUS_BIT (number) : 0;
  bus->speed = speed;
}

static void
follow_fade (WoprBus *bus)
{
  bus->level.value = bus->gain.value *
          (bus->volume + (bus->fade_from - bus->volume) * bus->fade_left_s / bus->fade_s) +
      bus->fade_lag.value;
}

void
wopr_buses_snap_one (WoprBuses *buses, guint number)
{
  WoprBus *bus = &buses->all[number];

  wopr_smoother_snap (&bus->gain);
  wopr_smoother_snap (&bus->level);
  wopr_smoother_snap (&bus->fade_lag);
  wopr_smoother_snap (&bus->log_pitch);
  wopr_bus_effects_snap (&bus->effects);
  if (bus->fade_left_s > 0)
    follow_fade (bus);
  bus->ramp.to = (gfloat) bus->level.value;
  bus->pause = (WoprPause){wopr_bus_set_has (buses->paused, number), 0};
  set_speed (buses, number);
}

void
wopr_buses_snap (WoprBuses *buses)
{
  for (guint i = 0; i < buses->n_buses; i++)
    wopr_buses_snap_one (buses, buses->order[i]);
}

/* A volume and then a fade, sent together, say where the fade starts. What is sounding gets there
 * as quickly as it can with no click. */
static void
finish_jump (WoprBuses *buses, guint number)
{
  WoprBus *bus = &buses->all[number];
  gdouble level = bus->gain.value * bus->volume;

  bus->fade_from = bus->volume;
  if (wopr_bus_set_has (buses->sounding, number))
    bus->fade_lag.value = bus->level.value - level;
  else
    bus->ramp.to = (gfloat) (level * bus->duck.value);
}

void
wopr_buses_set_volume (WoprBuses *buses, guint number, gdouble volume, gdouble fade_s)
{
  WoprBus *bus = &buses->all[number];

  bus->fade_from = bus->gain.value > 0 ? MIN (bus->level.value / bus->gain.value, 1) : bus->volume;
  bus->fade_lag.value = 0;
  if (fade_s > 0 && bus->has_jumped)
    finish_jump (buses, number);
  bus->has_jumped = !(fade_s > 0);
  bus->fade_s = bus->fade_left_s = fade_s > 0 ? MAX (fade_s, MIN_FADE_S) : 0;
  bus->volume = volume;
  follow_targets (buses);
}

void
wopr_buses_set_paused (WoprBuses *buses, guint bus, gboolean paused)
{
  buses->asked_to_pause &= ~WOPR_BUS_BIT (bus);
  buses->asked_to_pause |= paused ? WOPR_BUS_BIT (bus) : 0;
  follow_targets (buses);
}

WoprDuck *
wopr_buses_edit_duck (WoprBuses *buses)
{
  buses->is_steady = FALSE;
  return &buses->music_duck;
}

gdouble
wopr_buses_get_gain (const WoprBuses *buses, guint bus)
{
  gdouble gain = 1;

  WOPR_FOR_EACH_BUS (above, buses->all[bus].path)
    gain *= buses->all[above].level.target;
  return gain;
}

/* From what sounded in the last block. A bus that was frozen then keeps the target that it had. */
static void
set_duck_targets (WoprBuses *buses)
{
  for (guint i = 0; i < buses->n_buses; i++)
    if (!wopr_bus_set_has (buses->frozen, i))
      buses->all[i].duck.target = 1;
  WOPR_FOR_EACH_BUS (ducker, buses->ducking) {
    const WoprBusSpec *spec = buses->all[ducker].spec;

    for (guint i = 0; i < spec->n_ducks; i++) {
      WoprSmoother *duck = &buses->all[buses->numbers[spec->ducks[i].bus]].duck;

      duck->target = MIN (duck->target, spec->ducks[i].to);
    }
  }
}

/* Each of these returns whether anything moves. */

static gboolean
step_pause (WoprBuses *buses, guint number, gdouble step_s)
{
  WoprBus *bus = &buses->all[number];
  gboolean is_paused = wopr_bus_set_has (buses->paused, number);
  gboolean moves = !wopr_pause_is_steady (&bus->pause, is_paused);

  buses->frozen |= wopr_pause_is_frozen (&bus->pause, is_paused) ? WOPR_BUS_BIT (number) : 0;
  bus->pause_ramp.from = (gfloat) wopr_pause_get_gain (&bus->pause);
  wopr_pause_step (&bus->pause, is_paused, step_s);
  bus->pause_ramp.to = (gfloat) wopr_pause_get_gain (&bus->pause);
  return moves;
}

static gboolean
step_level (WoprBus *bus, gdouble step_s)
{
  gboolean moves = wopr_smoother_is_moving (&bus->gain) || wopr_smoother_is_moving (&bus->level) ||
      bus->fade_left_s > 0;

  wopr_smoother_step (&bus->gain, step_s, bus->smooth_s);
  bus->has_jumped = FALSE;
  if (bus->fade_left_s > 0) {
    bus->fade_left_s = bus->fade_left_s > 1.001 * step_s ? bus->fade_left_s - step_s : 0;
    wopr_smoother_step (&bus->fade_lag, step_s, WOPR_MIN_SMOOTH_S);
    follow_fade (bus);
  } else {
    wopr_smoother_step (&bus->level, step_s, bus->smooth_s);
  }
  return moves;
}

static gboolean
step_ducks (WoprBuses *buses, guint number, gdouble music_time_s, gdouble step_s)
{
  WoprBus *bus = &buses->all[number];
  gboolean moves = wopr_smoother_is_moving (&bus->duck);

  wopr_smoother_step (
      &bus->duck, step_s, bus->duck.target < bus->duck.value ? WOPR_DUCK_FALL_S : bus->smooth_s);
  if (number != WOPR_BUS_MUSIC || wopr_duck_is_steady (&buses->music_duck))
    return moves;
  wopr_duck_step (&buses->music_duck, music_time_s, step_s);
  return TRUE;
}

static gboolean
step_bus (WoprBuses *buses, guint number, gdouble music_time_s, gdouble step_s)
{
  WoprBus *bus = &buses->all[number];
  gboolean was_audible = bus->level.value != 0, moves = wopr_smoother_is_moving (&bus->log_pitch);
  gdouble timed_duck;

  moves |= step_pause (buses, number, step_s);
  moves |= step_level (bus, step_s);
  moves |= wopr_bus_effects_step (&bus->effects, step_s, bus->smooth_s);
  if (!wopr_bus_set_has (buses->frozen, number))
    moves |= step_ducks (buses, number, music_time_s, step_s);
  wopr_smoother_step (&bus->log_pitch, step_s, bus->smooth_s);
  set_speed (buses, number);

  timed_duck = number == WOPR_BUS_MUSIC ? buses->music_duck.gain.value : 1;
  bus->ramp =
      (WoprRamp){bus->ramp.to, (gfloat) (bus->level.value * MIN (bus->duck.value, timed_duck))};
  /* A bus's own ducks do not count, or one that ducks itself to 0 would flutter. */
  if ((bus->ramp.from != 0 || ((was_audible || bus->level.value != 0) && timed_duck != 0)) &&
      (number == WOPR_BUS_MASTER || wopr_bus_set_has (buses->heard, bus->parent)))
    buses->heard |= WOPR_BUS_BIT (number);
  return moves;
}

void
wopr_buses_begin_block (WoprBuses *buses, gdouble music_time_s)
{
  gboolean moves = FALSE, has_faded = FALSE;

  buses->sounding = 0;
  if (buses->is_steady)
    return;

  set_duck_targets (buses);
  buses->heard = buses->frozen = 0;
  for (guint i = 0; i < buses->n_buses; i++) {
    const WoprBus *bus = &buses->all[buses->order[i]];
    gboolean was_fading = bus->fade_left_s > 0;

    moves |= step_bus (
        buses, buses->order[i], music_time_s, (gdouble) buses->format.frames / buses->format.rate);
    has_faded |= was_fading && bus->fade_left_s == 0;
  }
  buses->is_steady = !moves;
  if (has_faded)
    follow_targets (buses);
}
