/* "Did you mean…?": the known name that is nearest to a mistyped one. */
#pragma once

#include <glib.h>

/* Start from {.typed = name}, then offer each candidate. */
typedef struct {
  const gchar *typed;
  const gchar *nearest; /* NULL while none is near enough to be what was meant */
  guint distance;
  guint n_comparisons;
} WoprSuggestion;

/* Letter case, and - for _, cost nothing. The first of equals wins. */
void wopr_suggestion_offer (WoprSuggestion *suggestion, const gchar *candidate);

/* The same for a NULL-terminated list. */
const gchar *wopr_suggest (const gchar *typed, const gchar *const *candidates);
