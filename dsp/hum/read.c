/* Turns a profile's YAML into its figures, on top of a built-in machine's. */
#include "dsp/hum/read.h"

#include <math.h>
#include <string.h>

#include "dsp/text/schema.h"

#define NEWEST_VERSION 1
#define MAX_NAME_BYTES 256

#define DECLARE_TEXT(id, name, blurb) extern const unsigned char wopr_hum_##id##_yaml[];
#define TEXT(id, name, blurb) wopr_hum_##id##_yaml,
#define NAME(id, name, blurb) name,

WOPR_HUM_MACHINES (DECLARE_TEXT)

const gchar *const wopr_hum_machine_names[] = {WOPR_HUM_MACHINES (NAME) NULL};

static gboolean
read_name (WoprHumProfile *profile, const WoprYamlNode *node, GError **error)
{
  if (node == NULL)
    return TRUE;
  if (!wopr_yaml_expect_scalar (node, "name", error))
    return FALSE;
  if (strlen (node->text) > MAX_NAME_BYTES)
    return wopr_yaml_fail (node, error, "the name is too long; keep to %d bytes", MAX_NAME_BYTES);
  if (*node->text != '\0')
    profile->name = wopr_hum_keep (profile->allocations, g_strdup (node->text));
  return TRUE;
}

static gboolean
read_property (
    WoprHumSettings *settings, const WoprYamlNode *key, const WoprYamlNode *node, GError **error)
{
  const gchar *names[WOPR_HUM_N_OPTIONS + 1] = {NULL};
  g_autofree gchar *name = g_strdelimit (g_strdup (key->text), "_", '-');
  const WoprOption *option = NULL;
  gboolean is_on = FALSE;

  for (guint i = 0; i < WOPR_HUM_N_OPTIONS; i++) {
    names[i] = wopr_hum_options[i].name;
    if (g_str_equal (names[i], name))
      option = &wopr_hum_options[i];
  }
  if (g_str_equal (name, "seed"))
    return wopr_yaml_fail (key, error, "a profile has no seed; set that on the element");
  if (option == NULL)
    return wopr_yaml_fail_key (key, "properties", names, error);
  if (!isnan (*wopr_option_value (option, settings)))
    return wopr_yaml_fail (key, error, "the key \"%s\" is repeated; remove one", name);
  if (!option->is_switch)
    return wopr_yaml_read_quantity (node, name, wopr_option_unit (option), option->min, option->max,
        wopr_option_value (option, settings), error);
  if (!wopr_yaml_read_boolean (node, name, &is_on, error))
    return FALSE;
  *wopr_option_value (option, settings) = is_on;
  return TRUE;
}

static gboolean
read_properties (WoprHumProfile *profile, const WoprYamlNode *node, GError **error)
{
  WoprHumSettings own = wopr_hum_settings_unset ();

  if (!wopr_yaml_expect_map (node, "properties", error))
    return FALSE;
  for (guint i = 0; node != NULL && i < node->n_items; i++)
    if (!read_property (&own, node->keys[i], node->items[i], error))
      return FALSE;
  profile->settings = wopr_hum_profile_resolve (profile, &own);
  return TRUE;
}

/* With `base: none`, the WOPR still gives the shape of a band or a burst that is asked for. */
static gboolean
read_base (const WoprYamlNode *node, WoprHumProfile *base, GError **error)
{
  static const gchar *const names[] = {WOPR_HUM_MACHINES (NAME) "none", NULL};
  guint index = WOPR_HUM_MACHINE_WOPR;

  if (!wopr_yaml_read_keyword (node, "base", names, &index, error))
    return FALSE;

  gboolean is_none = index == WOPR_HUM_N_MACHINES;
  g_autoptr (WoprHumProfile) machine =
      wopr_hum_profile_machine (is_none ? WOPR_HUM_MACHINE_WOPR : index);

  *base = *machine;
  if (is_none) {
    base->partials = (WoprHumPartialTable){0};
    base->name = "Machine hum";
    base->n_kinds = 0;
    base->hiss.is_present = base->rumble.is_present = FALSE;
  }
  return TRUE;
}

/* `wopr` is what bursts default to. */
static WoprHumProfile *
profile_new (const WoprYamlNode *root, const WoprHumProfile *base, const WoprHumProfile *wopr,
    GError **error)
{
  g_autoptr (WoprHumProfile) profile = g_atomic_rc_box_new (WoprHumProfile);

  *profile = *base;
  profile->allocations = g_ptr_array_new_with_free_func (g_free);
  profile->source = wopr_hum_keep (profile->allocations, g_strdup (root->file));
  if (!read_name (profile, wopr_yaml_get (root, "name"), error) ||
      !read_properties (profile, wopr_yaml_get (root, "properties"), error) ||
      !wopr_hum_read_tones (profile, root, error) || !wopr_hum_read_noise (profile, root, error) ||
      !wopr_hum_read_bursts (profile, root, wopr, error))
    return NULL;
  if (isinf (wopr_hum_profile_lowest_hz (profile))) {
    wopr_yaml_fail (root, error, "the profile makes no sound; add partials, cycles or noise");
    return NULL;
  }
  return g_steal_pointer (&profile);
}

WoprHumProfile *
wopr_hum_profile_load_yaml (const WoprYaml *yaml, GError **error)
{
  /* Editors read $schema in a JSON file. */
  static const gchar *const keys[] = {"version", "name", "base", "properties", "partials", "cycles",
      "tone_level", "noise", "bursts", "timing", "hiss", "rumble", "$schema", NULL};
  const WoprYamlNode *root = wopr_yaml_root (yaml);
  WoprHumProfile base;

  if (!wopr_yaml_check_version (root, NEWEST_VERSION, error) ||
      !wopr_yaml_expect_keys (root, "a profile", keys, error) ||
      !read_base (wopr_yaml_get (root, "base"), &base, error))
    return NULL;

  g_autoptr (WoprHumProfile) wopr = wopr_hum_profile_machine (WOPR_HUM_MACHINE_WOPR);

  return profile_new (root, &base, wopr, error);
}

/* Takes `yaml`, which is NULL if it did not load. */
static WoprHumProfile *
read_profile (WoprYaml *yaml, GError **error)
{
  g_autoptr (WoprYaml) owned = yaml;

  return owned != NULL ? wopr_hum_profile_load_yaml (owned, error) : NULL;
}

static gpointer
read_machine (gpointer data)
{
  static const unsigned char *const texts[] = {WOPR_HUM_MACHINES (TEXT)};
  guint machine = GPOINTER_TO_UINT (data);
  const gchar *text = (const gchar *) texts[machine];
  WoprYaml *yaml =
      wopr_yaml_load_text (wopr_hum_machine_names[machine], text, strlen (text), NULL, NULL);

  if (machine != WOPR_HUM_MACHINE_WOPR)
    return read_profile (yaml, NULL);

  const WoprHumProfile empty = {.settings = wopr_hum_settings_default ()};
  WoprHumProfile *wopr = profile_new (wopr_yaml_root (yaml), &empty, &empty, NULL);

  wopr_yaml_free (yaml);
  return wopr;
}

WoprHumProfile *
wopr_hum_profile_machine (guint machine)
{
  /* Zeros are G_ONCE_INIT. */
  static GOnce once[WOPR_HUM_N_MACHINES];

  return wopr_hum_profile_ref (g_once (&once[machine], read_machine, GUINT_TO_POINTER (machine)));
}

WoprHumProfile *
wopr_hum_profile_load_file (const gchar *path, GError **error)
{
  return read_profile (wopr_yaml_load_file (path, WOPR_PROFILE_SCHEMA, error), error);
}

WoprHumProfile *
wopr_hum_profile_load_text (const gchar *name, const gchar *text, gsize length, GError **error)
{
  return read_profile (wopr_yaml_load_text (name, text, length, WOPR_PROFILE_SCHEMA, error), error);
}
