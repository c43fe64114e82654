#include "cli/check/files.h"

#include "dsp/core/units.h"

#define CHUNK_FRAMES 4096

/* Gives NULL, or the failure. */
static const gchar *
read_through (const WoprSoundFile *file)
{
  const gchar *failure = NULL;
  g_autoptr (WoprSoundReader) reader = wopr_sound_reader_open (file, &failure);
  gfloat chunk[WOPR_STEREO][CHUNK_FRAMES];

  for (guint first = 0; failure == NULL && first < file->frames; first += CHUNK_FRAMES) {
    failure = wopr_sound_reader_read (reader, first, MIN (CHUNK_FRAMES, file->frames - first),
        (gfloat *const[]){chunk[0], chunk[1]});
  }
  return failure;
}

static void
check_import (WoprReport *report, const WoprImport *import)
{
  const gchar *failure = import->file != NULL ? read_through (import->file) : NULL;

  if (failure != NULL) {
    g_autofree gchar *text =
        g_strdup_printf ("in its sound file, %s: %s", import->file->name, failure);

    wopr_report_error_at (report, (WoprPlace){import->line, import->column}, text);
  }
}

gboolean
wopr_check_files (WoprReport *report, const WoprDesign *design)
{
  guint n_errors = report->n_errors;

  for (guint i = 0; i < design->bank.n_sounds; i++) {
    const WoprBankSound *sound = &design->bank.sounds[i];

    for (guint variant = 0; sound->imports != NULL && variant < sound->variants; variant++)
      check_import (report, &sound->imports[variant]);
  }
  return report->n_errors == n_errors;
}
