#include "dsp/cue/file/containers.h"
#include "tests/fuzz/exercise.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  guint64 start = 0, end = 0;
  gsize tag = wopr_id3_measure (data, size);

  if (wopr_find_loop_comments (data, size, &start, &end)) {
    g_assert_cmpuint (start, <=, G_MAXUINT32);
    g_assert_cmpuint (end, <=, start + G_MAXUINT32);
  }
  if (tag < size && wopr_mp3_states_length (data + tag, size - tag))
    g_assert_cmpuint (size - tag, >=, 4);
  if (wopr_ogg_is_cut_short (data, size))
    g_assert_nonnull (memchr (data, 'O', size));
  return 0;
}
