/* After each error the tree is repaired at that place, and loaded again. The repair is the name
 * that the error suggests, or else a plain number, or else to take the entry out. What a repair
 * itself makes wrong is repaired in turn, and not reported. So no loader needs a second mode. */
#include "cli/check/errors.h"

#include <string.h>

#define MAX_ERRORS 100
#define MAX_LOADS 1000
/* A large file gets fewer loads. */
#define MAX_NODES_LOADED 20000000

typedef struct {
  WoprPlace place; /* of the error in hand */
  gchar *suggestion, *unknown_name;

  GArray *affected;    /* the WoprPlace of each repair, and of all that holds one */
  GHashTable *patched; /* scalars whose text is no longer the file's */
  GHashTable *removed; /* the names that were defined in what has been taken out */
  GPtrArray *blocks;   /* that the tree now points to */
} Repairer;

static gboolean
is_affected (const Repairer *self, WoprPlace place)
{
  for (guint i = 0; i < self->affected->len; i++) {
    if (wopr_places_equal (g_array_index (self->affected, WoprPlace, i), place))
      return TRUE;
  }
  return FALSE;
}

static void
mark_affected (Repairer *self, const WoprYamlNode *node)
{
  WoprPlace place = wopr_place_of (node);

  if (!is_affected (self, place))
    g_array_append_val (self->affected, place);
}

/* A square is the wave that takes every key. */
static const gchar *
choose_stand_in (const WoprYamlNode *key)
{
  if (g_str_equal (key->text, "notes"))
    return ".";
  return g_str_equal (key->text, "wave") ? "square" : "1";
}

/* FALSE if the node has been patched before, or no patch suits it. A key has no stand-in. */
static gboolean
patch (Repairer *self, const WoprYamlNode *node, const gchar *stand_in)
{
  gboolean is_misspelt = self->suggestion != NULL && g_str_equal (node->text, self->unknown_name);
  gchar *text;

  if (node->kind != WOPR_YAML_SCALAR || (stand_in == NULL && !is_misspelt) ||
      !g_hash_table_add (self->patched, (gpointer) node))
    return FALSE;
  text = g_strdup (is_misspelt ? self->suggestion : stand_in);
  g_ptr_array_add (self->blocks, text);
  ((WoprYamlNode *) node)->text = text;
  return TRUE;
}

static void
note_removed_names (Repairer *self, const WoprYamlNode *node)
{
  for (guint i = 0; i < node->n_items; i++) {
    if (node->keys != NULL)
      g_hash_table_add (self->removed, (gpointer) node->keys[i]->text);
    note_removed_names (self, node->items[i]);
  }
}

static const WoprYamlNode *const *
copy_without (Repairer *self, const WoprYamlNode *const *nodes, guint n_nodes, guint index)
{
  const WoprYamlNode **copy = g_new (const WoprYamlNode *, n_nodes);

  for (guint i = 0; i + 1 < n_nodes; i++)
    copy[i] = nodes[i < index ? i : i + 1];
  g_ptr_array_add (self->blocks, copy);
  return copy;
}

static void
remove_entry (Repairer *self, WoprYamlNode *parent, guint index)
{
  note_removed_names (self, parent->items[index]);
  if (parent->keys != NULL) {
    g_hash_table_add (self->removed, (gpointer) parent->keys[index]->text);
    parent->keys = copy_without (self, parent->keys, parent->n_items, index);
  }
  parent->items = copy_without (self, parent->items, parent->n_items, index);
  parent->n_items--;
}

typedef enum {
  NOT_FOUND,
  REPAIRED,
  MUST_GO,
} Outcome;

/* Without one of these, the keys beside it would seem to be mistakes too. */
static gboolean
gives_meaning (const WoprYamlNode *key)
{
  static const gchar *const keys[] = {
      "bank", "each", "file", "repeat", "sfxr", "switch", "use", "zzfx", NULL};

  return g_strv_contains (keys, key->text);
}

/* A mistake in a part's notes has the place of its own word. */
static gboolean
is_within_notes (const WoprYamlNode *key, const WoprYamlNode *item, WoprPlace place)
{
  gsize length = g_str_equal (key->text, "notes") ? strlen (item->text) : 0;
  WoprYamlNode last;

  while (length > 0 && g_ascii_isspace (item->text[length - 1]))
    length--;
  if (length == 0 || wopr_places_compare (place, wopr_place_of (item)) < 0 ||
      place.line > item->line + length)
    return FALSE;
  last = wopr_yaml_locate (item, length - 1);
  return wopr_places_compare (place, wopr_place_of (&last)) <= 0;
}

/* Repairs the innermost entry at the error's place. */
static Outcome
repair (Repairer *self, const WoprYamlNode *parent, gboolean is_root)
{
  for (guint i = 0; i < parent->n_items; i++) {
    const WoprYamlNode *item = parent->items[i],
                       *key = parent->keys != NULL ? parent->keys[i] : item;
    gboolean is_at_item = wopr_places_equal (wopr_place_of (item), self->place) ||
        is_within_notes (key, item, self->place);
    Outcome outcome = repair (self, item, FALSE);

    if (outcome == NOT_FOUND) {
      if (!is_at_item && !wopr_places_equal (wopr_place_of (key), self->place))
        continue;
      if (patch (self, is_at_item ? item : key, is_at_item ? choose_stand_in (key) : NULL)) {
        mark_affected (self, is_at_item ? item : key);
        return REPAIRED;
      }
      if (is_at_item && !is_root && gives_meaning (key))
        return MUST_GO;
    }
    if (outcome != REPAIRED)
      remove_entry (self, (WoprYamlNode *) parent, i);
    mark_affected (self, key);
    mark_affected (self, item);
    return REPAIRED;
  }
  return NOT_FOUND;
}

static gchar *
find_quoted (const gchar *pattern, const gchar *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, text, 0, &match) ? g_match_info_fetch (match, 1) : NULL;
}

/* FALSE if no repair can be made, and so no more errors found. */
static gboolean
handle_error (Repairer *self, WoprReport *report, const WoprYamlNode *root, const GError *error)
{
  const gchar *text = wopr_report_parse (report, error, &self->place);
  g_autofree gchar *unknown_name = find_quoted ("^unknown [\\w ]+ \"(.*?)\"", text);
  g_autofree gchar *suggestion =
      find_quoted ("^unknown [\\w ]+ \".*did you mean \"(.*)\"\\?$", text);
  gboolean misses_removed = unknown_name != NULL && !g_str_has_prefix (text, "unknown key") &&
      g_hash_table_contains (self->removed, unknown_name);

  if (!misses_removed && !is_affected (self, self->place))
    wopr_report_error (report, error);
  self->unknown_name = unknown_name;
  self->suggestion = suggestion;

  gboolean is_repaired = repair (self, root, TRUE) == REPAIRED;

  self->unknown_name = self->suggestion = NULL;
  /* What the whole file now lacks, such as any sound, may be what was taken out. */
  mark_affected (self, root);
  return is_repaired;
}

void
wopr_find_errors (WoprReport *report, WoprYaml *yaml, WoprTryLoad *load, const GError *first)
{
  g_autoptr (GArray) affected = g_array_new (FALSE, FALSE, sizeof (WoprPlace));
  g_autoptr (GHashTable) patched = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) removed = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) blocks = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = g_error_copy (first);
  Repairer self = {.affected = affected, .patched = patched, .removed = removed, .blocks = blocks};
  guint loads_left = MIN (MAX_LOADS, MAX_NODES_LOADED / MAX (wopr_yaml_get_size (yaml).nodes, 1));

  while (handle_error (&self, report, wopr_yaml_root (yaml), error) &&
      report->n_errors < MAX_ERRORS && loads_left-- > 0) {
    g_clear_error (&error);
    if (load (yaml, &error))
      break;
  }
  wopr_yaml_free (yaml);
}
