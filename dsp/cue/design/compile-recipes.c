/* What instruments, cues and bank sounds have in common: arguments, `let` and steps. */
#include "dsp/cue/design/compiler.h"
#include "dsp/text/note.h"

static gboolean
compile_default (WoprCompiler *compiler, const WoprYamlNode *node, WoprVariable *arg)
{
  arg->takes_words = node->kind == WOPR_YAML_SCALAR &&
      (wopr_is_word (node->text) || wopr_is_note (node->text)) &&
      g_ascii_strcasecmp (node->text, "true") != 0 && g_ascii_strcasecmp (node->text, "false") != 0;
  if (!arg->takes_words)
    return wopr_compile_default (compiler, node, arg);
  arg->unit = wopr_is_note (node->text) ? WOPR_UNIT_HZ : WOPR_UNIT_NONE;
  arg->initial = wopr_compiler_number_word (compiler, node->text);
  arg->initial_word = g_string_chunk_insert_const (compiler->store->names, node->text);
  return TRUE;
}

static gboolean
compile_args (
    WoprCompiler *compiler, const WoprYamlNode *node, WoprNameKind kind, WoprRecipe *recipe)
{
  if (!wopr_compiler_expect_map (compiler, node, "args", WOPR_MAX_ARGS))
    return FALSE;

  WoprVariable *args = wopr_compiler_new (compiler, WoprVariable, wopr_count_items (node));

  recipe->args = args;
  recipe->n_args = wopr_count_items (node);
  for (guint i = 0; i < recipe->n_args; i++) {
    args[i].name = wopr_compiler_name (compiler, node->keys[i], kind);
    if (args[i].name == NULL || !compile_default (compiler, node->items[i], &args[i]))
      return FALSE;
  }
  return TRUE;
}

WoprRecipe *
wopr_declare_recipe (WoprCompiler *compiler, const gchar *name, WoprDeclaration declaration)
{
  WoprRecipe *recipe = wopr_compiler_new (compiler, WoprRecipe, 1);

  recipe->name = name;
  recipe->index = compiler->declarations->len;
  declaration.recipe = recipe;
  g_array_append_val (compiler->declarations, declaration);
  if (declaration.kind == WOPR_RECIPE_SOUND)
    return recipe;

  if (!wopr_compiler_define (compiler, compiler->usable, declaration.key, name, recipe) ||
      !compile_args (compiler, wopr_yaml_get (declaration.body, "args"),
          declaration.kind == WOPR_RECIPE_CUE ? WOPR_NAME_CUE_ARG : WOPR_NAME_VARIABLE, recipe))
    return NULL;
  return recipe;
}

gboolean
wopr_declare_instruments (WoprCompiler *compiler, const WoprYamlNode *node)
{
  static const gchar *const keys[] = {"args", "let", "steps", NULL};

  if (!wopr_yaml_expect_map (node, "instruments", compiler->error))
    return FALSE;

  for (guint i = 0; i < wopr_count_items (node); i++) {
    const gchar *name = wopr_compiler_name (compiler, node->keys[i], WOPR_NAME_LABEL);
    WoprDeclaration declaration = {.kind = WOPR_RECIPE_INSTRUMENT,
        .key = node->keys[i],
        .body = node->items[i],
        .takes_pan = TRUE};

    if (name == NULL ||
        !wopr_check_keys (compiler, declaration.body, "an instrument", NULL, keys) ||
        wopr_declare_recipe (compiler, name, declaration) == NULL)
      return FALSE;
  }
  return TRUE;
}
