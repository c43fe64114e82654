/* The peaks of a spectrum. */
#pragma once

#include <glib.h>

typedef struct {
  gdouble bin; /* between two, as a rule */
  gdouble power, height;
} WoprPeak;

/* Those from bin `from` up to `to` that are `min_height` times the floor, as WoprPeak, from the
 * strongest. Each is the highest within two bins, which must exist, and its power is theirs. */
GArray *wopr_find_peaks (
    const gdouble *power, const gdouble *floor, guint from, guint to, gdouble min_height);
