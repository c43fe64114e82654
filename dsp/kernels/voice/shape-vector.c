#include "dsp/kernels/voice/shape.h"

#include "dsp/kernels/voice/vector-math.h"

/* In two passes, because a CPU overlaps short chains of arithmetic better than long ones. */
void
WOPR_VECTOR_NAME (wopr_voice_shape) (const WoprShape *shape, gfloat *samples, guint frames)
{
  const WoprShape own = *shape;
  const WoprVec zero = {0};
  WoprVec time = wopr_vec_lane_numbers ();
  gfloat octaves[WOPR_SHAPE_MAX_FRAMES];

  for (gsize frame = 0; frame < frames; frame += WOPR_LANES, time += WOPR_LANES) {
    WoprVec rise = wopr_vec_min ((time - own.start) * own.rise_slope, wopr_vec_splat (own.top));
    WoprVec fall = wopr_vec_min (own.fall_start - time, zero) * own.halvings;
    WoprVec fade = vec_clamp ((own.end - time) * own.fade_slope, 0, 1);

    if (own.fade_curve != 1) {
      fall += own.fade_curve * vec_log2 (fade);
      fade = wopr_vec_select (fade > 0, wopr_vec_splat (1), zero);
    }
    wopr_vec_store (octaves + frame, fall);
    wopr_vec_store (samples + frame, wopr_vec_load (samples + frame) * rise * fade);
  }
  for (gsize frame = 0; frame < frames; frame += WOPR_LANES)
    wopr_vec_store (samples + frame,
        wopr_vec_load (samples + frame) * vec_exp2 (wopr_vec_load (octaves + frame)));
}
