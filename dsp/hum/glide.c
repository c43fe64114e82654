#include "dsp/hum/glide.h"

#include "dsp/core/smoother.h"

/* Of each pole. A block of the low bus lasts about 20 ms, and a glide should take several. */
#define RAMP_TIME_S 0.008
#define GLIDE_TIME_S 0.03

static void
jump (WoprHumGlide *glide)
{
  glide->ahead = glide->value = glide->target;
}

static gdouble
step (WoprHumGlide *glide)
{
  glide->ahead += glide->share * (glide->target - glide->ahead);
  glide->value += glide->share * (glide->ahead - glide->value);
  return glide->value;
}

static gboolean
arrive_if_near (WoprHumGlide *glide)
{
  gdouble distance = fabs (glide->target - glide->ahead) + fabs (glide->target - glide->value);

  if (distance > 1e-6 * fabs (glide->target) + 1e-9)
    return FALSE;
  jump (glide);
  return TRUE;
}

void
wopr_hum_glide_start (WoprHumGlide *glide, const WoprHumBus *bus)
{
  glide->share = wopr_smoothing_share (WOPR_HUM_BLOCK / wopr_hum_bus_rate (bus), GLIDE_TIME_S);
  jump (glide);
}

gdouble
wopr_hum_glide_next (WoprHumGlide *glide)
{
  return arrive_if_near (glide) ? glide->value : step (glide);
}

void
wopr_hum_ramp_start (WoprHumRamp *ramp, const WoprHumBus *bus)
{
  ramp->glide.share = wopr_smoothing_share (1 / wopr_hum_bus_rate (bus), RAMP_TIME_S);
  jump (&ramp->glide);
  wopr_hum_ramp_fill (ramp);
}

void
wopr_hum_ramp_fill (WoprHumRamp *ramp)
{
  ramp->is_flat = arrive_if_near (&ramp->glide);
  for (guint i = 0; i < WOPR_HUM_BLOCK; i++)
    ramp->at[i] = (gfloat) step (&ramp->glide);
}
