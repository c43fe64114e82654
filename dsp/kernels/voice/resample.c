#include "dsp/kernels/voice/resample.h"

void
wopr_voice_resample_c (
    const WoprResampling *resampling, const gfloat *in, gfloat *out, guint frames)
{
  for (guint frame = 0; frame < frames; frame++) {
    WoprResamplePoint point = wopr_resample_point (resampling, in, frame);

    out[frame] = 0;
    for (guint tap = 0; tap < WOPR_RESAMPLE_TAPS; tap++)
      out[frame] +=
          point.in[tap] * (point.phase->taps[tap] + point.blend * point.phase->slopes[tap]);
  }
}

WOPR_KERNEL_TABLE (WoprVoiceResample, wopr_voice_resample)
