/* The errors and warnings of one file, as a compiler would print them. */
#pragma once

#include "dsp/text/yaml-node.h"

typedef struct {
  guint line, column;
} WoprPlace;

typedef struct {
  const gchar *path;
  GArray *entries;
  guint n_errors, n_warnings;
} WoprReport;

WoprReport wopr_report_make (const gchar *path);
void wopr_report_clear (WoprReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WoprReport, wopr_report_clear)

/* Returns what follows the file and the place in a loader's error. One that has no place is at the
 * start of the file. */
const gchar *wopr_report_parse (const WoprReport *report, const GError *error, WoprPlace *place);

void wopr_report_error (WoprReport *report, const GError *error);
void wopr_report_error_at (WoprReport *report, WoprPlace place, const gchar *text);

/* A place gets only its first warning. */
void wopr_report_warn (WoprReport *report, WoprPlace place, const gchar *format, ...)
    G_GNUC_PRINTF (3, 4);

/* In the file's order. */
void wopr_report_print (WoprReport *report);

static inline WoprPlace
wopr_place_of (const WoprYamlNode *node)
{
  return (WoprPlace){node->line, node->column};
}

static inline gint
wopr_places_compare (WoprPlace a, WoprPlace b)
{
  return a.line != b.line ? (gint) (a.line - b.line) : (gint) (a.column - b.column);
}

static inline gboolean
wopr_places_equal (WoprPlace a, WoprPlace b)
{
  return a.line == b.line && a.column == b.column;
}
