/* Writes PCM WAV files. */
#pragma once

#include <glib.h>

typedef struct {
  guint rate, channels, bits;
} WoprWavFormat;

/* `samples` are interleaved floats. The file appears whole or not at all, and replaces whatever
 * has its name: a link there is not followed. */
gboolean wopr_wav_write (
    const gchar *path, const GArray *samples, WoprWavFormat format, GError **error);
