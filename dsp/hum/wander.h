/* Smooth, bounded, aperiodic random curves that can be read at any time. Each is a sum of terms,
 * and each term a cubic B-spline over hashed knots. */
#pragma once

#include "dsp/hum/domain.h"

/* The mean square of a cubic B-spline over unit knots. */
#define WOPR_HUM_SPLINE_POWER 0.4794

/* For each term of a shimmer, the time between its knots and its share of the power. */
#define WOPR_HUM_SHIMMER_TERMS 2
extern const gdouble wopr_hum_shimmer_spacings[WOPR_HUM_SHIMMER_TERMS];
extern const gdouble wopr_hum_shimmer_powers[WOPR_HUM_SHIMMER_TERMS];

typedef struct WoprHumWander WoprHumWander;

/* These borrow `ids`, one for each curve. Curves with the same key and id are the same. */

/* Its slope has an RMS of 1, and a correlation time of 1. */
WoprHumWander *wopr_hum_wander_new_drift (
    const WoprHumDomain *domain, guint64 key, const guint *ids, guint n_curves);

/* Its value has an RMS of 1, and a correlation time of 1. */
WoprHumWander *wopr_hum_wander_new_shimmer (
    const WoprHumDomain *domain, guint64 key, const guint *ids, guint n_curves);

/* Writes the values of the curves, whose number must be a multiple of WOPR_WEIGH_COLUMNS. */
void wopr_hum_wander_read (WoprHumWander *wander, gdouble time, gdouble *values);

gdouble wopr_hum_wander_read_first (WoprHumWander *wander, gdouble time);
