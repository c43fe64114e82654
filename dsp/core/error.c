#include "dsp/core/error.h"

GQuark
wopr_error_quark (void)
{
  return g_quark_from_static_string ("wopr-error-quark");
}

gchar *
wopr_make_printable (const gchar *message)
{
  g_autofree gchar *valid = g_utf8_make_valid (message, -1);
  GString *printable = g_string_new (NULL);

  for (const gchar *at = valid; *at != '\0'; at = g_utf8_next_char (at)) {
    gunichar character = g_utf8_get_char (at);

    g_string_append_unichar (printable, g_unichar_iscntrl (character) ? '?' : character);
  }
  return g_string_free (printable, FALSE);
}
