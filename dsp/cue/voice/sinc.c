#include "dsp/cue/voice/sinc.h"

#include <math.h>

/* Each filter passes half an octave less than the last, for samples that are played faster. */
#define N_FILTERS 4
/* The first serves up to this step: what it folds back then stays above 0.4 of the rate. */
#define FIRST_MAX_STEP 1.2
/* Of the window, exp (β √(1 - x²)): images of what lies under 0.35 of the rate are 65 dB down. */
#define WINDOW_BETA 7.2

static WoprResamplePhase filters[N_FILTERS][WOPR_RESAMPLE_PHASES];

static void
design_taps (gdouble band, gdouble fraction, gdouble taps[WOPR_RESAMPLE_TAPS])
{
  gdouble sum = 0;

  for (guint tap = 0; tap < WOPR_RESAMPLE_TAPS; tap++) {
    gdouble distance = (gdouble) tap - WOPR_RESAMPLE_TAPS_BEFORE - fraction;
    gdouble angle = G_PI * band * distance, reach = 2 * distance / WOPR_RESAMPLE_TAPS;

    taps[tap] =
        (distance == 0 ? 1 : sin (angle) / angle) * exp (WINDOW_BETA * sqrt (1 - reach * reach));
    sum += taps[tap];
  }
  for (guint tap = 0; tap < WOPR_RESAMPLE_TAPS; tap++)
    taps[tap] /= sum;
}

static void
design_filter (gdouble band, WoprResamplePhase *phases)
{
  gdouble taps[WOPR_RESAMPLE_TAPS];

  design_taps (band, 0, taps);
  for (guint phase = 0; phase < WOPR_RESAMPLE_PHASES; phase++) {
    for (guint tap = 0; tap < WOPR_RESAMPLE_TAPS; tap++)
      phases[phase].taps[tap] = taps[tap];
    design_taps (band, (phase + 1.0) / WOPR_RESAMPLE_PHASES, taps);
    for (guint tap = 0; tap < WOPR_RESAMPLE_TAPS; tap++)
      phases[phase].slopes[tap] = taps[tap] - phases[phase].taps[tap];
  }
}

void
wopr_sinc_prepare (void)
{
  static gsize prepared;

  if (g_once_init_enter (&prepared)) {
    for (guint i = 0; i < N_FILTERS; i++)
      design_filter (exp2 (-0.5 * i), filters[i]);
    g_once_init_leave (&prepared, TRUE);
  }
}

const WoprResamplePhase *
wopr_sinc_for_step (gdouble step)
{
  gdouble max_step = FIRST_MAX_STEP;
  guint i = 0;

  for (; i + 1 < N_FILTERS && step > max_step; i++)
    max_step *= G_SQRT2;
  return filters[i];
}
