/* Random numbers: a counter-based hash that can be read at any index, and a sequential stream. */
#pragma once

#include <glib.h>
#include <math.h>

/* Steele, Lea and Flood's SplitMix64 constants. The result also serves as the key of a sub-stream.
 */
static inline guint64
wopr_hash (guint64 key, guint64 counter)
{
  guint64 bits = key + (counter + 1) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);

  bits = (bits ^ (bits >> 30)) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * G_GUINT64_CONSTANT (0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

/* In [0, 1). */
static inline gdouble
wopr_hash_uniform (guint64 key, guint64 counter)
{
  return (gdouble) (gint64) (wopr_hash (key, counter) >> 11) * 0x1p-53;
}

/* Nearly N(0, 1), within ±3.47: the sum of four uniform numbers, all from one hash. */
static inline gdouble
wopr_hash_normal (guint64 key, guint64 counter)
{
  guint64 bits = wopr_hash (key, counter);
  gint sum =
      (guint16) bits + (guint16) (bits >> 16) + (guint16) (bits >> 32) + (guint16) (bits >> 48);

  return (sum - 2 * G_MAXUINT16) * (sqrt (3) / 0x1p16);
}

guint64 wopr_hash_text (const gchar *text);

/* Marsaglia's xorshift32. Its sequence is part of the sound design format. */
typedef struct {
  guint32 state;
} WoprRandom;

WoprRandom wopr_random_from_seed (guint64 seed);

/* In (0, 1). */
static inline gdouble
wopr_random_next (WoprRandom *random)
{
  random->state ^= random->state << 13;
  random->state ^= random->state >> 17;
  random->state ^= random->state << 5;
  return random->state * 0x1p-32;
}

static inline gdouble
wopr_random_between (WoprRandom *random, gdouble low, gdouble high)
{
  return low + (high - low) * wopr_random_next (random);
}
