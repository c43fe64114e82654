#include "dsp/cue/file/containers.h"
#include "tests/fuzz/exercise.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  guint64 start = 0, end = 0;
  gsize prefix = wopr_measure_prefix (data, size), n_extra;

  if (wopr_find_loop_comments (data, size, &start, &end)) {
    g_assert_cmpuint (start, <=, G_MAXUINT32);
    g_assert_cmpuint (end, <=, start + G_MAXUINT32);
  }
  if (prefix < size && wopr_mp3_states_length (data + prefix, size - prefix))
    g_assert_cmpuint (size - prefix, >=, 4);
  if (wopr_ogg_check_end (data, size, data, size, &n_extra) != WOPR_OGG_WHOLE)
    g_assert_cmpuint (data[0], ==, 'O');
  g_assert_cmpuint (n_extra, <=, size);
  return 0;
}
