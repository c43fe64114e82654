#include "dsp/kernels/voice/clip.h"

#include "dsp/kernels/voice/vector-math.h"

void
WOPR_VECTOR_NAME (wopr_voice_clip) (gfloat *row, guint frames)
{
  for (gsize frame = 0; frame < frames; frame += WOPR_LANES) {
    WoprVec value = wopr_vec_load (row + frame);
    WoprVec power = vec_exp2 (wopr_vec_abs (value) * (gfloat) (-2 / G_LN2));
    WoprVec size = (1.0F - power) / (1.0F + power);

    wopr_vec_store (row + frame, (WoprVec) ((WoprVecInt) size | ((WoprVecInt) value & G_MININT32)));
  }
}
