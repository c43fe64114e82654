/* What an expression compiles to: operations on a stack of doubles, with no jumps. */
#pragma once

#include "dsp/text/expr.h"

/* Each operand that waits on the stack takes a character, and so does its operator. */
#define WOPR_EXPR_MAX_STACK (WOPR_EXPR_MAX_LENGTH / 2 + 1)

typedef enum {
  /* No operand */
  WOPR_OP_NUMBER,
  WOPR_OP_LOAD,
  WOPR_OP_PICK,
  /* One */
  WOPR_OP_INDEX,
  WOPR_OP_NEGATE,
  WOPR_OP_NOT,
  WOPR_OP_HZ,
  WOPR_OP_DB,
  WOPR_OP_ABS,
  WOPR_OP_FLOOR,
  WOPR_OP_SQRT,
  WOPR_OP_ROUND,
  WOPR_OP_SIN,
  WOPR_OP_COS,
  WOPR_OP_EXP,
  WOPR_OP_LOG,
  WOPR_OP_WORD_TO_HZ,
  WOPR_OP_HZ_TO_WORD,
  /* Two */
  WOPR_OP_ADD,
  WOPR_OP_SUBTRACT,
  WOPR_OP_MULTIPLY,
  WOPR_OP_DIVIDE,
  WOPR_OP_MODULO,
  WOPR_OP_POWER,
  WOPR_OP_LESS,
  WOPR_OP_AT_MOST,
  WOPR_OP_GREATER,
  WOPR_OP_AT_LEAST,
  WOPR_OP_EQUAL,
  WOPR_OP_UNEQUAL,
  WOPR_OP_AND,
  WOPR_OP_OR,
  WOPR_OP_MIN,
  WOPR_OP_MAX,
  WOPR_OP_RAND,
  WOPR_OP_IRAND,
  /* Three */
  WOPR_OP_IF,
  WOPR_OP_CLAMP,
  WOPR_OP_PRESENCE,
  WOPR_OP_LERP,
} WoprOpCode;

typedef struct {
  WoprOpCode code;
  WoprUnit unit; /* of a number, a variable or a table */
  union {
    gdouble number;
    const WoprTable *table;
    struct {
      WoprExprSource source;
      guint index;
    } load;
  };
} WoprOp;

struct WoprExpr {
  guint needs, n_ops;
  WoprUnit unit;
  WoprOp ops[];
};

/* Copies the operations, or keeps only their result if that is a constant. */
WoprExpr *wopr_expr_new (const WoprOp *ops, guint n_ops);

/* Works out the unit of the result. Refuses units that do not go together, or with the key. */
gboolean wopr_expr_check_units (const WoprOp *ops, guint n_ops, const WoprYamlNode *node,
    const gchar *what, WoprUnit wanted, WoprUnit *unit, GError **error);
