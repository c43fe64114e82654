#include "dsp/text/table.h"

#include "dsp/core/random.h"

#include <string.h>

guint64
wopr_table_secret (void)
{
  static gsize secret;

  if (g_once_init_enter (&secret)) {
    /* Not g_random_int (), whose sequence the application may have seeded. */
    g_autoptr (GRand) random = g_rand_new ();

    g_once_init_leave (&secret, wopr_hash (g_rand_int (random), g_rand_int (random)) | 1);
  }
  return secret;
}

guint
wopr_table_hash_text (gconstpointer text)
{
  guint64 hash = wopr_table_secret ();

  for (const guchar *c = text; *c != '\0'; c++)
    hash = wopr_hash (hash, *c);
  return (guint) hash;
}

guint
wopr_table_hash_double (gconstpointer number)
{
  gdouble value = *(const gdouble *) number + 0.0; /* -0 becomes the 0 that it equals */
  guint64 bits;

  memcpy (&bits, &value, sizeof bits);
  return (guint) wopr_hash (wopr_table_secret (), bits);
}
