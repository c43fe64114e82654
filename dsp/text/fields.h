/* Reads values from a YAML tree. Each function gives FALSE, with a placed error, for a mistake, and
 * `what` names the value in it. A NULL node is a key that was left out: that is no mistake, and the
 * result keeps its default. */
#pragma once

#include "dsp/text/quantity.h"
#include "dsp/text/yaml.h"

/* `key:` with nothing after it passes as an empty map or list. */
gboolean wopr_yaml_expect_map (const WoprYamlNode *node, const gchar *what, GError **error);
gboolean wopr_yaml_expect_list (const WoprYamlNode *node, const gchar *what, GError **error);
gboolean wopr_yaml_expect_scalar (const WoprYamlNode *node, const gchar *what, GError **error);

/* A list of exactly two. `form` shows it: "[Hz, amplitude]". */
gboolean wopr_yaml_expect_pair (
    const WoprYamlNode *node, const gchar *what, const gchar *form, GError **error);

/* A list or map of no more than `limit`. `items` names them: "partials". */
gboolean wopr_yaml_check_count (
    const WoprYamlNode *node, const gchar *items, guint limit, GError **error);

/* A map with no keys but these, which end with NULL. */
gboolean wopr_yaml_expect_keys (
    const WoprYamlNode *node, const gchar *what, const gchar *const *keys, GError **error);

/* Both ends are in the range. A number is a quantity with no unit. */
gboolean wopr_yaml_read_quantity (const WoprYamlNode *node, const gchar *what, WoprUnit unit,
    gdouble min, gdouble max, gdouble *value, GError **error);
gboolean wopr_yaml_read_number (const WoprYamlNode *node, const gchar *what, gdouble min,
    gdouble max, gdouble *value, GError **error);
gboolean wopr_yaml_check_range (const WoprYamlNode *node, const gchar *what, gdouble min,
    gdouble max, gdouble value, GError **error);

/* A quantity of more than 0, up to `max`. */
gboolean wopr_yaml_read_positive (const WoprYamlNode *node, const gchar *what, WoprUnit unit,
    gdouble max, gdouble *value, GError **error);

gboolean wopr_yaml_check_unit (
    const WoprYamlNode *node, const gchar *what, WoprUnit written, WoprUnit wanted, GError **error);

/* true, yes, on or 1; false, no, off or 0. */
gboolean wopr_yaml_read_boolean (
    const WoprYamlNode *node, const gchar *what, gboolean *value, GError **error);

/* Its index among `keywords`, which end with NULL. Letter case does not matter. */
gboolean wopr_yaml_read_keyword (const WoprYamlNode *node, const gchar *what,
    const gchar *const *keywords, guint *index, GError **error);

/* Call it before looking at the other keys, which a newer version may have added to. */
gboolean wopr_yaml_check_version (const WoprYamlNode *root, guint newest, GError **error);

/* `unknown KIND "NAME"`, then the nearest of `known`, or else what they are. Returns FALSE. */
gboolean wopr_yaml_fail_unknown (const WoprYamlNode *node, const gchar *kind, const gchar *name,
    const gchar *const *known, GError **error);

/* The same for a key of the map `what`, unless it belongs in another map of the format. */
gboolean wopr_yaml_fail_key (
    const WoprYamlNode *key, const gchar *what, const gchar *const *known, GError **error);
