/* Floats to 16-bit integers, rounded and clipped to the same bytes as GstAudioConverter gives with
 * no dither. That makes four passes, through doubles, and costs more than the whole hum. */
#pragma once

#include "dsp/kernels/simd.h"

#include <string.h>

#define WOPR_QUANTIZE_MAX (G_MAXINT16 * 0x1p-15F)

static inline void
wopr_quantize_one (gfloat in, guint8 *out)
{
  gint32 wide = (gint32) (MIN (MAX (in, -1), WOPR_QUANTIZE_MAX) * 0x1p31F);
  gint16 sample = (gint16) ((wide + 0x8000) >> 16);

  memcpy (out, &sample, sizeof sample);
}

/* `out` need not be aligned. */
typedef void WoprQuantizeFunc (const gfloat *in, guint8 *out, gsize n_samples);
WOPR_KERNEL_DECLARE (WoprQuantizeFunc, wopr_quantize);
