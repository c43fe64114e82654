#include "dsp/core/units.h"
#include "dsp/text/expr-code.h"
#include "dsp/text/note.h"

#include <string.h>

static guint
needs_of (const WoprOp *op)
{
  if (op->code == WOPR_OP_LOAD)
    return 1U << op->load.source;
  if (op->code == WOPR_OP_PICK || op->code == WOPR_OP_RAND || op->code == WOPR_OP_IRAND)
    return WOPR_NEEDS_RANDOM;
  return op->code == WOPR_OP_HZ ? WOPR_NEEDS_ROOT : 0;
}

static WoprExpr *
copy_ops (const WoprOp *ops, guint n_ops)
{
  WoprExpr *expr = g_malloc (sizeof (WoprExpr) + n_ops * sizeof (WoprOp));

  expr->needs = 0;
  expr->n_ops = n_ops;
  expr->unit = WOPR_UNIT_NONE;
  memcpy (expr->ops, ops, n_ops * sizeof (WoprOp));
  for (guint i = 0; i < n_ops; i++)
    expr->needs |= needs_of (&ops[i]);
  return expr;
}

WoprExpr *
wopr_expr_new (const WoprOp *ops, guint n_ops)
{
  g_autofree WoprExpr *expr = copy_ops (ops, n_ops);

  if (expr->needs != 0)
    return g_steal_pointer (&expr);
  return wopr_expr_new_number (wopr_expr_evaluate (expr, &(WoprExprInputs){0}, &(WoprRandom){0}));
}

WoprExpr *
wopr_expr_new_number (gdouble number)
{
  return copy_ops (&(WoprOp){WOPR_OP_NUMBER, .number = number}, 1);
}

WoprExpr *
wopr_expr_new_variable (WoprBinding binding)
{
  WoprExpr *expr = copy_ops (&(WoprOp){WOPR_OP_LOAD, .load = {binding.source, binding.index}}, 1);

  expr->unit = binding.unit;
  return expr;
}

WoprExpr *
wopr_expr_new_note_word (const WoprExpr *freq_hz)
{
  g_autofree WoprOp *ops = g_new (WoprOp, freq_hz->n_ops + 1);

  memcpy (ops, freq_hz->ops, freq_hz->n_ops * sizeof (WoprOp));
  ops[freq_hz->n_ops] = (WoprOp){.code = WOPR_OP_HZ_TO_WORD};
  return wopr_expr_new (ops, freq_hz->n_ops + 1);
}

WoprUnit
wopr_expr_get_unit (const WoprExpr *expr)
{
  return expr->unit;
}

guint
wopr_expr_needs (const WoprExpr *expr)
{
  return expr->needs;
}

guint
wopr_expr_count_operations (const WoprExpr *expr)
{
  return expr->n_ops;
}

static gboolean
ops_equal (const WoprOp *a, const WoprOp *b)
{
  if (a->code != b->code)
    return FALSE;
  if (a->code == WOPR_OP_LOAD)
    return a->load.source == b->load.source && a->load.index == b->load.index;
  if (a->code == WOPR_OP_PICK || a->code == WOPR_OP_INDEX)
    return a->table == b->table;
  return a->number == b->number;
}

gboolean
wopr_expr_equal (const WoprExpr *a, const WoprExpr *b)
{
  gboolean is_equal = a->n_ops == b->n_ops && a->unit == b->unit;

  for (guint i = 0; is_equal && i < a->n_ops; i++)
    is_equal = ops_equal (&a->ops[i], &b->ops[i]);
  return is_equal;
}

static gdouble
look_up (const WoprTable *table, gdouble index)
{
  return isnan (index) ? index : table->values[(guint) CLAMP (index, 0, table->n_values - 1)];
}

/* The result has the sign of the divisor. */
static gdouble
floored_modulo (gdouble a, gdouble b)
{
  gdouble rest = fmod (a, b);

  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

/* Unlike fmin () and fmax (), these keep a NaN, so that it drops its voice. */
static gdouble
smaller (gdouble a, gdouble b)
{
  return a < b || isnan (a) ? a : b;
}

static gdouble
larger (gdouble a, gdouble b)
{
  return a > b || isnan (a) ? a : b;
}

static gdouble
draw_whole (WoprRandom *random, gdouble a, gdouble b)
{
  gdouble low = floor (smaller (a, b)), high = floor (larger (a, b));

  return low + floor (wopr_random_next (random) * (high - low + 1));
}

static gdouble
presence (gdouble state, gdouble at, gdouble width)
{
  gdouble k = width == 0 ? state >= at : (state - at + width / 2) / width;

  k = CLAMP (k, 0, 1);
  return k * k * (3 - 2 * k);
}

/* The analyser cannot know that compiled code balances its stack, and reads only what it needs. */
/* NOLINTBEGIN(clang-analyzer-core.*) */

static inline gdouble
fetch (const WoprOp *op, const WoprExprInputs *inputs, WoprRandom *random)
{
  if (op->code == WOPR_OP_NUMBER)
    return op->number;
  if (op->code == WOPR_OP_LOAD)
    return inputs->sources[op->load.source][op->load.index];
  return look_up (op->table, wopr_random_next (random) * op->table->n_values);
}

static inline gdouble
apply_to_one (const WoprOp *op, gdouble x, const WoprExprInputs *inputs)
{
  switch (op->code) {
    case WOPR_OP_INDEX:
      return look_up (op->table, x);
    case WOPR_OP_NEGATE:
      return -x;
    case WOPR_OP_NOT:
      return !wopr_is_true (x);
    case WOPR_OP_HZ:
      return inputs->root_hz * exp2 (x / 12);
    case WOPR_OP_DB:
      return pow (10, x / 20);
    case WOPR_OP_ABS:
      return fabs (x);
    case WOPR_OP_FLOOR:
      return floor (x);
    case WOPR_OP_ROUND:
      return round (x);
    case WOPR_OP_SIN:
      return sin (x);
    case WOPR_OP_COS:
      return cos (x);
    case WOPR_OP_EXP:
      return exp (x);
    case WOPR_OP_LOG:
      return log (x);
    case WOPR_OP_WORD_TO_HZ:
      return wopr_word_to_hz (x);
    case WOPR_OP_HZ_TO_WORD:
      return wopr_hz_to_word (x);
    default:
      return sqrt (x);
  }
}

static inline gdouble
apply_to_two (WoprOpCode code, gdouble a, gdouble b, WoprRandom *random)
{
  switch (code) {
    case WOPR_OP_ADD:
      return a + b;
    case WOPR_OP_SUBTRACT:
      return a - b;
    case WOPR_OP_MULTIPLY:
      return a * b;
    case WOPR_OP_DIVIDE:
      return a / b;
    case WOPR_OP_MODULO:
      return floored_modulo (a, b);
    case WOPR_OP_POWER:
      return pow (a, b);
    case WOPR_OP_LESS:
      return a < b;
    case WOPR_OP_AT_MOST:
      return a <= b;
    case WOPR_OP_GREATER:
      return a > b;
    case WOPR_OP_AT_LEAST:
      return a >= b;
    case WOPR_OP_EQUAL:
      return a == b;
    case WOPR_OP_UNEQUAL:
      return a != b;
    case WOPR_OP_AND:
      return wopr_is_true (a) && wopr_is_true (b);
    case WOPR_OP_OR:
      return wopr_is_true (a) || wopr_is_true (b);
    case WOPR_OP_MIN:
      return smaller (a, b);
    case WOPR_OP_MAX:
      return larger (a, b);
    case WOPR_OP_RAND:
      return wopr_random_between (random, a, b);
    default:
      return draw_whole (random, a, b);
  }
}

static inline gdouble
apply_to_three (WoprOpCode code, gdouble a, gdouble b, gdouble c)
{
  if (code == WOPR_OP_IF)
    return wopr_is_true (a) ? b : c;
  if (code == WOPR_OP_LERP)
    return a + (b - a) * c;
  return code == WOPR_OP_CLAMP ? smaller (larger (a, b), c) : presence (a, b, c);
}

/* With two callers, the compiler would no longer inline the operations by itself. */
__attribute__ ((flatten)) gdouble
wopr_expr_evaluate (const WoprExpr *expr, const WoprExprInputs *inputs, WoprRandom *random)
{
  gdouble below[WOPR_EXPR_MAX_STACK], top = 0;
  guint depth = 0;

  for (const WoprOp *op = expr->ops; op < expr->ops + expr->n_ops; op++) {
    if (op->code < WOPR_OP_INDEX) {
      below[depth++] = top;
      top = fetch (op, inputs, random);
    } else if (op->code < WOPR_OP_ADD) {
      top = apply_to_one (op, top, inputs);
    } else if (op->code < WOPR_OP_IF) {
      top = apply_to_two (op->code, below[--depth], top, random);
    } else {
      depth -= 2;
      top = apply_to_three (op->code, below[depth], below[depth + 1], top);
    }
  }
  return top;
}

/* Whether this operand fixes the result of an `and` or an `or`, whatever the other is. */
static gboolean
decides (WoprOpCode code, WoprExprResult operand)
{
  return !operand.varies && code == (wopr_is_true (operand.value) ? WOPR_OP_OR : WOPR_OP_AND);
}

WoprExprResult
wopr_expr_trace (
    const WoprExpr *expr, const WoprExprInputs *inputs, WoprRandom *random, guint varying)
{
  WoprExprResult stack[WOPR_EXPR_MAX_STACK + 1], *x = stack; /* the top, or an op's first operand */

  for (const WoprOp *op = expr->ops; op < expr->ops + expr->n_ops; op++) {
    if (op->code < WOPR_OP_INDEX) {
      *++x = (WoprExprResult){fetch (op, inputs, random), FALSE};
    } else if (op->code < WOPR_OP_ADD) {
      x->value = apply_to_one (op, x->value, inputs);
    } else if (op->code < WOPR_OP_IF) {
      x--;
      *x = (WoprExprResult){apply_to_two (op->code, x[0].value, x[1].value, random),
          (x[0].varies || x[1].varies) && !decides (op->code, x[0]) && !decides (op->code, x[1])};
    } else {
      x -= 2;
      *x = (WoprExprResult){apply_to_three (op->code, x[0].value, x[1].value, x[2].value),
          x[0].varies ||
              (op->code == WOPR_OP_IF ? x[wopr_is_true (x[0].value) ? 1 : 2].varies
                                      : x[1].varies || x[2].varies)};
    }
    x->varies |= (needs_of (op) & varying) != 0;
  }
  return *x;
}

/* NOLINTEND(clang-analyzer-core.*) */
