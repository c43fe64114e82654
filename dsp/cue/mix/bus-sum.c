/* Takes a block's sound up the tree of buses. */
#include "dsp/cue/mix/buses.h"

#include "dsp/cue/mix/plane.h"

#define SUM_OPERATIONS_PER_PLANE 16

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

static inline void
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
