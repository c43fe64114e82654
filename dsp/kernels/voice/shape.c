#include "dsp/kernels/voice/shape.h"

#include <math.h>

void
wopr_voice_shape_c (const WoprShape *shape, gfloat *samples, guint frames)
{
  for (guint frame = 0; frame < frames; frame++) {
    gfloat rise = MIN ((frame - shape->start) * shape->rise_slope, shape->top);
    gfloat fall = exp2f (MIN (shape->fall_start - frame, 0) * shape->halvings);
    gfloat fade = MIN ((shape->end - frame) * shape->fade_slope, 1);

    samples[frame] *= fade > 0 ? rise * fall * powf (fade, shape->fade_curve) : 0;
  }
}

WOPR_KERNEL_TABLE_AVX512 (WoprVoiceShape, wopr_voice_shape)
