#include "cli/fit/series.h"

#include "cli/fit/numbers.h"

#define N_STRONGEST_LINES 16
#define MAX_CANDIDATE_HARMONIC 48
#define MAX_SIGMAS 3.0

/* The chance, before looking, that a line belongs to the series. */
#define PRIOR 0.3

/* Without this, two series would pass for one with a low fundamental and few of its harmonics. */
#define MISSING_HARMONIC_COST 0.3

/* A whole fraction of the fundamental replaces it if the other lines give this much evidence. */
#define MAX_DIVISOR 6
#define DIVISOR_EVIDENCE 9.0

guint
wopr_line_harmonic (const WoprLine *line, gdouble fundamental_hz)
{
  gdouble harmonic = round (line->freq_hz / fundamental_hz);

  return fabs (line->freq_hz - harmonic * fundamental_hz) < MAX_SIGMAS * line->error_hz
      ? (guint) harmonic
      : 0;
}

/* A match is worth the less, the closer the harmonics lie: so half the true fundamental loses. A
 * miss costs little, as a machine has many sources. */
static gdouble
evidence_of_line (const WoprLine *line, gdouble fundamental_hz)
{
  gdouble harmonic = fmax (round (line->freq_hz / fundamental_hz), 1);
  gdouble sigmas = (line->freq_hz - harmonic * fundamental_hz) / line->error_hz;
  gdouble odds = fundamental_hz / (line->error_hz * sqrt (WOPR_TAU));

  if (fabs (sigmas) > MAX_SIGMAS)
    return log (1 - PRIOR);
  return log (1 - PRIOR + PRIOR * odds * exp (-sigmas * sigmas / 2));
}

/* Least squares, line by line from the lowest, so that each guess is good enough for the next. */
static gdouble
refine (const GArray *lines, const WoprLine *first, guint first_harmonic)
{
  gdouble weight = wopr_square (first_harmonic / first->error_hz);
  gdouble freq_hz = first->freq_hz / first_harmonic;

  for (guint i = 0; i < lines->len; i++) {
    const WoprLine *line = &g_array_index (lines, WoprLine, i);
    guint harmonic = wopr_line_harmonic (line, freq_hz);
    gdouble own_weight = wopr_square (harmonic / line->error_hz);

    if (harmonic > 0) {
      weight += own_weight;
      freq_hz += (line->freq_hz / harmonic - freq_hz) * own_weight / weight;
    }
  }
  return freq_hz;
}

/* The best run of neighbouring lines counts, so that a series need not span the whole spectrum.
 * Harmonics of `known_hz`, unless it is 0, are left out. */
static gdouble
evidence_of_series (const GArray *lines, gdouble fundamental_hz, gdouble known_hz)
{
  gdouble run = 0, best = 0;
  guint latest = 0;

  for (guint i = 0; i < lines->len; i++) {
    const WoprLine *line = &g_array_index (lines, WoprLine, i);
    guint harmonic = wopr_line_harmonic (line, fundamental_hz);

    if (harmonic > latest) {
      run = fmax (run - MISSING_HARMONIC_COST * (harmonic - latest - 1), 0);
      latest = harmonic;
    }
    if (known_hz == 0 || wopr_line_harmonic (line, known_hz) == 0)
      run = fmax (run + line->weight * evidence_of_line (line, fundamental_hz), 0);
    best = fmax (best, run);
  }
  return best;
}

gdouble
wopr_divide_fundamental (const GArray *lines, gdouble fundamental_hz, gdouble lowest_hz)
{
  gdouble best_hz = fundamental_hz, most = DIVISOR_EVIDENCE;

  for (guint divisor = 2; divisor <= MAX_DIVISOR && fundamental_hz / divisor >= lowest_hz;
       divisor++) {
    gdouble evidence = evidence_of_series (lines, fundamental_hz / divisor, fundamental_hz);

    if (evidence > most) {
      most = evidence;
      best_hz = fundamental_hz / divisor;
    }
  }
  return best_hz;
}

static gint
compare_freqs (gconstpointer a, gconstpointer b)
{
  const WoprLine *first = a, *second = b;

  return (first->freq_hz > second->freq_hz) - (first->freq_hz < second->freq_hz);
}

static gint
compare_strengths (gconstpointer a, gconstpointer b)
{
  const WoprLine *first = a, *second = b;

  return (first->strength < second->strength) - (first->strength > second->strength);
}

WoprSeries
wopr_find_series (GArray *lines, gdouble lowest_hz)
{
  WoprLine strongest[N_STRONGEST_LINES];
  guint n_strongest = MIN (lines->len, N_STRONGEST_LINES);
  WoprSeries best = {0};

  g_array_sort (lines, compare_strengths);
  for (guint i = 0; i < n_strongest; i++)
    strongest[i] = g_array_index (lines, WoprLine, i);
  g_array_sort (lines, compare_freqs);
  for (const WoprLine *line = strongest; line < strongest + n_strongest; line++)
    for (guint k = 1; k <= MAX_CANDIDATE_HARMONIC && line->freq_hz / k >= lowest_hz; k++) {
      gdouble freq_hz = refine (lines, line, k);
      gdouble evidence = evidence_of_series (lines, freq_hz, 0);

      if (evidence > best.evidence)
        best = (WoprSeries){freq_hz, evidence};
    }
  return best;
}
