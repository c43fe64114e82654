/* The hum is made on two buses that run slower than the output. The low one carries the partials
 * and the rumble. The middle one carries the low one, the bursts, their echo and the hiss. Each
 * works in whole blocks on a fixed grid, so the sizes of the caller's buffers cannot matter. */
#pragma once

#include "dsp/kernels/hum/phasors.h"

#define WOPR_HUM_BLOCK WOPR_PHASOR_FRAMES

/* After a seek, filters and the echo run up until what came before is this faint. */
#define WOPR_HUM_FORGOTTEN 1e-6

typedef struct {
  guint output_rate;
  guint factor; /* output frames to one of the bus's */
  guint lead;   /* the output frame at which the bus's frame 0 is heard */
} WoprHumBus;

/* A block with its channels apart. */
typedef struct {
  gfloat channel[2][WOPR_HUM_BLOCK];
} WoprHumPlanes;

/* Stands for a silent block, so that whoever gets it can skip work. */
extern const WoprHumPlanes wopr_hum_silence;

static inline gdouble
wopr_hum_bus_rate (const WoprHumBus *bus)
{
  return (gdouble) bus->output_rate / bus->factor;
}

/* The output frame at which a frame of the bus is heard. */
static inline gint64
wopr_hum_bus_heard_at (const WoprHumBus *bus, gint64 frame)
{
  return frame * bus->factor + bus->lead;
}

/* Covers `time_s`, or 30 s if that is less. */
gint64 wopr_hum_bus_run_up_blocks (const WoprHumBus *bus, gdouble time_s);
