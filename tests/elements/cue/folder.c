#include "tests/elements/cue/folder.h"

#include <glib/gstdio.h>
#include <unistd.h>

#include "dsp/core/random.h"

static gchar *folder;
static GPtrArray *paths;

void
folder_make (void)
{
  folder = g_dir_make_tmp ("wopr-XXXXXX", NULL);
  paths = g_ptr_array_new_with_free_func (g_free);
}

void
folder_remove (void)
{
  for (guint i = 0; i < paths->len; i++)
    g_remove (paths->pdata[i]);
  g_rmdir (folder);
  g_clear_pointer (&paths, g_ptr_array_unref);
  g_clear_pointer (&folder, g_free);
}

const gchar *
folder_path (const gchar *name)
{
  g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  return paths->pdata[paths->len - 1];
}

gfloat
sound_file_sample (SoundFile file, guint channel, guint64 frame)
{
  if (file.hz == 0)
    return (gfloat) (wopr_hash (channel, frame) % 32768) / 32768 - 0.5F;
  return (gfloat) (0.5 * cos (2 * G_PI * file.hz * (1 + channel / 2.0) * frame / file.rate));
}

void
folder_write (const gchar *name, SoundFile file)
{
  SF_INFO info = {.samplerate = file.rate, .channels = file.channels, .format = file.format};
  SNDFILE *handle = sf_open (folder_path (name), SFM_WRITE, &info);
  guint64 frames = wopr_seconds_to_frames (file.length_s, file.rate);
  gfloat block[1024 * 6];

  fail_unless (handle != NULL, "%s: %s", name, sf_strerror (NULL));
  if (file.instrument != NULL)
    sf_command (handle, SFC_SET_INSTRUMENT, (gpointer) file.instrument, sizeof *file.instrument);
  if (file.comment != NULL)
    sf_set_string (handle, SF_STR_COMMENT, file.comment);
  for (guint64 first = 0; first < frames; first += 1024) {
    guint count = MIN (frames - first, 1024);

    for (guint i = 0; i < count * file.channels; i++)
      block[i] = sound_file_sample (file, i % file.channels, first + i / file.channels);
    g_assert_cmpint (sf_writef_float (handle, block, count), ==, count);
  }
  sf_close (handle);
}

void
folder_cut (const gchar *name, gdouble share)
{
  GStatBuf status;

  g_assert_cmpint (g_stat (folder_path (name), &status), ==, 0);
  g_assert_cmpint (truncate (folder_path (name), (off_t) (status.st_size * share)), ==, 0);
}

Rig *
folder_game (const gchar *design, const gchar *script, gdouble duration_s)
{
  Rig *rig = game_new (design, script, duration_s);

  g_object_set (rig->src, "design-dir", folder, NULL);
  return rig;
}

gchar *
only_warning (Rig *rig)
{
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (rig_count_messages (rig, GST_MESSAGE_WARNING), ==, 1);
  gst_message_parse_warning (rig_find_message (rig, GST_MESSAGE_WARNING, 0), &error, NULL);
  return g_strdup (error->message);
}
