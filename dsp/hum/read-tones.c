/* Reads a profile's partials and cycles. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "dsp/hum/read.h"

#define MAX_PHASE_TURNS 1.0

static gboolean
read_partial (const WoprYamlNode *node, WoprHumPartial *partial, GError **error)
{
  return wopr_yaml_expect_pair (node, "a partial", "[Hz, amplitude]", error) &&
      wopr_yaml_read_positive (node->items[0], "a partial's frequency", WOPR_UNIT_HZ,
          WOPR_HUM_MAX_HZ, &partial->freq_hz, error) &&
      wopr_yaml_read_quantity (node->items[1], "a partial's amplitude", WOPR_UNIT_FACTOR, 0,
          WOPR_HUM_MAX_RELATIVE, &partial->amplitude, error);
}

gboolean
wopr_hum_read_partials (WoprHumProfile *profile, const WoprYamlNode *node, guint limit,
    WoprHumPartialTable *table, GError **error)
{
  if (node == NULL)
    return TRUE;
  if (!wopr_yaml_expect_list (node, "partials", error) ||
      !wopr_yaml_check_count (node, "partials", limit, error))
    return FALSE;
  *table = (WoprHumPartialTable){
      .n = node->n_items, .at = WOPR_HUM_NEW0 (profile, WoprHumPartial, node->n_items)};
  for (guint i = 0; i < table->n; i++)
    if (!read_partial (node->items[i], &table->at[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
read_harmonic (const WoprYamlNode *node, WoprHumHarmonic *harmonic, GError **error)
{
  gboolean has_phase = node->kind != WOPR_YAML_SCALAR;

  if (has_phase && !wopr_yaml_expect_pair (node, "a harmonic", "[amplitude, phase]", error))
    return FALSE;
  return wopr_yaml_read_quantity (has_phase ? node->items[0] : node, "a harmonic's amplitude",
             WOPR_UNIT_FACTOR, 0, WOPR_HUM_MAX_RELATIVE, &harmonic->amplitude, error) &&
      wopr_yaml_read_number (has_phase ? node->items[1] : NULL, "a harmonic's phase in turns",
          -MAX_PHASE_TURNS, MAX_PHASE_TURNS, &harmonic->phase_turns, error);
}

/* `room` is how many more harmonics the profile can have. */
static gboolean
read_cycle (WoprHumProfile *profile, const WoprYamlNode *name, const WoprYamlNode *node, guint room,
    WoprHumCycle *cycle, GError **error)
{
  static const gchar *const keys[] = {"freq", "harmonics", NULL};
  const WoprYamlNode *freq = wopr_yaml_get (node, "freq");
  const WoprYamlNode *harmonics = wopr_yaml_get (node, "harmonics");

  if (!wopr_yaml_expect_keys (node, "a cycle", keys, error))
    return FALSE;
  if (freq == NULL)
    return wopr_yaml_fail (
        name, error, "cycle \"%.64s\" has no freq; add `freq: 50`, in Hz", name->text);
  if (!wopr_yaml_read_positive (
          freq, "freq", WOPR_UNIT_HZ, WOPR_HUM_MAX_HZ, &cycle->freq_hz, error) ||
      !wopr_yaml_expect_list (harmonics, "harmonics", error))
    return FALSE;
  if (harmonics != NULL && harmonics->n_items > room)
    return wopr_yaml_fail (harmonics->items[room], error,
        "the cycles have too many harmonics; keep to the limit of %d in all",
        WOPR_HUM_MAX_HARMONICS);

  cycle->name = wopr_hum_keep (profile->allocations, g_strdup (name->text));
  cycle->n_harmonics = harmonics != NULL ? harmonics->n_items : 0;
  cycle->harmonics = WOPR_HUM_NEW0 (profile, WoprHumHarmonic, cycle->n_harmonics);
  for (guint i = 0; i < cycle->n_harmonics; i++)
    if (!read_harmonic (harmonics->items[i], &cycle->harmonics[i], error))
      return FALSE;
  return TRUE;
}

static gint
compare_cycles (gconstpointer a, gconstpointer b)
{
  return strcmp (((const WoprHumCycle *) a)->name, ((const WoprHumCycle *) b)->name);
}

static gboolean
read_cycles (WoprHumProfile *profile, const WoprYamlNode *node, GError **error)
{
  guint room = WOPR_HUM_MAX_HARMONICS;

  if (node == NULL)
    return TRUE;
  if (!wopr_yaml_expect_map (node, "cycles", error) ||
      !wopr_yaml_check_count (node, "cycles", WOPR_HUM_MAX_CYCLES, error))
    return FALSE;
  profile->n_cycles = node->n_items;
  profile->cycles = WOPR_HUM_NEW0 (profile, WoprHumCycle, profile->n_cycles);
  for (guint i = 0; i < profile->n_cycles; i++) {
    if (!read_cycle (profile, node->keys[i], node->items[i], room, &profile->cycles[i], error))
      return FALSE;
    room -= profile->cycles[i].n_harmonics;
  }
  /* Tools reorder the keys of JSON, and that must not change which wander a cycle gets. */
  if (profile->n_cycles > 1)
    qsort (profile->cycles, profile->n_cycles, sizeof *profile->cycles, compare_cycles);
  return TRUE;
}

static void
list_tones (WoprHumProfile *profile)
{
  const WoprHumPartialTable *partials = &profile->partials;
  GArray *tones = g_array_new (FALSE, FALSE, sizeof (WoprHumTone));

  for (guint i = 0; i < partials->n; i++) {
    WoprHumTone tone = {partials->at[i].freq_hz, partials->at[i].amplitude, 0, 1, i};

    g_array_append_val (tones, tone);
  }
  for (guint i = 0; i < profile->n_cycles; i++) {
    const WoprHumCycle *cycle = &profile->cycles[i];

    for (guint k = 1; k <= cycle->n_harmonics; k++) {
      WoprHumTone tone = {k * cycle->freq_hz, cycle->harmonics[k - 1].amplitude,
          cycle->harmonics[k - 1].phase_turns, k, partials->n + i};

      if (tone.amplitude > 0)
        g_array_append_val (tones, tone);
    }
  }
  profile->n_tones = tones->len;
  profile->tones = wopr_hum_keep (profile->allocations, g_array_free (tones, FALSE));
}

gboolean
wopr_hum_read_tones (WoprHumProfile *profile, const WoprYamlNode *root, GError **error)
{
  const WoprYamlNode *partials = wopr_yaml_get (root, "partials");
  gdouble loudest = 0;

  if (!wopr_hum_read_partials (
          profile, partials, WOPR_HUM_MAX_PARTIALS, &profile->partials, error) ||
      !read_cycles (profile, wopr_yaml_get (root, "cycles"), error) ||
      !wopr_hum_read_key (root, "tone_level", WOPR_UNIT_DB, WOPR_HUM_MIN_PART_LEVEL_DB,
          WOPR_HUM_MAX_PART_LEVEL_DB, &profile->tone_level_db, error))
    return FALSE;
  list_tones (profile);
  for (guint i = 0; i < profile->n_tones; i++)
    loudest = fmax (loudest, profile->tones[i].amplitude);
  if (profile->n_tones > 0 && loudest == 0)
    return wopr_yaml_fail (partials, error, "every partial's amplitude is 0; make one more than 0");
  for (guint i = 0; i < profile->n_tones; i++)
    profile->tones[i].amplitude /= loudest;
  return TRUE;
}
