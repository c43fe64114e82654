/* Orders for finding what a file defines. It is kept in GTrees: a file can give all the keys of a
 * hash table one hash, and filling that takes the square of their count. */
#pragma once

#include <glib.h>

gint wopr_compare_texts (gconstpointer a, gconstpointer b);
gint wopr_compare_labels (gconstpointer a, gconstpointer b); /* - is _ */
gint wopr_compare_words (gconstpointer a, gconstpointer b);  /* and letter case does not matter */
gint wopr_compare_doubles (gconstpointer a, gconstpointer b);

/* Alike for labels that compare as equal. */
guint64 wopr_hash_label (const gchar *label);

/* The keys of `tree`, those of `other` unless it is NULL, and then NULL. */
GPtrArray *wopr_list_names (GTree *tree, GTree *other);

static inline gboolean
wopr_names_equal (const gchar *a, const gchar *b)
{
  return wopr_compare_labels (a, b) == 0;
}
