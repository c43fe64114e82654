#include "dsp/kernels/common/quantize.h"
#include "dsp/kernels/vector.h"

typedef gint16 Samples __attribute__ ((vector_size (WOPR_LANES * sizeof (gint16))));

void
WOPR_VECTOR_NAME (wopr_quantize) (const gfloat *in, guint8 *out, gsize n_samples)
{
  const WoprVec least = wopr_vec_splat (-1), most = wopr_vec_splat (WOPR_QUANTIZE_MAX);
  gsize i = 0;

#pragma GCC unroll 2
  for (; i + WOPR_LANES <= n_samples; i += WOPR_LANES) {
    WoprVec clipped = wopr_vec_min (wopr_vec_max (wopr_vec_load (in + i), least), most);
    WoprVecInt wide = __builtin_convertvector(clipped * 0x1p31F, WoprVecInt);
    Samples samples = __builtin_convertvector((wide + 0x8000) >> 16, Samples);

    memcpy (out + i * sizeof (gint16), &samples, sizeof samples);
  }
  for (; i < n_samples; i++)
    wopr_quantize_one (in[i], out + i * sizeof (gint16));
}
