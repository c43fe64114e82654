/* A clip's mean spectrum, by Welch's method, in bins of 1 Hz. */
#pragma once

#include "cli/fit/clip.h"

/* What is fitted. */
#define WOPR_FIT_LOW_HZ 10
#define WOPR_FIT_HIGH_HZ 20000

typedef struct {
  gdouble power[WOPR_FIT_BINS]; /* the mean of the two channels' */
  gdouble cross[WOPR_FIT_BINS]; /* the part of it that they have in common */
  gdouble balance;              /* their powers' geometric mean over their arithmetic mean */
  guint n_windows;
  gfloat *windows; /* each window's own power, in rows of WOPR_FIT_BINS */
} WoprSpectrum;

WoprSpectrum *wopr_spectrum_new (const WoprClip *clip);
void wopr_spectrum_free (WoprSpectrum *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprSpectrum, wopr_spectrum_free)

/* The level between the tones, for each bin. */
gdouble *wopr_spectrum_floor (const WoprSpectrum *self);

/* How many windows count around a bin up to WOPR_FIT_HIGH_HZ: few, if a gust outweighs the rest. */
gdouble wopr_spectrum_count_averages (const WoprSpectrum *self, guint bin);

/* Between left and right. */
gdouble wopr_spectrum_correlation (const WoprSpectrum *self);
