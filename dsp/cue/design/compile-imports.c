/* Bank sounds that come from elsewhere than a recipe. */
#include "dsp/core/units.h"
#include "dsp/cue/design/compiler.h"
#include "dsp/cue/retro/zzfx.h"

static const struct {
  const gchar *key; /* in a bank sound, and as a step */
  /* Reads one variant, and fills in all of `import` but its place. */
  gboolean (*compile) (WoprCompiler *compiler, const WoprYamlNode *node, WoprImport *import);
  /* Whether this list is one variant. With no function, a list is always of variants. */
  gboolean (*is_one_variant) (const WoprYamlNode *list);
} kinds[] = {
    {"file", wopr_compile_file, NULL},
    {"sfxr", wopr_compile_sfxr, NULL},
    {"zzfx", wopr_compile_zzfx, wopr_zzfx_is_one_sound},
    {0},
};

const gchar *
wopr_import_key (guint kind)
{
  return kinds[kind].key;
}

gint
wopr_find_import_kind (const WoprYamlNode *map)
{
  for (gint kind = 0; kinds[kind].key != NULL; kind++) {
    if (wopr_yaml_get (map, kinds[kind].key) != NULL)
      return kind;
  }
  return -1;
}

/* `true` keeps the import's own loop, if it has one. */
static gboolean
compile_loop (WoprCompiler *compiler, const WoprYamlNode *node, WoprImport *import)
{
  gdouble start_s, end_s;

  if (!wopr_compile_loop_points (
          compiler, node, (gdouble) import->frames / import->rate, &start_s, &end_s))
    return FALSE;
  if (end_s == 0 || node->kind == WOPR_YAML_LIST || import->loop_end == 0) {
    import->loop_start = wopr_seconds_to_frames (start_s, import->rate);
    import->loop_end = wopr_seconds_to_frames (end_s, import->rate);
  }
  /* At the lowest rates, both ends can round to one frame. */
  if (import->loop_start == import->loop_end && import->loop_end > 0)
    import->loop_start--;
  return TRUE;
}

static gboolean
check_memory (WoprCompiler *compiler, const WoprYamlNode *node, const WoprBankSound *sound,
    const WoprImport *import)
{
  guint64 bytes = wopr_import_count_bytes (import);

  if (sound->streams) {
    compiler->store->design.bank.n_streamed++;
    return import->file != NULL ||
        wopr_yaml_fail (node, compiler->error, "only a sound file can be streamed; remove stream");
  }
  compiler->import_bytes += bytes;
  return import->file == NULL || compiler->import_bytes <= (guint64) WOPR_MAX_BANK_BYTES ||
      wopr_yaml_fail (node, compiler->error,
          "%s needs %" G_GUINT64_FORMAT " MiB once decoded, which takes the bank past its limit of "
          "256 MiB; add stream: true",
          import->file->name, (bytes >> 20) + 1);
}

gboolean
wopr_compile_imports (
    WoprCompiler *compiler, const WoprYamlNode *map, guint kind, WoprBankSound *sound)
{
  const WoprYamlNode *node = wopr_yaml_get (map, kinds[kind].key);
  gboolean is_list = node->kind == WOPR_YAML_LIST &&
      (kinds[kind].is_one_variant == NULL || !kinds[kind].is_one_variant (node));

  if (is_list && !wopr_compiler_expect_list (compiler, node, kinds[kind].key, WOPR_MAX_VARIANTS))
    return FALSE;
  if (!wopr_compile_flag (compiler, map, "stream", &sound->streams))
    return FALSE;
  sound->variants = is_list ? node->n_items : 1;

  WoprImport *imports = wopr_compiler_new (compiler, WoprImport, sound->variants);

  sound->imports = imports;
  for (guint i = 0; i < sound->variants; i++) {
    const WoprYamlNode *variant = is_list ? node->items[i] : node;

    if (!kinds[kind].compile (compiler, variant, &imports[i]) ||
        !compile_loop (compiler, wopr_yaml_get (map, "loop"), &imports[i]) ||
        !check_memory (compiler, variant, sound, &imports[i]))
      return FALSE;
    sound->channels = MAX (sound->channels, imports[i].channels);
    imports[i].line = variant->line;
    imports[i].column = variant->column;
  }
  return TRUE;
}
