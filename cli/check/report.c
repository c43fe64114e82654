#include "cli/check/report.h"

#include <stdio.h>
#include <string.h>

/* It keeps the search for a place short. */
#define MAX_WARNINGS 1000

typedef struct {
  WoprPlace place;
  const gchar *severity;
  gchar *text;
} Entry;

static void
entry_clear (gpointer entry)
{
  g_free (((Entry *) entry)->text);
}

WoprReport
wopr_report_make (const gchar *path)
{
  WoprReport report = {.path = path, .entries = g_array_new (FALSE, FALSE, sizeof (Entry))};

  g_array_set_clear_func (report.entries, entry_clear);
  return report;
}

void
wopr_report_clear (WoprReport *report)
{
  g_array_unref (report->entries);
}

/* Takes ":12" from the front of the text. */
static gboolean
take_number (const gchar **text, guint *number)
{
  gchar *end;

  if ((*text)[0] != ':' || !g_ascii_isdigit ((*text)[1]))
    return FALSE;
  *number = g_ascii_strtoull (*text + 1, &end, 10);
  *text = end;
  return TRUE;
}

const gchar *
wopr_report_parse (const WoprReport *report, const GError *error, WoprPlace *place)
{
  g_autofree gchar *printable = wopr_make_printable (report->path);
  const gchar *name = g_str_has_prefix (error->message, printable) ? printable : report->path;
  const gchar *text = error->message;

  *place = (WoprPlace){1, 1};
  if (!g_str_has_prefix (text, name))
    return text;
  text += strlen (name);
  if (take_number (&text, &place->line))
    take_number (&text, &place->column);
  return g_str_has_prefix (text, ": ") ? text + 2 : error->message;
}

void
wopr_report_error_at (WoprReport *report, WoprPlace place, const gchar *text)
{
  Entry entry = {place, "error", g_strdup (text)};

  g_array_append_val (report->entries, entry);
  report->n_errors++;
}

void
wopr_report_error (WoprReport *report, const GError *error)
{
  WoprPlace place;
  const gchar *text = wopr_report_parse (report, error, &place);

  wopr_report_error_at (report, place, text);
}

void
wopr_report_warn (WoprReport *report, WoprPlace place, const gchar *format, ...)
{
  Entry entry = {place, "warning", NULL};
  va_list arguments;

  if (report->n_warnings == MAX_WARNINGS)
    return;
  for (guint i = 0; i < report->entries->len; i++) {
    if (wopr_places_equal (g_array_index (report->entries, Entry, i).place, place))
      return;
  }
  va_start (arguments, format);
  entry.text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_array_append_val (report->entries, entry);
  report->n_warnings++;
}

static gint
compare_entries (gconstpointer first, gconstpointer second)
{
  return wopr_places_compare (((const Entry *) first)->place, ((const Entry *) second)->place);
}

void
wopr_report_print (WoprReport *report)
{
  g_array_sort (report->entries, compare_entries);
  for (guint i = 0; i < report->entries->len; i++) {
    const Entry *entry = &g_array_index (report->entries, Entry, i);
    g_autofree gchar *line = g_strdup_printf ("%s:%u:%u: %s: %s", report->path, entry->place.line,
        entry->place.column, entry->severity, entry->text);
    g_autofree gchar *printable = wopr_make_printable (line);

    /* g_print () would turn the path into question marks in the C locale, which CI often has. */
    puts (printable);
  }
}
