/* Which names a design may define, and finding those that it has. */
#include "dsp/cue/design/compiler.h"
#include "dsp/cue/design/words.h"

#include <string.h>

#define MAX_NAME_LENGTH 256

/* These lists are closed: a design that loads today must load tomorrow, so where a newer word of
 * the engine meets a design's name, the design's meaning holds. */
static const gchar *const commands[] = {
    WOPR_WORD_UPDATE, WOPR_WORD_STOP, WOPR_WORD_SET, WOPR_WORD_DUCK, NULL};
static const gchar *const play_options[] = {WOPR_WORD_AT, WOPR_WORD_DELAY, WOPR_WORD_QUANTIZE,
    WOPR_WORD_GAIN, WOPR_WORD_PITCH, WOPR_WORD_PAN, WOPR_WORD_X, WOPR_WORD_Y, WOPR_WORD_TAG,
    WOPR_WORD_CUE, NULL};
static const gchar *const set_options[] = {WOPR_WORD_AT, WOPR_WORD_DELAY, WOPR_WORD_QUANTIZE,
    WOPR_WORD_SFX_VOLUME, WOPR_WORD_MUSIC_VOLUME, WOPR_WORD_LISTENER_X, WOPR_WORD_LISTENER_Y,
    WOPR_WORD_LISTENER_ANGLE, NULL};

static gboolean
is_listed (const gchar *const *words, const gchar *name)
{
  while (*words != NULL && !wopr_names_equal (*words, name))
    words++;
  return *words != NULL;
}

gboolean
wopr_is_word (const gchar *text)
{
  return g_ascii_isalpha (text[0]) &&
      text[strspn (text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-")] == '\0';
}

static gboolean
is_variable (WoprNameKind kind)
{
  return kind != WOPR_NAME_LABEL && kind != WOPR_NAME_CUE;
}

/* A name is refused only where the same word could stand for both things. */
static const gchar *
find_collision (const gchar *name, WoprNameKind kind)
{
  if (kind == WOPR_NAME_CUE && is_listed (commands, name))
    return "a script's command";
  if (kind == WOPR_NAME_CUE_ARG && is_listed (play_options, name))
    return "an option of every play";
  if (kind == WOPR_NAME_PARAM && is_listed (set_options, name))
    return "an option of the set command";
  if (is_variable (kind) && (wopr_expr_is_keyword (name) || wopr_scope_is_builtin (name)))
    return "built into expressions";
  return NULL;
}

static gboolean
is_spelled_as_name (const gchar *text, WoprNameKind kind)
{
  return wopr_is_word (text) && strlen (text) <= MAX_NAME_LENGTH &&
      !(is_variable (kind) && strchr (text, '-') != NULL);
}

const gchar *
wopr_explain_param_name (const gchar *name)
{
  return is_spelled_as_name (name, WOPR_NAME_PARAM) ? find_collision (name, WOPR_NAME_PARAM)
                                                    : "not a name of letters, digits and _";
}

const gchar *
wopr_compiler_name (WoprCompiler *compiler, const WoprYamlNode *key, WoprNameKind kind)
{
  const gchar *collision = find_collision (key->text, kind);

  if (!is_spelled_as_name (key->text, kind)) {
    wopr_yaml_fail (key, compiler->error,
        "\"%.64s\" cannot be a name; start with a letter of A to Z, and go on with %s, up to %d in "
        "all",
        key->text, is_variable (kind) ? "those, digits and _" : "those, digits, _ and -",
        MAX_NAME_LENGTH);
    return NULL;
  }
  if (collision != NULL) {
    wopr_yaml_fail (
        key, compiler->error, "\"%s\" is %s; choose another name", key->text, collision);
    return NULL;
  }
  return g_string_chunk_insert (compiler->store->names, key->text);
}

gboolean
wopr_compiler_define (
    WoprCompiler *compiler, GTree *tree, const WoprYamlNode *key, const gchar *name, gpointer value)
{
  gpointer taken;

  if (g_tree_lookup_extended (tree, name, &taken, NULL)) {
    return wopr_yaml_fail (key, compiler->error,
        "\"%.64s\" cannot be told from the \"%.64s\" that there is already; choose another name",
        name, (const gchar *) taken);
  }
  g_tree_insert (tree, (gpointer) name, value);
  return TRUE;
}

gpointer
wopr_compiler_find (
    WoprCompiler *compiler, GTree *tree, const WoprYamlNode *node, const gchar *kind)
{
  if (!wopr_yaml_expect_scalar (node, kind, compiler->error))
    return NULL;

  gpointer value = g_tree_lookup (tree, node->text);

  if (value == NULL) {
    g_autoptr (GPtrArray) known = wopr_list_names (tree, NULL);

    wopr_yaml_fail_unknown (
        node, kind, node->text, (const gchar *const *) known->pdata, compiler->error);
  }
  return value;
}

static gboolean
check_count (WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what, guint limit)
{
  if (wopr_count_items (node) <= limit)
    return TRUE;
  return wopr_yaml_fail (node->keys != NULL ? node->keys[limit] : node->items[limit],
      compiler->error, "%s has %u entries, and the limit is %u; remove some", what, node->n_items,
      limit);
}

gboolean
wopr_compiler_expect_map (
    WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what, guint limit)
{
  return wopr_yaml_expect_map (node, what, compiler->error) &&
      check_count (compiler, node, what, limit);
}

gboolean
wopr_compiler_expect_list (
    WoprCompiler *compiler, const WoprYamlNode *node, const gchar *what, guint limit)
{
  if (!wopr_yaml_expect_list (node, what, compiler->error))
    return FALSE;
  if (node != NULL && node->n_items == 0)
    return wopr_yaml_fail (node, compiler->error, "%s is empty; add an entry", what);
  return check_count (compiler, node, what, limit);
}

const WoprYamlNode *
wopr_compiler_require (
    WoprCompiler *compiler, const WoprYamlNode *map, const gchar *what, const gchar *key)
{
  const WoprYamlNode *node = wopr_yaml_get (map, key);

  if (node == NULL)
    wopr_yaml_fail (map, compiler->error, "%s has no \"%s\"; add it", what, key);
  return node;
}
