/* The effects and music buses: a block and a level for each, and the music's duck. */
#pragma once

#include "dsp/core/smoother.h"
#include "dsp/cue/voice/pool.h"

typedef enum {
  WOPR_BUS_EFFECTS,
  WOPR_BUS_MUSIC,
  WOPR_N_BUSES,
} WoprBus;

typedef struct {
  WoprSmoother levels[WOPR_N_BUSES]; /* the mix's level × the player's volume */
  WoprSmoother duck;
  gdouble duck_until_s;
  WoprRamp gains[WOPR_N_BUSES]; /* over this block, duck included */
  WoprBusSet heard;             /* those whose gain is not 0 throughout it */
  WoprBusSet sounding;          /* those whose block has been written */
  WoprBlock blocks[WOPR_N_BUSES];
} WoprBuses;

void wopr_buses_init (WoprBuses *buses);

/* Jumps to the target levels, for the start of a stream. */
void wopr_buses_snap (WoprBuses *buses);

/* Replaces any duck that is under way. */
void wopr_buses_duck (WoprBuses *buses, gdouble to, gdouble until_s);

/* Moves the gains on, and empties every bus. */
void wopr_buses_begin_block (WoprBuses *buses, gdouble time_s, gdouble step_s);

/* The block to add a bus's sound to. */
WoprBlock *wopr_buses_get_block (WoprBuses *buses, WoprBus bus, guint n_planes);

/* The sum of the buses at their gains, sends included. */
WoprBlock *wopr_buses_sum (WoprBuses *buses, guint n_planes, guint frames);

static inline gboolean
wopr_buses_are_steady (const WoprBuses *buses)
{
  return !wopr_smoother_is_moving (&buses->levels[WOPR_BUS_EFFECTS]) &&
      !wopr_smoother_is_moving (&buses->levels[WOPR_BUS_MUSIC]) && buses->duck.value == 1 &&
      buses->duck.target == 1;
}

static inline gboolean
wopr_buses_is_muted (const WoprBuses *buses, WoprBus bus)
{
  return buses->levels[bus].target == 0;
}
