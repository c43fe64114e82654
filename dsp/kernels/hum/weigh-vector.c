#include "dsp/kernels/hum/weigh.h"
#include "dsp/kernels/vector.h"

/* Only pointers are unaligned: an unaligned local crashes MinGW's gcc 12 at -O0. */
typedef gdouble Sum __attribute__ ((vector_size (sizeof (WoprVec))));
typedef Sum Doubles __attribute__ ((aligned (sizeof (gdouble)), may_alias));

WOPR_INLINE void
add_rows (const gdouble *weights, const Doubles *rows, gsize n, gboolean is_first, Doubles *out)
{
  const gdouble a = weights[0], b = weights[1], c = weights[2], d = weights[3];

  for (gsize i = 0; i < n; i++) {
    Sum sum = a * rows[i] + b * rows[n + i] + c * rows[2 * n + i] + d * rows[3 * n + i];

    if (!is_first)
      sum += out[i];
    out[i] = sum;
  }
}

void
WOPR_VECTOR_NAME (wopr_weigh) (
    const gdouble *weights, const gdouble *rows, gsize n_rows, gsize length, gdouble *out)
{
  gsize n = length * sizeof (gdouble) / sizeof (Doubles);

  add_rows (weights, (const Doubles *) rows, n, TRUE, (Doubles *) out);
  for (gsize row = WOPR_WEIGH_ROWS; row < n_rows; row += WOPR_WEIGH_ROWS)
    add_rows (weights + row, (const Doubles *) (rows + row * length), n, FALSE, (Doubles *) out);
}
