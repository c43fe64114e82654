/* Floats to 16-bit integers, rounded and clipped to the same bytes as GstAudioConverter gives with
 * no dither. That makes four passes, through doubles, and costs more than the whole hum. */
#pragma once

#include "dsp/kernels/simd.h"

#define WOPR_QUANTIZE_MAX (G_MAXINT16 * 0x1p-15F)

/* `out` need not be aligned. */
typedef void WoprQuantizeFunc (const gfloat *in, guint8 *out, gsize n_samples);
WOPR_KERNEL_DECLARE (WoprQuantizeFunc, wopr_quantize);
