#include "dsp/kernels/hum/feedback.h"

void
wopr_damping_design (WoprDamping *damping, gdouble share)
{
  gdouble kept = 1;

  damping->share = (gfloat) share;
  for (guint age = 0; age < WOPR_MAX_LANES; age++) {
    kept *= 1 - share;
    damping->kept[age] = (gfloat) kept;
  }
}

gboolean
wopr_feedback_c (const WoprFeedback *feedback, gfloat *state, const gfloat *dry,
    const gfloat *repeat, gfloat *to_line, gfloat *heard)
{
  gboolean has_sound = FALSE;

  for (guint i = 0; i < WOPR_PHASOR_FRAMES; i++) {
    *state += feedback->damping.share * (repeat[i] - *state);
    to_line[i] = dry[i] + feedback->feedback_gains[i] * *state;
    heard[i] = dry[i] + feedback->repeat_gains[i] * repeat[i];
    has_sound |= fabsf (to_line[i]) >= WOPR_FEEDBACK_SILENT;
  }
  return has_sound;
}

WOPR_KERNEL_TABLE_AVX512 (WoprFeedbackFunc, wopr_feedback)
