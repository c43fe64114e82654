/* Reads a profile's noises, and its hiss and rumble. */
#include <math.h>

#include "dsp/hum/read.h"
#include "dsp/text/number.h"

#define MIN_SPECTRUM_HZ 0.001
#define MAX_DENSITY_DB 300.0
#define MIN_SPECTRUM_SPAN 1.0001
#define MIN_IMPULSES_PER_S 0.1
#define MIN_GUST_S 0.005
#define MAX_GUST_S 600.0
#define DEFAULT_GUST_S 4.0
#define MAX_GUST_DB 12.0
#define MAX_GUST_OCTAVES 2.0

static gboolean
read_point (const WoprYamlNode *node, WoprHumSpectrumPoint *point, GError **error)
{
  return wopr_yaml_expect_pair (node, "a point of a spectrum", "[Hz, dB]", error) &&
      wopr_yaml_read_quantity (node->items[0], "a point's frequency", WOPR_UNIT_HZ, MIN_SPECTRUM_HZ,
          WOPR_HUM_MAX_HZ, &point->freq_hz, error) &&
      wopr_yaml_read_quantity (node->items[1], "a point's density in dB", WOPR_UNIT_DB,
          -MAX_DENSITY_DB, MAX_DENSITY_DB, &point->density_db, error);
}

static gboolean
read_spectrum (
    WoprHumProfile *profile, const WoprYamlNode *node, WoprHumNoiseSpec *noise, GError **error)
{
  WoprHumSpectrumPoint points[WOPR_HUM_MAX_SPECTRUM_POINTS];
  guint n = node->n_items;

  if (!wopr_yaml_expect_list (node, "spectrum", error) ||
      !wopr_yaml_check_count (node, "points", WOPR_HUM_MAX_SPECTRUM_POINTS, error))
    return FALSE;
  for (guint i = 0; i < n; i++) {
    if (!read_point (node->items[i], &points[i], error))
      return FALSE;
    if (i > 0 && points[i].freq_hz < points[i - 1].freq_hz)
      return wopr_yaml_fail (node->items[i]->items[0], error,
          "%s Hz comes after %s Hz; list the points from low to high",
          wopr_format_number (points[i].freq_hz).text,
          wopr_format_number (points[i - 1].freq_hz).text);
  }
  if (n < 2 || points[n - 1].freq_hz < MIN_SPECTRUM_SPAN * points[0].freq_hz)
    return wopr_yaml_fail (
        node, error, "the spectrum has no width; give a [Hz, dB] for each of its two ends");
  noise->spectrum = wopr_hum_keep (profile->allocations, wopr_hum_spectrum_new (points, n));
  return TRUE;
}

static gboolean
read_pulse_cycle (
    WoprHumProfile *profile, const WoprYamlNode *node, WoprHumPulse *pulse, GError **error)
{
  const gchar *names[WOPR_HUM_MAX_CYCLES + 1] = {NULL};

  if (!wopr_yaml_expect_scalar (node, "cycle", error))
    return FALSE;
  pulse->cycle = wopr_hum_keep (profile->allocations, g_strdup (node->text));
  if (wopr_hum_profile_find_cycle (profile, node->text) >= 0)
    return TRUE;
  if (profile->n_cycles == 0)
    return wopr_yaml_fail (node, error,
        "unknown cycle \"%.64s\"; add `cycles: {%.64s: {freq: 25}}`", node->text, node->text);
  for (guint i = 0; i < profile->n_cycles; i++)
    names[i] = profile->cycles[i].name;
  return wopr_yaml_fail_unknown (node, "cycle", node->text, names, error);
}

static gboolean
read_pulse_gains (
    WoprHumProfile *profile, const WoprYamlNode *node, WoprHumPulse *pulse, GError **error)
{
  gdouble largest = 0;

  if (!wopr_yaml_expect_list (node, "gains", error) ||
      !wopr_yaml_check_count (node, "gains", WOPR_HUM_MAX_PULSE_GAINS, error))
    return FALSE;
  pulse->n_gains = node->n_items;
  pulse->gains = WOPR_HUM_NEW0 (profile, gdouble, pulse->n_gains);
  for (guint i = 0; i < pulse->n_gains; i++) {
    if (!wopr_yaml_read_quantity (node->items[i], "a gain", WOPR_UNIT_FACTOR, 0,
            WOPR_HUM_MAX_RELATIVE, &pulse->gains[i], error))
      return FALSE;
    largest = fmax (largest, pulse->gains[i]);
  }
  if (largest == 0)
    return wopr_yaml_fail (node, error, "no gain is above 0; give some, as in [1, 0.2]");
  for (guint i = 0; i < pulse->n_gains; i++)
    pulse->gains[i] /= largest;
  return TRUE;
}

typedef gboolean ModulatorReader (
    WoprHumProfile *profile, const WoprYamlNode *node, WoprHumNoiseSpec *noise, GError **error);

static gboolean
read_pulse (
    WoprHumProfile *profile, const WoprYamlNode *node, WoprHumNoiseSpec *noise, GError **error)
{
  static const gchar *const keys[] = {"cycle", "gains", NULL};
  const WoprYamlNode *cycle = wopr_yaml_get (node, "cycle"), *gains = wopr_yaml_get (node, "gains");
  WoprHumPulse *pulse = &noise->pulses[noise->n_pulses++];

  if (!wopr_yaml_expect_keys (node, "a pulse", keys, error))
    return FALSE;
  if (cycle == NULL || gains == NULL)
    return wopr_yaml_fail (node, error,
        "the pulse has no %s; write it as {cycle: NAME, gains: [1, 0.2]}", keys[cycle != NULL]);
  /* Each has an RMS of 1, but the product of two that are locked together would not. */
  for (const WoprHumPulse *other = noise->pulses; other < pulse; other++)
    if (g_str_equal (other->cycle, cycle->text))
      return wopr_yaml_fail (cycle, error,
          "the noise pulses with \"%.64s\" already; multiply the two lists of gains into one",
          cycle->text);
  return read_pulse_cycle (profile, cycle, pulse, error) &&
      read_pulse_gains (profile, gains, pulse, error);
}

/* As with pulses, the product of two that move as one would add power. */
static gboolean
check_shared_gust (const WoprYamlNode *node, const WoprHumNoiseSpec *noise, const WoprHumGust *gust,
    GError **error)
{
  for (const WoprHumGust *other = noise->gusts; gust->is_shared && other < gust; other++)
    if (other->is_shared && other->time_s == gust->time_s)
      return wopr_yaml_fail (
          node, error, "the noise has a shared gust with this time already; join the two into one");
  return TRUE;
}

static gboolean
read_gust (
    WoprHumProfile *profile, const WoprYamlNode *node, WoprHumNoiseSpec *noise, GError **error)
{
  static const gchar *const keys[] = {"time", "level", "pitch", "shared", NULL};
  WoprHumGust *gust = &noise->gusts[noise->n_gusts++];

  gust->time_s = DEFAULT_GUST_S;
  return wopr_yaml_expect_keys (node, "a gust", keys, error) &&
      wopr_hum_read_key (
          node, "time", WOPR_UNIT_SECONDS, MIN_GUST_S, MAX_GUST_S, &gust->time_s, error) &&
      wopr_hum_read_key (node, "level", WOPR_UNIT_DB, 0, MAX_GUST_DB, &gust->level_db, error) &&
      wopr_hum_read_key (
          node, "pitch", WOPR_UNIT_NONE, 0, MAX_GUST_OCTAVES, &gust->pitch_octaves, error) &&
      wopr_yaml_read_boolean (wopr_yaml_get (node, "shared"), "shared", &gust->is_shared, error) &&
      check_shared_gust (node, noise, gust, error);
}

/* One, or a list of them. */
static gboolean
read_modulators (WoprHumProfile *profile, const WoprYamlNode *node, const gchar *items,
    ModulatorReader *read_one, WoprHumNoiseSpec *noise, GError **error)
{
  if (node == NULL || node->kind == WOPR_YAML_NULL)
    return TRUE;
  if (node->kind != WOPR_YAML_LIST)
    return read_one (profile, node, noise, error);
  if (!wopr_yaml_check_count (node, items, WOPR_HUM_MAX_MODULATORS, error))
    return FALSE;
  for (guint i = 0; i < node->n_items; i++)
    if (!read_one (profile, node->items[i], noise, error))
      return FALSE;
  return TRUE;
}

static gboolean
read_noise (
    WoprHumProfile *profile, const WoprYamlNode *node, WoprHumNoiseSpec *noise, GError **error)
{
  static const gchar *const keys[] = {
      "spectrum", "level", "width", "pulse", "gust", "density", NULL};
  const WoprYamlNode *spectrum = wopr_yaml_get (node, "spectrum");

  noise->width = NAN;
  if (!wopr_yaml_expect_keys (node, "a noise", keys, error))
    return FALSE;
  if (spectrum == NULL)
    return wopr_yaml_fail (
        node, error, "the noise has no spectrum; add `spectrum: [[100, 0], [4000, -12]]`");
  return read_spectrum (profile, spectrum, noise, error) &&
      wopr_hum_read_key (node, "level", WOPR_UNIT_DB, WOPR_HUM_MIN_PART_LEVEL_DB,
          WOPR_HUM_MAX_PART_LEVEL_DB, &noise->level_db, error) &&
      wopr_hum_read_key (node, "width", WOPR_UNIT_NONE, 0, 1, &noise->width, error) &&
      wopr_hum_read_key (node, "density", WOPR_UNIT_HZ, MIN_IMPULSES_PER_S,
          WOPR_HUM_MAX_IMPULSES_PER_S, &noise->density, error) &&
      read_modulators (
          profile, wopr_yaml_get (node, "pulse"), "pulses", read_pulse, noise, error) &&
      read_modulators (profile, wopr_yaml_get (node, "gust"), "gusts", read_gust, noise, error);
}

static gboolean
read_noises (WoprHumProfile *profile, const WoprYamlNode *node, GError **error)
{
  if (!wopr_yaml_expect_list (node, "noise", error) ||
      !wopr_yaml_check_count (node, "noises", WOPR_HUM_MAX_NOISES, error))
    return FALSE;
  profile->n_noises = node->n_items;
  profile->noises = WOPR_HUM_NEW0 (profile, WoprHumNoiseSpec, profile->n_noises);
  for (guint i = 0; i < profile->n_noises; i++)
    if (!read_noise (profile, node->items[i], &profile->noises[i], error))
      return FALSE;
  return TRUE;
}

/* The base's noises are kept, but `cycles` may have replaced what they pulse with. */
static gboolean
check_inherited_pulses (const WoprHumProfile *profile, const WoprYamlNode *cycles, GError **error)
{
  for (guint i = 0; i < profile->n_noises; i++) {
    for (guint j = 0; j < profile->noises[i].n_pulses; j++) {
      const gchar *name = profile->noises[i].pulses[j].cycle;

      if (wopr_hum_profile_find_cycle (profile, name) < 0)
        return wopr_yaml_fail (cycles, error,
            "the base's noise pulses with a cycle \"%s\"; add one, or replace `noise` too", name);
    }
  }
  return TRUE;
}

static gboolean
read_band (const WoprYamlNode *root, const gchar *key, WoprHumBand *band, GError **error)
{
  static const gchar *const keys[] = {"highpass", "tilt", "cutoff", NULL};
  gdouble *values[] = {&band->highpass_hz, &band->tilt_hz, &band->cutoff_hz};
  const WoprYamlNode *node = wopr_yaml_get (root, key);

  band->is_present |= node != NULL;
  if (!wopr_yaml_expect_keys (node, key, keys, error))
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    if (!wopr_yaml_read_positive (wopr_yaml_get (node, keys[i]), keys[i], WOPR_UNIT_HZ,
            WOPR_HUM_MAX_HZ, values[i], error))
      return FALSE;
  return TRUE;
}

gboolean
wopr_hum_read_noise (WoprHumProfile *profile, const WoprYamlNode *root, GError **error)
{
  const WoprYamlNode *noises = wopr_yaml_get (root, "noise");

  return (noises != NULL
                 ? read_noises (profile, noises, error)
                 : check_inherited_pulses (profile, wopr_yaml_get (root, "cycles"), error)) &&
      read_band (root, "hiss", &profile->hiss, error) &&
      read_band (root, "rumble", &profile->rumble, error);
}
