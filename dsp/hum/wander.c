#include "dsp/hum/wander.h"

#include <string.h>

#include "dsp/core/random.h"

#define MAX_TERMS 4
#define ORDER 4 /* knots that a cubic piece depends on, and coefficients that it has */

/* The mean squares of a cubic B-spline over unit knots, and of its slope. */
#define SPLINE_POWER 0.4794
#define SPLINE_SLOPE_POWER (2.0 / 3.0)

typedef struct {
  guint64 key;
  gdouble knot_spacing, offset, gain;
  gint64 piece;
  gfloat *knots; /* a ring of ORDER rows, each with a knot for every curve */
} Term;

typedef struct {
  gdouble coefficient[ORDER][WOPR_PHASOR_GROUP];
} Cubics;

/* The curves share their knots' times. So from one knot of any term to the next, each whole curve
 * is a single cubic, and reading it costs three multiplications. */
struct WoprHumWander {
  guint n_curves, n_groups, n_terms;
  const guint *ids;
  Term terms[MAX_TERMS];
  gdouble valid_from, valid_until;
  Cubics *cubics; /* in time - valid_from */
};

static WoprHumWander *
wander_new (const WoprHumDomain *domain, guint64 key, const guint *ids, guint n_curves,
    guint n_terms, const gdouble *spacings, const gdouble *gains)
{
  WoprHumWander *wander = WOPR_HUM_NEW0 (domain, WoprHumWander, 1);
  gsize n_groups = wopr_phasor_groups (n_curves);

  *wander = (WoprHumWander){
      n_curves, n_groups, n_terms, ids, .cubics = WOPR_HUM_NEW0 (domain, Cubics, n_groups)};
  for (guint i = 0; i < n_terms; i++)
    wander->terms[i] = (Term){
        .key = wopr_hash (wopr_hash (key, i), 0),
        .knot_spacing = spacings[i],
        .offset = wopr_hash_uniform (wopr_hash (key, i), 1),
        .gain = gains[i],
        .piece = G_MININT64,
        .knots = WOPR_HUM_NEW0 (domain, gfloat, n_groups * ORDER * WOPR_PHASOR_GROUP),
    };
  return wander;
}

WoprHumWander *
wopr_hum_wander_new_drift (
    const WoprHumDomain *domain, guint64 key, const guint *ids, guint n_curves)
{
  static const gdouble spacings[] = {1.0 / 3, 1, 3, 9}, powers[] = {0.2, 0.3, 0.35, 0.15};
  gdouble gains[G_N_ELEMENTS (spacings)];

  for (guint i = 0; i < G_N_ELEMENTS (gains); i++)
    gains[i] = spacings[i] * sqrt (powers[i] / SPLINE_SLOPE_POWER);
  return wander_new (domain, key, ids, n_curves, G_N_ELEMENTS (gains), spacings, gains);
}

WoprHumWander *
wopr_hum_wander_new_shimmer (
    const WoprHumDomain *domain, guint64 key, const guint *ids, guint n_curves)
{
  const gdouble gains[] = {sqrt (0.3 / SPLINE_POWER), sqrt (0.7 / SPLINE_POWER)};

  return wander_new (
      domain, key, ids, n_curves, G_N_ELEMENTS (gains), (gdouble[]){0.25, 1.5}, gains);
}

static gfloat *
knot_row (const WoprHumWander *wander, const Term *term, gint64 knot)
{
  return term->knots + (guint64) knot % ORDER * wander->n_groups * WOPR_PHASOR_GROUP;
}

static void
move_to_piece (const WoprHumWander *wander, Term *term, gint64 piece)
{
  for (gint64 knot = piece; knot < piece + ORDER; knot++) {
    guint64 key = wopr_hash (term->key, knot);
    gfloat *row = knot_row (wander, term, knot);

    if (knot >= term->piece && knot < term->piece + ORDER)
      continue;
    for (guint curve = 0; curve < wander->n_curves; curve++)
      row[curve] = (gfloat) wopr_hash_normal (key, wander->ids[curve]);
  }
  term->piece = piece;
}

static gdouble
piece_start (const Term *term, gint64 piece)
{
  return ((gdouble) piece - term->offset) * term->knot_spacing;
}

/* Adds one knot of each curve, times its basis function written about valid_from. */
static void
add_knot (WoprHumWander *wander, const Term *term, guint knot)
{
  static const gdouble basis[ORDER][ORDER] = {
      {1, -3, 3, -1}, {4, 0, -6, 3}, {1, 3, 3, -3}, {0, 0, 0, 1}};
  const gdouble *b = basis[knot];
  const gfloat *row = knot_row (wander, term, term->piece + knot);
  gdouble pace = 1 / term->knot_spacing, gain = term->gain / 6;
  gdouble x = (wander->valid_from - piece_start (term, term->piece)) * pace;
  gdouble shifted[ORDER] = {
      gain * (b[0] + x * (b[1] + x * (b[2] + x * b[3]))),
      gain * pace * (b[1] + x * (2 * b[2] + x * 3 * b[3])),
      gain * pace * pace * (b[2] + x * 3 * b[3]),
      gain * pace * pace * pace * b[3],
  };

  if (wander->n_curves == 1) {
    for (guint power = 0; power < ORDER; power++)
      wander->cubics->coefficient[power][0] += shifted[power] * row[0];
    return;
  }
  for (gsize group = 0; group < wander->n_groups; group++)
    for (guint power = 0; power < ORDER; power++)
      for (guint i = 0; i < WOPR_PHASOR_GROUP; i++)
        wander->cubics[group].coefficient[power][i] +=
            shifted[power] * row[group * WOPR_PHASOR_GROUP + i];
}

static void
fit_cubics (WoprHumWander *wander, gdouble time)
{
  wander->valid_from = -G_MAXDOUBLE;
  wander->valid_until = G_MAXDOUBLE;
  for (Term *term = wander->terms; term < wander->terms + wander->n_terms; term++) {
    move_to_piece (wander, term, (gint64) floor (time / term->knot_spacing + term->offset));
    wander->valid_from = fmax (wander->valid_from, piece_start (term, term->piece));
    wander->valid_until = fmin (wander->valid_until, piece_start (term, term->piece + 1));
  }
  memset (wander->cubics, 0, wander->n_groups * sizeof (Cubics));
  for (guint i = 0; i < wander->n_terms; i++)
    for (guint knot = 0; knot < ORDER; knot++)
      add_knot (wander, &wander->terms[i], knot);
}

static inline gdouble
evaluate (const Cubics *cubics, guint curve, gdouble x)
{
  const gdouble (*c)[WOPR_PHASOR_GROUP] = cubics->coefficient;

  return c[0][curve] + x * (c[1][curve] + x * (c[2][curve] + x * c[3][curve]));
}

static void
evaluate_group (const Cubics *restrict cubics, gdouble x, gdouble *restrict values)
{
  for (guint i = 0; i < WOPR_PHASOR_GROUP; i++)
    values[i] = evaluate (cubics, i, x);
}

/* Returns the time as the cubics take it. */
static inline gdouble
move_to (WoprHumWander *wander, gdouble time)
{
  if (time < wander->valid_from || time >= wander->valid_until)
    fit_cubics (wander, time);
  return time - wander->valid_from;
}

void
wopr_hum_wander_read (WoprHumWander *wander, gdouble time, gdouble *values)
{
  gdouble x = move_to (wander, time);

  for (gsize group = 0; group < wander->n_groups; group++)
    evaluate_group (&wander->cubics[group], x, values + group * WOPR_PHASOR_GROUP);
}

gdouble
wopr_hum_wander_read_first (WoprHumWander *wander, gdouble time)
{
  return evaluate (wander->cubics, 0, move_to (wander, time));
}
