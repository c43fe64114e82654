#include "dsp/core/error.h"

#include <string.h>

GQuark
wopr_error_quark (void)
{
  return g_quark_from_static_string ("wopr-error-quark");
}

static gboolean
is_invisible (gunichar character)
{
  return g_unichar_iszerowidth (character) || g_unichar_type (character) == G_UNICODE_FORMAT ||
      (character > 127 && g_unichar_isspace (character));
}

gchar *
wopr_make_printable (const gchar *text)
{
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);
  GString *printable = g_string_new (NULL);

  for (const gchar *at = valid; *at != '\0'; at = g_utf8_next_char (at)) {
    gunichar character = g_utf8_get_char (at);

    /* A mark may be an accent, as macOS spells file names. */
    if (is_invisible (character) && !g_unichar_ismark (character))
      g_string_append_printf (printable, "<U+%04X>", character);
    else
      g_string_append_unichar (printable, g_unichar_iscntrl (character) ? '?' : character);
  }
  return g_string_free (printable, FALSE);
}

/* An é shows for what it is, and so does a whole word in another alphabet. */
static gboolean
may_pass_for_ascii (const gchar *at, gchar before)
{
  gchar after = *g_utf8_next_char (at);

  return g_unichar_get_script (g_utf8_get_char (at)) == G_UNICODE_SCRIPT_LATIN
      ? g_utf8_get_char (at) > 0x17f
      : g_ascii_isalpha (before) || g_ascii_isalpha (after) || ((before | after) & 0x80) == 0;
}

/* NULL if the character at `at` needs no explaining. */
static const gchar *
describe_character (const gchar *at, gchar before)
{
  gunichar character = g_utf8_get_char (at);

  if (character < 128 || g_unichar_iscntrl (character) ||
      g_unichar_type (character) == G_UNICODE_OTHER_SYMBOL)
    return NULL;
  if (g_unichar_isspace (character))
    return "a no-break space or another special one, so type an ordinary space";
  if (is_invisible (character))
    return "an invisible character, so remove it";
  if (g_utf8_strchr ("‘’‚‛“”„‟«»‹›′″´", -1, character) != NULL)
    return "a curly quote, so type a straight \" or '";
  if (g_unichar_type (character) == G_UNICODE_DASH_PUNCTUATION || character == 0x2212)
    return "a typographic dash, so type -";
  if (g_unichar_isalpha (character) && !may_pass_for_ascii (at, before))
    return NULL;
  return "not the ASCII character that it may look like, so type it again";
}

gchar *
wopr_explain_text (const gchar *text)
{
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);
  gchar before = ' ';

  for (const gchar *at = valid; *at != '\0'; before = *at, at = g_utf8_next_char (at)) {
    const gchar *description = describe_character (at, before);

    if (description != NULL)
      return g_strdup_printf ("U+%04X is %s", g_utf8_get_char (at), description);
    if (at[0] == '/' && (at[1] == '/' || at[1] == '*') && before != ':' && before != '/')
      return g_strdup_printf (
          "%.2s does not start a comment, so remove it, or in a file use #", at);
  }
  return NULL;
}

gchar *
wopr_finish_message (const gchar *message)
{
  g_autofree gchar *cause = wopr_explain_text (message);
  const gchar *advice = g_strrstr (message, "; ");
  g_autofree gchar *problem =
      g_strndup (message, advice ? (gsize) (advice - message) : strlen (message));
  g_autofree gchar *whole = cause ? g_strconcat (problem, "; ", cause, NULL) : g_strdup (message);

  return wopr_make_printable (whole);
}
