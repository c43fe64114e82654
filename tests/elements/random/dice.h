#pragma once

#include <glib.h>

/* One of an array's elements. */
#define PICK(dice, array) ((array)[g_rand_int_range (dice, 0, G_N_ELEMENTS (array))])

static inline gboolean
one_in (GRand *dice, gint times)
{
  return g_rand_int_range (dice, 0, times) == 0;
}

/* Lets the stream run for a while, or not at all. No verdict depends on how long. */
static inline void
sleep_randomly (GRand *dice, gint max_us)
{
  if (!one_in (dice, 3))
    g_usleep (g_rand_int_range (dice, 0, max_us));
}
