/* The input is the text of a ZzFX sound. */
#include "dsp/cue/retro/zzfx.h"
#include "tests/fuzz/exercise.h"

#define MAX_FRAMES 8000

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autofree gchar *text = g_utf8_make_valid (size > 0 ? (const gchar *) data : "", (gssize) size);
  WoprYamlNode node = {.kind = WOPR_YAML_SCALAR, .file = "in", .text = text};
  g_autoptr (GError) error = NULL;
  gfloat samples[MAX_FRAMES] = {0};
  const gint cancelled = FALSE;
  WoprZzfx zzfx;

  if (!wopr_zzfx_read_node (&node, &zzfx, &error)) {
    g_assert_true (g_utf8_validate (error->message, -1, NULL));
    return 0;
  }

  guint frames = (guint) MIN (wopr_zzfx_count_frames (&zzfx), MAX_FRAMES);

  wopr_zzfx_render (&zzfx, &cancelled, samples, frames);
  assert_bounded (samples, frames, 1000);
  return 0;
}
