/* What libsndfile does not tell of Ogg, FLAC and MP3 files, read from their first or last bytes. */
#pragma once

#include <glib.h>

/* More than the longest Ogg page. */
#define WOPR_CONTAINER_BYTES (64 * 1024)

/* Whether the last bytes of an Ogg file end in the middle of a page. */
gboolean wopr_ogg_is_cut_short (const guint8 *tail, gsize size);

/* The size of the ID3v2 tag that a file starts with, or 0. */
gsize wopr_id3_measure (const guint8 *head, gsize size);

/* Whether the first frame of an MP3 is the Xing header that gives its length. */
gboolean wopr_mp3_states_length (const guint8 *frame, gsize size);

/* Finds the Vorbis comment LOOPSTART, and LOOPLENGTH or LOOPEND, in frames. `*end` is 0 for the end
 * of the sound. FALSE if there are none. */
gboolean wopr_find_loop_comments (const guint8 *head, gsize size, guint64 *start, guint64 *end);
