/* The peak of the last 50 ms, kept in slices of 5 ms. */
#pragma once

#include <glib.h>

#define WOPR_METER_SLICES 10
#define WOPR_METER_SLICES_PER_S 200

/* All zeros is silent. */
typedef struct {
  guint64 slices[WOPR_METER_SLICES];
  gfloat peaks[WOPR_METER_SLICES];
} WoprMeter;

static inline guint64
wopr_meter_slice_at (gdouble time_s)
{
  return (guint64) (gint64) (time_s * WOPR_METER_SLICES_PER_S + 1e-6);
}

static inline void
wopr_meter_add (WoprMeter *meter, guint64 slice, gfloat peak)
{
  guint i = slice % WOPR_METER_SLICES;

  meter->peaks[i] = meter->slices[i] == slice ? MAX (meter->peaks[i], peak) : peak;
  meter->slices[i] = slice;
}

static inline gfloat
wopr_meter_read (const WoprMeter *meter, guint64 slice)
{
  gfloat peak = 0;

  for (guint i = 0; i < WOPR_METER_SLICES; i++)
    if (meter->slices[i] + WOPR_METER_SLICES > slice)
      peak = MAX (peak, meter->peaks[i]);
  return peak;
}
