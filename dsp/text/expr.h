/* Arithmetic that is compiled once and evaluated often. Evaluating allocates nothing and looks up
 * no name. It also skips nothing, so an expression always draws the same count of numbers. */
#pragma once

#include "dsp/core/random.h"
#include "dsp/text/quantity.h"
#include "dsp/text/yaml.h"

#define WOPR_EXPR_MAX_LENGTH 1024
#define WOPR_EXPR_MAX_DEPTH 64

/* The arrays that a name can be an index in. */
typedef enum {
  WOPR_SOURCE_LOCALS,
  WOPR_SOURCE_PARAMS,
  WOPR_SOURCE_CLOCK,
  WOPR_SOURCE_PLAY,
  WOPR_N_SOURCES,
} WoprExprSource;

/* What a value depends on: these, and 1 << source. */
#define WOPR_NEEDS_RANDOM (1U << WOPR_N_SOURCES)
#define WOPR_NEEDS_ROOT (2U << WOPR_N_SOURCES)

typedef struct {
  const gdouble *values;
  guint n_values; /* at least 1 */
  WoprUnit unit;  /* that every entry was written in, if there is one */
} WoprTable;

typedef struct {
  WoprExprSource source;
  guint index;
  gboolean is_word; /* it can only be compared, with == and !=, unless its unit makes it a note */
  WoprUnit unit;    /* that its default was written in */
} WoprBinding;

/* What names mean. Tables must outlive the expression. */
typedef struct {
  gboolean (*find_variable) (gpointer user_data, const gchar *name, WoprBinding *binding);
  const WoprTable *(*find_table) (gpointer user_data, const gchar *name);
  gdouble (*number_word) (gpointer user_data, const gchar *word);
  /* Sets the error for a name that was not found. */
  void (*fail_unknown) (gpointer user_data, const WoprYamlNode *node, const gchar *name,
      gboolean is_table, GError **error);
  gpointer user_data;
} WoprExprScope;

typedef struct {
  const gdouble *sources[WOPR_N_SOURCES];
  gdouble root_hz;
} WoprExprInputs;

typedef struct WoprExpr WoprExpr;

/* Each returns one block, for g_free (). `node` is a scalar, the value of the key `what`, which
 * takes `unit`. */
WoprExpr *wopr_expr_compile (const WoprYamlNode *node, const gchar *what, WoprUnit unit,
    const WoprExprScope *scope, GError **error);
WoprExpr *wopr_expr_new_number (gdouble number);
WoprExpr *wopr_expr_new_variable (WoprBinding binding);
WoprExpr *wopr_expr_new_note_word (const WoprExpr *freq_hz); /* see note.h */

/* The result may be any double. What the expression does not need may be NULL. */
gdouble wopr_expr_evaluate (const WoprExpr *expr, const WoprExprInputs *inputs, WoprRandom *random);

typedef struct {
  gdouble value;
  gboolean varies;
} WoprExprResult;

/* The same, and whether the value could change if only what is in `varying`, a mask of needs, did.
 * `0 and x`, `1 or x` and `if(1, 2, x)` do not vary with x. */
WoprExprResult wopr_expr_trace (
    const WoprExpr *expr, const WoprExprInputs *inputs, WoprRandom *random, guint varying);

/* 0 for a constant. */
guint wopr_expr_needs (const WoprExpr *expr);
WoprUnit wopr_expr_get_unit (const WoprExpr *expr); /* as far as its text tells */
guint wopr_expr_count_operations (const WoprExpr *expr);
gboolean wopr_expr_equal (const WoprExpr *a, const WoprExpr *b);

/* A reserved function, or one of and, or, not, true and false, in any letter case. */
gboolean wopr_expr_is_keyword (const gchar *name);

/* Neither 0 nor NaN. */
static inline gboolean
wopr_is_true (gdouble value)
{
  return value > 0 || value < 0;
}
