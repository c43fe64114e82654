/* Conversions between the units that users write and those that rendering uses. */
#pragma once

#include <glib.h>
#include <math.h>

#define WOPR_TAU (2.0 * G_PI)
#define WOPR_FRAME_NEVER G_MAXUINT64
#define WOPR_MAX_CHANNELS 16
#define WOPR_STEREO 2

static inline gdouble
wopr_db_to_gain (gdouble level_db)
{
  return exp (level_db * (G_LN10 / 20.0));
}

static inline guint64
wopr_seconds_to_frames (gdouble time_s, guint rate)
{
  return (guint64) llround (time_s * rate);
}

/* Rises from 0 to 1 as progress does, with no corner at either end. */
static inline gdouble
wopr_raised_cosine (gdouble progress)
{
  return 0.5 - 0.5 * cos (G_PI * CLAMP (progress, 0.0, 1.0));
}

static inline gdouble
wopr_sinc (gdouble x)
{
  return fabs (x) < 1e-9 ? 1 : sin (G_PI * x) / (G_PI * x);
}

/* One channel's gain, for a sound panned from -1 (away from it) to 1. Equal power, and 1 at 0. */
static inline gdouble
wopr_pan_gain (gdouble towards)
{
  return G_SQRT2 * sin ((1.0 + towards) * G_PI_4);
}

/* Pan is -1 (left) to 1. */
static inline void
wopr_pan_gains (gdouble pan, gdouble *left, gdouble *right)
{
  *left = wopr_pan_gain (-pan);
  *right = wopr_pan_gain (pan);
}
