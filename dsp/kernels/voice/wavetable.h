/* One cycle of a wave, to be read with linear interpolation. */
#pragma once

#include <glib.h>

typedef struct {
  const gfloat *samples; /* 2^bits and the first again. NULL is a sine, which needs no table */
  guint bits;
} WoprWaveTable;
