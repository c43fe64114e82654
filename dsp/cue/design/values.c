/* Numbers and expressions with their ranges, one at a time or by the table. */
#include "dsp/cue/design/compiler.h"
#include "dsp/text/number.h"

#include <math.h>

#define MAX_KEYS 32

gboolean
wopr_get_constant (const WoprExpr *expr, gdouble *value)
{
  if (expr == NULL || wopr_expr_needs (expr) != 0)
    return FALSE;
  *value = wopr_expr_evaluate (expr, NULL, NULL);
  return TRUE;
}

static gboolean
check_constant (WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what, gdouble min,
    gdouble max, gdouble value)
{
  if (!isfinite (value)) {
    return wopr_yaml_fail (node, compiler->error,
        "%s is \"%.64s\", which is not a finite number; look for a division by zero", what,
        node->text);
  }
  return wopr_yaml_check_range (node, what, min, max, value, compiler->error);
}

gboolean
wopr_compile_value (WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what,
    WoprUnit unit, gdouble min, gdouble max, const WoprExpr **expr)
{
  gdouble value;

  if (node == NULL)
    return TRUE;
  *expr = wopr_compile_expr (compiler, node, what, unit);
  if (*expr == NULL)
    return FALSE;
  return !wopr_get_constant (*expr, &value) ||
      check_constant (compiler, node, what, min, max, value);
}

static gboolean
compile_quantity (WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what,
    WoprUnit unit, gdouble min, gdouble max, gdouble *value, WoprUnit *written)
{
  *written = WOPR_UNIT_NONE;
  if (!wopr_parse_number (node->text, value)) {
    const WoprExpr *expr = wopr_compile_expr (compiler, node, what, unit);
    WoprExprInputs inputs = {.root_hz = compiler->store->design.mix.root_hz};

    if (expr == NULL)
      return FALSE;
    if ((wopr_expr_needs (expr) & ~WOPR_NEEDS_ROOT) != 0) {
      return wopr_yaml_fail (node, compiler->error,
          "%s is fixed when the file loads, but \"%.64s\" varies; write a constant", what,
          node->text);
    }
    *value = wopr_expr_evaluate (expr, &inputs, NULL);
    *written = wopr_expr_get_unit (expr);
  }
  return check_constant (compiler, node, what, min, max, *value);
}

gboolean
wopr_compile_constant (WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what,
    WoprUnit unit, gdouble min, gdouble max, gdouble *value)
{
  WoprUnit written;

  return node == NULL || compile_quantity (compiler, node, what, unit, min, max, value, &written);
}

gboolean
wopr_compile_default (WoprCompiler *compiler, const WoprYamlNode *node, WoprVariable *variable)
{
  return compile_quantity (compiler, node, variable->name, WOPR_UNIT_ANY, WOPR_RANGE_ANY,
      &variable->initial, &variable->unit);
}

gboolean
wopr_compile_count (WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what, guint min,
    guint max, guint *count)
{
  gdouble value = *count;

  if (!wopr_compile_constant (compiler, node, what, WOPR_UNIT_NONE, min, max, &value))
    return FALSE;
  if (value != floor (value)) {
    return wopr_yaml_fail (node, compiler->error, "%s is %s; write a whole number", what,
        wopr_format_number (value).text);
  }
  *count = (guint) value;
  return TRUE;
}

gboolean
wopr_compile_constants (WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what,
    guint limit, WoprUnit unit, gdouble min, gdouble max, WoprTable *table)
{
  if (node == NULL)
    return TRUE;
  if (!wopr_compiler_expect_list (compiler, node, what, limit))
    return FALSE;

  gdouble *values = wopr_compiler_new (compiler, gdouble, node->n_items);
  WoprUnit shared = WOPR_UNIT_NONE, written;

  for (guint i = 0; i < node->n_items; i++) {
    if (!compile_quantity (
            compiler, node->items[i], "this entry", unit, min, max, &values[i], &written))
      return FALSE;
    shared = i == 0 || written == shared ? written : WOPR_UNIT_NONE;
  }
  *table = (WoprTable){values, node->n_items, shared};
  return TRUE;
}

gboolean
wopr_compile_flag (
    WoprCompiler *compiler, const WoprYamlNode *map, const gchar *key, gboolean *flag)
{
  return wopr_yaml_read_boolean (wopr_yaml_get (map, key), key, flag, compiler->error);
}

gboolean
wopr_check_keys (WoprCompiler *compiler, const WoprYamlNode *map, const gchar *what,
    const WoprOption *fields, const gchar *const *others)
{
  const gchar *keys[MAX_KEYS];
  guint n_keys = 0;

  for (; fields != NULL && fields->name != NULL; fields += fields->pair_form != NULL ? 2 : 1)
    keys[n_keys++] = fields->name;
  for (; others != NULL && *others != NULL; others++)
    keys[n_keys++] = *others;
  keys[n_keys] = NULL;
  if (map != NULL && map->kind == WOPR_YAML_LIST && g_strv_contains (keys, "steps"))
    return wopr_yaml_fail (map, compiler->error, "%s cannot be a list; put this under steps", what);
  return wopr_yaml_expect_keys (map, what, keys, compiler->error);
}

/* The node of one row of `fields`. */
static gboolean
find_field (WoprCompiler *compiler, const WoprYamlNode *map, const WoprOption *fields, guint row,
    const WoprYamlNode **node)
{
  guint half = row > 0 && fields[row - 1].pair_form != NULL;
  const gchar *form = fields[row - half].pair_form;

  *node = wopr_yaml_get (map, fields[row].name);
  if (*node == NULL || form == NULL)
    return TRUE;
  if (!wopr_yaml_expect_pair (*node, fields[row].name, form, compiler->error))
    return FALSE;
  *node = (*node)->items[half];
  return TRUE;
}

static gboolean
compile_field (WoprCompiler *compiler, const WoprYamlNode *node, const WoprOption *field,
    gdouble *value, GArray *formulas)
{
  WoprFormula formula = {NULL, field->offset, field->min, field->max};

  *value = field->initial;
  if (node == NULL)
    return TRUE;
  if (wopr_parse_number (node->text, value))
    return check_constant (compiler, node, field->name, field->min, field->max, *value);

  WoprUnit unit = wopr_option_unit (field);

  if (formulas == NULL)
    return wopr_compile_constant (compiler, node, field->name, unit, field->min, field->max, value);
  if (!wopr_compile_value (
          compiler, node, field->name, unit, field->min, field->max, &formula.expr))
    return FALSE;
  if (!wopr_get_constant (formula.expr, value))
    g_array_append_val (formulas, formula);
  return TRUE;
}

gboolean
wopr_compile_fields (WoprCompiler *compiler, const WoprYamlNode *map, const WoprOption *fields,
    gpointer target, GArray *formulas)
{
  for (guint row = 0; fields[row].name != NULL; row++) {
    const WoprYamlNode *node;

    if (!find_field (compiler, map, fields, row, &node) ||
        !compile_field (
            compiler, node, &fields[row], G_STRUCT_MEMBER_P (target, fields[row].offset), formulas))
      return FALSE;
  }
  return TRUE;
}

WoprFormulas
wopr_keep_formulas (WoprCompiler *compiler, GArray *formulas)
{
  gsize n_items;
  const WoprFormula *items = wopr_compiler_keep (compiler, g_array_steal (formulas, &n_items));

  return (WoprFormulas){items, n_items};
}

gboolean
wopr_compile_expr_fields (
    WoprCompiler *compiler, const WoprYamlNode *map, const WoprOption *fields, gpointer target)
{
  for (guint row = 0; fields[row].name != NULL; row++) {
    const WoprOption *field = &fields[row];
    const WoprExpr **expr = G_STRUCT_MEMBER_P (target, field->offset);
    const WoprYamlNode *node;

    if (!find_field (compiler, map, fields, row, &node) ||
        !wopr_compile_value (
            compiler, node, field->name, wopr_option_unit (field), field->min, field->max, expr))
      return FALSE;
    if (node == NULL && !isnan (field->initial))
      *expr = wopr_compiler_keep (compiler, wopr_expr_new_number (field->initial));
  }
  return TRUE;
}

gboolean
wopr_check_order (WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what, gdouble low,
    gdouble high, gboolean may_be_equal)
{
  if (low > high || (low == high && !may_be_equal)) {
    return wopr_yaml_fail (node, compiler->error,
        "%s runs from %s to %s; make the second number the greater", what,
        wopr_format_number (low).text, wopr_format_number (high).text);
  }
  return TRUE;
}
