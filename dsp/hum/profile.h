/* What makes one machine's hum: its tones, noise and bursts. Immutable, and shared. */
#pragma once

#include "dsp/hum/settings.h"
#include "dsp/text/yaml.h"

/* The built-in machines, as X (identifier, name, description). Each is machines/NAME.yaml. A
 * machine's number is its place here, and is public, so add new ones at the end. */
#define WOPR_HUM_MACHINES(X) \
  X (wopr, "wopr", "WOPR, the computer in WarGames") \
  X (transformer, "transformer", "A substation transformer on 50 Hz mains") \
  X (server_room, "server-room", "Racks of fans and disks") \
  X (starship, "starship", "The bridge of a large spaceship") \
  X (fridge, "fridge", "A kitchen refrigerator") \
  X (fan, "fan", "A desk fan") \
  X (aircraft_cabin, "aircraft-cabin", "An airliner's cabin in cruise") \
  X (wind, "wind", "Gusting wind") \
  X (rain, "rain", "Steady rain") \
  X (brown_noise, "brown-noise", "Noise that falls by 6 dB an octave")

#define WOPR_HUM_MACHINE_WOPR 0
#define WOPR_HUM_N_MACHINES 10

extern const gchar *const wopr_hum_machine_names[WOPR_HUM_N_MACHINES + 1];

typedef struct WoprHumProfile WoprHumProfile;

/* These return a reference. A built-in machine is read once, and is always the same pointer. */
WoprHumProfile *wopr_hum_profile_machine (guint machine);
WoprHumProfile *wopr_hum_profile_load_file (const gchar *path, GError **error);
WoprHumProfile *wopr_hum_profile_load_yaml (const WoprYaml *yaml, GError **error);
WoprHumProfile *wopr_hum_profile_load_text (
    const gchar *name, const gchar *text, gsize length, GError **error);

WoprHumProfile *wopr_hum_profile_ref (WoprHumProfile *profile);
void wopr_hum_profile_unref (WoprHumProfile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprHumProfile, wopr_hum_profile_unref)

/* NULL if it has none. */
const gchar *wopr_hum_profile_get_name (const WoprHumProfile *profile);

/* `settings`, with the profile's values for the options that are not set. */
WoprHumSettings wopr_hum_profile_resolve (
    const WoprHumProfile *profile, const WoprHumSettings *settings);

/* Refuses a rate that would leave nothing of the sound. */
gboolean wopr_hum_profile_check_rate (const WoprHumProfile *profile, guint rate, GError **error);

/* The index of a kind of burst, or -1. */
gint wopr_hum_profile_find_burst (const WoprHumProfile *profile, const gchar *kind);

/* NULL is any kind. */
gboolean wopr_hum_profile_has_burst (const WoprHumProfile *profile, const gchar *kind);
