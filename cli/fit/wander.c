#include "cli/fit/wander.h"

#include "cli/fit/numbers.h"
#include "cli/fit/texture.h"
#include "dsp/hum/wander.h"

/* The density, on one side of 0 Hz, of a cubic B-spline with an RMS of 1 over random knots. */
static gdouble
spline_density (gdouble freq_hz, gdouble spacing_s)
{
  return 2 * spacing_s * pow (wopr_sinc (freq_hz * spacing_s), 8) / WOPR_HUM_SPLINE_POWER;
}

gdouble
wopr_wander_share (gdouble time_s, guint octave)
{
  const guint n_steps = 8;
  gdouble low_hz = wopr_texture_octave_hz (octave), share = 0;

  for (guint i = 0; i < n_steps; i++) {
    gdouble hz = low_hz * (1 + (i + 0.5) / n_steps);

    for (guint term = 0; term < WOPR_HUM_SHIMMER_TERMS; term++)
      share += wopr_hum_shimmer_powers[term] *
          spline_density (hz, wopr_hum_shimmer_spacings[term] * time_s);
  }
  return share * low_hz / n_steps;
}

gdouble
wopr_wander_variance (gdouble level_db)
{
  return expm1 (wopr_square (level_db * G_LN10 / 20));
}

gdouble
wopr_wander_level_db (gdouble variance)
{
  return sqrt (log1p (variance)) * 20 / G_LN10;
}
