#include "dsp/core/budget.h"

#include "dsp/core/error.h"

gboolean
wopr_budget_spend (
    WoprBudget *budget, gdouble bytes, gdouble operations, const gchar *what, GError **error)
{
  if (budget == NULL)
    return TRUE;
  budget->bytes += bytes;
  budget->operations += operations;

  gboolean is_too_large = budget->bytes > WOPR_URI_MAX_MIB * 1024.0 * 1024.0;

  if (!is_too_large && budget->operations <= WOPR_URI_MAX_OPERATIONS)
    return TRUE;
  g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID,
      "%s needs more than the %s that a URI may use; set the element's properties instead", what,
      is_too_large ? G_STRINGIFY (WOPR_URI_MAX_MIB) " MiB" : "second of work");
  return FALSE;
}
