/* The input is a file that sfxr, sfxr-qt or jsfxr saved, and then the text of a link. */
#include "dsp/cue/retro/sfxr.h"
#include "tests/fuzz/exercise.h"

#define MAX_FRAMES 4000

static void
exercise (gboolean is_read, const WoprSfxr *sfxr, GError *error)
{
  gfloat samples[MAX_FRAMES + 1];
  const gint cancelled = FALSE;

  g_assert_true (is_read == (error == NULL));
  if (!is_read) {
    g_assert_true (g_utf8_validate (error->message, -1, NULL));
    return;
  }

  guint frames = wopr_sfxr_count_frames (sfxr, MAX_FRAMES);

  wopr_sfxr_render (sfxr, &cancelled, samples, frames);
  assert_bounded (samples, frames, 1);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autofree gchar *text = g_utf8_make_valid (size > 0 ? (const gchar *) data : "", (gssize) size);
  WoprYamlNode node = {.kind = WOPR_YAML_SCALAR, .file = "in", .text = text};
  g_autoptr (GError) error = NULL;
  WoprSfxr sfxr;
  gboolean is_read = wopr_sfxr_read_bytes ("in", (const gchar *) data, size, &sfxr, &error);

  exercise (is_read, &sfxr, error);
  if (!wopr_sfxr_is_path (&node)) {
    g_clear_error (&error);
    is_read = wopr_sfxr_read_node (&node, &sfxr, &error);
    exercise (is_read, &sfxr, error);
  }
  return 0;
}
