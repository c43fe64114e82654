#include "dsp/kernels/voice/sum.h"

void
wopr_voice_sum_c (const WoprSummands *summands, gfloat *const *outputs)
{
  for (guint s = 0; s < summands->n_signals; s++)
    for (guint i = 0; i < WOPR_PAN_OUTPUTS; i++)
      for (guint frame = 0; frame < WOPR_SUM_FRAMES; frame++)
        outputs[i][frame] += summands->signals[s].samples[frame] * summands->signals[s].gains[i];
}

WOPR_KERNEL_TABLE_AVX512 (WoprVoiceSum, wopr_voice_sum)
