#include "dsp/kernels/voice/noise.h"

#include "dsp/kernels/voice/vector-math.h"

void
WOPR_VECTOR_NAME (wopr_voice_noise) (guint32 place, gfloat peak, gfloat *out, guint frames)
{
  WoprVecBits places = place + vec_lane_bits ();

  for (gsize frame = 0; frame < frames; frame += WOPR_LANES, places += WOPR_LANES) {
    WoprVecBits bits = (places ^ (places >> 16)) * WOPR_NOISE_FIRST_FACTOR;

    bits = (bits ^ (bits >> 15)) * WOPR_NOISE_SECOND_FACTOR;
    wopr_vec_store (out + frame, vec_from_int ((WoprVecInt) bits) * (peak * 0x1p-31F));
  }
}
