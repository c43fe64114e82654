/* Decodes the first sound track of a local file. It opens nothing else, and decodes no video. */
#pragma once

#include <gst/audio/audio.h>

/* Takes interleaved frames, on another thread. `duration_s` is 0 when it is not known. Returns
 * whether it wants more. */
typedef gboolean WoprDecodeFunc (const gfloat *samples, gsize n_frames, const GstAudioInfo *info,
    gdouble duration_s, gpointer user_data);

/* Errors are in words that follow the file's name. */
gboolean wopr_decode (
    const gchar *path, guint rate, WoprDecodeFunc *func, gpointer user_data, GError **error);
