/* The levels of the effects and music buses, and the music's duck. */
#pragma once

#include "dsp/core/smoother.h"

typedef enum {
  WOPR_BUS_EFFECTS,
  WOPR_BUS_MUSIC,
  WOPR_N_BUSES,
} WoprBus;

typedef struct {
  WoprSmoother levels[WOPR_N_BUSES]; /* the mix's level × the player's volume */
  WoprSmoother duck;
  gdouble duck_until_s;
  WoprRamp gains[WOPR_N_BUSES]; /* over the last block stepped, duck included */
} WoprBuses;

void wopr_buses_init (WoprBuses *buses);

/* Jumps to the target levels, for the start of a stream. */
void wopr_buses_arrive (WoprBuses *buses);

/* Replaces any duck that is under way. */
void wopr_buses_duck (WoprBuses *buses, gdouble to, gdouble until_s);

void wopr_buses_step (WoprBuses *buses, gdouble time_s, gdouble step_s);

gboolean wopr_buses_are_steady (const WoprBuses *buses);

static inline gboolean
wopr_buses_is_muted (const WoprBuses *buses, WoprBus bus)
{
  return buses->levels[bus].target == 0;
}

/* Muted, and faded all the way out. */
static inline gboolean
wopr_buses_is_silent (const WoprBuses *buses, WoprBus bus)
{
  return buses->gains[bus].from == 0 && buses->gains[bus].to == 0;
}
