#include "dsp/kernels/hum/feedback.h"

void
wopr_damping_design (WoprDamping *damping, gdouble share)
{
  gdouble kept = 1;

  *damping = (WoprDamping){.share = (gfloat) share};
  for (guint age = 0; age < WOPR_DAMPING_SPAN; age++) {
    for (guint input = 0; input + age < WOPR_DAMPING_SPAN; input++)
      damping->from_input[input][input + age] = (gfloat) (share * kept);
    kept *= 1 - share;
    damping->from_state[age] = (gfloat) kept;
  }
}

gfloat
wopr_feedback_c (const WoprDamping *damping, gfloat *state, const gfloat *dry, const gfloat *repeat,
    const gfloat *gain, gfloat *out)
{
  gfloat energy = 0;

  for (guint i = 0; i < WOPR_PHASOR_FRAMES; i++) {
    *state += damping->share * (repeat[i] - *state);
    out[i] = dry[i] + gain[i] * *state;
    energy += out[i] * out[i];
  }
  return energy;
}

WOPR_KERNEL_TABLE (WoprFeedbackFunc, wopr_feedback)
