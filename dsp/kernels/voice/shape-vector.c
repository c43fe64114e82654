#include "dsp/kernels/voice/shape.h"

#include "dsp/kernels/voice/vector-math.h"

WOPR_INLINE void
apply (WoprShape shape, gboolean is_curved, gfloat *row, guint frames)
{
  const WoprVec zero = {0};
  WoprVec time = wopr_vec_lane_numbers ();

  for (gsize frame = 0; frame < frames; frame += WOPR_LANES, time += WOPR_LANES) {
    WoprVec rise =
        wopr_vec_min ((time - shape.start) * shape.rise_slope, wopr_vec_splat (shape.top));
    WoprVec octaves = wopr_vec_min (shape.fall_start - time, zero) * shape.halvings;
    WoprVec fade = vec_clamp ((shape.end - time) * shape.fade_slope, 0, 1);

    if (is_curved) {
      octaves += shape.fade_curve * vec_log2 (fade);
      fade = wopr_vec_select (fade > 0, wopr_vec_splat (1), zero);
    }
    wopr_vec_store (row + frame, wopr_vec_load (row + frame) * rise * fade * vec_exp2 (octaves));
  }
}

void
WOPR_VECTOR_NAME (wopr_voice_shape) (const WoprShape *shape, gfloat *row, guint frames)
{
  if (shape->fade_curve != 1)
    apply (*shape, TRUE, row, frames);
  else
    apply (*shape, FALSE, row, frames);
}
