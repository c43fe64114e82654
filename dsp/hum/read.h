/* The parts of the profile reader. Each overrides what `profile` holds from its base. */
#pragma once

#include "dsp/hum/profile-private.h"
#include "dsp/text/fields.h"

#define WOPR_HUM_MAX_HZ 192000.0
#define WOPR_HUM_MAX_RELATIVE 1e6 /* amplitudes and weights, of which only the ratios matter */

/* Of the tones and of each noise, from `level`. */
#define WOPR_HUM_MIN_PART_LEVEL_DB (-120.0)
#define WOPR_HUM_MAX_PART_LEVEL_DB 24.0

static inline gboolean
wopr_hum_read_key (const WoprYamlNode *map, const gchar *key, WoprUnit unit, gdouble min,
    gdouble max, gdouble *value, GError **error)
{
  return wopr_yaml_read_quantity (wopr_yaml_get (map, key), key, unit, min, max, value, error);
}

gboolean wopr_hum_read_partials (WoprHumProfile *profile, const WoprYamlNode *node, guint limit,
    WoprHumPartialTable *table, GError **error);

/* partials, cycles and tone_level. */
gboolean wopr_hum_read_tones (WoprHumProfile *profile, const WoprYamlNode *root, GError **error);

/* noise, hiss and rumble. After the tones, whose cycles a pulse names. */
gboolean wopr_hum_read_noise (WoprHumProfile *profile, const WoprYamlNode *root, GError **error);

/* bursts and timing. */
gboolean wopr_hum_read_bursts (
    WoprHumProfile *profile, const WoprYamlNode *root, const WoprHumProfile *wopr, GError **error);
