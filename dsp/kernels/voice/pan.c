#include "dsp/kernels/voice/pan.h"

void
wopr_voice_pan_c (
    const WoprPanning *panning, const gfloat *samples, gfloat *const *outputs, guint frames)
{
  const gfloat *after = panning->decay->after;
  gfloat level = 1;

  for (guint frame = 0; frame < frames; frame++) {
    gfloat value = samples[frame] * level * after[frame % WOPR_DECAY_STRIDE];
    gfloat progress = (frame + 1.0F) / frames;

    for (guint i = 0; i < WOPR_PAN_OUTPUTS; i++)
      outputs[i][frame] +=
          value * (panning->from[i] + progress * (panning->to[i] - panning->from[i]));
    if ((frame + 1) % WOPR_DECAY_STRIDE == 0)
      level *= after[WOPR_DECAY_STRIDE];
  }
}

WOPR_KERNEL_TABLE (WoprVoicePan, wopr_voice_pan)
