#include "dsp/cue/mix/buses.h"

#include "dsp/cue/mix/plane.h"

#define DUCK_FALL_S 0.04
#define DUCK_RISE_S 0.6

static const gdouble level_time_constants_s[WOPR_N_BUSES] = {
    [WOPR_BUS_EFFECTS] = 0.05,
    [WOPR_BUS_MUSIC] = 0.3,
};

void
wopr_buses_init (WoprBuses *buses)
{
  *buses = (WoprBuses){.duck = {1, 1}};
}

void
wopr_buses_snap (WoprBuses *buses)
{
  for (guint bus = 0; bus < WOPR_N_BUSES; bus++) {
    wopr_smoother_snap (&buses->levels[bus]);
    buses->gains[bus].to = (gfloat) buses->levels[bus].value;
  }
}

void
wopr_buses_duck (WoprBuses *buses, gdouble to, gdouble until_s)
{
  buses->duck.target = to;
  buses->duck_until_s = until_s;
}

void
wopr_buses_begin_block (WoprBuses *buses, gdouble time_s, gdouble step_s)
{
  gboolean holding = time_s + step_s / 2 < buses->duck_until_s;

  if (!holding)
    buses->duck.target = 1;
  wopr_smoother_step (&buses->duck, step_s, holding ? DUCK_FALL_S : DUCK_RISE_S);

  buses->heard = buses->sounding = 0;
  for (guint bus = 0; bus < WOPR_N_BUSES; bus++) {
    gdouble duck = bus == WOPR_BUS_MUSIC ? buses->duck.value : 1;
    WoprRamp *gain = &buses->gains[bus];

    wopr_smoother_step (&buses->levels[bus], step_s, level_time_constants_s[bus]);
    *gain = (WoprRamp){gain->to, (gfloat) (buses->levels[bus].value * duck)};
    if (gain->from != 0 || gain->to != 0)
      buses->heard |= WOPR_BUS_BIT (bus);
  }
}

WoprBlock *
wopr_buses_get_block (WoprBuses *buses, WoprBus bus, guint n_planes)
{
  if (!(buses->sounding & WOPR_BUS_BIT (bus)))
    wopr_block_clear (&buses->blocks[bus], n_planes);
  buses->sounding |= WOPR_BUS_BIT (bus);
  return &buses->blocks[bus];
}

/* In the first bus's own block, which saves a copy. */
WoprBlock *
wopr_buses_sum (WoprBuses *buses, guint n_planes, guint frames)
{
  WoprBlock *sum = wopr_buses_get_block (buses, 0, n_planes);

  wopr_plane_scale (sum->send, buses->gains[0], frames);
  for (guint plane = 0; plane < n_planes; plane++)
    wopr_plane_scale (sum->planes[plane], buses->gains[0], frames);

  for (guint bus = 1; bus < WOPR_N_BUSES; bus++) {
    const WoprBlock *block = &buses->blocks[bus];

    if (!(buses->sounding & buses->heard & WOPR_BUS_BIT (bus)))
      continue;
    wopr_plane_add (sum->send, block->send, buses->gains[bus], frames);
    for (guint plane = 0; plane < n_planes; plane++)
      wopr_plane_add (sum->planes[plane], block->planes[plane], buses->gains[bus], frames);
  }
  return sum;
}
