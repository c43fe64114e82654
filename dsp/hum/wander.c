#include "dsp/hum/wander.h"

#include <string.h>

#include "dsp/core/random.h"

#define MAX_TERMS 4
#define ORDER 4 /* knots that a cubic piece depends on, and coefficients that it has */

/* The mean squares of a cubic B-spline over unit knots, and of its slope. */
#define SPLINE_POWER 0.4794
#define SPLINE_SLOPE_POWER (2.0 / 3.0)

/* Of curves, side by side. */
#define PAIR 2
typedef gdouble Pair
    __attribute__ ((vector_size (PAIR * sizeof (gdouble)), aligned (sizeof (gdouble))));

typedef struct {
  guint64 key;
  gdouble knot_spacing, offset, gain;
  gint64 piece;
  gdouble *knots; /* a ring of ORDER rows, each with a knot for every curve */
} Term;

typedef struct {
  Pair coefficient[ORDER];
} Cubics;

/* The curves share their knots' times. So from one knot of any term to the next, each whole curve
 * is a single cubic, and reading it costs three multiplications. */
struct WoprHumWander {
  guint n_curves, n_pairs, n_terms;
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
  gsize n_pairs = (n_curves + 1) / PAIR;

  *wander = (WoprHumWander){
      n_curves, n_pairs, n_terms, ids, .cubics = WOPR_HUM_NEW0 (domain, Cubics, n_pairs)};
  for (guint i = 0; i < n_terms; i++)
    wander->terms[i] = (Term){
        .key = wopr_hash (wopr_hash (key, i), 0),
        .knot_spacing = spacings[i],
        .offset = wopr_hash_uniform (wopr_hash (key, i), 1),
        .gain = gains[i],
        .piece = G_MININT64,
        .knots = WOPR_HUM_NEW0 (domain, gdouble, n_pairs * ORDER * PAIR),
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

static gdouble *
knot_row (const WoprHumWander *wander, const Term *term, gint64 knot)
{
  return term->knots + (guint64) knot % ORDER * wander->n_pairs * PAIR;
}

static void
move_to_piece (const WoprHumWander *wander, Term *term, gint64 piece)
{
  for (gint64 knot = piece; knot < piece + ORDER; knot++) {
    guint64 key = wopr_hash (term->key, knot);
    gdouble *row = knot_row (wander, term, knot);

    if (knot >= term->piece && knot < term->piece + ORDER)
      continue;
    for (guint curve = 0; curve < wander->n_curves; curve++)
      row[curve] = wopr_hash_normal (key, wander->ids[curve]);
  }
  term->piece = piece;
}

static gdouble
piece_start (const Term *term, gint64 piece)
{
  return ((gdouble) piece - term->offset) * term->knot_spacing;
}

/* weights[power][knot]: each knot's basis function, written about valid_from. */
static void
shift_basis (const WoprHumWander *wander, const Term *term, gdouble weights[ORDER][ORDER])
{
  static const gdouble basis[ORDER][ORDER] = {
      {1, -3, 3, -1}, {4, 0, -6, 3}, {1, 3, 3, -3}, {0, 0, 0, 1}};
  gdouble pace = 1 / term->knot_spacing, gain = term->gain / 6;
  gdouble x = (wander->valid_from - piece_start (term, term->piece)) * pace;

  for (guint knot = 0; knot < ORDER; knot++) {
    const gdouble *b = basis[knot];

    weights[0][knot] = gain * (b[0] + x * (b[1] + x * (b[2] + x * b[3])));
    weights[1][knot] = gain * pace * (b[1] + x * (2 * b[2] + x * 3 * b[3]));
    weights[2][knot] = gain * pace * pace * (b[2] + x * 3 * b[3]);
    weights[3][knot] = gain * pace * pace * pace * b[3];
  }
}

static void
add_term (WoprHumWander *wander, const Term *term)
{
  const Pair *rows[ORDER];
  gdouble weights[ORDER][ORDER];

  shift_basis (wander, term, weights);
  for (guint knot = 0; knot < ORDER; knot++)
    rows[knot] = (const Pair *) knot_row (wander, term, term->piece + knot);
  for (guint power = 0; power < ORDER; power++) {
    const gdouble a = weights[power][0], b = weights[power][1];
    const gdouble c = weights[power][2], d = weights[power][3];

    for (gsize i = 0; i < wander->n_pairs; i++)
      wander->cubics[i].coefficient[power] +=
          a * rows[0][i] + b * rows[1][i] + c * rows[2][i] + d * rows[3][i];
  }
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
  memset (wander->cubics, 0, wander->n_pairs * sizeof (Cubics));
  for (guint i = 0; i < wander->n_terms; i++)
    add_term (wander, &wander->terms[i]);
}

static inline Pair
evaluate (const Cubics *cubics, gdouble x)
{
  const Pair *c = cubics->coefficient;

  return c[0] + x * (c[1] + x * (c[2] + x * c[3]));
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
  if (wander->n_pairs == 0)
    return;

  gdouble x = move_to (wander, time);
  const Cubics *cubics = wander->cubics;

#pragma GCC unroll 4
  for (gsize i = 0, n = wander->n_pairs; i < n; i++)
    ((Pair *) values)[i] = evaluate (&cubics[i], x);
}

gdouble
wopr_hum_wander_read_first (WoprHumWander *wander, gdouble time)
{
  return evaluate (wander->cubics, move_to (wander, time))[0];
}
