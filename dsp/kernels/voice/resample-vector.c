#include "dsp/kernels/voice/resample.h"

#include "dsp/kernels/voice/transpose.h"

/* The lanes add up to the frame. */
WOPR_INLINE WoprVec
weigh (WoprResamplePoint point)
{
  WoprVec sum = {0};

#pragma GCC unroll 4
  for (guint tap = 0; tap < WOPR_RESAMPLE_TAPS; tap += WOPR_LANES) {
    WoprVec taps = wopr_vec_load (point.phase->taps + tap) +
        point.blend * wopr_vec_load (point.phase->slopes + tap);

    sum += wopr_vec_load (point.in + tap) * taps;
  }
  return sum;
}

void
WOPR_VECTOR_NAME (wopr_voice_resample) (
    const WoprResampling *resampling, const gfloat *in, gfloat *out, guint frames)
{
  const WoprResampling own = *resampling;

  for (gsize frame = 0; frame < frames; frame += WOPR_LANES) {
    WoprVec weighed[WOPR_LANES];

#pragma GCC unroll 8
    for (guint lane = 0; lane < WOPR_LANES; lane++)
      weighed[lane] = weigh (wopr_resample_point (&own, in, frame + lane));
    wopr_vec_store (out + frame, sum_each (weighed));
  }
}
