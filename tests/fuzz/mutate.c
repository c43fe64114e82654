/* Changing bytes mostly makes text that does not parse. So half of the mutations swap one number
 * for another at the edge of some range, which reaches the renderer. */
#include "tests/fuzz/exercise.h"

gsize LLVMFuzzerMutate (guint8 *data, gsize size, gsize max_size);
gsize LLVMFuzzerCustomMutator (guint8 *data, gsize size, gsize max_size, guint seed);

const gint64 patience_us = 200 * G_TIME_SPAN_MILLISECOND;

static const gchar *const edges[] = {"0", "1", "2", "0.001", "0.0001", "0.01", "0.05", "0.0625",
    "0.95", "4", "16", "60", "64", "100", "240", "1000", "1024", "3600", "3999", "12000", "20000",
    "100000", "1e6", "1e9", "1e12", "1e-9", "1e-320", "1e308", "-1", "-120", "-1000"};

gsize
LLVMFuzzerCustomMutator (guint8 *data, gsize size, gsize max_size, guint seed)
{
  WoprRandom dice = wopr_random_from_seed (wopr_hash (seed, 0));
  const gchar *edge = edges[dice_roll (&dice, G_N_ELEMENTS (edges))];
  gsize length = strlen (edge), from = dice_roll (&dice, size), to;

  while (from < size && !g_ascii_isdigit (data[from]))
    from++;
  if (from == size || size + length > max_size || dice_roll (&dice, 2))
    return LLVMFuzzerMutate (data, size, max_size);

  to = from;
  while (from > 0 && (g_ascii_isdigit (data[from - 1]) || data[from - 1] == '.'))
    from--;
  while (to < size && (g_ascii_isdigit (data[to]) || data[to] == '.' || data[to] == 'e'))
    to++;
  memmove (data + from + length, data + to, size - to);
  for (gsize i = 0; i < length; i++)
    data[from + i] = edge[i];
  return size - (to - from) + length;
}
