#include "dsp/kernels/hum/phasors.h"

static void
add_phasor (
    const WoprPhasors *phasors, const WoprPhasorMix *mix, guint i, guint channels, gdouble *sums)
{
  gdouble gain = mix->sine[i] * exp ((gdouble) phasors->level[i]);
  gdouble growth = exp ((gdouble) phasors->level_step[i]);
  gdouble sine = gain * sin (WOPR_TAU * phasors->phase_turns[i]);
  gdouble cosine = gain * cos (WOPR_TAU * phasors->phase_turns[i]);
  gdouble step_sine = growth * sin (WOPR_TAU * phasors->step_turns[i]);
  gdouble step_cosine = growth * cos (WOPR_TAU * phasors->step_turns[i]);

  for (guint frame = 0; frame < WOPR_PHASOR_FRAMES; frame++) {
    gdouble next_sine = sine * step_cosine + cosine * step_sine;

    sums[frame] += sine;
    for (guint c = 1; c < channels; c++)
      sums[c * WOPR_PHASOR_FRAMES + frame] += mix[c].sine[i] * sine + mix[c].cosine[i] * cosine;
    cosine = cosine * step_cosine - sine * step_sine;
    sine = next_sine;
  }
}

void
wopr_phasors_c (const WoprPhasors *phasors, const WoprPhasorMix *mix, guint n_groups,
    guint channels, gfloat *out, gsize stride)
{
  gdouble sums[WOPR_MAX_CHANNELS * WOPR_PHASOR_FRAMES] = {0};

  for (guint group = 0; group < n_groups; group++, mix += channels)
    for (guint i = 0; i < WOPR_PHASOR_GROUP; i++)
      if (mix->sine[i] != 0)
        add_phasor (&phasors[group], mix, i, channels, sums);
  for (guint i = 0; i < channels * WOPR_PHASOR_FRAMES; i++)
    out[i / WOPR_PHASOR_FRAMES * stride + i % WOPR_PHASOR_FRAMES] = (gfloat) sums[i];
}

WOPR_KERNEL_TABLE (WoprPhasorsFunc, wopr_phasors)
