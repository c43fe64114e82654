#include "dsp/text/fields.h"

#include "dsp/text/number.h"
#include "dsp/text/schema.h"
#include "dsp/text/suggest.h"

#include <string.h>

#define MAX_NAMES_LISTED 24

static gboolean
fail_kind (const WoprYamlNode *node, const gchar *what, const gchar *wanted, GError **error)
{
  if (node->kind == WOPR_YAML_NULL)
    return wopr_yaml_fail (node, error, "%s has no value; write %s", what, wanted);
  if (node->kind == WOPR_YAML_SCALAR)
    return wopr_yaml_fail (
        node, error, "%s cannot be \"%.64s\"; write %s", what, node->text, wanted);
  if (node->kind == WOPR_YAML_MAP && node->n_items > 0) {
    return wopr_yaml_fail (node, error, "%s cannot be the map {%.64s: ...}; write %s", what,
        node->keys[0]->text, wanted);
  }
  return wopr_yaml_fail (node, error, "%s cannot be a %s; write %s", what,
      node->kind == WOPR_YAML_LIST ? "list" : "map", wanted);
}

gboolean
wopr_yaml_expect_map (const WoprYamlNode *node, const gchar *what, GError **error)
{
  return node == NULL || node->kind == WOPR_YAML_MAP || node->kind == WOPR_YAML_NULL ||
      fail_kind (node, what, "a map, as {key: value}", error);
}

gboolean
wopr_yaml_expect_list (const WoprYamlNode *node, const gchar *what, GError **error)
{
  return node == NULL || node->kind == WOPR_YAML_LIST || node->kind == WOPR_YAML_NULL ||
      fail_kind (node, what, "a list, as [a, b] or with \"- \" before each item", error);
}

gboolean
wopr_yaml_expect_scalar (const WoprYamlNode *node, const gchar *what, GError **error)
{
  return node == NULL || node->kind == WOPR_YAML_SCALAR ||
      fail_kind (node, what, "a single value", error);
}

gboolean
wopr_yaml_expect_pair (
    const WoprYamlNode *node, const gchar *what, const gchar *form, GError **error)
{
  if (node == NULL)
    return TRUE;
  if (node->kind != WOPR_YAML_LIST)
    return fail_kind (node, what, form, error);
  if (node->n_items == 2)
    return TRUE;

  gboolean has_tight_comma = FALSE;

  for (guint i = 0; i < node->n_items; i++)
    has_tight_comma |= node->items[i]->after_tight_comma;
  return wopr_yaml_fail (node, error, "%s takes two values, not %u; write %s%s", what,
      node->n_items, form, has_tight_comma ? ", with a point for any decimal comma" : "");
}

gboolean
wopr_yaml_check_count (const WoprYamlNode *node, const gchar *items, guint limit, GError **error)
{
  if (node == NULL || node->n_items <= limit)
    return TRUE;
  return wopr_yaml_fail ((node->keys != NULL ? node->keys : node->items)[limit], error,
      "there are %u %s; keep to the limit of %u", node->n_items, items, limit);
}

gboolean
wopr_yaml_fail_unknown (const WoprYamlNode *node, const gchar *kind, const gchar *name,
    const gchar *const *known, GError **error)
{
  const gchar *nearest = wopr_suggest (name, known);
  g_autoptr (GString) advice = g_string_new (NULL);

  if (strchr (name, ':') != NULL) {
    g_string_assign (advice, "put a space after the colon");
  } else if (nearest != NULL) {
    g_string_printf (advice, "did you mean \"%s\"?", nearest);
  } else if (known[0] == NULL) {
    g_string_assign (advice, "there are none here, so define it or remove it");
  } else {
    guint i;

    for (i = 0; known[i] != NULL && i < MAX_NAMES_LISTED; i++)
      g_string_append_printf (advice, "%s%.64s", i == 0 ? "use one of " : ", ", known[i]);
    if (known[i] != NULL)
      g_string_append (advice, ", ...");
  }
  return wopr_yaml_fail (node, error, "unknown %s \"%.64s\"; %s", kind, name, advice->str);
}

gboolean
wopr_yaml_fail_key (
    const WoprYamlNode *key, const gchar *what, const gchar *const *known, GError **error)
{
  g_autofree gchar *homes = key->schema ? wopr_schema_find_key (key->schema, key->text) : NULL;

  if (homes == NULL)
    return wopr_yaml_fail_unknown (key, "key", key->text, known, error);
  return wopr_yaml_fail (
      key, error, "unknown key \"%s\" in %s; it belongs in %s", key->text, what, homes);
}

gboolean
wopr_yaml_expect_keys (
    const WoprYamlNode *node, const gchar *what, const gchar *const *keys, GError **error)
{
  if (!wopr_yaml_expect_map (node, what, error))
    return FALSE;
  for (guint i = 0; node != NULL && i < node->n_items; i++) {
    if (!g_strv_contains (keys, node->keys[i]->text))
      return wopr_yaml_fail_key (node->keys[i], what, keys, error);
  }
  return TRUE;
}

gboolean
wopr_yaml_check_range (const WoprYamlNode *node, const gchar *what, gdouble min, gdouble max,
    gdouble value, GError **error)
{
  return (value >= min && value <= max) ||
      wopr_yaml_fail (node, error, "%s is %s, which is out of range; use %s to %s", what,
          wopr_format_number (value).text, wopr_format_number (min).text,
          wopr_format_number (max).text);
}

gboolean
wopr_yaml_check_unit (
    const WoprYamlNode *node, const gchar *what, WoprUnit written, WoprUnit wanted, GError **error)
{
  return wopr_unit_suits (written, wanted) ||
      wopr_yaml_fail (node, error, "%s cannot be \"%.64s\", which is %s; write %s", what,
          node->text, wopr_unit_describe (written), wopr_unit_advise (wanted));
}

gboolean
wopr_yaml_read_quantity (const WoprYamlNode *node, const gchar *what, WoprUnit unit, gdouble min,
    gdouble max, gdouble *value, GError **error)
{
  WoprQuantity quantity;

  if (node == NULL)
    return TRUE;
  if (wopr_number_has_decimal_comma (node->text)) {
    g_autofree gchar *mended = g_strdelimit (g_strdup (node->text), ",", '.');

    return wopr_yaml_fail (
        node, error, "\"%.64s\" has a decimal comma; write %.64s", node->text, mended);
  }
  if (!wopr_parse_quantity (node->text, &quantity))
    return fail_kind (node, what, "a number", error);
  if (!wopr_yaml_check_unit (node, what, quantity.unit, unit, error))
    return FALSE;
  *value = wopr_quantity_value (quantity, unit);
  return wopr_yaml_check_range (node, what, min, max, *value, error);
}

gboolean
wopr_yaml_read_number (const WoprYamlNode *node, const gchar *what, gdouble min, gdouble max,
    gdouble *value, GError **error)
{
  return wopr_yaml_read_quantity (node, what, WOPR_UNIT_NONE, min, max, value, error);
}

gboolean
wopr_yaml_read_positive (const WoprYamlNode *node, const gchar *what, WoprUnit unit, gdouble max,
    gdouble *value, GError **error)
{
  if (node == NULL)
    return TRUE;
  if (!wopr_yaml_read_quantity (node, what, unit, -G_MAXDOUBLE, G_MAXDOUBLE, value, error))
    return FALSE;
  if (*value <= 0)
    return wopr_yaml_fail (node, error, "%s is %.64s; make it more than 0", what, node->text);
  return wopr_yaml_check_range (node, what, 0, max, *value, error);
}

static gint
find_keyword (const gchar *text, const gchar *const *keywords)
{
  for (gint i = 0; keywords[i] != NULL; i++) {
    if (g_ascii_strcasecmp (text, keywords[i]) == 0)
      return i;
  }
  return -1;
}

gboolean
wopr_yaml_read_boolean (
    const WoprYamlNode *node, const gchar *what, gboolean *value, GError **error)
{
  static const gchar *const spellings[] = {
      "false", "true", "no", "yes", "off", "on", "0", "1", NULL};

  if (node == NULL)
    return TRUE;

  gint found = find_keyword (node->text, spellings);

  if (found < 0)
    return fail_kind (node, what, "true or false", error);
  *value = found % 2;
  return TRUE;
}

gboolean
wopr_yaml_read_keyword (const WoprYamlNode *node, const gchar *what, const gchar *const *keywords,
    guint *index, GError **error)
{
  if (node == NULL)
    return TRUE;
  if (!wopr_yaml_expect_scalar (node, what, error))
    return FALSE;

  gint found = find_keyword (node->text, keywords);

  if (found < 0)
    return wopr_yaml_fail_unknown (node, what, node->text, keywords, error);
  *index = found;
  return TRUE;
}

gboolean
wopr_yaml_check_version (const WoprYamlNode *root, guint newest, GError **error)
{
  const WoprYamlNode *node = wopr_yaml_get (root, "version");
  gdouble version;

  if (node != NULL && wopr_parse_number (node->text, &version) && version > newest) {
    return wopr_yaml_fail (node, error,
        "the file is version %s, and this plugin reads up to version %u; upgrade the plugin",
        wopr_format_number (version).text, newest);
  }
  return wopr_yaml_read_number (node, "version", 1, newest, &version, error);
}
