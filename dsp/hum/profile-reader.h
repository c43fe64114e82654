/* Turns a profile's YAML into its figures. */
#pragma once

#include "dsp/hum/profile-private.h"
#include "dsp/text/yaml.h"

/* Fills a zeroed profile, taking what `root` leaves out from `defaults`. After a mistake, what was
 * filled in so far is still the profile's to free. */
gboolean wopr_hum_profile_read (WoprHumProfile *profile, const WoprYamlNode *root,
    const WoprHumProfile *defaults, GError **error);
