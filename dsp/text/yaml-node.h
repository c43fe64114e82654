/* One value of a YAML or JSON file, which knows its place. fields.h reads values from it. */
#pragma once

#include "dsp/core/error.h"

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
  const gchar *source;              /* the whole file's text, or NULL */
  const gchar *text;                /* "" for a list or a map */
  const WoprYamlNode *const *items; /* a list's items, or a map's values, in the file's order */
  const WoprYamlNode *const *keys;  /* a map's: scalars, all different, with `<<` merged in */
  gboolean after_tight_comma;       /* the 5 of [0,5], which may have been meant as 0.5 */
};

/* NULL if `map` is NULL, is no map, or lacks the key. A linear search. */
const WoprYamlNode *wopr_yaml_get (const WoprYamlNode *map, const gchar *key);

/* The place in the file of the byte at `offset` in a scalar's text. */
WoprYamlNode wopr_yaml_locate (const WoprYamlNode *scalar, gsize offset);

/* Sets "file:line:column: message" and returns FALSE. Say what is wrong, then what to do. Quote
 * users' text with "%.64s": a character that this cuts in two is mended. */
gboolean wopr_yaml_fail (const WoprYamlNode *node, GError **error, const gchar *format, ...)
    G_GNUC_PRINTF (3, 4);
