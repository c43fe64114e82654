/* Bank sounds that come from elsewhere than a recipe. */
#include "dsp/cue/design/compiler.h"
#include "dsp/cue/retro/zzfx.h"

static const struct {
  const gchar *key; /* in a bank sound, and as a step */
  /* Reads one variant, and fills in all of `import` but its place. */
  gboolean (*compile) (WoprCompiler *compiler, const WoprYamlNode *node, WoprImport *import);
  /* Whether this list is one variant. With no function, a list is always of variants. */
  gboolean (*is_one_variant) (const WoprYamlNode *list);
} kinds[] = {
    {"sfxr", wopr_compile_sfxr, NULL},
    {"zzfx", wopr_compile_zzfx, wopr_zzfx_is_one_sound},
    {NULL},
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

gboolean
wopr_compile_imports (
    WoprCompiler *compiler, const WoprYamlNode *map, guint kind, WoprBankSound *sound)
{
  const WoprYamlNode *node = wopr_yaml_get (map, kinds[kind].key);
  gboolean is_list = node->kind == WOPR_YAML_LIST &&
      (kinds[kind].is_one_variant == NULL || !kinds[kind].is_one_variant (node));

  if (is_list && !wopr_compiler_expect_list (compiler, node, kinds[kind].key, WOPR_MAX_VARIANTS))
    return FALSE;
  sound->variants = is_list ? node->n_items : 1;

  WoprImport *imports = wopr_compiler_new (compiler, WoprImport, sound->variants);

  sound->imports = imports;
  for (guint i = 0; i < sound->variants; i++) {
    const WoprYamlNode *variant = is_list ? node->items[i] : node;

    if (!kinds[kind].compile (compiler, variant, &imports[i]))
      return FALSE;
    imports[i].line = variant->line;
    imports[i].column = variant->column;
  }
  return TRUE;
}
