#include "dsp/cue/mix/buses.h"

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
wopr_buses_arrive (WoprBuses *buses)
{
  for (guint bus = 0; bus < WOPR_N_BUSES; bus++) {
    buses->levels[bus].value = buses->levels[bus].target;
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
wopr_buses_step (WoprBuses *buses, gdouble time_s, gdouble step_s)
{
  gboolean holding = time_s + step_s / 2 < buses->duck_until_s;

  if (!holding)
    buses->duck.target = 1;
  wopr_smoother_step (&buses->duck, step_s, holding ? DUCK_FALL_S : DUCK_RISE_S);

  for (guint bus = 0; bus < WOPR_N_BUSES; bus++) {
    gdouble duck = bus == WOPR_BUS_MUSIC ? buses->duck.value : 1;

    wopr_smoother_step (&buses->levels[bus], step_s, level_time_constants_s[bus]);
    buses->gains[bus].from = buses->gains[bus].to;
    buses->gains[bus].to = (gfloat) (buses->levels[bus].value * duck);
  }
}

gboolean
wopr_buses_are_steady (const WoprBuses *buses)
{
  return !wopr_smoother_is_moving (&buses->levels[WOPR_BUS_EFFECTS]) &&
      !wopr_smoother_is_moving (&buses->levels[WOPR_BUS_MUSIC]) && buses->duck.value == 1 &&
      buses->duck.target == 1;
}
