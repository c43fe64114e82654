/* The bank sounds `sfxr` and `zzfx`. */
#include "dsp/cue/design/compiler.h"
#include "dsp/cue/retro/sfxr.h"
#include "dsp/cue/retro/zzfx.h"

#define MAX_LENGTH_S 60

/* In a budget's operations, for a frame at 44.1 kHz of the costliest sound. */
#define SFXR_COST 220
#define ZZFX_COST 500

/* ZzFX allows more, but a speed near 0 would never end. */
#define MAX_RANDOMNESS 0.9

/* The bank's size is checked later too, but measuring an sfxr sound takes time, which this bounds.
 */
static gboolean
set_length (WoprCompiler *compiler, const WoprYamlNode *node, gdouble frames, WoprImport *import)
{
  if (frames > MAX_LENGTH_S * import->rate) {
    return wopr_yaml_fail (node, compiler->error,
        "this sound is longer than the limit of %d s; shorten its envelope", MAX_LENGTH_S);
  }
  import->frames = (guint) frames;
  compiler->retro_frames += (guint) (frames * WOPR_SFXR_RATE / import->rate);
  return compiler->retro_frames <= WOPR_MAX_BANK_BYTES / sizeof (gfloat) ||
      wopr_yaml_fail (node, compiler->error,
          "the sfxr and ZzFX sounds add up past the bank's limit of 256 MiB, or 25 minutes; use "
          "fewer");
}

static const gchar *
render_sfxr (const WoprImport *import, const gint *cancelled, gfloat *const *channels)
{
  wopr_sfxr_render (import->data, cancelled, channels[0], import->frames);
  return NULL;
}

static gboolean
read_sfxr_file (WoprCompiler *compiler, const WoprYamlNode *node, WoprSfxr *sfxr)
{
  const gchar *path = wopr_compiler_resolve_path (compiler, node, "saved sfxr sound", NULL);
  gsize size = 0;

  if (path == NULL)
    return FALSE;

  g_autofree gchar *bytes = wopr_yaml_read_file (path, &size, compiler->error);

  return (bytes != NULL && wopr_sfxr_read_bytes (path, bytes, size, sfxr, compiler->error)) ||
      wopr_compiler_blame (compiler, node, "sfxr file");
}

gboolean
wopr_compile_sfxr (WoprCompiler *compiler, const WoprYamlNode *node, WoprImport *import)
{
  WoprSfxr *sfxr = wopr_compiler_new (compiler, WoprSfxr, 1);

  if (wopr_sfxr_is_path (node) ? !read_sfxr_file (compiler, node, sfxr)
                               : !wopr_sfxr_read_node (node, sfxr, compiler->error))
    return FALSE;

  guint frames = wopr_sfxr_count_frames (sfxr, MAX_LENGTH_S * sfxr->rate);

  *import = (WoprImport){.render = render_sfxr,
      .data = sfxr,
      .rate = sfxr->rate,
      .channels = 1,
      .operations = (gdouble) SFXR_COST * frames * WOPR_SFXR_RATE / sfxr->rate};
  return set_length (compiler, node, frames, import);
}

static const gchar *
render_zzfx (const WoprImport *import, const gint *cancelled, gfloat *const *channels)
{
  wopr_zzfx_render (import->data, cancelled, channels[0], import->frames);
  return NULL;
}

gboolean
wopr_compile_zzfx (WoprCompiler *compiler, const WoprYamlNode *node, WoprImport *import)
{
  WoprZzfx *zzfx = wopr_compiler_new (compiler, WoprZzfx, 1);

  if (!wopr_zzfx_read_node (node, zzfx, compiler->error))
    return FALSE;

  gdouble frames = wopr_zzfx_count_frames (zzfx);

  *import = (WoprImport){.render = render_zzfx,
      .data = zzfx,
      .rate = WOPR_ZZFX_RATE,
      .channels = 1,
      .operations = ZZFX_COST * frames,
      .randomness = MIN (fabs (zzfx->randomness), MAX_RANDOMNESS)};
  return set_length (compiler, node, frames, import);
}
