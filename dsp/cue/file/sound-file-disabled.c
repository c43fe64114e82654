/* For a build without libsndfile. No file passes the probe, so nothing else is reached. */
#include "dsp/core/error.h"
#include "dsp/cue/file/sound-file.h"

gboolean
wopr_sound_file_probe (WoprSoundFile *file, GError **error)
{
  g_set_error_literal (error, WOPR_ERROR, WOPR_ERROR_INVALID,
      "this build of the plugin reads no sound files; install libsndfile, and build it with "
      "-Dsndfile=enabled");
  return FALSE;
}

WoprSoundReader *
wopr_sound_reader_open (const WoprSoundFile *file, const gchar **failure)
{
  g_return_val_if_reached (NULL);
}

void
wopr_sound_reader_close (WoprSoundReader *reader)
{
  g_return_if_reached ();
}

const gchar *
wopr_sound_reader_read (WoprSoundReader *reader, guint first, guint frames, gfloat *const *channels)
{
  g_return_val_if_reached (NULL);
}

gboolean
wopr_sound_reader_has_changed (const WoprSoundReader *reader)
{
  g_return_val_if_reached (FALSE);
}

gboolean
wopr_sound_file_is_replaced (const WoprSoundFile *file)
{
  g_return_val_if_reached (FALSE);
}
