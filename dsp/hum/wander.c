#include "dsp/hum/wander.h"

#include "dsp/core/random.h"
#include "dsp/kernels/hum/weigh.h"

#define MAX_TERMS 4
#define ORDER 4 /* knots that a cubic piece depends on, and coefficients that it has */

/* The mean square of the slope of a cubic B-spline over unit knots. */
#define SPLINE_SLOPE_POWER (2.0 / 3.0)

G_STATIC_ASSERT (ORDER == WOPR_WEIGH_ROWS);

const gdouble wopr_hum_shimmer_spacings[WOPR_HUM_SHIMMER_TERMS] = {0.25, 1.5};
const gdouble wopr_hum_shimmer_powers[WOPR_HUM_SHIMMER_TERMS] = {0.3, 0.7};

typedef struct {
  guint64 key;
  gdouble knot_spacing, offset, gain;
  gint64 piece;
  gdouble *knots; /* a ring of ORDER rows */
} Term;

/* The curves share their knots' times. So from one knot of any term to the next, each whole curve
 * is a single cubic, and reading it costs three multiplications. */
struct WoprHumWander {
  guint n_curves, n_terms;
  gsize length; /* of a row, which has a number for each curve */
  const guint *ids;
  WoprWeighFunc *weigh;
  Term terms[MAX_TERMS];
  gdouble valid_from, valid_until;
  gdouble *knots;        /* each term's in turn */
  gdouble *coefficients; /* a row for each power of time - valid_from */
};

static WoprHumWander *
wander_new (const WoprHumDomain *domain, guint64 key, const guint *ids, guint n_curves,
    guint n_terms, const gdouble *spacings, const gdouble *gains)
{
  WoprHumWander *wander = WOPR_HUM_NEW0 (domain, WoprHumWander, 1);
  gsize length = n_curves + -n_curves % WOPR_WEIGH_COLUMNS;

  *wander = (WoprHumWander){n_curves, n_terms, length, ids, wopr_weigh_select (),
      .knots = WOPR_HUM_NEW_ALIGNED (domain, gdouble, length * ORDER * n_terms),
      .coefficients = WOPR_HUM_NEW_ALIGNED (domain, gdouble, length * ORDER)};
  for (guint i = 0; i < n_terms; i++)
    wander->terms[i] = (Term){
        .key = wopr_hash (wopr_hash (key, i), 0),
        .knot_spacing = spacings[i],
        .offset = wopr_hash_uniform (wopr_hash (key, i), 1),
        .gain = gains[i],
        .piece = G_MININT64,
        .knots = wander->knots + length * ORDER * i,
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
  gdouble gains[WOPR_HUM_SHIMMER_TERMS];

  for (guint i = 0; i < G_N_ELEMENTS (gains); i++)
    gains[i] = sqrt (wopr_hum_shimmer_powers[i] / WOPR_HUM_SPLINE_POWER);
  return wander_new (
      domain, key, ids, n_curves, G_N_ELEMENTS (gains), wopr_hum_shimmer_spacings, gains);
}

static gdouble *
knot_row (const WoprHumWander *wander, const Term *term, gint64 knot)
{
  return term->knots + (guint64) knot % ORDER * wander->length;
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

/* weights[power][row]: the basis function of each of a term's knots, written about valid_from. */
static void
shift_basis (const WoprHumWander *wander, guint index, gdouble weights[ORDER][MAX_TERMS * ORDER])
{
  static const gdouble basis[ORDER][ORDER] = {
      {1, -3, 3, -1}, {4, 0, -6, 3}, {1, 3, 3, -3}, {0, 0, 0, 1}};
  const Term *term = &wander->terms[index];
  gdouble pace = 1 / term->knot_spacing, gain = term->gain / 6;
  gdouble x = (wander->valid_from - piece_start (term, term->piece)) * pace;

  for (guint knot = 0; knot < ORDER; knot++) {
    const gdouble *b = basis[knot];
    guint row = index * ORDER + (guint64) (term->piece + knot) % ORDER;

    weights[0][row] = gain * (b[0] + x * (b[1] + x * (b[2] + x * b[3])));
    weights[1][row] = gain * pace * (b[1] + x * (2 * b[2] + x * 3 * b[3]));
    weights[2][row] = gain * pace * pace * (b[2] + x * 3 * b[3]);
    weights[3][row] = gain * pace * pace * pace * b[3];
  }
}

static void
fit_cubics (WoprHumWander *wander, gdouble time)
{
  gdouble weights[ORDER][MAX_TERMS * ORDER];

  wander->valid_from = -G_MAXDOUBLE;
  wander->valid_until = G_MAXDOUBLE;
  for (Term *term = wander->terms; term < wander->terms + wander->n_terms; term++) {
    move_to_piece (wander, term, (gint64) floor (time / term->knot_spacing + term->offset));
    wander->valid_from = fmax (wander->valid_from, piece_start (term, term->piece));
    wander->valid_until = fmin (wander->valid_until, piece_start (term, term->piece + 1));
  }
  for (guint i = 0; i < wander->n_terms; i++)
    shift_basis (wander, i, weights);
  for (gsize power = 0; power < ORDER; power++)
    wander->weigh (weights[power], wander->knots, (gsize) wander->n_terms * ORDER, wander->length,
        wander->coefficients + power * wander->length);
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

  wander->weigh (
      (gdouble[]){1, x, x * x, x * x * x}, wander->coefficients, ORDER, wander->length, values);
}

gdouble
wopr_hum_wander_read_first (WoprHumWander *wander, gdouble time)
{
  gdouble x = move_to (wander, time);
  const gdouble *c = wander->coefficients;
  gsize row = wander->length;

  return c[0] + x * (c[row] + x * (c[2 * row] + x * c[3 * row]));
}
