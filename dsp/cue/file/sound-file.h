/* Sound files, through libsndfile. Any call may wait for the disk. A failure after the design has
 * loaded is a static text, which goes after the file's name. */
#pragma once

#include <glib.h>

#include "dsp/cue/file/stamp.h"

/* A file as it was when the design loaded. */
typedef struct {
  const gchar *name; /* for messages */
  const gchar *path; /* absolute, since the app may change its current folder */
  WoprFileStamp stamp;
  guint rate, channels, frames;
  guint loop_start, loop_end; /* its own, or both 0 */
  gboolean is_bare_mp3;       /* it has no header that gives its length */
} WoprSoundFile;

typedef struct WoprSoundReader WoprSoundReader;

/* Fills in all but `name` and `path`, from the file's header and its two ends. The error does not
 * name it. */
gboolean wopr_sound_file_probe (WoprSoundFile *file, GError **error);

/* NULL if it has gone, or no longer has its rate, channels and length. */
WoprSoundReader *wopr_sound_reader_open (const WoprSoundFile *file, const gchar **failure);
void wopr_sound_reader_close (WoprSoundReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprSoundReader, wopr_sound_reader_close)

/* Writes finite samples to each of the file's channels. Gives NULL, or the failure. */
const gchar *wopr_sound_reader_read (
    WoprSoundReader *reader, guint first, guint frames, gfloat *const *channels);

/* What is open is not what was probed. */
gboolean wopr_sound_reader_has_changed (const WoprSoundReader *reader);

/* The path no longer leads to what was probed. */
gboolean wopr_sound_file_is_replaced (const WoprSoundFile *file);

#define WOPR_FILE_CHANGED "it has changed since the design was loaded; set the design again"
