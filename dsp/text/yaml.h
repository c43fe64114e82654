/* Reads a YAML or JSON file into an immutable tree of nodes. */
#pragma once

#include "dsp/text/yaml-node.h"

#define WOPR_YAML_MAX_BYTES (4 * 1024 * 1024)
#define WOPR_YAML_MAX_DEPTH 64

/* With aliases expanded, as the depth is: whoever walks the tree does bounded work. */
#define WOPR_YAML_MAX_NODES 1000000
#define WOPR_YAML_MAX_EXPANDED_BYTES (16 * 1024 * 1024)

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

/* The first half of wopr_yaml_load_file (), for a file that may not be text. */
gchar *wopr_yaml_read_file (const gchar *path, gsize *length, GError **error);

const WoprYamlNode *wopr_yaml_root (const WoprYaml *yaml);
WoprYamlSize wopr_yaml_get_size (const WoprYaml *yaml);

/* The name or path as it was given. A node's `file` is changed to be printable. */
const gchar *wopr_yaml_get_name (const WoprYaml *yaml);
