/* Follows units through an expression, to catch a time where a frequency belongs. A number with no
 * unit goes with any, and a variable with none may hold anything. */
#include "dsp/text/expr-code.h"
#include "dsp/text/fields.h"

typedef struct {
  WoprUnit unit;
  enum {
    POSSIBLE, /* as in f / 1000, which may be meant as a gain */
    LIKELY,   /* as in i * 50ms, unless i is a frequency */
    CERTAIN,
  } certainty;
  gboolean has_variable;
} Dimension;

static gboolean
is_hz_or_seconds (WoprUnit unit)
{
  return unit == WOPR_UNIT_HZ || unit == WOPR_UNIT_SECONDS;
}

static Dimension
without_unit (const Dimension *operands, guint n_operands)
{
  Dimension result = {0};

  for (guint i = 0; i < n_operands; i++)
    result.has_variable |= operands[i].has_variable;
  return result;
}

static Dimension
multiply (Dimension a, Dimension b)
{
  Dimension result = {.has_variable = a.has_variable || b.has_variable};
  Dimension measure = is_hz_or_seconds (a.unit) || b.unit == WOPR_UNIT_NONE ? a : b;

  if (is_hz_or_seconds (a.unit) && is_hz_or_seconds (b.unit))
    return result;
  result.unit = measure.unit;
  if (is_hz_or_seconds (measure.unit) && !measure.has_variable)
    result.certainty = result.has_variable ? LIKELY : CERTAIN;
  return result;
}

static Dimension
divide (Dimension a, Dimension b)
{
  /* As in time / 2s. */
  if (a.has_variable && a.unit == WOPR_UNIT_NONE)
    return a;
  if (is_hz_or_seconds (b.unit))
    b.unit = b.unit == WOPR_UNIT_HZ ? WOPR_UNIT_SECONDS : WOPR_UNIT_HZ;
  return multiply (a, b);
}

/* For operands that must be alike. It leaves the result in the first. */
static gboolean
join (Dimension *a, Dimension b, const WoprYamlNode *node, GError **error)
{
  gboolean has_variable = a->has_variable || b.has_variable;

  if (b.unit != WOPR_UNIT_NONE && a->unit != WOPR_UNIT_NONE && a->unit != b.unit &&
      a->certainty == CERTAIN && b.certainty == CERTAIN) {
    return wopr_yaml_fail (node, error, "\"%.64s\" mixes %s with %s; change one of the units",
        node->text, wopr_unit_describe (a->unit), wopr_unit_describe (b.unit));
  }
  if (a->unit == WOPR_UNIT_NONE || (b.unit != WOPR_UNIT_NONE && b.certainty > a->certainty))
    *a = b;
  a->has_variable = has_variable;
  return TRUE;
}

static guint
count_operands (WoprOpCode code)
{
  return (code >= WOPR_OP_INDEX) + (code >= WOPR_OP_ADD) + (code >= WOPR_OP_IF);
}

/* Replaces the first of the operands `x` with the result. */
static gboolean
apply (const WoprOp *op, Dimension *x, const WoprYamlNode *node, GError **error)
{
  switch (op->code) {
    case WOPR_OP_NUMBER:
    case WOPR_OP_LOAD:
    case WOPR_OP_PICK:
    case WOPR_OP_INDEX:
      *x = (Dimension){op->unit, CERTAIN, op->code != WOPR_OP_NUMBER};
      return TRUE;
    case WOPR_OP_NEGATE:
    case WOPR_OP_ABS:
    case WOPR_OP_FLOOR:
    case WOPR_OP_ROUND:
    case WOPR_OP_WORD_TO_HZ:
      return TRUE;
    case WOPR_OP_HZ:
    case WOPR_OP_DB:
      if (x->certainty == CERTAIN && is_hz_or_seconds (x->unit)) {
        return wopr_yaml_fail (node, error, "%s, and \"%.64s\" gives it %s; leave the function out",
            op->code == WOPR_OP_HZ ? "hz() takes semitones" : "db() takes decibels", node->text,
            wopr_unit_describe (x->unit));
      }
      *x = (Dimension){.has_variable = TRUE};
      return TRUE;
    case WOPR_OP_MULTIPLY:
      *x = multiply (x[0], x[1]);
      return TRUE;
    case WOPR_OP_DIVIDE:
      *x = divide (x[0], x[1]);
      return TRUE;
    case WOPR_OP_ADD:
    case WOPR_OP_SUBTRACT:
    case WOPR_OP_MODULO:
    case WOPR_OP_MIN:
    case WOPR_OP_MAX:
    case WOPR_OP_RAND:
    case WOPR_OP_IRAND:
    case WOPR_OP_LERP:
      return join (x, x[1], node, error);
    case WOPR_OP_CLAMP:
      return join (x, x[1], node, error) && join (x, x[2], node, error);
    case WOPR_OP_IF:
      *x = x[1];
      return join (x, x[2], node, error);
    default:
      *x = without_unit (x, count_operands (op->code));
      return TRUE;
  }
}

static gboolean
has_units (const WoprOp *ops, guint n_ops)
{
  for (guint i = 0; i < n_ops; i++) {
    if (ops[i].unit != WOPR_UNIT_NONE)
      return TRUE;
  }
  return FALSE;
}

gboolean
wopr_expr_check_units (const WoprOp *ops, guint n_ops, const WoprYamlNode *node, const gchar *what,
    WoprUnit wanted, WoprUnit *unit, GError **error)
{
  *unit = WOPR_UNIT_NONE;
  if (!has_units (ops, n_ops))
    return TRUE;

  Dimension stack[WOPR_EXPR_MAX_STACK] = {0};
  guint depth = 0;

  for (guint i = 0; i < n_ops; i++) {
    depth -= count_operands (ops[i].code);
    if (!apply (&ops[i], &stack[depth++], node, error))
      return FALSE;
  }
  *unit = stack->unit;
  if (stack->certainty == CERTAIN || (stack->certainty == LIKELY && is_hz_or_seconds (wanted)))
    return wopr_yaml_check_unit (node, what, *unit, wanted, error);
  return TRUE;
}
