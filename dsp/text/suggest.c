#include "dsp/text/suggest.h"

#include <string.h>

/* These bound the work. Longer names get no suggestion, and the search ends after about 10,000
 * candidates of 32 letters. */
#define MAX_LENGTH 64
#define MAX_COMPARISONS 10000000

static gboolean
same_letter (gchar a, gchar b)
{
  return g_ascii_tolower (a == '-' ? '_' : a) == g_ascii_tolower (b == '-' ? '_' : b);
}

/* Insertions, deletions, replacements and swaps of neighbours. */
static guint
count_edits (const gchar *a, guint a_length, const gchar *b, guint b_length)
{
  guint8 edits[MAX_LENGTH + 1][MAX_LENGTH + 1];

  for (guint i = 0; i <= a_length; i++) {
    for (guint j = 0; j <= b_length; j++) {
      guint best = i + j;

      if (i > 0 && j > 0) {
        best = MIN (edits[i - 1][j], edits[i][j - 1]) + 1U;
        best = MIN (best, edits[i - 1][j - 1] + (same_letter (a[i - 1], b[j - 1]) ? 0U : 1U));
      }
      if (i > 1 && j > 1 && same_letter (a[i - 1], b[j - 2]) && same_letter (a[i - 2], b[j - 1]))
        best = MIN (best, edits[i - 2][j - 2] + 1U);
      edits[i][j] = best;
    }
  }
  return edits[a_length][b_length];
}

void
wopr_suggestion_offer (WoprSuggestion *suggestion, const gchar *candidate)
{
  guint typed_length = strnlen (suggestion->typed, MAX_LENGTH + 1);
  guint length = strnlen (candidate, MAX_LENGTH + 1);
  guint longer = MAX (typed_length, length), shorter = MIN (typed_length, length);

  if (longer > MAX_LENGTH || suggestion->n_comparisons > MAX_COMPARISONS)
    return;
  suggestion->n_comparisons += typed_length * length;

  guint distance = count_edits (suggestion->typed, typed_length, candidate, length);
  /* "saw" for "sawtooth", and "frequency" for "freq". */
  gboolean is_prefix =
      shorter >= 3 && g_ascii_strncasecmp (suggestion->typed, candidate, shorter) == 0;

  if (!is_prefix && distance > (longer + 1) / 3)
    return;
  if (suggestion->nearest == NULL || distance < suggestion->distance) {
    suggestion->nearest = candidate;
    suggestion->distance = distance;
  }
}

const gchar *
wopr_suggest (const gchar *typed, const gchar *const *candidates)
{
  WoprSuggestion suggestion = {.typed = typed};

  for (; *candidates != NULL; candidates++)
    wopr_suggestion_offer (&suggestion, *candidates);
  return suggestion.nearest;
}
