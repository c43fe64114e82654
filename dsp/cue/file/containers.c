#include "dsp/cue/file/containers.h"

#include <string.h>

#define PAGE_HEADER_BYTES 27 /* the last is the count of segments */
#define SERIAL_AT 14         /* in a page, the number of its stream */
#define LENGTH_BYTES 4       /* before each comment */
#define MAX_DIGITS 12
#define ID3_HEADER_BYTES 10 /* the last four are the size, seven bits in each */
#define XING_REACH_BYTES 42 /* a frame's header, checksum and side information, and the word */

static gboolean
is_page (const guint8 *bytes, gsize size)
{
  static const gchar capture[] = "OggS"; /* and version 0 */

  return size >= sizeof capture && memcmp (bytes, capture, sizeof capture) == 0;
}

/* 0 if it is not all there. */
static gsize
measure_page (const guint8 *page, gsize size)
{
  gsize n_segments, length;

  if (size < PAGE_HEADER_BYTES)
    return 0;
  n_segments = page[PAGE_HEADER_BYTES - 1];
  length = PAGE_HEADER_BYTES + n_segments;
  for (gsize i = 0; i < n_segments && length <= size; i++)
    length += page[PAGE_HEADER_BYTES + i];
  return length <= size ? length : 0;
}

gboolean
wopr_is_ogg (const guint8 *head, gsize size)
{
  return size >= PAGE_HEADER_BYTES && is_page (head, size);
}

/* Files in use lack the flag for the last page, so it is not asked for. */
WoprOggEnd
wopr_ogg_check_end (
    const guint8 *head, gsize head_size, const guint8 *tail, gsize tail_size, gsize *n_extra)
{
  *n_extra = 0;
  if (!wopr_is_ogg (head, head_size))
    return WOPR_OGG_WHOLE;
  for (gsize left = 1; left <= tail_size; left++) {
    const guint8 *page = tail + tail_size - left;

    if (!is_page (page, left))
      continue;
    if (measure_page (page, left) == 0)
      return WOPR_OGG_CUT_SHORT;
    *n_extra = left - measure_page (page, left);
    return memcmp (page + SERIAL_AT, head + SERIAL_AT, 4) == 0 ? WOPR_OGG_WHOLE : WOPR_OGG_JOINED;
  }
  return WOPR_OGG_WHOLE;
}

gsize
wopr_measure_prefix (const guint8 *head, gsize size)
{
  gsize length = 0;

  while (length < size && head[length] == 0)
    length++;
  if (size < ID3_HEADER_BYTES || memcmp (head, "ID3", 3) != 0)
    return length;
  for (guint i = ID3_HEADER_BYTES - 4; i < ID3_HEADER_BYTES; i++)
    length = length << 7 | (head[i] & 0x7f);
  return ID3_HEADER_BYTES + length;
}

gboolean
wopr_mp3_states_length (const guint8 *frame, gsize size)
{
  for (gsize at = 0; at + 4 <= MIN (size, XING_REACH_BYTES); at++)
    if (memcmp (frame + at, "Xing", 4) == 0 || memcmp (frame + at, "Info", 4) == 0)
      return TRUE;
  return FALSE;
}

/* A comment is its length, little-endian, and then KEY=value. */
static gboolean
find_number (const guint8 *head, gsize size, const gchar *key, guint64 *number)
{
  gsize key_length = strlen (key);

  for (gsize at = LENGTH_BYTES; at < size; at++) {
    gsize length = head[at - LENGTH_BYTES];
    gchar digits[MAX_DIGITS + 1] = "";

    if (length <= key_length || length > key_length + MAX_DIGITS || length > size - at ||
        memcmp (head + at - (LENGTH_BYTES - 1), "\0\0\0", LENGTH_BYTES - 1) != 0 ||
        g_ascii_strncasecmp ((const gchar *) head + at, key, key_length) != 0)
      continue;
    memcpy (digits, head + at + key_length, length - key_length);
    return g_ascii_string_to_unsigned (digits, 10, 0, G_MAXUINT32, number, NULL);
  }
  return FALSE;
}

gboolean
wopr_find_loop_comments (const guint8 *head, gsize size, guint64 *start, guint64 *end)
{
  *end = 0;
  if (!find_number (head, size, "LOOPSTART=", start) &&
      !find_number (head, size, "LOOP_START=", start))
    return FALSE;
  if (find_number (head, size, "LOOPLENGTH=", end))
    *end += *end > 0 ? *start : 0;
  else if (!find_number (head, size, "LOOPEND=", end))
    find_number (head, size, "LOOP_END=", end);
  return TRUE;
}
