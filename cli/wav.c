#include "cli/wav.h"

#include <math.h>

#define FORMAT_PCM 1
#define FORMAT_CHUNK_BYTES 16
#define BYTES_BEFORE_DATA 36 /* after the RIFF chunk's own size */

static void
append_integer (GString *file, guint32 value, guint n_bytes)
{
  for (guint i = 0; i < n_bytes; i++)
    g_string_append_c (file, (gchar) (value >> 8 * i));
}

static void
append_header (GString *file, WoprWavFormat format, guint32 data_bytes)
{
  guint frame_bytes = format.channels * format.bits / 8;

  g_string_append (file, "RIFF");
  append_integer (file, BYTES_BEFORE_DATA + data_bytes + data_bytes % 2, 4);
  g_string_append (file, "WAVEfmt ");
  append_integer (file, FORMAT_CHUNK_BYTES, 4);
  append_integer (file, FORMAT_PCM, 2);
  append_integer (file, format.channels, 2);
  append_integer (file, format.rate, 4);
  append_integer (file, format.rate * frame_bytes, 4);
  append_integer (file, frame_bytes, 2);
  append_integer (file, format.bits, 2);
  g_string_append (file, "data");
  append_integer (file, data_bytes, 4);
}

gboolean
wopr_wav_write (const gchar *path, const GArray *samples, WoprWavFormat format, GError **error)
{
  guint32 data_bytes = samples->len * (format.bits / 8);
  glong full_scale = 1L << (format.bits - 1);
  g_autoptr (GString) file = g_string_sized_new ((gsize) 2 * BYTES_BEFORE_DATA + data_bytes);

  append_header (file, format, data_bytes);
  for (guint i = 0; i < samples->len; i++) {
    glong sample = lrintf (g_array_index (samples, gfloat, i) * (gfloat) full_scale);

    append_integer (file, (guint32) CLAMP (sample, -full_scale, full_scale - 1), format.bits / 8);
  }
  /* A chunk has an even length. */
  append_integer (file, 0, data_bytes % 2);
  return g_file_set_contents_full (
      path, file->str, (gssize) file->len, G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
}
