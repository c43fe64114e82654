/* The scene that crowd.c and crowd-openal.c both play. Distances are in metres. */
#pragma once

#include <glib.h>
#include <math.h>

#define CROWD_RATE 48000
#define CROWD_TICKS_A_SECOND 60

typedef struct {
  gdouble x, y, vx, vy;
} Motion;

/* From 0 to 1, evenly spread over any count of sources for an irrational `step`. */
static inline gdouble
crowd_spread (guint source, gdouble step)
{
  return fmod ((source + 1) * step, 1);
}

static inline gdouble
crowd_pitch_hz (guint source)
{
  return 110 * pow (4, crowd_spread (source, G_SQRT2));
}

/* Each drives round a circle of its own at 5 to 20 m/s, between 3 and 27 m from the origin. */
static inline Motion
crowd_move (guint source, guint tick)
{
  const gdouble centre = 15, radius = 12;
  gdouble bearing = source, speed = 5 + 15 * crowd_spread (source, G_E);
  gdouble angle = 2.0 * source + speed / radius * tick / CROWD_TICKS_A_SECOND;

  return (Motion){centre * cos (bearing) + radius * cos (angle),
      centre * sin (bearing) + radius * sin (angle), -speed * sin (angle), speed * cos (angle)};
}
