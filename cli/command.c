#include "cli/command.h"

#include <stdio.h>

#include "dsp/core/error.h"

static void G_GNUC_PRINTF (1, 0) say_valist (const gchar *format, va_list arguments)
{
  g_autofree gchar *message = g_strdup_vprintf (format, arguments);
  g_autofree gchar *printable = wopr_make_printable (message);

  /* g_printerr () would turn a path into question marks in the C locale. */
  fprintf (stderr, "gst-wopr: %s\n", printable);
}

void
wopr_say (const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  say_valist (format, arguments);
  va_end (arguments);
}

WoprExit
wopr_bad_usage (const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  say_valist (format, arguments);
  va_end (arguments);
  g_printerr ("See %s --help.\n", g_get_prgname ());
  return WOPR_EXIT_BAD_USAGE;
}

WoprExit
wopr_bad_file (const gchar *path, const GError *error)
{
  wopr_say ("%s: %s", path, error->message);
  return WOPR_EXIT_BAD_INPUT;
}
