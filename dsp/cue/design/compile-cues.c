/* The section `cues`: a cue's own keys. */
#include "dsp/cue/design/compiler.h"

#include <math.h>

#define MAX_CUES 10000
#define MAX_POLYPHONY 4096
#define MAX_RUNGS 1000000

#define VALUE(member) WOPR_MEMBER (WoprCueValues, member)

static const WoprOption cue_fields[] = {
    {"gain", VALUE (gain), WOPR_RANGE_GAIN, 0.3},
    {"pitch", VALUE (pitch), WOPR_RANGE_PITCH, 1},
    {"gap", VALUE (gap_s), WOPR_RANGE_TIME, NAN},
    {"x", VALUE (x), WOPR_RANGE_ANY, NAN},
    {"y", VALUE (y), WOPR_RANGE_ANY, NAN},
    {"pan", VALUE (pan), WOPR_RANGE_PAN, NAN},
    {"near", VALUE (near), WOPR_RANGE_DISTANCE, NAN, "[full level, silent]"},
    {"near", VALUE (far), WOPR_RANGE_DISTANCE, NAN},
    {"smooth", VALUE (smooth_s), WOPR_RANGE_TIME, 0.03},
    {"spread", VALUE (spread), 0, 0.9, 0.04},
    {"lowpass", VALUE (lowpass_min_hz), WOPR_RANGE_FILTER, NAN, "[low, high]"},
    {"lowpass", VALUE (lowpass_max_hz), WOPR_RANGE_FILTER, NAN},
    {0},
};

static const gchar *const other_keys[] = {"args", "let", "steps", "soft_clip", "priority",
    "polyphony", "ladder", "held", "duck", "music", "bus", "virtual", NULL};

static const WoprOption duck_fields[] = {
    {"to", VALUE (duck_to), 0, 1, 0.5},
    {"hold", VALUE (duck_hold_s), WOPR_RANGE_TIME, 0.3},
    {0},
};

static gboolean
moves_position (WoprFormulas formulas)
{
  for (guint i = 0; i < formulas.n_items; i++) {
    gsize offset = formulas.items[i].offset;

    if (offset == offsetof (WoprCueValues, x) || offset == offsetof (WoprCueValues, y) ||
        offset == offsetof (WoprCueValues, near) || offset == offsetof (WoprCueValues, far))
      return TRUE;
  }
  return FALSE;
}

WoprCueValues
wopr_default_cue_values (void)
{
  WoprCueValues values = {.duck_to = NAN, .duck_hold_s = NAN};

  for (const WoprOption *field = cue_fields; field->name != NULL; field++)
    *wopr_option_value (field, &values) = field->initial;
  return values;
}

gboolean
wopr_compile_cue_keys (WoprCompiler *compiler, const WoprYamlNode *body, WoprRecipe *recipe)
{
  WoprCueKeys *keys = wopr_compiler_new (compiler, WoprCueKeys, 1);
  WoprCueValues *values = &keys->constants;
  const WoprYamlNode *duck = wopr_yaml_get (body, "duck");
  g_autoptr (GArray) formulas = g_array_new (FALSE, FALSE, sizeof (WoprFormula));

  values->duck_to = values->duck_hold_s = NAN;
  if (!wopr_compile_fields (compiler, body, cue_fields, values, formulas) ||
      !wopr_check_keys (compiler, duck, "duck", duck_fields, NULL) ||
      (duck != NULL && !wopr_compile_fields (compiler, duck, duck_fields, values, formulas)))
    return FALSE;
  keys->formulas = wopr_keep_formulas (compiler, formulas);
  recipe->keys = keys;
  compiler->current->cue->has_position =
      wopr_yaml_get (body, "x") != NULL || wopr_yaml_get (body, "y") != NULL;
  compiler->current->cue->position_varies = moves_position (keys->formulas);
  return wopr_check_order (
             compiler, wopr_yaml_get (body, "near"), "near", values->near, values->far, FALSE) &&
      wopr_check_order (compiler, wopr_yaml_get (body, "lowpass"), "lowpass",
          values->lowpass_min_hz, values->lowpass_max_hz, TRUE);
}

static gboolean
compile_ladder (WoprCompiler *compiler, const WoprYamlNode *node, WoprCue *cue)
{
  static const gchar *const keys[] = {"within", "max", NULL};

  return node == NULL ||
      (wopr_yaml_expect_keys (node, "ladder", keys, compiler->error) &&
          wopr_compiler_require (compiler, node, "the ladder", "within") != NULL &&
          wopr_compiler_require (compiler, node, "the ladder", "max") != NULL &&
          wopr_compile_constant (compiler, wopr_yaml_get (node, "within"), "within",
              WOPR_UNIT_SECONDS, WOPR_RANGE_TIME, &cue->ladder_within_s) &&
          wopr_compile_count (
              compiler, wopr_yaml_get (node, "max"), "max", 0, MAX_RUNGS, &cue->ladder_max));
}

static gboolean
compile_bus (WoprCompiler *compiler, const WoprYamlNode *body, WoprCue *cue)
{
  const WoprYamlNode *node = wopr_yaml_get (body, "bus");
  gboolean is_music = FALSE;

  if (!wopr_compile_flag (compiler, body, "music", &is_music))
    return FALSE;
  cue->bus = is_music ? WOPR_BUS_MUSIC : WOPR_BUS_SFX;
  if (!wopr_compile_bus_name (compiler, node, &cue->bus))
    return FALSE;
  cue->event_bus = node != NULL ? cue->bus : WOPR_BUS_MUSIC;
  if (is_music && cue->bus != WOPR_BUS_MUSIC)
    return wopr_yaml_fail (
        node, compiler->error, "music: true means bus: music; remove one of them");
  return TRUE;
}

static gboolean
declare_cue (
    WoprCompiler *compiler, const WoprYamlNode *key, const WoprYamlNode *body, WoprCue *cue)
{
  cue->name = wopr_compiler_name (compiler, key, WOPR_NAME_CUE);
  if (cue->name == NULL || !wopr_check_keys (compiler, body, "a cue", cue_fields, other_keys))
    return FALSE;

  cue->recipe = wopr_declare_recipe (compiler, cue->name,
      (WoprDeclaration){.kind = WOPR_RECIPE_CUE, .key = key, .body = body, .cue = cue});
  if (cue->recipe == NULL)
    return FALSE;
  cue->args = cue->recipe->args;
  cue->n_args = cue->recipe->n_args;
  g_tree_insert (compiler->store->cues, (gpointer) cue->name, GUINT_TO_POINTER (cue->index + 1));

  return wopr_compile_flag (compiler, body, "soft_clip", &cue->soft_clip) &&
      wopr_compile_flag (compiler, body, "priority", &cue->priority) &&
      wopr_compile_flag (compiler, body, "held", &cue->held) &&
      wopr_compile_flag (compiler, body, "virtual", &cue->is_virtual) &&
      compile_bus (compiler, body, cue) &&
      wopr_compile_count (compiler, wopr_yaml_get (body, "polyphony"), "polyphony", 1,
          MAX_POLYPHONY, &cue->polyphony) &&
      compile_ladder (compiler, wopr_yaml_get (body, "ladder"), cue);
}

static void
index_held_args (WoprDesignStore *store, const WoprCue *cue)
{
  for (guint i = 0; cue->held && i < cue->n_args; i++) {
    g_tree_insert (store->held_args[cue->args[i].takes_words], (gpointer) cue->args[i].name,
        GUINT_TO_POINTER (cue->index + 1));
  }
}

gboolean
wopr_declare_cues (WoprCompiler *compiler, const WoprYamlNode *node)
{
  WoprDesign *design = &compiler->store->design;

  if (!wopr_compiler_expect_map (compiler, node, "cues", MAX_CUES))
    return FALSE;

  WoprCue *cues = wopr_compiler_new (compiler, WoprCue, wopr_count_items (node));

  design->cues = cues;
  design->n_cues = wopr_count_items (node);
  for (guint i = 0; i < wopr_count_items (node); i++) {
    cues[i].index = i;
    if (!declare_cue (compiler, node->keys[i], node->items[i], &cues[i]))
      return FALSE;
    index_held_args (compiler->store, &cues[i]);
  }
  return TRUE;
}
