/* The tree of buses. They are known by name, so each keeps its number, its volume and its pause
 * through swaps. One that the newest design lacks stays as it was, for the older designs' plays. */
#pragma once

#include "dsp/cue/mix/bus-effects.h"
#include "dsp/cue/mix/duck.h"
#include "dsp/cue/mix/meter.h"
#include "dsp/cue/mix/pause.h"
#include "dsp/cue/voice/pool.h"

/* Even with `smooth: 0`, a change takes long enough not to click. */
#define WOPR_MIN_SMOOTH_S 0.002

/* Runs `bus` over the members of a WoprBusSet. */
#define WOPR_FOR_EACH_BUS(bus, set) \
  for (WoprBusSet left_ = (set), bus; left_ != 0 && ((bus) = __builtin_ctzll (left_), TRUE); \
       left_ &= left_ - 1)

typedef struct {
  guint64 key;             /* of its name */
  const WoprBusSpec *spec; /* in the newest design, or NULL */
  gboolean was_used;       /* by any design, so that it may be heard to glide */
  guint parent;
  WoprBusSet path; /* it, and all above it */
  gdouble smooth_s;
  guint voices;
  guint n_plays; /* on it, and not below; the plays count this */

  gdouble own_gain, trim, volume;         /* the design's gain, the mix's level and the player's */
  gdouble fade_from, fade_s, fade_left_s; /* of the volume */
  gboolean has_jumped;      /* its volume was set with no fade, since the last block */
  WoprSmoother fade_lag;    /* by which the level is still short of such a jump */
  WoprSmoother gain, level; /* the second is the first times the volume */
  WoprSmoother duck, log_pitch;
  WoprPause pause;
  WoprBusEffects effects;
  WoprMeter meter;

  /* Over the current block. */
  WoprRamp ramp, pause_ramp;
  gdouble speed; /* with those above it */
} WoprBus;

typedef struct {
  WoprBusFormat format;
  WoprBus *all;
  WoprBlock *blocks;
  guint n_buses;
  guint8 order[WOPR_MAX_BUSES];   /* parents first */
  guint8 numbers[WOPR_MAX_BUSES]; /* of the newest design's buses */
  WoprDuck music_duck;

  WoprBusSet asked_to_pause;
  /* These take in the buses above. `version` goes up when they or the tree change. */
  WoprBusSet paused, muted, in_music;
  guint64 version;

  /* Over the current block. */
  WoprBusSet heard;            /* whose gain is not 0 throughout it */
  WoprBusSet frozen;           /* by a pause */
  WoprBusSet repitched;        /* whose speed has changed */
  WoprBusSet sounding;         /* whose block has been written */
  WoprBusSet ringing;          /* whose effects have a tail */
  WoprBusSet duckers, ducking; /* that have ducks, and those of them that sound */
  WoprBusSet metered;          /* whose meter may be above 0 */
  gboolean is_steady;          /* no setting moves */
} WoprBuses;

void wopr_buses_init (WoprBuses *buses);
void wopr_buses_clear (WoprBuses *buses);

/* Takes the tree of a design, and borrows its `reverbs`, which are as its buses. */
void wopr_buses_set_design (
    WoprBuses *buses, const WoprDesign *design, WoprBusReverb *reverbs, const gdouble *params);

/* Sets the targets that the newest design's expressions give. Returns the operations that it took.
 */
guint wopr_buses_evaluate (WoprBuses *buses, const WoprMix *mix, const gdouble *params);

/* Jumps to the targets, for the start of a stream. A fade goes on. */
void wopr_buses_snap (WoprBuses *buses);
void wopr_buses_snap_one (WoprBuses *buses, guint number);

/* The bus of that name, which is added if there is room. Or -1. */
gint wopr_buses_find (WoprBuses *buses, const gchar *name);

/* In a straight line over `fade_s`, or if that is 0, with the bus's time constant. */
void wopr_buses_set_volume (WoprBuses *buses, guint number, gdouble volume, gdouble fade_s);
void wopr_buses_set_paused (WoprBuses *buses, guint bus, gboolean paused);

/* The music's timed ducks, to change. */
WoprDuck *wopr_buses_edit_duck (WoprBuses *buses);

/* The gain that a bus and those above it are heading for. */
gdouble wopr_buses_get_gain (const WoprBuses *buses, guint bus);

/* Moves the settings on, and empties every bus. `music_time_s` is the clock of the timed ducks. */
void wopr_buses_begin_block (WoprBuses *buses, gdouble music_time_s);

/* The block to add a bus's sound to. */
WoprBlock *wopr_buses_get_block (WoprBuses *buses, guint bus);

/* Adds each bus to its parent, sends included, and gives the master's block. The second then runs
 * the master's own effects and gain. Each adds its operations to `*work`. */
WoprBlock *wopr_buses_sum (WoprBuses *buses, guint64 meter_slice, guint64 *work);
void wopr_buses_finish_master (WoprBuses *buses, guint64 *work);

static inline gboolean
wopr_bus_set_has (WoprBusSet set, guint bus)
{
  return (set & WOPR_BUS_BIT (bus)) != 0;
}

static inline gboolean
wopr_buses_is_within (const WoprBuses *buses, guint bus, guint ancestor)
{
  return wopr_bus_set_has (buses->all[bus].path, ancestor);
}

/* Whether the sound of a bus holds its place through the next block. */
static inline gboolean
wopr_buses_will_freeze (const WoprBuses *buses, guint bus)
{
  return wopr_pause_is_frozen (&buses->all[bus].pause, wopr_bus_set_has (buses->paused, bus));
}

/* A block with no sound in it would change nothing. */
static inline gboolean
wopr_buses_are_at_rest (const WoprBuses *buses)
{
  return buses->is_steady && buses->ringing == 0 && buses->ducking == 0;
}
