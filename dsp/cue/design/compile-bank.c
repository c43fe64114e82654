/* The section `bank`. */
#include "dsp/cue/design/compiler.h"

#define MAX_REVERBS 64
#define MAX_MODES 64

/* However short, each costs some memory and a pass through its reverb. */
#define MAX_SAMPLES 65536

#define RANGE_DRIVE 0, 100
#define RANGE_BANK_WET 0, 100

typedef struct {
  WoprBankSpec spec;
  gdouble drive, wet;
  GTree *reverbs;
} Bank;

static const WoprOption chain_fields[] = {
    {"drive", WOPR_MEMBER (Bank, drive), RANGE_DRIVE, 1.4},
    {"highpass", WOPR_MEMBER (Bank, spec.highpass_hz), WOPR_RANGE_FILTER, 35},
    {"lowpass", WOPR_MEMBER (Bank, spec.lowpass_hz), WOPR_RANGE_FILTER, 8000},
    {"reverb_lowpass", WOPR_MEMBER (Bank, spec.reverb_lowpass_hz), WOPR_RANGE_FILTER, 5000},
    {"wet", WOPR_MEMBER (Bank, wet), RANGE_BANK_WET, 0.2},
    {0},
};

static const WoprOption trim_fields[] = {
    {"floor", WOPR_MEMBER (Bank, spec.trim_floor), 0, 1, 0.005},
    {"fade", WOPR_MEMBER (Bank, spec.trim_fade_s), 0, 60, 0.03},
    {0},
};

static const gdouble room_modes_hz[] = {431, 1173, 1777, 2390};
static const WoprReverbSpec room = {0.45, room_modes_hz, G_N_ELEMENTS (room_modes_hz)};
static const WoprReverbSpec hall = {1.4, NULL, 0};

static gboolean
compile_modes (WoprCompiler *compiler, const WoprYamlNode *node, WoprReverbSpec *reverb)
{
  WoprTable modes = {0};

  if (node == NULL)
    return TRUE;
  if ((node->kind != WOPR_YAML_LIST || node->n_items > 0) &&
      !wopr_compile_constants (
          compiler, node, "modes", MAX_MODES, WOPR_UNIT_HZ, WOPR_RANGE_FILTER, &modes))
    return FALSE;
  reverb->modes_hz = modes.values;
  reverb->n_modes = modes.n_values;
  return TRUE;
}

/* A file that names the room or the hall changes only the keys that it gives. */
static gboolean
compile_reverb (
    WoprCompiler *compiler, const WoprYamlNode *key, const WoprYamlNode *node, Bank *bank)
{
  static const gchar *const keys[] = {"length", "modes", NULL};
  const gchar *name = wopr_compiler_name (compiler, key, WOPR_NAME_LABEL);

  if (name == NULL || !wopr_yaml_expect_keys (node, "a reverb", keys, compiler->error))
    return FALSE;

  const WoprReverbSpec *standard = g_tree_lookup (bank->reverbs, name);
  WoprReverbSpec *reverb = wopr_compiler_new (compiler, WoprReverbSpec, 1);

  if (standard == &room || standard == &hall) {
    *reverb = *standard;
    g_tree_remove (bank->reverbs, name);
  } else if (wopr_compiler_require (compiler, node, "the reverb", "length") == NULL) {
    return FALSE;
  }
  return wopr_compiler_define (compiler, bank->reverbs, key, name, reverb) &&
      wopr_compile_constant (compiler, wopr_yaml_get (node, "length"), "length", WOPR_UNIT_SECONDS,
          0.01, 20, &reverb->length_s) &&
      compile_modes (compiler, wopr_yaml_get (node, "modes"), reverb);
}

static gboolean
compile_reverbs (WoprCompiler *compiler, const WoprYamlNode *node, Bank *bank)
{
  g_tree_insert (bank->reverbs, "room", (gpointer) &room);
  g_tree_insert (bank->reverbs, "hall", (gpointer) &hall);
  if (!wopr_compiler_expect_map (compiler, node, "reverbs", MAX_REVERBS))
    return FALSE;
  for (guint i = 0; i < wopr_count_items (node); i++) {
    if (!compile_reverb (compiler, node->keys[i], node->items[i], bank))
      return FALSE;
  }
  return TRUE;
}

static gboolean
find_reverb (
    WoprCompiler *compiler, const WoprYamlNode *body, const Bank *bank, WoprBankSound *sound)
{
  const WoprYamlNode *reverb = wopr_yaml_get (body, "reverb");

  if (reverb != NULL)
    sound->reverb = wopr_compiler_find (compiler, bank->reverbs, reverb, "reverb");
  return reverb == NULL || sound->reverb != NULL;
}

static gboolean
refuse_keys (
    WoprCompiler *compiler, const WoprYamlNode *body, const gchar *const *keys, const gchar *owner)
{
  for (; *keys != NULL; keys++) {
    if (wopr_yaml_get (body, *keys) != NULL) {
      return wopr_yaml_fail (wopr_yaml_get (body, *keys), compiler->error,
          "%s is only for %s; remove it", *keys, owner);
    }
  }
  return TRUE;
}

/* A loop crossfades from what follows its end, which the trim's fade must not reach. */
static void
make_room_after_loop (const Bank *bank, gdouble loop_end_s, WoprBankSound *sound)
{
  if (loop_end_s > 0)
    sound->duration_s =
        MAX (sound->duration_s, loop_end_s + WOPR_LOOP_FADE_S + bank->spec.trim_fade_s);
}

/* An import that asks for an effect is rendered, as a recipe is, and so needs a duration. */
static void
measure_imports (const Bank *bank, WoprBankSound *sound)
{
  gdouble reverb_s = sound->reverb != NULL ? sound->reverb->length_s : 0;

  for (guint i = 0; i < sound->variants; i++) {
    const WoprImport *import = &sound->imports[i];

    sound->duration_s = MAX (sound->duration_s, (gdouble) import->frames / import->rate + reverb_s);
    make_room_after_loop (bank, (gdouble) import->loop_end / import->rate, sound);
  }
}

static gboolean
declare_imported_sound (WoprCompiler *compiler, const WoprYamlNode *body, const Bank *bank,
    guint kind, WoprBankSound *sound)
{
  static const gchar *const recipe_keys[] = {
      "duration", "variants", "channels", "let", "steps", NULL};
  const gchar *const keys[] = {
      wopr_import_key (kind), "loop", "stream", "lazy", "chain", "reverb", NULL};

  if (!refuse_keys (compiler, body, recipe_keys, "a sound made of steps") ||
      !wopr_compile_flag (compiler, body, "chain", &sound->has_chain))
    return FALSE;

  const WoprOption fields[] = {
      {"drive", WOPR_MEMBER (WoprBankSound, drive), RANGE_DRIVE,
          sound->has_chain ? bank->drive : 0},
      {"wet", WOPR_MEMBER (WoprBankSound, wet), RANGE_BANK_WET, bank->wet},
      {0},
  };

  if (!wopr_check_keys (compiler, body, "an imported sound", fields, keys) ||
      !wopr_compile_fields (compiler, body, fields, sound, NULL) ||
      !wopr_compile_flag (compiler, body, "lazy", &sound->lazy) ||
      !find_reverb (compiler, body, bank, sound) ||
      !wopr_compile_imports (compiler, body, kind, sound))
    return FALSE;
  if (!sound->has_chain && sound->drive == 0 && sound->reverb == NULL)
    return TRUE;
  measure_imports (bank, sound);
  return !sound->streams ||
      wopr_yaml_fail (wopr_yaml_get (body, "stream"), compiler->error,
          "a streamed sound is not rendered, so it has no chain, drive or reverb; remove them, or "
          "stream");
}

static gboolean
declare_synthesised_sound (WoprCompiler *compiler, const WoprYamlNode *key,
    const WoprYamlNode *body, const Bank *bank, WoprBankSound *sound)
{
  /* The imports' keys are here to be suggested. */
  static const gchar *const keys[] = {"variants", "channels", "reverb", "lazy", "loop", "let",
      "steps", "file", "sfxr", "zzfx", NULL};
  static const gchar *const import_keys[] = {"stream", "chain", NULL};
  const WoprOption fields[] = {
      {"duration", WOPR_MEMBER (WoprBankSound, duration_s), 0.001, 60, 0},
      {"drive", WOPR_MEMBER (WoprBankSound, drive), RANGE_DRIVE, bank->drive},
      {"wet", WOPR_MEMBER (WoprBankSound, wet), RANGE_BANK_WET, bank->wet},
      {0},
  };

  sound->has_chain = TRUE;
  sound->variants = 2;
  sound->channels = 1;
  if (!refuse_keys (compiler, body, import_keys, "an imported sound, such as a file") ||
      !wopr_check_keys (compiler, body, "a bank sound", fields, keys) ||
      wopr_compiler_require (compiler, body, "the bank sound", "duration") == NULL ||
      !wopr_compile_fields (compiler, body, fields, sound, NULL) ||
      !wopr_compile_count (compiler, wopr_yaml_get (body, "variants"), "variants", 1,
          WOPR_MAX_VARIANTS, &sound->variants) ||
      !wopr_compile_count (
          compiler, wopr_yaml_get (body, "channels"), "channels", 1, 2, &sound->channels) ||
      !wopr_compile_flag (compiler, body, "lazy", &sound->lazy) ||
      !find_reverb (compiler, body, bank, sound) ||
      !wopr_compile_loop_points (compiler, wopr_yaml_get (body, "loop"), sound->duration_s,
          &sound->loop_start_s, &sound->loop_end_s))
    return FALSE;
  make_room_after_loop (bank, sound->loop_end_s, sound);
  sound->recipe = wopr_declare_recipe (compiler, sound->name,
      (WoprDeclaration){
          .kind = WOPR_RECIPE_SOUND, .key = key, .body = body, .takes_pan = sound->channels == 2});
  return TRUE;
}

static gboolean
declare_sound (WoprCompiler *compiler, const WoprYamlNode *key, const WoprYamlNode *body,
    const Bank *bank, WoprBankSound *sound)
{
  gint kind = wopr_find_import_kind (body);

  return kind >= 0 ? declare_imported_sound (compiler, body, bank, kind, sound)
                   : declare_synthesised_sound (compiler, key, body, bank, sound);
}

static gboolean
count_samples (WoprCompiler *compiler, const WoprYamlNode *node, const WoprBankSound *sound)
{
  compiler->n_samples += sound->variants;
  return compiler->n_samples <= MAX_SAMPLES ||
      wopr_yaml_fail (
          node, compiler->error, "the bank's variants add up past the limit of 65,536; use fewer");
}

static void
append_sounds (WoprDesignStore *store, const WoprBankSound *sounds, guint n_sounds)
{
  g_array_append_vals (store->bank_sounds, sounds, n_sounds);
  store->design.bank.sounds = (const WoprBankSound *) store->bank_sounds->data;
  store->design.bank.n_sounds = store->bank_sounds->len;
}

gboolean
wopr_declare_step_sound (WoprCompiler *compiler, const WoprYamlNode *step, guint *index)
{
  guint kind = wopr_find_import_kind (step);
  const WoprYamlNode *value = wopr_yaml_get (step, wopr_import_key (kind));
  gboolean is_text = value->kind == WOPR_YAML_SCALAR;
  gboolean is_shared =
      is_text && wopr_yaml_get (step, "loop") == NULL && wopr_yaml_get (step, "stream") == NULL;
  g_autofree gchar *name = g_strconcat (wopr_import_key (kind), is_text ? ": " : " in ",
      is_text ? value->text : compiler->current->recipe->name, NULL);
  guint found = is_shared ? GPOINTER_TO_UINT (g_tree_lookup (compiler->step_sounds, name)) : 0;
  WoprBankSound sound = {.name = wopr_compiler_keep (compiler, wopr_make_printable (name))};

  *index = found != 0 ? found - 1 : compiler->store->bank_sounds->len;
  if (found != 0)
    return TRUE;
  if (!wopr_compile_imports (compiler, step, kind, &sound) ||
      !count_samples (compiler, value, &sound))
    return FALSE;
  if (is_shared) {
    g_tree_insert (compiler->step_sounds, g_string_chunk_insert (compiler->store->names, name),
        GUINT_TO_POINTER (*index + 1));
  }
  append_sounds (compiler->store, &sound, 1);
  return TRUE;
}

/* Gives each sound, by its place in the file, its place in the order of rendering + 1. */
static gboolean
rank_sounds (WoprCompiler *compiler, const WoprYamlNode *order, guint *ranks, guint n_sounds)
{
  guint n_ranked = 0;

  if (!wopr_yaml_expect_list (order, "order", compiler->error))
    return FALSE;
  for (guint i = 0; i < wopr_count_items (order); i++) {
    const WoprYamlNode *item = order->items[i];
    guint found = GPOINTER_TO_UINT (
        wopr_compiler_find (compiler, compiler->store->sounds, item, "bank sound"));

    if (found == 0)
      return FALSE;
    if (ranks[found - 1] != 0)
      return wopr_yaml_fail (item, compiler->error, "%s is listed twice; remove one", item->text);
    ranks[found - 1] = ++n_ranked;
  }
  for (guint i = 0; i < n_sounds; i++) {
    if (ranks[i] == 0)
      ranks[i] = ++n_ranked;
  }
  return TRUE;
}

static gboolean
declare_sounds (
    WoprCompiler *compiler, const WoprYamlNode *node, const WoprYamlNode *order, Bank *bank)
{
  GTree *indexes = compiler->store->sounds;
  guint n_sounds = wopr_count_items (node);
  g_autofree const gchar **names = g_new0 (const gchar *, n_sounds + 1);
  g_autofree guint *ranks = g_new0 (guint, n_sounds + 1);
  g_autofree WoprBankSound *sounds = g_new0 (WoprBankSound, n_sounds + 1);

  compiler->store->design.bank = bank->spec;
  if (!wopr_yaml_expect_map (node, "sounds", compiler->error))
    return FALSE;
  for (guint i = 0; i < n_sounds; i++) {
    names[i] = wopr_compiler_name (compiler, node->keys[i], WOPR_NAME_LABEL);
    if (names[i] == NULL ||
        !wopr_compiler_define (
            compiler, indexes, node->keys[i], names[i], GUINT_TO_POINTER (i + 1)))
      return FALSE;
  }
  if (!rank_sounds (compiler, order, ranks, n_sounds))
    return FALSE;

  for (guint i = 0; i < n_sounds; i++) {
    WoprBankSound *sound = &sounds[ranks[i] - 1];

    sound->name = names[i];
    g_tree_insert (indexes, (gpointer) names[i], GUINT_TO_POINTER (ranks[i]));
    if (!declare_sound (compiler, node->keys[i], node->items[i], bank, sound) ||
        !count_samples (compiler, node->keys[i], sound))
      return FALSE;
  }
  append_sounds (compiler->store, sounds, n_sounds);
  return TRUE;
}

gboolean
wopr_declare_bank (WoprCompiler *compiler, const WoprYamlNode *node)
{
  static const gchar *const keys[] = {"sounds", "order", "reverbs", "chain", "trim", NULL};
  const WoprYamlNode *chain = wopr_yaml_get (node, "chain"), *trim = wopr_yaml_get (node, "trim");
  g_autoptr (GTree) reverbs = g_tree_new (wopr_compare_words);
  Bank bank = {.reverbs = reverbs};

  return wopr_yaml_expect_keys (node, "bank", keys, compiler->error) &&
      wopr_check_keys (compiler, chain, "chain", chain_fields, NULL) &&
      wopr_compile_fields (compiler, chain, chain_fields, &bank, NULL) &&
      wopr_check_keys (compiler, trim, "trim", trim_fields, NULL) &&
      wopr_compile_fields (compiler, trim, trim_fields, &bank, NULL) &&
      compile_reverbs (compiler, wopr_yaml_get (node, "reverbs"), &bank) &&
      declare_sounds (
          compiler, wopr_yaml_get (node, "sounds"), wopr_yaml_get (node, "order"), &bank);
}
