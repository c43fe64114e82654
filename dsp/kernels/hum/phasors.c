#include "dsp/kernels/hum/phasors.h"

#include "dsp/core/units.h"

static void
add_phasor (const WoprPhasors *phasors, const WoprPhasorMix *mix, guint i, gdouble *sums)
{
  gdouble gain = mix->left[i] * exp ((gdouble) phasors->level[i]);
  gdouble growth = exp ((gdouble) phasors->level_step[i]);
  gdouble sine = gain * sin (WOPR_TAU * phasors->phase_turns[i]);
  gdouble cosine = gain * cos (WOPR_TAU * phasors->phase_turns[i]);
  gdouble step_sine = growth * sin (WOPR_TAU * phasors->step_turns[i]);
  gdouble step_cosine = growth * cos (WOPR_TAU * phasors->step_turns[i]);

  for (guint frame = 0; frame < WOPR_PHASOR_FRAMES; frame++) {
    gdouble next_sine = sine * step_cosine + cosine * step_sine;

    sums[2 * frame] += sine;
    sums[2 * frame + 1] += mix->right_sin[i] * sine + mix->right_cos[i] * cosine;
    cosine = cosine * step_cosine - sine * step_sine;
    sine = next_sine;
  }
}

void
wopr_phasors_c (const WoprPhasors *phasors, const WoprPhasorMix *mix, guint n_groups, gfloat *out)
{
  gdouble sums[2 * WOPR_PHASOR_FRAMES] = {0};

  for (guint group = 0; group < n_groups; group++)
    for (guint i = 0; i < WOPR_PHASOR_GROUP; i++)
      if (mix[group].left[i] != 0)
        add_phasor (&phasors[group], &mix[group], i, sums);
  for (guint i = 0; i < G_N_ELEMENTS (sums); i++)
    out[i] = (gfloat) sums[i];
}

WOPR_KERNEL_TABLE (WoprPhasorsFunc, wopr_phasors)
