/* State-variable filters, side by side. The trapezoidal form (Vadim Zavalishin's, as Andrew Simper
 * arranged it) has the response of the cookbook's biquads, but keeps its precision in floats, and
 * is stable on any straight line between two tunings. For each frame:
 *
 *   rise = in - low
 *   out = RISE_OUT × rise + BAND_OUT × band + LOW_OUT × low
 *   band, low += TURN × rise - LEAK × band, TURN × band + PULL × rise */
#pragma once

#include "dsp/kernels/simd.h"

#define WOPR_SVF_MAX_FILTERS 16

enum {
  WOPR_SVF_LEAK,
  WOPR_SVF_TURN,
  WOPR_SVF_PULL,
  WOPR_SVF_RISE_OUT,
  WOPR_SVF_BAND_OUT,
  WOPR_SVF_LOW_OUT,
  WOPR_SVF_N_FACTORS,
};

/* Sixteen floats in a row, which vectors load four at a time. */
typedef struct {
  gfloat band, low;
  gfloat factors[WOPR_SVF_N_FACTORS]; /* at the first frame */
  gfloat changes[WOPR_SVF_N_FACTORS]; /* over all the frames */
  gfloat padding[2];
} WoprSvf;

typedef struct {
  guint n_filters;
  gboolean sweeps; /* FALSE promises that every change is 0 */
  WoprSvf *filters[WOPR_SVF_MAX_FILTERS];
  gfloat *signals[WOPR_SVF_MAX_FILTERS];
} WoprSvfBatch;

/* Filters each signal in place, and changes only `band` and `low`. It may overwrite the batch's
 * unused entries. */
typedef void WoprSvfRun (WoprSvfBatch *batch, guint frames);
WOPR_KERNEL_DECLARE (WoprSvfRun, wopr_svf_run);
