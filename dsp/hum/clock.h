/* A clock that can change speed with no jump. Until then it is a function of the frame alone. */
#pragma once

#include <glib.h>

typedef struct {
  gdouble speed; /* per frame */
  gdouble origin;
  gint64 origin_frame;
} WoprHumClock;

static inline gdouble
wopr_hum_clock_read (const WoprHumClock *clock, gint64 frame)
{
  return clock->origin + (gdouble) (frame - clock->origin_frame) * clock->speed;
}

static inline void
wopr_hum_clock_set_speed (WoprHumClock *clock, gint64 frame, gdouble speed)
{
  if (speed != clock->speed)
    *clock = (WoprHumClock){speed, wopr_hum_clock_read (clock, frame), frame};
}
