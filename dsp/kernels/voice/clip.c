#include "dsp/kernels/voice/clip.h"

#include <math.h>

void
wopr_voice_clip_c (gfloat *row, guint frames)
{
  for (guint frame = 0; frame < frames; frame++)
    row[frame] = tanhf (row[frame]);
}

WOPR_KERNEL_TABLE (WoprVoiceClip, wopr_voice_clip)
