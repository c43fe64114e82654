#include "dsp/core/random.h"

/* Xorshift never leaves 0. */
#define STATE_FOR_ZERO 0x2545f491

guint64
wopr_hash_text (const gchar *text)
{
  guint64 key = 0;

  for (; *text != '\0'; text++)
    key = wopr_hash (key, (guchar) *text);
  return key;
}

WoprRandom
wopr_random_from_seed (guint64 seed)
{
  guint32 state = (guint32) (seed >> 32) ^ (guint32) seed;

  return (WoprRandom){state != 0 ? state : STATE_FOR_ZERO};
}
