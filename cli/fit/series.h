/* Finds the fundamental of the harmonic series that best explains some lines of a spectrum. */
#pragma once

#include <glib.h>

typedef struct {
  gdouble freq_hz, error_hz; /* a standard deviation */
  gdouble strength;          /* in any unit: candidate fundamentals come from the strongest */
  gdouble weight;            /* of its evidence, up to 1 */
} WoprLine;

typedef struct {
  gdouble freq_hz;
  gdouble evidence; /* the logarithm of the odds against chance; 0 if nothing was found */
} WoprSeries;

/* `lines` is of WoprLine, and is put in order of frequency. */
WoprSeries wopr_find_series (GArray *lines, gdouble lowest_hz);

/* The whole fraction of a fundamental that the remaining lines call for, or the fundamental itself.
 * Mains hum is mostly even harmonics, which make twice its frequency the best series. */
gdouble wopr_divide_fundamental (const GArray *lines, gdouble fundamental_hz, gdouble lowest_hz);

/* The harmonic of `fundamental_hz` that the line is, or 0. */
guint wopr_line_harmonic (const WoprLine *line, gdouble fundamental_hz);
