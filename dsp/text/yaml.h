/* A YAML or JSON file as an immutable tree that knows its places. fields.h reads values from it. */
#pragma once

#include "dsp/core/error.h"

#define WOPR_YAML_MAX_BYTES (4 * 1024 * 1024)
#define WOPR_YAML_MAX_DEPTH 64

/* With aliases expanded, as the depth is: whoever walks the tree does bounded work. */
#define WOPR_YAML_MAX_NODES 1000000
#define WOPR_YAML_MAX_EXPANDED_BYTES (16 * 1024 * 1024)

typedef enum {
  WOPR_YAML_NULL, /* nothing, `~` or `null` */
  WOPR_YAML_SCALAR,
  WOPR_YAML_LIST,
  WOPR_YAML_MAP,
} WoprYamlKind;

typedef struct WoprYamlNode WoprYamlNode;

struct WoprYamlNode {
  WoprYamlKind kind;
  guint line, column; /* from 1 */
  guint n_items;      /* 0 unless it is a list or a map */
  const gchar *file, *schema;
  const gchar *text;                /* "" for a list or a map */
  const WoprYamlNode *const *items; /* a list's items, or a map's values, in the file's order */
  const WoprYamlNode *const *keys;  /* a map's: scalars, all different, with `<<` merged in */
  gboolean after_tight_comma;       /* the 5 of [0,5], which may have been meant as 0.5 */
};

/* With aliases expanded. */
typedef struct {
  guint nodes, bytes;
} WoprYamlSize;

typedef struct WoprYaml WoprYaml;

/* `name` stands for the file in errors. A file with nothing in it is an error. `schema`, which is
 * static or NULL, is the format's JSON Schema: errors use it to say where a key belongs. */
WoprYaml *wopr_yaml_load_text (
    const gchar *name, const gchar *text, gsize length, const gchar *schema, GError **error);
WoprYaml *wopr_yaml_load_file (const gchar *path, const gchar *schema, GError **error);
void wopr_yaml_free (WoprYaml *yaml);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprYaml, wopr_yaml_free)

const WoprYamlNode *wopr_yaml_root (const WoprYaml *yaml);
WoprYamlSize wopr_yaml_get_size (const WoprYaml *yaml);

/* NULL if `map` is NULL, is no map, or lacks the key. A linear search. */
const WoprYamlNode *wopr_yaml_get (const WoprYamlNode *map, const gchar *key);

/* Sets "file:line:column: message" and returns FALSE. Say what is wrong, then what to do. Quote
 * users' text with "%.64s": a character that this cuts in two is mended. */
gboolean wopr_yaml_fail (const WoprYamlNode *node, GError **error, const gchar *format, ...)
    G_GNUC_PRINTF (3, 4);
