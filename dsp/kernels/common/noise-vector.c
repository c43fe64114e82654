#include "dsp/kernels/common/noise.h"

#include "dsp/kernels/common/vector-noise.h"

void
WOPR_VECTOR_NAME (wopr_noise) (guint32 place, gfloat *out, guint frames)
{
  WoprVecBits places = place + wopr_vec_lane_bits ();

  for (gsize frame = 0; frame < frames; frame += WOPR_LANES, places += WOPR_LANES)
    wopr_vec_store (out + frame, vec_noise (places));
}
