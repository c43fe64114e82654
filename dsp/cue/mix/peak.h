/* What the stages of the mix take for silence. */
#pragma once

#include <glib.h>
#include <math.h>

/* Under half the last bit of 24-bit audio. A tail below this is cut, so that work can stop. */
#define WOPR_SILENCE 5e-8F

static inline gfloat
wopr_peak (const gfloat *samples, guint frames)
{
  gfloat peak = 0;

  for (guint i = 0; i < frames; i++)
    peak = MAX (peak, fabsf (samples[i]));
  return peak;
}
