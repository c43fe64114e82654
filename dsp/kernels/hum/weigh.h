/* A weighted sum of rows of doubles, which both fits the wanders' cubics and reads them. */
#pragma once

#include "dsp/kernels/simd.h"

#define WOPR_WEIGH_ROWS 4
#define WOPR_WEIGH_COLUMNS (WOPR_MAX_LANES / 2)

/* The rows are adjacent. Their number and `length` are multiples of the numbers above. */
typedef void WoprWeighFunc (
    const gdouble *weights, const gdouble *rows, gsize n_rows, gsize length, gdouble *out);

WOPR_KERNEL_DECLARE (WoprWeighFunc, wopr_weigh);
