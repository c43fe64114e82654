/* Hash functions for tables whose keys come from a file. With a hash that is known beforehand, a
 * file can give all its keys one value, and filling the table takes the square of their count. */
#pragma once

#include <glib.h>

/* Drawn once in each process, so nothing may depend on the order of such a table. */
guint64 wopr_table_secret (void);

guint wopr_table_hash_text (gconstpointer text);
guint wopr_table_hash_double (gconstpointer number);
