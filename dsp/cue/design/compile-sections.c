/* The music's `sections` and `start`. */
#include "dsp/cue/design/compiler.h"

#include <math.h>
#include <string.h>

#define MAX_SECTIONS 1024
#define MAX_METER 64
#define MAX_BARS 4096

#define RANGE_STEP 1.0 / 64, 4096
#define RANGE_SWING 0, 0.9

/* A recording may run over its last bar by this much: rounding, or an encoder's padding. */
#define STEM_SLACK_S 0.06

#define PART(member) WOPR_MEMBER (WoprPart, member)

static const WoprOption part_fields[] = {
    {"gain", PART (gain), 0, WOPR_MAX_GAIN, NAN},
    {"if", PART (condition), -G_MAXDOUBLE, G_MAXDOUBLE, NAN},
    {0},
};

/* A stem is played as any cue is. This one holds its sound as it is, at gain 1. */
typedef struct {
  WoprCue cue;
  WoprRecipe recipe;
  WoprCueKeys keys;
  WoprStep step;
  WoprVoiceRecipe voice;
} StemCue;

static gboolean
compile_stem (WoprCompiler *compiler, const WoprYamlNode *node, WoprPart *part)
{
  const WoprDesign *design = &compiler->store->design;
  const WoprYamlNode *name = wopr_yaml_get (node, "bank");
  guint found =
      GPOINTER_TO_UINT (wopr_compiler_find (compiler, compiler->store->sounds, name, "bank sound"));
  StemCue *stem = wopr_compiler_new (compiler, StemCue, 1);

  if (found == 0)
    return FALSE;
  stem->voice.constants.spec =
      (WoprVoiceSpec){WOPR_VOICE_BANK, .gain = 1, .q = 1, .bank = {found - 1, .speed = 1}};
  stem->step = (WoprStep){WOPR_STEP_VOICE, name->line, name->column, TRUE, .voice = &stem->voice};
  stem->keys.constants = wopr_default_cue_values ();
  stem->keys.constants.gain = 1;
  stem->keys.constants.spread = 0;
  stem->recipe = (WoprRecipe){.steps = {&stem->step, 1}, .keys = &stem->keys};
  stem->cue = (WoprCue){
      .name = wopr_compiler_keep (compiler, g_strconcat ("bank: ", name->text, NULL)),
      .index = design->n_cues,
      .priority = TRUE,
      .held = TRUE,
      .sounds = &stem->voice.constants.spec.bank.sound,
      .n_sounds = 1,
      .recipe = &stem->recipe,
  };
  part->cue = &stem->cue;
  return wopr_compile_constant (compiler, wopr_yaml_get (node, "smooth"), "smooth",
      WOPR_UNIT_SECONDS, WOPR_RANGE_TIME, &stem->keys.constants.smooth_s);
}

/* Of an argument that can take a value in this unit, or -1. */
static gint
find_arg (const WoprCue *cue, const gchar *name, WoprUnit unit)
{
  for (guint i = 0; i < cue->n_args; i++) {
    const WoprVariable *arg = &cue->args[i];

    if (g_str_equal (arg->name, name))
      return !arg->takes_words || (unit == WOPR_UNIT_HZ && arg->unit == unit) ? (gint) i : -1;
  }
  return -1;
}

static gboolean
compile_notes (WoprCompiler *compiler, const WoprYamlNode *node, guint meter, WoprPart *part)
{
  const WoprYamlNode *cue = wopr_yaml_get (node, "cue");

  if (wopr_compiler_find (compiler, compiler->store->cues, cue, "cue") == NULL)
    return FALSE;
  part->cue = wopr_design_find_cue (&compiler->store->design, cue->text);
  part->freq_arg = find_arg (part->cue, "freq", WOPR_UNIT_HZ);
  part->length_arg = find_arg (part->cue, "length", WOPR_UNIT_SECONDS);
  part->accent_arg = find_arg (part->cue, "accent", WOPR_UNIT_NONE);
  part->step_beats = 1;
  return wopr_compile_with (
             compiler, wopr_yaml_get (node, "with"), part->cue->recipe, &part->args) &&
      wopr_compile_constant (compiler, wopr_yaml_get (node, "step"), "step", WOPR_UNIT_NONE,
          RANGE_STEP, &part->step_beats) &&
      wopr_compile_constant (compiler, wopr_yaml_get (node, "swing"), "swing", WOPR_UNIT_NONE,
          RANGE_SWING, &part->swing) &&
      wopr_compiler_require (compiler, node, "the part", "notes") != NULL &&
      wopr_compile_pattern (
          compiler, wopr_yaml_get (node, "notes"), part->step_beats, meter, &part->pattern);
}

static gboolean
check_part_keys (WoprCompiler *compiler, const WoprYamlNode *node, gboolean is_stem)
{
  static const gchar *const keys[] = {
      "cue", "bank", "notes", "step", "swing", "with", "smooth", "bus", NULL};
  static const gchar *const foreign_keys[][6] = {
      {"smooth"}, {"cue", "notes", "step", "swing", "with"}};

  if (!wopr_check_keys (compiler, node, "a part", part_fields, keys))
    return FALSE;
  if (!is_stem && wopr_yaml_get (node, "cue") == NULL)
    return wopr_yaml_fail (
        node, compiler->error, "this part plays nothing; give it a cue and notes, or a bank sound");
  for (const gchar *const *key = foreign_keys[is_stem]; *key != NULL; key++) {
    if (wopr_yaml_get (node, *key) != NULL)
      return wopr_yaml_fail (wopr_yaml_get (node, *key), compiler->error,
          "a part with %s has no %s; %s", is_stem ? "bank" : "cue", *key,
          is_stem ? "remove one of them" : "give that to the cue");
  }
  return TRUE;
}

static gboolean
compile_part (WoprCompiler *compiler, const WoprYamlNode *node, guint meter, WoprPart *part)
{
  part->is_stem = wopr_yaml_get (node, "bank") != NULL;
  part->bus = WOPR_BUS_MUSIC;
  return check_part_keys (compiler, node, part->is_stem) &&
      wopr_compile_bus_name (compiler, wopr_yaml_get (node, "bus"), &part->bus) &&
      wopr_compile_expr_fields (compiler, node, part_fields, part) &&
      (part->is_stem ? compile_stem (compiler, node, part)
                     : compile_notes (compiler, node, meter, part));
}

static gboolean
compile_parts (WoprCompiler *compiler, const WoprYamlNode *node, WoprSection *section)
{
  /* With none, it only keeps the beat. */
  if (wopr_count_items (node) == 0)
    return wopr_yaml_expect_list (node, "parts", compiler->error);
  if (!wopr_compiler_expect_list (compiler, node, "parts", WOPR_MAX_PARTS))
    return FALSE;

  WoprPart *parts = wopr_compiler_new (compiler, WoprPart, node->n_items);

  section->parts = parts;
  section->n_parts = node->n_items;
  for (guint i = 0; i < node->n_items; i++) {
    if (!compile_part (compiler, node->items[i], section->meter, &parts[i]))
      return FALSE;
    section->has_stems |= parts[i].is_stem;
  }
  return TRUE;
}

/* What follows a loop is never played. */
static gdouble
measure_sound_s (const WoprBankSound *sound)
{
  const WoprImport *import = sound->imports;

  if (import != NULL)
    return (gdouble) (import->loop_end > 0 ? import->loop_end : import->frames) / import->rate;
  return sound->loop_end_s > 0 ? sound->loop_end_s : sound->duration_s;
}

/* As many as the longest part needs. */
static guint
count_bars (const WoprDesign *design, const WoprSection *section)
{
  gdouble bpm = wopr_section_get_bpm (section, &design->mix), beats = 1;

  for (guint i = 0; i < section->n_parts; i++) {
    const WoprPart *part = &section->parts[i];

    beats = fmax (beats,
        part->is_stem
            ? (measure_sound_s (&design->bank.sounds[*part->cue->sounds]) - STEM_SLACK_S) * bpm / 60
            : part->pattern.n_steps * part->step_beats - 1e-6);
  }
  return (guint) MIN (ceil (beats / section->meter), MAX_BARS);
}

/* `*section` stays as it is if the key is left out. */
static gboolean
find_section (WoprCompiler *compiler, const WoprYamlNode *node, const WoprSection **section)
{
  if (node == NULL)
    return TRUE;
  if (!g_str_equal (node->text, WOPR_NO_SECTION) &&
      wopr_compiler_find (compiler, compiler->store->sections, node, "section") == NULL)
    return FALSE;
  *section = wopr_design_find_section (&compiler->store->design, node->text);
  return TRUE;
}

static gboolean
compile_section (WoprCompiler *compiler, const WoprYamlNode *node, WoprSection *section)
{
  static const gchar *const keys[] = {"tempo", "meter", "bars", "next", "parts", NULL};
  const WoprYamlNode *meter = wopr_yaml_get (node, "meter");

  section->meter = WOPR_DEFAULT_METER;
  section->next = section;
  if (!wopr_yaml_expect_keys (node, "a section", keys, compiler->error))
    return FALSE;
  /* As an expression, 4/4 would be one beat. */
  if (meter != NULL && strchr (meter->text, '/') != NULL)
    return wopr_yaml_fail (
        meter, compiler->error, "meter is the beats in a bar; for 3/4 time, write 3");
  if (!wopr_compile_constant (compiler, wopr_yaml_get (node, "tempo"), "tempo", WOPR_UNIT_NONE, 1,
          1000, &section->tempo_bpm) ||
      !wopr_compile_count (compiler, meter, "meter", 1, MAX_METER, &section->meter) ||
      !compile_parts (compiler, wopr_yaml_get (node, "parts"), section))
    return FALSE;
  section->bars = count_bars (&compiler->store->design, section);
  return wopr_compile_count (
             compiler, wopr_yaml_get (node, "bars"), "bars", 1, MAX_BARS, &section->bars) &&
      find_section (compiler, wopr_yaml_get (node, "next"), &section->next);
}

static gboolean
declare_section (WoprCompiler *compiler, const WoprYamlNode *key, guint index, WoprSection *section)
{
  if (g_str_equal (key->text, WOPR_NO_SECTION))
    return wopr_yaml_fail (
        key, compiler->error, "\"" WOPR_NO_SECTION "\" ends the music; choose another name");
  section->name = wopr_compiler_name (compiler, key, WOPR_NAME_LABEL);
  return section->name != NULL &&
      wopr_compiler_define (
          compiler, compiler->store->sections, key, section->name, GUINT_TO_POINTER (index + 1));
}

gboolean
wopr_compile_sections (WoprCompiler *compiler, const WoprYamlNode *music)
{
  const WoprYamlNode *node = wopr_yaml_get (music, "sections");
  WoprMusicSpec *spec = &compiler->store->design.music;

  if (!wopr_compiler_expect_map (compiler, node, "sections", MAX_SECTIONS))
    return FALSE;

  WoprSection *sections = wopr_compiler_new (compiler, WoprSection, wopr_count_items (node));

  spec->sections = sections;
  spec->n_sections = wopr_count_items (node);
  for (guint i = 0; i < wopr_count_items (node); i++) {
    if (!declare_section (compiler, node->keys[i], i, &sections[i]))
      return FALSE;
  }
  for (guint i = 0; i < wopr_count_items (node); i++) {
    if (!compile_section (compiler, node->items[i], &sections[i]))
      return FALSE;
  }
  return find_section (compiler, wopr_yaml_get (music, "start"), &spec->start);
}
