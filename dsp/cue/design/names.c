/* Which names a design may define, and finding those that it has. */
#include "dsp/core/random.h"
#include "dsp/cue/design/compiler.h"

#include <string.h>

#define MAX_NAME_LENGTH 256

static const gchar *const commands[] = {"update", "stop", "set", "duck", NULL};
static const gchar *const play_options[] = {
    "at", "delay", "quantize", "gain", "pitch", "pan", "x", "y", "tag", "cue", NULL};
static const gchar *const set_options[] = {"at", "delay", "quantize", "sfx_volume", "music_volume",
    "listener_x", "listener_y", "listener_angle", NULL};

static inline gchar
fold (gchar c, gboolean ignores_case)
{
  if (c == '-')
    return '_';
  return ignores_case ? g_ascii_tolower (c) : c;
}

static inline guint
hash_folded (const gchar *text, gboolean ignores_case)
{
  guint64 hash = wopr_table_secret ();

  for (; *text != '\0'; text++)
    hash = wopr_hash (hash, (guchar) fold (*text, ignores_case));
  return (guint) hash;
}

static inline gboolean
equal_folded (const gchar *a, const gchar *b, gboolean ignores_case)
{
  for (; fold (*a, ignores_case) == fold (*b, ignores_case); a++, b++) {
    if (*a == '\0')
      return TRUE;
  }
  return FALSE;
}

static guint
hash_label (gconstpointer text)
{
  return hash_folded (text, FALSE);
}

static gboolean
equal_labels (gconstpointer a, gconstpointer b)
{
  return equal_folded (a, b, FALSE);
}

static guint
hash_word (gconstpointer text)
{
  return hash_folded (text, TRUE);
}

static gboolean
equal_words (gconstpointer a, gconstpointer b)
{
  return equal_folded (a, b, TRUE);
}

GHashTable *
wopr_label_table_new (void)
{
  return g_hash_table_new (hash_label, equal_labels);
}

GHashTable *
wopr_word_table_new (void)
{
  return g_hash_table_new (hash_word, equal_words);
}

gboolean
wopr_is_word (const gchar *text)
{
  return g_ascii_isalpha (text[0]) &&
      text[strspn (text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-")] == '\0';
}

gdouble
wopr_compiler_number_word (WoprCompiler *compiler, const gchar *word)
{
  WoprDesignStore *store = compiler->store;

  if (!g_hash_table_contains (store->words, word)) {
    g_hash_table_insert (store->words, g_string_chunk_insert (store->names, word),
        GUINT_TO_POINTER (g_hash_table_size (store->words) + 1));
  }
  return wopr_design_find_word (&store->design, word);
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
  if (kind == WOPR_NAME_CUE && g_strv_contains (commands, name))
    return "a script's command";
  if (kind == WOPR_NAME_CUE_ARG && g_strv_contains (play_options, name))
    return "an option of every play";
  if (kind == WOPR_NAME_PARAM && g_strv_contains (set_options, name))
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
wopr_compiler_define (WoprCompiler *compiler, GHashTable *table, const WoprYamlNode *key,
    const gchar *name, gpointer value)
{
  gpointer taken;

  if (g_hash_table_lookup_extended (table, name, &taken, NULL)) {
    return wopr_yaml_fail (key, compiler->error,
        "\"%.64s\" cannot be told from the \"%.64s\" that there is already; choose another name",
        name, (const gchar *) taken);
  }
  g_hash_table_insert (table, (gpointer) name, value);
  return TRUE;
}

static void
add_name (gpointer name, gpointer value, gpointer names)
{
  g_ptr_array_add (names, name);
}

static gint
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const gchar *const *) a, *(const gchar *const *) b);
}

GPtrArray *
wopr_list_names (GHashTable *table, GHashTable *other)
{
  GPtrArray *names = g_ptr_array_new ();

  g_hash_table_foreach (table, add_name, names);
  if (other != NULL)
    g_hash_table_foreach (other, add_name, names);
  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return names;
}

gpointer
wopr_compiler_find (
    WoprCompiler *compiler, GHashTable *table, const WoprYamlNode *node, const gchar *kind)
{
  if (!wopr_yaml_expect_scalar (node, kind, compiler->error))
    return NULL;

  gpointer value = g_hash_table_lookup (table, node->text);

  if (value == NULL) {
    g_autoptr (GPtrArray) known = wopr_list_names (table, NULL);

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
