/* Recursive descent, from the loosest operator to the tightest. */
#include "dsp/text/expr-code.h"
#include "dsp/text/fields.h"
#include "dsp/text/note.h"
#include "dsp/text/number.h"

#include <string.h>

#define PRESENCE_WIDTH 0.2

typedef struct {
  const WoprYamlNode *node;
  const WoprExprScope *scope;
  GError **error;
  const gchar *at; /* never on a space */
  guint depth, n_ops;
  gboolean wants_db; /* on a key in dB and inside db(), where -6dB is -6 and not a factor */
  gchar name[WOPR_EXPR_MAX_LENGTH + 1];
  WoprOp ops[2 * WOPR_EXPR_MAX_LENGTH]; /* a note argument of one letter takes two */
} Parser;

typedef struct {
  const gchar *text;
  WoprOpCode code;
} Operator;

typedef struct {
  const gchar *name, *form;
  WoprOpCode code;
  guint min_args, max_args;
} Function;

/* No variable can be named as one of the first, up to presence. That list is closed. */
#define N_RESERVED_FUNCTIONS 13

static const Function functions[] = {
    {"if", "if(condition, a, b)", WOPR_OP_IF, 3, 3},
    {"rand", "rand(low, high)", WOPR_OP_RAND, 2, 2},
    {"irand", "irand(low, high)", WOPR_OP_IRAND, 2, 2},
    {"pick", "pick(table)", WOPR_OP_PICK, 1, 1},
    {"hz", "hz(semitones)", WOPR_OP_HZ, 1, 1},
    {"db", "db(decibels)", WOPR_OP_DB, 1, 1},
    {"min", "min(a, b)", WOPR_OP_MIN, 2, 2},
    {"max", "max(a, b)", WOPR_OP_MAX, 2, 2},
    {"clamp", "clamp(x, low, high)", WOPR_OP_CLAMP, 3, 3},
    {"abs", "abs(x)", WOPR_OP_ABS, 1, 1},
    {"floor", "floor(x)", WOPR_OP_FLOOR, 1, 1},
    {"sqrt", "sqrt(x)", WOPR_OP_SQRT, 1, 1},
    {"presence", "presence(state, at) or presence(state, at, width)", WOPR_OP_PRESENCE, 2, 3},
    {"round", "round(x)", WOPR_OP_ROUND, 1, 1},
    {"sin", "sin(radians)", WOPR_OP_SIN, 1, 1},
    {"cos", "cos(radians)", WOPR_OP_COS, 1, 1},
    {"exp", "exp(x)", WOPR_OP_EXP, 1, 1},
    {"log", "log(x)", WOPR_OP_LOG, 1, 1},
    {"lerp", "lerp(a, b, t)", WOPR_OP_LERP, 3, 3},
    {"len", "len(table)", WOPR_OP_NUMBER, 1, 1},
};

static const Operator ors[] = {{"or", WOPR_OP_OR}, {0}};
static const Operator ands[] = {{"and", WOPR_OP_AND}, {0}};
static const Operator equalities[] = {{"==", WOPR_OP_EQUAL}, {"!=", WOPR_OP_UNEQUAL}, {0}};
static const Operator comparisons[] = {{"==", WOPR_OP_EQUAL}, {"!=", WOPR_OP_UNEQUAL},
    {"<=", WOPR_OP_AT_MOST}, {">=", WOPR_OP_AT_LEAST}, {"<", WOPR_OP_LESS}, {">", WOPR_OP_GREATER},
    {0}};
static const Operator sums[] = {{"+", WOPR_OP_ADD}, {"-", WOPR_OP_SUBTRACT}, {0}};
static const Operator products[] = {
    {"*", WOPR_OP_MULTIPLY}, {"/", WOPR_OP_DIVIDE}, {"%", WOPR_OP_MODULO}, {0}};

static gboolean parse_or (Parser *parser);
static gboolean parse_signed (Parser *parser);

static const Function *
find_function (const gchar *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (functions); i++) {
    if (g_ascii_strcasecmp (name, functions[i].name) == 0)
      return &functions[i];
  }
  return NULL;
}

gboolean
wopr_expr_is_keyword (const gchar *name)
{
  static const gchar *const words[] = {"and", "or", "not", "true", "false"};

  for (guint i = 0; i < G_N_ELEMENTS (words); i++) {
    if (g_ascii_strcasecmp (name, words[i]) == 0)
      return TRUE;
  }

  const Function *function = find_function (name);

  return function != NULL && function < functions + N_RESERVED_FUNCTIONS;
}

static gboolean
is_name_char (gchar c)
{
  return g_ascii_isalnum (c) || c == '_';
}

static void
skip (Parser *parser, gsize length)
{
  parser->at = wopr_skip_spaces (parser->at + length);
}

static gboolean
take (Parser *parser, const gchar *token)
{
  if (g_ascii_tolower (*parser->at) != token[0])
    return FALSE;

  gsize length = strlen (token);

  if (g_ascii_strncasecmp (parser->at, token, length) != 0 ||
      (is_name_char (token[0]) && is_name_char (parser->at[length])))
    return FALSE;
  skip (parser, length);
  return TRUE;
}

static const Operator *
take_operator (Parser *parser, const Operator *operators)
{
  for (; operators->text != NULL; operators++) {
    if (take (parser, operators->text))
      return operators;
  }
  return NULL;
}

/* Into parser->name. Only a word may have a hyphen, and only a note a sharp. */
static gboolean
take_name (Parser *parser, gboolean is_word)
{
  gsize length;

  if (!g_ascii_isalpha (*parser->at))
    return FALSE;
  length = wopr_note_length (parser->at);
  while (is_name_char (parser->at[length]) || (is_word && parser->at[length] == '-'))
    length++;
  memcpy (parser->name, parser->at, length);
  parser->name[length] = '\0';
  skip (parser, length);
  return TRUE;
}

static gboolean
emit (Parser *parser, WoprOp op)
{
  parser->ops[parser->n_ops++] = op;
  return TRUE;
}

static gboolean
emit_number (Parser *parser, gdouble number)
{
  return emit (parser, (WoprOp){WOPR_OP_NUMBER, .number = number});
}

static gboolean
emit_quantity (Parser *parser, WoprQuantity quantity)
{
  gdouble number = wopr_quantity_value (quantity, parser->wants_db ? WOPR_UNIT_DB : WOPR_UNIT_ANY);

  return emit (parser, (WoprOp){WOPR_OP_NUMBER, quantity.unit, .number = number});
}

static gboolean
emit_load (Parser *parser, WoprBinding binding)
{
  return emit (
      parser, (WoprOp){WOPR_OP_LOAD, binding.unit, .load = {binding.source, binding.index}});
}

static gboolean
find_variable (const Parser *parser, WoprBinding *binding)
{
  return parser->scope->find_variable (parser->scope->user_data, parser->name, binding);
}

static gboolean
is_decimal_comma (const Parser *parser)
{
  return parser->at > parser->node->text && parser->at[0] == ',' &&
      g_ascii_isdigit (parser->at[-1]) && g_ascii_isdigit (parser->at[1]);
}

static gboolean
fail (const Parser *parser, const gchar *problem, const gchar *advice)
{
  return wopr_yaml_fail (
      parser->node, parser->error, "\"%.64s\" %s; %s", parser->node->text, problem, advice);
}

static gboolean
fail_expecting (const Parser *parser, const gchar *wanted)
{
  if (is_decimal_comma (parser))
    return fail (parser, "has a decimal comma", "write a point, as in 0.5");
  if (*parser->at == '#')
    return fail (parser, "has a # in it", "put a space before a comment, outside any quotes");
  if (*parser->at == '\0') {
    return wopr_yaml_fail (
        parser->node, parser->error, "\"%.64s\" ends too soon; add %s", parser->node->text, wanted);
  }
  return wopr_yaml_fail (parser->node, parser->error,
      "\"%.64s\" cannot be read from \"%.16s\" on; put %s there", parser->node->text, parser->at,
      wanted);
}

static gboolean
fail_unknown (const Parser *parser, gboolean is_table)
{
  parser->scope->fail_unknown (
      parser->scope->user_data, parser->node, parser->name, is_table, parser->error);
  return FALSE;
}

static gboolean
expect (Parser *parser, const gchar *token)
{
  return take (parser, token) || fail_expecting (parser, token);
}

/* Every cycle of the grammar passes through here, which bounds the recursion. */
static gboolean
descend (Parser *parser, gboolean (*parse) (Parser *))
{
  if (parser->depth == WOPR_EXPR_MAX_DEPTH)
    return fail (parser, "nests deeper than the limit of 64", "name its parts with let");
  parser->depth++;

  gboolean is_parsed = parse (parser);

  parser->depth--;
  return is_parsed;
}

/* What was defined as -6dB holds 0.5, which is not what a key in dB would be meant to get. */
static gboolean
check_not_factor (const Parser *parser, WoprUnit unit)
{
  return unit != WOPR_UNIT_DB || !parser->wants_db ||
      wopr_yaml_fail (parser->node, parser->error,
          "decibels are needed here, but the dB in its definition makes %.64s a factor; remove that "
          "unit",
          parser->name);
}

static gboolean
parse_table (Parser *parser, WoprOpCode code)
{
  const WoprTable *table = parser->scope->find_table (parser->scope->user_data, parser->name);

  if (table == NULL)
    return fail_unknown (parser, TRUE);
  if (code == WOPR_OP_NUMBER)
    return emit_number (parser, table->n_values);
  if (!check_not_factor (parser, table->unit))
    return FALSE;
  if (code == WOPR_OP_INDEX && !(descend (parser, parse_or) && expect (parser, "]")))
    return FALSE;
  return emit (parser, (WoprOp){code, table->unit, .table = table});
}

static gboolean
parse_arguments (Parser *parser, const Function *function)
{
  gboolean has_decimal_comma = FALSE, wanted_db = parser->wants_db;
  guint n_args = 0;

  parser->wants_db |= function->code == WOPR_OP_DB;
  while (n_args > 0 ? take (parser, ",") : *parser->at != ')') {
    if (!descend (parser, parse_or))
      return FALSE;
    has_decimal_comma |= is_decimal_comma (parser);
    n_args++;
  }
  parser->wants_db = wanted_db;
  if (!expect (parser, ")"))
    return FALSE;
  if (n_args < function->min_args || n_args > function->max_args) {
    return wopr_yaml_fail (parser->node, parser->error, "%s cannot take %u value%s; write %s%s",
        function->name, n_args, n_args == 1 ? "" : "s", function->form,
        has_decimal_comma ? ", with a point for any decimal comma" : "");
  }
  if (n_args < function->max_args)
    emit_number (parser, PRESENCE_WIDTH);
  return emit (parser, (WoprOp){.code = function->code});
}

static gboolean
parse_call (Parser *parser)
{
  const Function *function = find_function (parser->name);

  if (function == NULL) {
    const gchar *known[G_N_ELEMENTS (functions) + 1] = {NULL};

    for (guint i = 0; i < G_N_ELEMENTS (functions); i++)
      known[i] = functions[i].name;
    return wopr_yaml_fail_unknown (parser->node, "function", parser->name, known, parser->error);
  }
  if (function->code != WOPR_OP_PICK && function->code != WOPR_OP_NUMBER)
    return parse_arguments (parser, function);
  if (!take_name (parser, FALSE))
    return fail_expecting (parser, "the name of a table");
  return parse_table (parser, function->code) && expect (parser, ")");
}

/* For a name that the design does not define. A small letter is more likely a slip than a note. */
static gboolean
parse_constant (Parser *parser)
{
  if (g_ascii_strcasecmp (parser->name, "pi") == 0)
    return emit_number (parser, G_PI);
  if (g_ascii_isupper (parser->name[0]) && wopr_is_note (parser->name))
    return emit_quantity (parser, (WoprQuantity){wopr_note_hz (parser->name), WOPR_UNIT_HZ});
  return fail_unknown (parser, FALSE);
}

static gboolean
parse_variable (Parser *parser)
{
  WoprBinding binding;

  if (!find_variable (parser, &binding))
    return parse_constant (parser);
  if (binding.is_word && binding.unit == WOPR_UNIT_HZ)
    return emit_load (parser, binding) && emit (parser, (WoprOp){.code = WOPR_OP_WORD_TO_HZ});
  if (binding.is_word) {
    return wopr_yaml_fail (parser->node, parser->error,
        "%.64s is a word and not a number, because its default is; use it in switch, or before == "
        "or !=",
        parser->name);
  }
  return check_not_factor (parser, binding.unit) && emit_load (parser, binding);
}

static gboolean
parse_operand (Parser *parser)
{
  WoprQuantity quantity;
  gsize length = wopr_scan_quantity (parser->at, &quantity);

  if (length > 0) {
    skip (parser, length);
    return emit_quantity (parser, quantity);
  }
  if (take (parser, "("))
    return descend (parser, parse_or) && expect (parser, ")");
  if (take (parser, "true"))
    return emit_number (parser, 1);
  if (take (parser, "false"))
    return emit_number (parser, 0);
  if (!take_name (parser, FALSE))
    return fail_expecting (parser, "a number or a name");
  if (take (parser, "("))
    return parse_call (parser);
  return take (parser, "[") ? parse_table (parser, WOPR_OP_INDEX) : parse_variable (parser);
}

/* After a minus. In -6dB it belongs to the number: that is a half, and not minus two. */
static gboolean
take_negative_level (Parser *parser)
{
  WoprQuantity quantity;
  gsize length = wopr_scan_quantity (parser->at, &quantity);

  if (length == 0 || quantity.unit != WOPR_UNIT_DB)
    return FALSE;
  skip (parser, length);
  return emit_quantity (parser, (WoprQuantity){-quantity.number, WOPR_UNIT_DB});
}

static gboolean
parse_exponent (Parser *parser)
{
  return !take (parser, "^") ||
      (descend (parser, parse_signed) && emit (parser, (WoprOp){.code = WOPR_OP_POWER}));
}

static gboolean
parse_signed (Parser *parser)
{
  if (take (parser, "-")) {
    if (take_negative_level (parser))
      return parse_exponent (parser);
    return descend (parser, parse_signed) && emit (parser, (WoprOp){.code = WOPR_OP_NEGATE});
  }
  if (take (parser, "+"))
    return descend (parser, parse_signed);
  return parse_operand (parser) && parse_exponent (parser);
}

static gboolean
parse_chain (Parser *parser, const Operator *operators, gboolean (*parse) (Parser *))
{
  const Operator *found;

  if (!parse (parser))
    return FALSE;
  while ((found = take_operator (parser, operators)) != NULL) {
    if (!parse (parser))
      return FALSE;
    emit (parser, (WoprOp){.code = found->code});
  }
  return TRUE;
}

static gboolean
parse_product (Parser *parser)
{
  return parse_chain (parser, products, parse_signed);
}

static gboolean
parse_sum (Parser *parser)
{
  return parse_chain (parser, sums, parse_product);
}

/* `ground == grass`. If that is not what comes next, it takes nothing. */
static gboolean
take_word_comparison (Parser *parser)
{
  const gchar *start = parser->at;
  const Operator *found = NULL;
  WoprBinding left, right;

  if (take_name (parser, FALSE) && find_variable (parser, &left) && left.is_word)
    found = take_operator (parser, equalities);
  if (found == NULL || !take_name (parser, TRUE)) {
    parser->at = start;
    return FALSE;
  }
  emit_load (parser, left);
  if (find_variable (parser, &right) && right.is_word)
    emit_load (parser, right);
  else
    emit_number (parser, parser->scope->number_word (parser->scope->user_data, parser->name));
  return emit (parser, (WoprOp){.code = found->code});
}

static gboolean
parse_comparison (Parser *parser)
{
  if (take_word_comparison (parser))
    return TRUE;
  if (!parse_sum (parser))
    return FALSE;

  const Operator *found = take_operator (parser, comparisons);

  if (found == NULL)
    return TRUE;
  if (!parse_sum (parser))
    return FALSE;
  if (take_operator (parser, comparisons) != NULL)
    return fail (parser, "chains comparisons", "write a < b and b < c");
  return emit (parser, (WoprOp){.code = found->code});
}

static gboolean
parse_not (Parser *parser)
{
  if (take (parser, "not"))
    return descend (parser, parse_not) && emit (parser, (WoprOp){.code = WOPR_OP_NOT});
  return parse_comparison (parser);
}

static gboolean
parse_and (Parser *parser)
{
  return parse_chain (parser, ands, parse_not);
}

static gboolean
parse_or (Parser *parser)
{
  return parse_chain (parser, ors, parse_and);
}

WoprExpr *
wopr_expr_compile (const WoprYamlNode *node, const gchar *what, WoprUnit unit,
    const WoprExprScope *scope, GError **error)
{
  Parser parser; /* its arrays are too big to clear for each value */

  parser.node = node;
  parser.scope = scope;
  parser.error = error;
  parser.at = node->text;
  parser.depth = parser.n_ops = 0;
  parser.wants_db = unit == WOPR_UNIT_DB;

  if (strlen (node->text) > WOPR_EXPR_MAX_LENGTH) {
    fail (&parser, "goes on past the limit of 1,024 characters", "name its parts with let");
    return NULL;
  }
  skip (&parser, 0);
  if (!parse_or (&parser))
    return NULL;
  if (*parser.at != '\0') {
    fail_expecting (&parser, "an operator (+ - * / % ^ < <= > >= == != and or) or nothing");
    return NULL;
  }
  if (!wopr_expr_check_units (parser.ops, parser.n_ops, node, what, unit, &unit, error))
    return NULL;

  WoprExpr *expr = wopr_expr_new (parser.ops, parser.n_ops);

  expr->unit = unit;
  return expr;
}
