#include "tests/dsp/text/mistake.h"

#include "dsp/core/error.h"

#include <string.h>

typedef struct {
  MistakeReader reader;
  const Mistake *mistake;
} Trial;

void
assert_error_says (const GError *error, const gchar *says)
{
  if (error == NULL)
    g_error ("no error, where one should say: %s", says);
  else if (strstr (error->message, says) == NULL || !g_utf8_validate (error->message, -1, NULL))
    g_error ("'%s' should say: %s", error->message, says);
}

void
assert_refused (MistakeReader reader, const gchar *marked_text, const gchar *says)
{
  g_autoptr (GString) text = g_string_new (marked_text);
  g_autoptr (GError) error = NULL;
  const gchar *mark = strchr (marked_text, '@');
  guint line = 1, column = 1;

  if (mark != NULL)
    g_string_erase (text, mark - marked_text, 1);
  reader (text->str, &error);
  assert_error_says (error, says);
  g_assert_error (error, WOPR_ERROR, WOPR_ERROR_INVALID);
  g_test_message ("%s", error->message);

  for (const gchar *c = marked_text; mark != NULL && c < mark; c = g_utf8_next_char (c)) {
    line += *c == '\n';
    column = *c == '\n' ? 1 : column + 1;
  }

  g_autofree gchar *place = g_strdup_printf ("t.yaml:%u:%u: ", line, column);

  assert_error_says (error, mark != NULL ? place : "t.yaml:");
}

static void
run_trial (gconstpointer data)
{
  const Trial *trial = data;

  assert_refused (trial->reader, trial->mistake->text, trial->mistake->says);
}

void
add_mistakes (const gchar *prefix, MistakeReader reader, const Mistake *mistakes, guint count)
{
  for (guint i = 0; i < count; i++) {
    g_autofree gchar *path = g_strconcat (prefix, "/", mistakes[i].name, NULL);
    Trial *trial = g_new (Trial, 1);

    *trial = (Trial){reader, &mistakes[i]};
    g_test_add_data_func_full (path, trial, run_trial, g_free);
  }
}

void
append_repeated (GString *out, const gchar *text, guint count)
{
  for (guint i = 0; i < count; i++) {
    for (const gchar *c = text; *c != '\0'; c++) {
      if (*c == '#')
        g_string_append_printf (out, "%u", i);
      else
        g_string_append_c (out, *c);
    }
  }
}
