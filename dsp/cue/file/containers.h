/* What libsndfile does not tell of Ogg, FLAC and MP3 files, read from their first or last bytes. */
#pragma once

#include <glib.h>

/* More than the longest Ogg page. */
#define WOPR_CONTAINER_BYTES (64 * 1024)

typedef enum {
  WOPR_OGG_WHOLE, /* or not Ogg */
  WOPR_OGG_CUT_SHORT,
  WOPR_OGG_JOINED, /* it ends in another stream than it starts with */
} WoprOggEnd;

gboolean wopr_is_ogg (const guint8 *head, gsize size);

/* From a file's first and last bytes. `*n_extra` is how many follow its last page. */
WoprOggEnd wopr_ogg_check_end (
    const guint8 *head, gsize head_size, const guint8 *tail, gsize tail_size, gsize *n_extra);

/* The size of the ID3v2 tag, or of the zeros, that a file starts with. */
gsize wopr_measure_prefix (const guint8 *head, gsize size);

/* Whether the first frame of an MP3 is the Xing header that gives its length. */
gboolean wopr_mp3_states_length (const guint8 *frame, gsize size);

/* Finds the Vorbis comment LOOPSTART, and LOOPLENGTH or LOOPEND, in frames. `*end` is 0 for the end
 * of the sound. FALSE if there are none. */
gboolean wopr_find_loop_comments (const guint8 *head, gsize size, guint64 *start, guint64 *end);
