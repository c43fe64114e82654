/* A bank sound's `file`. */
#include "dsp/cue/design/compiler.h"

/* Between looks at `cancelled`. */
#define READ_FRAMES 16384

static const gchar *
read_file (const WoprImport *import, const gint *cancelled, gfloat *const *channels)
{
  const gchar *failure = NULL;
  g_autoptr (WoprSoundReader) reader = wopr_sound_reader_open (import->file, &failure);

  for (guint done = 0; done < import->frames && failure == NULL && !g_atomic_int_get (cancelled);
       done += READ_FRAMES) {
    failure = wopr_sound_reader_read (reader, done, MIN (import->frames - done, READ_FRAMES),
        (gfloat *[]){channels[0] + done, channels[import->channels - 1] + done});
  }
  return failure;
}

gboolean
wopr_compile_file (WoprCompiler *compiler, const WoprYamlNode *node, WoprImport *import)
{
  const gchar *path = wopr_compiler_resolve_path (compiler, node, "sound file", NULL);
  g_autoptr (GError) cause = NULL;

  if (path == NULL)
    return FALSE;

  g_autofree gchar *current = g_path_is_absolute (path) ? g_strdup ("") : g_get_current_dir ();
  WoprSoundFile *file = wopr_compiler_new (compiler, WoprSoundFile, 1);

  file->name = wopr_compiler_keep (compiler, wopr_make_printable (path));
  file->path = wopr_compiler_keep (compiler, g_build_filename (current, path, NULL));
  if (!wopr_sound_file_probe (file, &cause)) {
    g_set_error (compiler->error, cause->domain, cause->code, "%s: %s", file->name, cause->message);
    return wopr_compiler_blame (compiler, node, "sound file");
  }
  *import = (WoprImport){.render = read_file,
      .file = file,
      .rate = file->rate,
      .channels = file->channels,
      .frames = file->frames,
      .loop_start = file->loop_start,
      .loop_end = file->loop_end};
  return TRUE;
}
