/* The JSON Schema and the compiler agree. The sample that has every key is walked beside the
 * schema, and the compiler's own errors tell which keys and ranges it takes at each place. */
#include "dsp/text/schema.h"
#include "dsp/text/yaml.h"
#include "tests/dsp/design/load.h"

#include <string.h>

extern const unsigned char every_key_design[];
#define SAMPLE ((const gchar *) every_key_design)

typedef struct {
  const WoprYamlNode *definitions;
  guint n_ranges, n_maps;
} Walk;

static const WoprYamlNode *
resolve (const Walk *walk, const WoprYamlNode *schema, const WoprYamlNode *node)
{
  const WoprYamlNode *target = wopr_yaml_get (schema, "$ref");
  const WoprYamlNode *all = wopr_yaml_get (schema, "allOf"), *any = wopr_yaml_get (schema, "anyOf");

  if (target != NULL)
    return wopr_yaml_get (walk->definitions, strrchr (target->text, '/') + 1);
  if (all != NULL)
    return resolve (walk, all->items[0], node);
  /* Where there is a choice, the list comes first. */
  return any != NULL ? any->items[node->kind != WOPR_YAML_LIST] : schema;
}

/* What the compiler says of the sample with one scalar replaced. */
static GError *
try_replacing (const WoprYamlNode *scalar, const gchar *replacement)
{
  g_autoptr (GString) text = g_string_new (SAMPLE);
  const gchar *at = SAMPLE;
  GError *error = NULL;

  for (guint line = 1; line < scalar->line; line++)
    at = strchr (at, '\n') + 1;
  at += scalar->column - 1;
  at += *at == '"';
  g_string_erase (text, at - SAMPLE, (gssize) strlen (scalar->text));
  g_string_insert (text, at - SAMPLE, replacement);
  try_design (text->str, &error);
  return error;
}

static void
compare_range (Walk *walk, const WoprYamlNode *schema, const WoprYamlNode *scalar)
{
  g_autoptr (GError) error = try_replacing (scalar, "1e12");
  g_autofree gchar *range = g_strdup_printf ("use %s to %s",
      wopr_yaml_get (schema, "minimum")->text, wopr_yaml_get (schema, "maximum")->text);

  assert_error_says (error, range);
  g_assert_true (g_str_has_suffix (error->message, range));
  walk->n_ranges++;
}

/* Where the schema lists a key that the sample lacks, the compiler must know it too. */
static void
compare_keys (Walk *walk, const WoprYamlNode *properties, const WoprYamlNode *map)
{
  for (guint i = 0; map->n_items > 0 && i < properties->n_items; i++) {
    const gchar *key = properties->keys[i]->text;

    if (wopr_yaml_get (map, key) == NULL) {
      g_autoptr (GError) error = try_replacing (map->keys[map->n_items - 1], key);
      g_autofree gchar *unknown = g_strdup_printf ("unknown key \"%s\"", key);

      g_assert_true (error == NULL || strstr (error->message, unknown) == NULL);
    }
  }
  walk->n_maps++;
}

static const WoprYamlNode *
find_by_pattern (const WoprYamlNode *schema, const gchar *key)
{
  const WoprYamlNode *patterns = wopr_yaml_get (schema, "patternProperties");

  for (guint i = 0; patterns != NULL && i < patterns->n_items; i++)
    if (g_regex_match_simple (patterns->keys[i]->text, key, 0, 0))
      return patterns->items[i];
  return NULL;
}

static const WoprYamlNode *
find_child (const WoprYamlNode *schema, const WoprYamlNode *node, guint index)
{
  const WoprYamlNode *items = wopr_yaml_get (schema, "items");
  const WoprYamlNode *properties = wopr_yaml_get (schema, "properties");

  if (node->kind == WOPR_YAML_LIST)
    return items->kind == WOPR_YAML_LIST ? items->items[index] : items;
  if (properties == NULL)
    return wopr_yaml_get (schema, "additionalProperties");

  const WoprYamlNode *child = wopr_yaml_get (properties, node->keys[index]->text);

  return child != NULL ? child : find_by_pattern (schema, node->keys[index]->text);
}

static void
compare (Walk *walk, const WoprYamlNode *schema, const WoprYamlNode *node)
{
  if (schema == NULL)
    g_error ("the schema lacks what is at line %u, column %u", node->line, node->column);
  schema = resolve (walk, schema, node);

  const WoprYamlNode *properties = wopr_yaml_get (schema, "properties");

  g_assert_nonnull (wopr_yaml_get (schema, "description"));
  if (wopr_yaml_get (schema, "minimum") != NULL)
    compare_range (walk, schema, node);
  /* A step's keys depend on its form, and the sample has them all. */
  if (properties != NULL && schema != wopr_yaml_get (walk->definitions, "step"))
    compare_keys (walk, properties, node);
  for (guint i = 0; i < node->n_items; i++)
    compare (walk, find_child (schema, node, i), node->items[i]);
}

static WoprYaml *
parse (const unsigned char *text)
{
  g_autoptr (GError) error = NULL;
  WoprYaml *yaml = wopr_yaml_load_text (
      "t.yaml", (const gchar *) text, strlen ((const gchar *) text), NULL, &error);

  g_assert_no_error (error);
  return yaml;
}

static void
test_the_schema_has_the_keys_and_ranges_of_the_compiler (void)
{
  g_autoptr (WoprYaml) schema = parse (wopr_design_schema), sample = parse (every_key_design);
  Walk walk = {.definitions = wopr_yaml_get (wopr_yaml_root (schema), "definitions")};

  compare (&walk, wopr_yaml_root (schema), wopr_yaml_root (sample));
  g_assert_cmpuint (walk.n_ranges, >, 100);
  g_assert_cmpuint (walk.n_maps, >, 20);
}

static void
test_the_schema_has_each_option_of_the_hum (void)
{
  static const gchar *const path[] = {
      "properties", "music", "properties", "layers", "additionalProperties", "properties", "hum"};
  g_autoptr (WoprYaml) schema = parse (wopr_design_schema);
  const WoprYamlNode *hum = wopr_yaml_root (schema);

  for (guint i = 0; i < G_N_ELEMENTS (path); i++)
    hum = wopr_yaml_get (hum, path[i]);

  const WoprYamlNode *keys = wopr_yaml_get (hum, "properties");

  /* With machine and profile, and without smooth. */
  g_assert_cmpuint (keys->n_items, ==, WOPR_HUM_N_OPTIONS + 1);

  const WoprYamlNode *machines = wopr_yaml_get (wopr_yaml_get (keys, "machine"), "examples");

  g_assert_cmpuint (machines->n_items, ==, WOPR_HUM_N_MACHINES);
  for (guint i = 0; i < WOPR_HUM_N_MACHINES; i++)
    g_assert_cmpstr (machines->items[i]->text, ==, wopr_hum_machine_names[i]);

  for (guint i = 0; i < WOPR_HUM_N_OPTIONS; i++) {
    const WoprOption *option = &wopr_hum_options[i];
    const WoprYamlNode *key = wopr_yaml_get (keys, option->name);
    g_autofree gchar *underscored = g_strdelimit (g_strdup (option->name), "-", '_');

    if (strchr (underscored, '_') != NULL)
      g_assert_nonnull (find_by_pattern (hum, underscored));
    g_assert_cmpint (key == NULL, ==, g_str_equal (option->name, "smooth"));
    /* The blurb of burst-rate speaks of an action, and a layer has none. */
    if (key != NULL && !g_str_equal (option->name, "burst-rate")) {
      g_autofree gchar *blurb = g_strconcat (option->blurb, ".", NULL);

      g_assert_cmpstr (wopr_yaml_get (key, "description")->text, ==, blurb);
    }
    if (key != NULL && !option->is_switch) {
      g_assert_cmpfloat (
          g_ascii_strtod (wopr_yaml_get (key, "minimum")->text, NULL), ==, option->min);
      g_assert_cmpfloat (
          g_ascii_strtod (wopr_yaml_get (key, "maximum")->text, NULL), ==, option->max);
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/schema/compiler", test_the_schema_has_the_keys_and_ranges_of_the_compiler);
  g_test_add_func ("/schema/hum", test_the_schema_has_each_option_of_the_hum);
  return g_test_run ();
}
