/* Turns a profile's YAML into its figures. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "dsp/hum/profile-private.h"
#include "dsp/text/fields.h"
#include "dsp/text/schema.h"

#define NEWEST_VERSION 1
#define MAX_HZ 192000.0
#define MAX_RELATIVE 1e6 /* amplitudes and weights, of which only the ratios matter */
#define MIN_BURST_LEVEL_DB (-120.0)
#define MAX_BURST_LEVEL_DB 20.0
#define MAX_BURST_STAGE_S 10.0
#define MIN_WAIT_S 0.01
#define MAX_WAIT_S 3600.0

/* A burst's level is that of its first partial, so this bounds how loud the others are. */
#define MIN_FIRST_AMPLITUDE 0.01

extern const unsigned char wopr_hum_builtin_yaml[];

static gboolean
read_positive (
    const WoprYamlNode *node, const gchar *what, gdouble max, gdouble *value, GError **error)
{
  if (node == NULL)
    return TRUE;
  if (!wopr_yaml_read_number (node, what, -G_MAXDOUBLE, G_MAXDOUBLE, value, error))
    return FALSE;
  if (*value <= 0)
    return wopr_yaml_fail (node, error, "%s is %.64s; make it more than 0", what, node->text);
  return wopr_yaml_check_range (node, what, 0, max, *value, error);
}

static gboolean
read_partial (const WoprYamlNode *node, WoprHumPartial *partial, GError **error)
{
  return wopr_yaml_expect_pair (node, "a partial", "[Hz, amplitude]", error) &&
      read_positive (node->items[0], "a partial's frequency", MAX_HZ, &partial->freq_hz, error) &&
      wopr_yaml_read_number (
          node->items[1], "a partial's amplitude", 0, MAX_RELATIVE, &partial->amplitude, error);
}

static gboolean
read_partials (WoprHumProfile *profile, const WoprYamlNode *node, guint limit,
    WoprHumPartialTable *table, GError **error)
{
  const WoprYamlNode *highest = node;
  gdouble loudest = 0;

  if (node == NULL)
    return TRUE;
  if (!wopr_yaml_expect_list (node, "partials", error))
    return FALSE;
  *table = (WoprHumPartialTable){
      .n = node->n_items, .at = WOPR_HUM_NEW0 (profile, WoprHumPartial, node->n_items)};
  if (node->n_items == 0)
    return wopr_yaml_fail (node, error, "partials is empty; list at least one [Hz, amplitude]");
  if (node->n_items > limit)
    return wopr_yaml_fail (node->items[limit], error,
        "there are %u partials; keep to the limit of %u", node->n_items, limit);

  for (guint i = 0; i < table->n; i++) {
    if (!read_partial (node->items[i], &table->at[i], error))
      return FALSE;
    loudest = fmax (loudest, table->at[i].amplitude);
    if (table->at[i].freq_hz > table->highest_hz) {
      table->highest_hz = table->at[i].freq_hz;
      highest = node->items[i]->items[0];
    }
  }
  if (loudest == 0)
    return wopr_yaml_fail (node, error, "every partial's amplitude is 0; make one more than 0");
  for (guint i = 0; i < table->n; i++)
    table->at[i].amplitude /= loudest;
  table->highest_place = wopr_hum_keep (profile->allocations,
      g_strdup_printf ("%s:%u:%u", highest->file, highest->line, highest->column));
  return TRUE;
}

static gboolean
read_key (const WoprYamlNode *map, const gchar *key, gdouble min, gdouble max, gdouble *value,
    GError **error)
{
  return wopr_yaml_read_number (wopr_yaml_get (map, key), key, min, max, value, error);
}

static gboolean
read_burst_shape (const WoprYamlNode *node, WoprHumBurstKind *kind, GError **error)
{
  return read_key (node, "level", MIN_BURST_LEVEL_DB, MAX_BURST_LEVEL_DB, &kind->level_db, error) &&
      read_key (node, "attack", 0, MAX_BURST_STAGE_S, &kind->attack_s, error) &&
      read_key (node, "hold", 0, MAX_BURST_STAGE_S, &kind->hold_s, error) &&
      read_key (node, "release", 0, MAX_BURST_STAGE_S, &kind->release_s, error) &&
      read_key (node, "spread", 0, 1, &kind->spread, error) &&
      read_positive (wopr_yaml_get (node, "weight"), "weight", MAX_RELATIVE, &kind->weight, error);
}

static gboolean
read_kind (WoprHumProfile *profile, const WoprYamlNode *name, const WoprYamlNode *node,
    const WoprHumProfile *defaults, WoprHumBurstKind *kind, GError **error)
{
  static const gchar *const keys[] = {
      "partials", "level", "attack", "hold", "release", "spread", "weight", NULL};
  const WoprYamlNode *partials = wopr_yaml_get (node, "partials");
  gint namesake = wopr_hum_profile_find_burst (defaults, name->text);

  /* What is left out comes from the default kind of the same name, or else from the first. */
  if (defaults->n_kinds > 0)
    *kind = defaults->kinds[MAX (namesake, 0)];
  kind->name = wopr_hum_keep (profile->allocations, g_strdup (name->text));

  if (*name->text == '\0')
    return wopr_yaml_fail (name, error, "a burst has no name; give it one");
  if (!wopr_yaml_expect_keys (node, "a burst", keys, error))
    return FALSE;
  if (partials == NULL && namesake < 0)
    return wopr_yaml_fail (name, error,
        "burst \"%.64s\" has no partials; add `partials: [[Hz, amplitude]]`", name->text);
  if (!read_partials (profile, partials, WOPR_HUM_MAX_BURST_PARTIALS, &kind->partials, error))
    return FALSE;
  if (partials != NULL && kind->partials.at[0].amplitude < MIN_FIRST_AMPLITUDE)
    return wopr_yaml_fail (partials->items[0]->items[1], error,
        "the first partial sets a burst's level, and its amplitude, %.64s, is under a hundredth of "
        "another's; put a louder one first",
        partials->items[0]->items[1]->text);
  return read_burst_shape (node, kind, error);
}

static gint
compare_kinds (gconstpointer a, gconstpointer b)
{
  return strcmp (((const WoprHumBurstKind *) a)->name, ((const WoprHumBurstKind *) b)->name);
}

static gboolean
read_kinds (const WoprYamlNode *node, WoprHumProfile *profile, GError **error)
{
  const WoprHumProfile defaults = *profile;

  if (node == NULL)
    return TRUE;
  if (!wopr_yaml_expect_map (node, "bursts", error))
    return FALSE;
  if (node->n_items > WOPR_HUM_MAX_BURST_KINDS)
    return wopr_yaml_fail (node->keys[WOPR_HUM_MAX_BURST_KINDS], error,
        "there are %u kinds of burst; keep to the limit of %d", node->n_items,
        WOPR_HUM_MAX_BURST_KINDS);

  profile->n_kinds = node->n_items;
  profile->kinds = WOPR_HUM_NEW0 (profile, WoprHumBurstKind, profile->n_kinds);
  for (guint i = 0; i < profile->n_kinds; i++)
    if (!read_kind (profile, node->keys[i], node->items[i], &defaults, &profile->kinds[i], error))
      return FALSE;
  /* Tools reorder the keys of JSON, and that must not change which kind a draw picks. */
  if (profile->n_kinds > 1)
    qsort (profile->kinds, profile->n_kinds, sizeof *profile->kinds, compare_kinds);
  return TRUE;
}

static gboolean
read_span (const WoprYamlNode *timing, const gchar *key, WoprHumSpan *span, GError **error)
{
  const WoprYamlNode *node = wopr_yaml_get (timing, key);

  if (node == NULL)
    return TRUE;
  if (!wopr_yaml_expect_pair (node, key, "[shortest, longest]", error) ||
      !wopr_yaml_read_number (node->items[0], key, MIN_WAIT_S, MAX_WAIT_S, &span->min_s, error) ||
      !wopr_yaml_read_number (node->items[1], key, MIN_WAIT_S, MAX_WAIT_S, &span->max_s, error))
    return FALSE;
  if (span->min_s > span->max_s)
    return wopr_yaml_fail (node, error, "%s runs from %.64s down to %.64s; put the shortest first",
        key, node->items[0]->text, node->items[1]->text);
  return TRUE;
}

static gboolean
read_timing (const WoprYamlNode *node, WoprHumProfile *profile, GError **error)
{
  static const gchar *const keys[] = {"gap", "rest", NULL};

  return wopr_yaml_expect_keys (node, "timing", keys, error) &&
      read_span (node, "gap", &profile->gap, error) &&
      read_span (node, "rest", &profile->rest, error);
}

static gboolean
read_band (const WoprYamlNode *root, const gchar *key, WoprHumBand *band, GError **error)
{
  static const gchar *const keys[] = {"highpass", "tilt", "cutoff", NULL};
  gdouble *values[] = {&band->highpass_hz, &band->tilt_hz, &band->cutoff_hz};
  const WoprYamlNode *node = wopr_yaml_get (root, key);

  if (!wopr_yaml_expect_keys (node, key, keys, error))
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    if (!read_positive (wopr_yaml_get (node, keys[i]), keys[i], MAX_HZ, values[i], error))
      return FALSE;
  return TRUE;
}

/* Overrides the defaults that `profile` holds. */
static gboolean
read_profile (WoprHumProfile *profile, const WoprYamlNode *root, GError **error)
{
  /* Editors read $schema in a JSON file. */
  static const gchar *const keys[] = {
      "version", "partials", "bursts", "timing", "hiss", "rumble", "$schema", NULL};

  profile->source = wopr_hum_keep (profile->allocations, g_strdup (root->file));
  return wopr_yaml_check_version (root, NEWEST_VERSION, error) &&
      wopr_yaml_expect_keys (root, "a profile", keys, error) &&
      read_partials (profile, wopr_yaml_get (root, "partials"), WOPR_HUM_MAX_PARTIALS,
          &profile->partials, error) &&
      read_kinds (wopr_yaml_get (root, "bursts"), profile, error) &&
      read_timing (wopr_yaml_get (root, "timing"), profile, error) &&
      read_band (root, "hiss", &profile->hiss, error) &&
      read_band (root, "rumble", &profile->rumble, error);
}

/* Takes `yaml`, which is NULL if it did not load. */
static WoprHumProfile *
profile_new (WoprYaml *yaml, const WoprHumProfile *defaults, GError **error)
{
  g_autoptr (WoprHumProfile) profile = g_atomic_rc_box_new (WoprHumProfile);
  g_autoptr (WoprYaml) owned = yaml;

  *profile = *defaults;
  profile->allocations = g_ptr_array_new_with_free_func (g_free);
  if (owned == NULL || !read_profile (profile, wopr_yaml_root (owned), error))
    return NULL;
  return g_steal_pointer (&profile);
}

static gpointer
read_builtin (gpointer text)
{
  return profile_new (wopr_yaml_load_text ("built-in profile", text, strlen (text), NULL, NULL),
      &(WoprHumProfile){0}, NULL);
}

WoprHumProfile *
wopr_hum_profile_builtin (void)
{
  static GOnce once = G_ONCE_INIT;

  return wopr_hum_profile_ref (g_once (&once, read_builtin, (gpointer) wopr_hum_builtin_yaml));
}

WoprHumProfile *
wopr_hum_profile_load_file (const gchar *path, GError **error)
{
  g_autoptr (WoprHumProfile) defaults = wopr_hum_profile_builtin ();

  return profile_new (wopr_yaml_load_file (path, WOPR_PROFILE_SCHEMA, error), defaults, error);
}

WoprHumProfile *
wopr_hum_profile_load_text (const gchar *name, const gchar *text, gsize length, GError **error)
{
  g_autoptr (WoprHumProfile) defaults = wopr_hum_profile_builtin ();

  return profile_new (
      wopr_yaml_load_text (name, text, length, WOPR_PROFILE_SCHEMA, error), defaults, error);
}
