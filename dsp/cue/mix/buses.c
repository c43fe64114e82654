#include "dsp/cue/mix/buses.h"

#include "dsp/cue/design/ranges.h"
#include "dsp/cue/mix/plane.h"
#include "dsp/text/expr.h"
#include "dsp/text/lookup.h"

/* Even with `smooth: 0` or the shortest fade, a change takes long enough not to click. */
#define MIN_SMOOTH_S 0.002
#define MIN_FADE_S 0.005

#define EVALUATION_OPERATIONS 50
#define SUM_OPERATIONS_PER_PLANE 16

void
wopr_buses_init (WoprBuses *buses)
{
  /* Buses are used from the front, so most of this is never resident. */
  *buses = (WoprBuses){
      .format.run_filters = wopr_svf_run_select (),
      .all = g_new (WoprBus, WOPR_MAX_BUSES),
      .blocks = g_new (WoprBlock, WOPR_MAX_BUSES),
      .music_duck = WOPR_DUCK_NONE,
  };
}

void
wopr_buses_clear (WoprBuses *buses)
{
  g_free (buses->all);
  g_free (buses->blocks);
}

static gboolean
is_muted (const WoprBus *bus)
{
  return (bus->fade_left_s > 0 ? bus->gain.target : bus->level.target) == 0;
}

/* After any change to a target, a pause or the tree. */
static void
take_stock (WoprBuses *buses)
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

static void
sort_tree (WoprBuses *buses)
{
  guint n_sorted = 0;

  buses->in_music = 0;
  for (guint i = 0; i < buses->n_buses; i++) {
    buses->all[i].path = WOPR_BUS_BIT (WOPR_BUS_MASTER);
    for (guint above = i; above != WOPR_BUS_MASTER; above = buses->all[above].parent)
      buses->all[i].path |= WOPR_BUS_BIT (above);
    buses->in_music |= wopr_buses_is_within (buses, i, WOPR_BUS_MUSIC) ? WOPR_BUS_BIT (i) : 0;
  }
  for (gint depth = 1; n_sorted < buses->n_buses; depth++)
    for (guint i = 0; i < buses->n_buses; i++)
      if (__builtin_popcountll (buses->all[i].path) == depth)
        buses->order[n_sorted++] = i;
  buses->version++;
}

static gint
find_key (const WoprBuses *buses, guint64 key)
{
  for (guint i = 0; i < buses->n_buses; i++)
    if (buses->all[i].key == key)
      return (gint) i;
  return -1;
}

static guint
append_bus (WoprBuses *buses, guint64 key)
{
  buses->all[buses->n_buses] = (WoprBus){.key = key,
      .parent = buses->n_buses < WOPR_N_FIXED_BUSES ? WOPR_BUS_MASTER : WOPR_BUS_SFX,
      .smooth_s = MIN_SMOOTH_S,
      .own_gain = 1,
      .trim = 1,
      .volume = 1,
      .duck = {1, 1},
      .speed = 1};
  wopr_block_clear (&buses->blocks[buses->n_buses], WOPR_MAX_CHANNELS);
  return buses->n_buses++;
}

/* Takes over a bus that the newest design lacks, if possible one with no play. */
static guint
reuse_bus (WoprBuses *buses, guint64 key)
{
  guint best = 0;

  for (guint i = WOPR_N_FIXED_BUSES; i < buses->n_buses; i++)
    if (buses->all[i].spec == NULL &&
        (best == 0 || buses->all[i].n_plays < buses->all[best].n_plays))
      best = i;
  buses->all[best].key = key;
  buses->all[best].volume = 1;
  buses->all[best].fade_left_s = 0;
  buses->asked_to_pause &= ~WOPR_BUS_BIT (best);
  return best;
}

gint
wopr_buses_find (WoprBuses *buses, const gchar *name)
{
  guint64 key = wopr_hash_label (name);
  gint bus = find_key (buses, key);

  if (bus >= 0 || buses->n_buses == WOPR_MAX_BUSES)
    return bus;
  bus = (gint) append_bus (buses, key);
  sort_tree (buses);
  return bus;
}

/* Those that keep their names go first, so that none of them is taken over. */
static void
number_buses (WoprBuses *buses, const WoprDesign *design)
{
  WoprBusSet unknown = 0;

  for (guint i = 0; i < buses->n_buses; i++) {
    buses->all[i].spec = NULL;
    wopr_bus_effects_set_reverb (&buses->all[i].effects, NULL);
  }
  for (guint i = 0; i < design->n_buses; i++) {
    gint number = find_key (buses, wopr_hash_label (design->buses[i].name));

    if (number < 0) {
      unknown |= WOPR_BUS_BIT (i);
    } else {
      buses->numbers[i] = number;
      buses->all[number].spec = &design->buses[i];
    }
  }
  WOPR_FOR_EACH_BUS (i, unknown) {
    guint64 key = wopr_hash_label (design->buses[i].name);

    buses->numbers[i] =
        buses->n_buses < WOPR_MAX_BUSES ? append_bus (buses, key) : reuse_bus (buses, key);
    buses->all[buses->numbers[i]].spec = &design->buses[i];
  }
}

static gdouble
get_present_gain (const WoprBuses *buses, guint bus)
{
  gdouble gain = 1;

  WOPR_FOR_EACH_BUS (above, buses->all[bus].path)
    gain *= buses->all[above].ramp.to;
  return gain;
}

/* A bus that has a new parent starts from the loudness that it had, and glides. */
static void
keep_loudness (WoprBuses *buses, const gdouble *gains_before, guint n_before)
{
  for (guint i = 0; i < buses->n_buses; i++) {
    guint number = buses->order[i];
    WoprBus *bus = &buses->all[number];
    gdouble gain = get_present_gain (buses, number);

    if (number < n_before && gain > 0 && gain != gains_before[number]) {
      gdouble factor = MIN (gains_before[number] / gain, WOPR_MAX_GAIN);

      bus->gain.value *= factor;
      bus->level.value *= factor;
      bus->ramp.to *= (gfloat) factor;
    }
  }
}

void
wopr_buses_set_design (WoprBuses *buses, const WoprDesign *design, WoprBusReverb *reverbs)
{
  gdouble gains_before[WOPR_MAX_BUSES];
  guint n_before = buses->n_buses;

  for (guint i = 0; i < n_before; i++)
    gains_before[i] = get_present_gain (buses, i);
  number_buses (buses, design);
  buses->duckers = 0;
  for (guint i = 0; i < design->n_buses; i++) {
    const WoprBusSpec *spec = &design->buses[i];
    WoprBus *bus = &buses->all[buses->numbers[i]];

    bus->parent = buses->numbers[spec->parent];
    bus->smooth_s = MAX (spec->smooth_s, MIN_SMOOTH_S);
    bus->voices = spec->voices;
    if (reverbs[i].reverb != NULL)
      wopr_bus_effects_set_reverb (&bus->effects, &reverbs[i]);
    buses->duckers |= spec->n_ducks > 0 ? WOPR_BUS_BIT (buses->numbers[i]) : 0;
  }
  buses->ducking &= buses->duckers;
  sort_tree (buses);
  keep_loudness (buses, gains_before, n_before);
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
      evaluate (evaluator, spec->reverb.wet, WOPR_RANGE_WET, 0));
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
  take_stock (buses);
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
      (bus->volume + (bus->fade_from - bus->volume) * bus->fade_left_s / bus->fade_s);
}

void
wopr_buses_snap (WoprBuses *buses)
{
  for (guint i = 0; i < buses->n_buses; i++) {
    WoprBus *bus = &buses->all[buses->order[i]];

    wopr_smoother_snap (&bus->gain);
    wopr_smoother_snap (&bus->level);
    wopr_smoother_snap (&bus->log_pitch);
    wopr_bus_effects_snap (&bus->effects);
    if (bus->fade_left_s > 0)
      follow_fade (bus);
    bus->ramp.to = (gfloat) bus->level.value;
    bus->pause = (WoprPause){wopr_bus_set_has (buses->paused, buses->order[i]), 0};
    set_speed (buses, buses->order[i]);
  }
}

void
wopr_buses_set_volume (WoprBuses *buses, guint number, gdouble volume, gdouble fade_s)
{
  WoprBus *bus = &buses->all[number];

  bus->fade_from = bus->gain.value > 0 ? MIN (bus->level.value / bus->gain.value, 1) : bus->volume;
  bus->fade_s = bus->fade_left_s = fade_s > 0 ? MAX (fade_s, MIN_FADE_S) : 0;
  bus->volume = volume;
  take_stock (buses);
}

void
wopr_buses_set_paused (WoprBuses *buses, guint bus, gboolean paused)
{
  buses->asked_to_pause &= ~WOPR_BUS_BIT (bus);
  buses->asked_to_pause |= paused ? WOPR_BUS_BIT (bus) : 0;
  take_stock (buses);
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
  if (bus->fade_left_s > 0) {
    bus->fade_left_s = bus->fade_left_s > 1.001 * step_s ? bus->fade_left_s - step_s : 0;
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
    take_stock (buses);
}

WoprBlock *
wopr_buses_get_block (WoprBuses *buses, guint bus)
{
  if (!wopr_bus_set_has (buses->sounding, bus))
    wopr_block_clear (&buses->blocks[bus], buses->format.n_planes);
  buses->sounding |= WOPR_BUS_BIT (bus);
  return &buses->blocks[bus];
}

/* Before any tail has joined them. */
static void
find_ducking (WoprBuses *buses)
{
  WoprBusSet ducking = 0;

  WOPR_FOR_EACH_BUS (bus, buses->sounding & buses->heard)
    ducking |= buses->all[bus].path & buses->duckers;
  buses->is_steady &= ducking == buses->ducking;
  buses->ducking = ducking;
}

static void
run_effects (WoprBuses *buses, guint bus, guint64 *work)
{
  WoprBusEffects *effects = &buses->all[bus].effects;

  buses->ringing &= ~WOPR_BUS_BIT (bus);
  if (wopr_bus_effects_are_on (effects) &&
      wopr_bus_effects_render (effects, wopr_buses_get_block (buses, bus), &buses->format, work))
    buses->ringing |= WOPR_BUS_BIT (bus);
}

static void
add_to_parent (WoprBuses *buses, guint number, guint64 meter_slice)
{
  WoprBus *bus = &buses->all[number];
  const WoprBlock *block = &buses->blocks[number];
  WoprBlock *sum = &buses->blocks[bus->parent];
  guint n_planes = buses->format.n_planes, frames = buses->format.frames;

  if (wopr_bus_set_has (buses->sounding, bus->parent)) {
    wopr_plane_add (sum->send, block->send, bus->ramp, frames);
    for (guint plane = 0; plane < n_planes; plane++)
      wopr_plane_add (sum->planes[plane], block->planes[plane], bus->ramp, frames);
  } else {
    wopr_plane_copy (sum->send, block->send, bus->ramp, frames);
    for (guint plane = 0; plane < n_planes; plane++)
      wopr_plane_copy (sum->planes[plane], block->planes[plane], bus->ramp, frames);
    /* The chain filters planes in pairs. */
    if (n_planes % 2 != 0)
      memset (sum->planes[n_planes], 0, sizeof sum->planes[0]);
  }
  buses->sounding |= WOPR_BUS_BIT (bus->parent);
  buses->metered |= WOPR_BUS_BIT (number);
  wopr_meter_add (
      &bus->meter, meter_slice, wopr_block_peak (block, n_planes, frames) * bus->ramp.to);
}

WoprBlock *
wopr_buses_sum (WoprBuses *buses, guint64 meter_slice, guint64 *work)
{
  if (buses->duckers != 0)
    find_ducking (buses);
  for (guint i = buses->n_buses - 1; i > 0; i--) {
    guint bus = buses->order[i];

    if (!wopr_bus_set_has (buses->sounding | buses->ringing, bus))
      continue;
    run_effects (buses, bus, work);
    if (wopr_bus_set_has (buses->sounding & buses->heard, bus))
      add_to_parent (buses, bus, meter_slice);
    if (bus >= WOPR_N_FIXED_BUSES)
      *work += (guint64) buses->format.n_planes * SUM_OPERATIONS_PER_PLANE;
  }
  return wopr_buses_get_block (buses, WOPR_BUS_MASTER);
}

void
wopr_buses_finish_master (WoprBuses *buses, guint64 *work)
{
  buses->repitched = 0;
  run_effects (buses, WOPR_BUS_MASTER, work);
  for (guint plane = 0; plane < buses->format.n_planes; plane++)
    wopr_plane_scale (buses->blocks[WOPR_BUS_MASTER].planes[plane],
        buses->all[WOPR_BUS_MASTER].ramp, buses->format.frames);
}
