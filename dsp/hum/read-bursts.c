/* Reads a profile's bursts and their timing. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "dsp/hum/read.h"

#define MIN_BURST_LEVEL_DB (-120.0)
#define MAX_BURST_LEVEL_DB 20.0
#define MAX_BURST_STAGE_S 10.0
#define MIN_WAIT_S 0.01
#define MAX_WAIT_S 3600.0

/* A burst's level is that of its first partial, so this bounds how loud the others are. */
#define MIN_FIRST_AMPLITUDE 0.01

static gboolean
read_burst_shape (const WoprYamlNode *node, WoprHumBurstKind *kind, GError **error)
{
  return wopr_hum_read_key (node, "level", WOPR_UNIT_DB, MIN_BURST_LEVEL_DB, MAX_BURST_LEVEL_DB,
             &kind->level_db, error) &&
      wopr_hum_read_key (
          node, "attack", WOPR_UNIT_SECONDS, 0, MAX_BURST_STAGE_S, &kind->attack_s, error) &&
      wopr_hum_read_key (
          node, "hold", WOPR_UNIT_SECONDS, 0, MAX_BURST_STAGE_S, &kind->hold_s, error) &&
      wopr_hum_read_key (
          node, "release", WOPR_UNIT_SECONDS, 0, MAX_BURST_STAGE_S, &kind->release_s, error) &&
      wopr_hum_read_key (node, "spread", WOPR_UNIT_NONE, 0, 1, &kind->spread, error) &&
      wopr_yaml_read_positive (wopr_yaml_get (node, "weight"), "weight", WOPR_UNIT_NONE,
          WOPR_HUM_MAX_RELATIVE, &kind->weight, error);
}

static gboolean
read_burst_partials (
    WoprHumProfile *profile, const WoprYamlNode *node, WoprHumPartialTable *table, GError **error)
{
  gdouble loudest = 0;

  if (!wopr_hum_read_partials (profile, node, WOPR_HUM_MAX_BURST_PARTIALS, table, error))
    return FALSE;
  if (table->n == 0)
    return wopr_yaml_fail (node, error, "partials is empty; list at least one [Hz, amplitude]");
  for (guint i = 0; i < table->n; i++)
    loudest = fmax (loudest, table->at[i].amplitude);
  if (loudest == 0)
    return wopr_yaml_fail (node, error, "every partial's amplitude is 0; make one more than 0");
  for (guint i = 0; i < table->n; i++)
    table->at[i].amplitude /= loudest;
  if (table->at[0].amplitude < MIN_FIRST_AMPLITUDE)
    return wopr_yaml_fail (node->items[0]->items[1], error,
        "the first partial sets a burst's level, and its amplitude, %.64s, is under a hundredth of "
        "another's; put a louder one first",
        node->items[0]->items[1]->text);
  return TRUE;
}

static gboolean
read_kind (WoprHumProfile *profile, const WoprYamlNode *name, const WoprYamlNode *node,
    const WoprHumProfile *base, const WoprHumProfile *wopr, WoprHumBurstKind *kind, GError **error)
{
  static const gchar *const keys[] = {
      "partials", "level", "attack", "hold", "release", "spread", "weight", NULL};
  const WoprYamlNode *partials = wopr_yaml_get (node, "partials");
  const WoprHumProfile *defaults = wopr_hum_profile_has_burst (base, name->text) ? base : wopr;
  gint namesake = wopr_hum_profile_find_burst (defaults, name->text);

  /* What is left out comes from the kind of the same name, or else from the WOPR's first. */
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
  return (partials == NULL || read_burst_partials (profile, partials, &kind->partials, error)) &&
      read_burst_shape (node, kind, error);
}

static gint
compare_kinds (gconstpointer a, gconstpointer b)
{
  return strcmp (((const WoprHumBurstKind *) a)->name, ((const WoprHumBurstKind *) b)->name);
}

static gboolean
read_kinds (
    const WoprYamlNode *node, WoprHumProfile *profile, const WoprHumProfile *wopr, GError **error)
{
  const WoprHumProfile base = *profile;

  if (node == NULL)
    return TRUE;
  if (!wopr_yaml_expect_map (node, "bursts", error) ||
      !wopr_yaml_check_count (node, "kinds of burst", WOPR_HUM_MAX_BURST_KINDS, error))
    return FALSE;

  profile->n_kinds = node->n_items;
  profile->kinds = WOPR_HUM_NEW0 (profile, WoprHumBurstKind, profile->n_kinds);
  for (guint i = 0; i < profile->n_kinds; i++)
    if (!read_kind (profile, node->keys[i], node->items[i], &base, wopr, &profile->kinds[i], error))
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
      !wopr_yaml_read_quantity (
          node->items[0], key, WOPR_UNIT_SECONDS, MIN_WAIT_S, MAX_WAIT_S, &span->min_s, error) ||
      !wopr_yaml_read_quantity (
          node->items[1], key, WOPR_UNIT_SECONDS, MIN_WAIT_S, MAX_WAIT_S, &span->max_s, error))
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

gboolean
wopr_hum_read_bursts (
    WoprHumProfile *profile, const WoprYamlNode *root, const WoprHumProfile *wopr, GError **error)
{
  return read_kinds (wopr_yaml_get (root, "bursts"), profile, wopr, error) &&
      read_timing (wopr_yaml_get (root, "timing"), profile, error);
}
