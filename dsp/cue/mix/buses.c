/* Numbers the buses by name, and joins them into a design's tree. */
#include "dsp/cue/mix/buses.h"

#include "dsp/cue/design/ranges.h"
#include "dsp/text/lookup.h"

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
      .smooth_s = WOPR_MIN_SMOOTH_S,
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
  buses->all[best].was_used = buses->all[best].n_plays > 0;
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

/* Those that keep their names go first, so that none of them is taken over. Returns the buses that
 * no design has used yet. */
static WoprBusSet
number_buses (WoprBuses *buses, const WoprDesign *design)
{
  WoprBusSet unknown = 0, unused = 0;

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
  for (guint i = 0; i < design->n_buses; i++) {
    unused |= buses->all[buses->numbers[i]].was_used ? 0 : WOPR_BUS_BIT (buses->numbers[i]);
    buses->all[buses->numbers[i]].was_used = TRUE;
  }
  return unused;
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
keep_loudness (WoprBuses *buses, const gdouble *gains_before, WoprBusSet in_use)
{
  for (guint i = 0; i < buses->n_buses; i++) {
    guint number = buses->order[i];
    WoprBus *bus = &buses->all[number];
    gdouble gain = get_present_gain (buses, number);

    if (wopr_bus_set_has (in_use, number) && gain > 0 && gain != gains_before[number]) {
      gdouble factor = MIN (gains_before[number] / gain, WOPR_MAX_GAIN);

      bus->gain.value *= factor;
      bus->level.value *= factor;
      bus->ramp.to *= (gfloat) factor;
    }
  }
}

void
wopr_buses_set_design (
    WoprBuses *buses, const WoprDesign *design, WoprBusReverb *reverbs, const gdouble *params)
{
  gdouble gains_before[WOPR_MAX_BUSES] = {0};
  WoprBusSet unused;

  for (guint i = 0; i < buses->n_buses; i++)
    gains_before[i] = get_present_gain (buses, i);
  unused = number_buses (buses, design);
  buses->duckers = 0;
  for (guint i = 0; i < design->n_buses; i++) {
    const WoprBusSpec *spec = &design->buses[i];
    WoprBus *bus = &buses->all[buses->numbers[i]];

    bus->parent = buses->numbers[spec->parent];
    bus->smooth_s = MAX (spec->smooth_s, WOPR_MIN_SMOOTH_S);
    bus->voices = spec->voices;
    if (reverbs[i].reverb != NULL)
      wopr_bus_effects_set_reverb (&bus->effects, &reverbs[i]);
    buses->duckers |= spec->n_ducks > 0 ? WOPR_BUS_BIT (buses->numbers[i]) : 0;
  }
  buses->ducking &= buses->duckers;
  sort_tree (buses);
  wopr_buses_evaluate (buses, &design->mix, params);
  for (guint i = 0; i < buses->n_buses; i++)
    if (wopr_bus_set_has (unused, buses->order[i]))
      wopr_buses_snap_one (buses, buses->order[i]);
  keep_loudness (buses, gains_before, ~unused);
}
