/* What a URI may cost before its first buffer, since any playlist can hold one. Work is counted and
 * not timed, so the same URIs are refused on every machine. */
#pragma once

#include <glib.h>

#define WOPR_URI_MAX_MIB 64
/* An operation is about a nanosecond of a desktop CPU. */
#define WOPR_URI_MAX_OPERATIONS 1e9

/* What has been spent. A NULL budget has no limit. */
typedef struct {
  gdouble bytes, operations;
} WoprBudget;

/* FALSE once either limit is passed, with an error that blames `what`: "the bank". */
gboolean wopr_budget_spend (
    WoprBudget *budget, gdouble bytes, gdouble operations, const gchar *what, GError **error);
