#include "dsp/text/yaml.h"

#include "dsp/text/file.h"
#include "dsp/text/json.h"
#include "dsp/text/lookup.h"
#include "dsp/text/yaml-map.h"
#include "dsp/text/yaml-mistakes.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

struct WoprYaml {
  const gchar *name;
  const WoprYamlNode *root;
  WoprYamlSize size;
  GStringChunk *texts;
  GPtrArray *blocks;
};

typedef struct {
  const WoprYamlNode *node;
  WoprYamlSize size;
  guint depth;
} Anchor;

typedef struct {
  WoprYaml *yaml;
  const gchar *file, *text, *source, *schema;
  gsize length, n_fed;
  GError **error;
  yaml_parser_t parser;
  yaml_event_t event;
  GTree *anchors;
  const WoprYamlNode *latest_scalar;
  guint deepest; /* within the node being read */
} Reader;

static const WoprYamlNode *read_node (Reader *reader, guint depth, gboolean in_flow);

/* libyaml compares each %TAG directive with all before it, and copies its prefix for each use. Tags
 * mean nothing here, so any directive is refused. A long run of them is read before libyaml gives
 * an event, and shows as more than the two that it always has. */
static gboolean
has_tag_directives (const Reader *reader)
{
  const yaml_event_t *event = &reader->event;

  return reader->parser.tag_directives.top - reader->parser.tag_directives.start > 2 ||
      (event->type == YAML_DOCUMENT_START_EVENT &&
          event->data.document_start.tag_directives.start != NULL);
}

static int
feed_parser (void *data, unsigned char *buffer, size_t room, size_t *n_bytes)
{
  Reader *reader = data;

  *n_bytes = MIN (room, reader->length - reader->n_fed);
  if (*n_bytes > 0)
    memcpy (buffer, reader->text + reader->n_fed, *n_bytes);
  reader->n_fed += *n_bytes;
  return !has_tag_directives (reader);
}

static gboolean
advance (Reader *reader)
{
  const WoprYamlNode *latest =
      reader->event.type == YAML_SCALAR_EVENT ? reader->latest_scalar : NULL;

  yaml_event_delete (&reader->event);

  gboolean is_parsed = yaml_parser_parse (&reader->parser, &reader->event);

  if (has_tag_directives (reader)) {
    WoprYamlNode start = {.file = reader->file, .line = 1, .column = 1};

    return wopr_yaml_fail (
        &start, reader->error, "%%TAG directives are not supported; remove them");
  }
  return is_parsed ||
      wopr_yaml_explain_failure (
          &reader->parser, reader->file, reader->text, reader->length, latest, reader->error);
}

static WoprYamlNode
current_place (const Reader *reader)
{
  return (WoprYamlNode){.file = reader->file,
      .line = reader->event.start_mark.line + 1,
      .column = reader->event.start_mark.column + 1,
      .schema = reader->schema,
      .source = reader->source,
      .text = ""};
}

static gboolean
count (Reader *reader, gsize nodes, gsize bytes, guint depth)
{
  WoprYamlNode place = current_place (reader);

  reader->yaml->size.nodes += nodes;
  reader->yaml->size.bytes += bytes;
  reader->deepest = MAX (reader->deepest, depth);
  if (depth > WOPR_YAML_MAX_DEPTH) {
    return wopr_yaml_fail (&place, reader->error,
        "the nesting is deeper than the limit of %d; flatten it", WOPR_YAML_MAX_DEPTH);
  }
  if (reader->yaml->size.nodes > WOPR_YAML_MAX_NODES) {
    return wopr_yaml_fail (&place, reader->error,
        "with aliases expanded, the file passes the limit of 1,000,000 nodes; repeat less");
  }
  if (reader->yaml->size.bytes > WOPR_YAML_MAX_EXPANDED_BYTES) {
    return wopr_yaml_fail (&place, reader->error,
        "with aliases expanded, the file passes the limit of 16 MiB of text; repeat less");
  }
  return TRUE;
}

static const WoprYamlNode *const *
keep_nodes (Reader *reader, GPtrArray *nodes)
{
  gpointer block = g_ptr_array_steal (nodes, NULL);

  if (block != NULL)
    g_ptr_array_add (reader->yaml->blocks, block);
  return block;
}

static gboolean
follows_tight_comma (const WoprYamlNode *scalar, const WoprYamlNode *before)
{
  if (before == NULL || before->line != scalar->line || !g_ascii_isdigit (scalar->text[0]))
    return FALSE;

  gsize length = strlen (before->text);

  return length > 0 && before->column + length + 1 == scalar->column &&
      g_ascii_isdigit (before->text[length - 1]) && strchr (before->text, '.') == NULL &&
      strchr (scalar->text, '.') == NULL;
}

static gboolean
read_scalar (Reader *reader, WoprYamlNode *node, gboolean in_flow)
{
  const gchar *text = (const gchar *) reader->event.data.scalar.value;
  gboolean is_plain = reader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
  gboolean is_null = is_plain &&
      (text[0] == '\0' || g_str_equal (text, "~") || g_ascii_strcasecmp (text, "null") == 0);

  node->kind = is_null ? WOPR_YAML_NULL : WOPR_YAML_SCALAR;
  node->text = g_string_chunk_insert (reader->yaml->texts, text);
  node->after_tight_comma =
      in_flow && is_plain && follows_tight_comma (node, reader->latest_scalar);
  reader->latest_scalar = node;
  return wopr_yaml_check_scalar (node, reader->event.data.scalar.length, reader->error) &&
      (!in_flow || !is_plain || wopr_yaml_check_flow_scalar (node, reader->error));
}

static gboolean
read_children (Reader *reader, GPtrArray *children, guint depth, gboolean in_flow)
{
  while (advance (reader)) {
    if (reader->event.type == YAML_SEQUENCE_END_EVENT ||
        reader->event.type == YAML_MAPPING_END_EVENT)
      return TRUE;

    const WoprYamlNode *child = read_node (reader, depth, in_flow);

    if (child == NULL)
      return FALSE;
    g_ptr_array_add (children, (gpointer) child);
  }
  return FALSE;
}

static gboolean
read_list (Reader *reader, WoprYamlNode *node, guint depth)
{
  gboolean is_flow = reader->event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
  g_autoptr (GPtrArray) items = g_ptr_array_new ();

  if (!read_children (reader, items, depth, is_flow))
    return FALSE;
  node->kind = WOPR_YAML_LIST;
  node->n_items = items->len;
  node->items = keep_nodes (reader, items);
  return !is_flow || wopr_yaml_check_flow_list (node, reader->error);
}

static gboolean
read_map (Reader *reader, WoprYamlNode *node, guint depth)
{
  gboolean is_flow = reader->event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
  g_autoptr (GPtrArray) pairs = g_ptr_array_new ();
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();
  g_autoptr (GPtrArray) values = g_ptr_array_new ();

  if (!read_children (reader, pairs, depth, is_flow) ||
      !wopr_yaml_build_map (pairs, keys, values, reader->error))
    return FALSE;
  node->kind = WOPR_YAML_MAP;
  node->n_items = keys->len;
  node->keys = keep_nodes (reader, keys);
  node->items = keep_nodes (reader, values);
  return TRUE;
}

static const WoprYamlNode *
read_alias (Reader *reader, guint depth)
{
  const gchar *name = (const gchar *) reader->event.data.alias.anchor;
  const Anchor *anchor = g_tree_lookup (reader->anchors, name);

  if (anchor == NULL) {
    WoprYamlNode place = current_place (reader);

    wopr_yaml_fail (&place, reader->error,
        "the alias *%.64s has no anchor; put &%.64s on a value that ends before it", name, name);
    return NULL;
  }
  return count (reader, anchor->size.nodes, anchor->size.bytes, depth + anchor->depth)
      ? anchor->node
      : NULL;
}

static const gchar *
anchor_of (const yaml_event_t *event)
{
  if (event->type == YAML_SCALAR_EVENT)
    return (const gchar *) event->data.scalar.anchor;
  if (event->type == YAML_SEQUENCE_START_EVENT)
    return (const gchar *) event->data.sequence_start.anchor;
  return (const gchar *) event->data.mapping_start.anchor;
}

static gboolean
read_content (Reader *reader, WoprYamlNode *node, guint depth, gboolean in_flow)
{
  if (reader->event.type == YAML_SCALAR_EVENT) {
    return count (reader, 1, reader->event.data.scalar.length, depth) &&
        read_scalar (reader, node, in_flow);
  }
  /* Stopping here also spares libyaml, whose cost grows as the square of the depth. */
  if (!count (reader, 1, 0, depth + 1))
    return FALSE;
  if (reader->event.type == YAML_SEQUENCE_START_EVENT)
    return read_list (reader, node, depth + 1);
  return read_map (reader, node, depth + 1);
}

/* `depth` counts the lists and maps around the node. */
static const WoprYamlNode *
read_node (Reader *reader, guint depth, gboolean in_flow)
{
  if (reader->event.type == YAML_ALIAS_EVENT)
    return read_alias (reader, depth);

  const gchar *label = anchor_of (&reader->event);
  gchar *anchor_name = label != NULL ? g_string_chunk_insert (reader->yaml->texts, label) : NULL;
  WoprYamlNode *node = g_new (WoprYamlNode, 1);
  Anchor before = {NULL, reader->yaml->size, reader->deepest};

  g_ptr_array_add (reader->yaml->blocks, node);
  *node = current_place (reader);
  reader->deepest = depth;
  if (!read_content (reader, node, depth, in_flow))
    return NULL;

  if (anchor_name != NULL) {
    Anchor *anchor = g_new (Anchor, 1);

    *anchor = (Anchor){node,
        {reader->yaml->size.nodes - before.size.nodes,
            reader->yaml->size.bytes - before.size.bytes},
        reader->deepest - depth};
    g_ptr_array_add (reader->yaml->blocks, anchor);
    g_tree_insert (reader->anchors, anchor_name, anchor);
  }
  reader->deepest = MAX (reader->deepest, before.depth);
  return node;
}

/* A stray `---` makes an empty document, which does no harm. */
static gboolean
read_documents (Reader *reader)
{
  while (advance (reader)) {
    if (reader->event.type == YAML_STREAM_END_EVENT) {
      WoprYamlNode start = {.file = reader->file, .line = 1, .column = 1};

      return reader->yaml->root != NULL ||
          wopr_yaml_fail (&start, reader->error,
              "the file is empty, or has only comments; write {} to take every default");
    }
    if (reader->event.type != YAML_DOCUMENT_START_EVENT)
      continue;

    const WoprYamlNode *root = advance (reader) ? read_node (reader, 0, FALSE) : NULL;

    if (root == NULL)
      return FALSE;
    if (root->kind == WOPR_YAML_NULL)
      continue;
    if (reader->yaml->root != NULL)
      return wopr_yaml_fail (root, reader->error, "a second document starts here; remove the ---");
    reader->yaml->root = root;
  }
  return FALSE;
}

static gpointer
refuse_unreadable (const gchar *name, const gchar *cause, GError **error)
{
  wopr_refuse_file (name, WOPR_ERROR_UNREADABLE, cause, error);
  return NULL;
}

static gpointer
refuse_size (const gchar *name, GError **error)
{
  wopr_refuse_file (name, WOPR_ERROR_INVALID, "it is bigger than the limit of 4 MiB", error);
  return NULL;
}

WoprYaml *
wopr_yaml_load_text (
    const gchar *name, const gchar *text, gsize length, const gchar *schema, GError **error)
{
  if (length > WOPR_YAML_MAX_BYTES)
    return refuse_size (name, error);

  g_autoptr (WoprYaml) yaml = g_new0 (WoprYaml, 1);
  g_autoptr (GTree) anchors = g_tree_new (wopr_compare_texts);
  g_autoptr (GString) json = wopr_json_to_yaml (text, length);
  gchar *file = wopr_make_printable (name);
  Reader reader = {.yaml = yaml,
      .file = file,
      .text = json != NULL ? json->str : text,
      .length = json != NULL ? json->len : length,
      .schema = schema,
      .error = error,
      .anchors = anchors};

  yaml->texts = g_string_chunk_new (4096);
  yaml->name = g_string_chunk_insert (yaml->texts, name);
  yaml->blocks = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (yaml->blocks, file);
  reader.source = g_strndup (reader.text, reader.length);
  g_ptr_array_add (yaml->blocks, (gpointer) reader.source);
  if (!yaml_parser_initialize (&reader.parser))
    return refuse_unreadable (name, "out of memory", error);
  yaml_parser_set_input (&reader.parser, feed_parser, &reader);

  gboolean is_read = read_documents (&reader);

  yaml_event_delete (&reader.event);
  yaml_parser_delete (&reader.parser);
  return is_read ? g_steal_pointer (&yaml) : NULL;
}

static gpointer
refuse_missing (const gchar *path, const gchar *reason, GError **error)
{
  /* A name may have any letter or dash. Not so an invisible character, or quotes around it. */
  g_autofree gchar *shown = wopr_make_printable (path);
  gboolean is_suspect = strstr (shown, "<U+") != NULL ||
      g_unichar_type (g_utf8_get_char (shown)) == G_UNICODE_INITIAL_PUNCTUATION;
  g_autofree gchar *stray = is_suspect && !g_str_is_ascii (path) ? wopr_explain_text (path) : NULL;
  const gchar *hint = stray;

  if (path[0] == '~' || path[0] == '$')
    hint = "no shell has expanded its ~ or $, so write the full path";
  else if (strstr (path, "://") != NULL || g_str_has_prefix (path, "file:"))
    hint = "it is a URI, so write a plain path";
  else if (strpbrk (path, "{\n") != NULL)
    hint = "it looks like a file's text, so save that and write its path";

  g_autofree gchar *cause = g_strjoin ("; ", reason, hint, NULL);

  return refuse_unreadable (path, cause, error);
}

gchar *
wopr_yaml_read_file (const gchar *path, gsize *length, GError **error)
{
  gchar *text = NULL;
  g_autoptr (GError) cause = NULL;
  GStatBuf status;

  if (g_stat (path, &status) != 0)
    return refuse_missing (path, g_strerror (errno), error);

  const gchar *wrong_kind = wopr_explain_file_kind (&status);

  if (wrong_kind != NULL)
    return refuse_unreadable (path, wrong_kind, error);
  if (status.st_size > WOPR_YAML_MAX_BYTES)
    return refuse_size (path, error);
  if (!g_file_get_contents (path, &text, length, &cause))
    return refuse_unreadable (path, cause->message, error);
  return text;
}

WoprYaml *
wopr_yaml_load_file (const gchar *path, const gchar *schema, GError **error)
{
  gsize length = 0;
  g_autofree gchar *text = wopr_yaml_read_file (path, &length, error);

  return text != NULL ? wopr_yaml_load_text (path, text, length, schema, error) : NULL;
}

void
wopr_yaml_free (WoprYaml *yaml)
{
  g_string_chunk_free (yaml->texts);
  g_ptr_array_unref (yaml->blocks);
  g_free (yaml);
}

const WoprYamlNode *
wopr_yaml_root (const WoprYaml *yaml)
{
  return yaml->root;
}

const gchar *
wopr_yaml_get_name (const WoprYaml *yaml)
{
  return yaml->name;
}

WoprYamlSize
wopr_yaml_get_size (const WoprYaml *yaml)
{
  return yaml->size;
}
