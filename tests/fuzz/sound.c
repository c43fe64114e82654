/* The input is a sound file, which is played from memory, as a stream, and as a stem. */
#include <glib/gstdio.h>

#include "tests/fuzz/exercise.h"

static const gchar *const designs[] = {
    "cues: {a: {steps: [{file: in}]}, b: {held: true, steps: [{file: in, loop: true}]}}",
    "bank: {sounds: {s: {file: in, stream: true, loop: true}}}\n"
    "cues: {a: {held: true, steps: [{bank: s}]}}\n"
    "music: {start: a, sections: {a: {tempo: 1000, meter: 1, parts: [{bank: s}]}}}",
};

/* 400 frames of 8 bits, at 8 kHz. */
static const guint8 good_file[444] =
    "RIFF\xb4\1\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x40\x1f\0\0\1\0\x08\0data\x90\1\0";

/* Gives how many of the designs loaded. */
static guint
exercise_file (const guint8 *data, gsize size)
{
  guint n_loaded = 0;
  WoprRandom dice = dice_for_input (data, size);
  g_autofree gchar *folder = g_dir_make_tmp ("wopr-XXXXXX", NULL);
  g_autofree gchar *path = g_build_filename (folder, "in", NULL);

  g_assert_true (g_file_set_contents (path, (const gchar *) data, (gssize) size, NULL));
  for (guint i = 0; i < G_N_ELEMENTS (designs); i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (WoprDesign) design =
        wopr_design_load_text_in (folder, "design", designs[i], strlen (designs[i]), &error);

    n_loaded += design != NULL;
    if (design != NULL)
      exercise_design (design, NULL, &dice);
    else
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
  }
  g_remove (path);
  g_rmdir (folder);
  return n_loaded;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  static gboolean designs_load;

  /* Else a mistake in a design would pass for a file that was refused. */
  designs_load =
      designs_load || exercise_file (good_file, sizeof good_file) == G_N_ELEMENTS (designs);
  g_assert_true (designs_load);
  exercise_file (data, size);
  return 0;
}
