#include "dsp/text/lookup.h"

#include <string.h>

static inline gint
fold (gchar c, gboolean ignores_case)
{
  return c == '-' ? '_' : (guchar) (ignores_case ? g_ascii_tolower (c) : c);
}

static inline gint
compare_folded (const gchar *a, const gchar *b, gboolean ignores_case)
{
  while (*a != '\0' && (*a == *b || fold (*a, ignores_case) == fold (*b, ignores_case))) {
    a++;
    b++;
  }
  return fold (*a, ignores_case) - fold (*b, ignores_case);
}

gint
wopr_compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (a, b);
}

gint
wopr_compare_labels (gconstpointer a, gconstpointer b)
{
  return compare_folded (a, b, FALSE);
}

gint
wopr_compare_words (gconstpointer a, gconstpointer b)
{
  return compare_folded (a, b, TRUE);
}

gint
wopr_compare_doubles (gconstpointer a, gconstpointer b)
{
  gdouble x = *(const gdouble *) a, y = *(const gdouble *) b;

  return (x > y) - (x < y);
}

static gboolean
add_name (gpointer name, gpointer value, gpointer names)
{
  g_ptr_array_add (names, name);
  return FALSE;
}

GPtrArray *
wopr_list_names (GTree *tree, GTree *other)
{
  GPtrArray *names = g_ptr_array_new ();

  g_tree_foreach (tree, add_name, names);
  if (other != NULL)
    g_tree_foreach (other, add_name, names);
  g_ptr_array_add (names, NULL);
  return names;
}

/* FNV-1a, with - and _ the same. */
guint64
wopr_hash_label (const gchar *label)
{
  guint64 hash = G_GUINT64_CONSTANT (0xcbf29ce484222325);

  for (; *label != '\0'; label++)
    hash = (hash ^ (guchar) (*label == '-' ? '_' : *label)) * G_GUINT64_CONSTANT (0x100000001b3);
  return hash;
}
