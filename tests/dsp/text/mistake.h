/* Checks that a text is refused at the right place, for the right cause. */
#pragma once

#include <glib.h>

/* An @ in the text marks where the error must point, and is not part of the text. */
typedef struct {
  const gchar *name, *text, *says;
} Mistake;

/* Reads a text under the name "t.yaml". */
typedef void (*MistakeReader) (const gchar *text, GError **error);

void assert_refused (MistakeReader reader, const gchar *marked_text, const gchar *says);
void assert_error_says (const GError *error, const gchar *says);

/* A test for each, under `prefix`. */
void add_mistakes (const gchar *prefix, MistakeReader reader, const Mistake *mistakes, guint count);

/* `text`, `count` times over, with each # replaced by the count so far. */
void append_repeated (GString *out, const gchar *text, guint count);
