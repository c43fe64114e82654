/* What a play's position does to its sound: the laws of a design with a `world`, and without. */
#pragma once

#include "dsp/cue/design/planner.h"
#include "dsp/cue/engine/command.h"
#include "dsp/cue/mix/routing.h"

typedef struct {
  gdouble x, y, z, vx, vy, vz;
  gdouble right_x, right_y; /* a unit vector */
} WoprListener;

/* A coordinate of NAN is the listener's. */
typedef struct {
  gdouble x, y, z;
  gdouble far; /* it is silent from this distance on */
} WoprEarshot;

typedef struct {
  WoprEarshot earshot;
  gdouble gain;
  gdouble pan;       /* across the front pair */
  gdouble narrowing; /* of imported stereo: 1 at a position, and otherwise as far as it is panned */

  /* In a world. */
  gboolean has_direction;
  gdouble right, ahead; /* its bearing, as a vector that is shorter than 1 within `near` */
  gdouble lowpass_hz;   /* 0 is none */
  gdouble doppler;
} WoprPlacement;

WoprPlacement wopr_place (const WoprCueValues *values, const WoprPlayParameters *parameters,
    const WoprDesign *design, const WoprMix *mix, const WoprListener *listener);

/* Writes the share of each of the routing's planes. Their squares add up to 2. */
void wopr_placement_pan (
    const WoprPlacement *placement, const WoprRouting *routing, gdouble *gains);

static inline gdouble
wopr_offset_from (gdouble coordinate, gdouble listener)
{
  return isnan (coordinate) ? 0 : coordinate - listener;
}

/* A quick test that errs towards TRUE. */
static inline gboolean
wopr_earshot_may_reach (const WoprEarshot *earshot, const WoprListener *listener)
{
  gdouble dx = wopr_offset_from (earshot->x, listener->x);
  gdouble dy = wopr_offset_from (earshot->y, listener->y);
  gdouble dz = wopr_offset_from (earshot->z, listener->z);

  return dx * dx + dy * dy + dz * dz < earshot->far * earshot->far * (1 + 1e-12);
}
