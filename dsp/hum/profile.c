#include "dsp/hum/profile.h"

#include <math.h>

#include "dsp/core/error.h"
#include "dsp/hum/profile-private.h"
#include "dsp/text/number.h"

static void
clear_profile (gpointer profile)
{
  g_ptr_array_unref (((WoprHumProfile *) profile)->allocations);
}

WoprHumProfile *
wopr_hum_profile_ref (WoprHumProfile *profile)
{
  return g_atomic_rc_box_acquire (profile);
}

void
wopr_hum_profile_unref (WoprHumProfile *profile)
{
  g_atomic_rc_box_release_full (profile, clear_profile);
}

const gchar *
wopr_hum_profile_get_name (const WoprHumProfile *profile)
{
  return profile->name;
}

WoprHumSettings
wopr_hum_profile_resolve (const WoprHumProfile *profile, const WoprHumSettings *settings)
{
  return wopr_hum_settings_over (settings, &profile->settings);
}

gdouble
wopr_hum_profile_lowest_hz (const WoprHumProfile *profile)
{
  gdouble lowest_hz = INFINITY;

  for (guint i = 0; i < profile->n_tones; i++)
    if (profile->tones[i].amplitude > 0)
      lowest_hz = fmin (lowest_hz, profile->tones[i].freq_hz);
  for (guint i = 0; i < profile->n_noises; i++)
    lowest_hz = fmin (lowest_hz, profile->noises[i].spectrum->low_hz);
  if (isfinite (lowest_hz))
    return lowest_hz;
  if (profile->rumble.is_present || profile->hiss.is_present)
    return 0;
  for (guint i = 0; i < profile->n_kinds; i++)
    for (guint j = 0; j < profile->kinds[i].partials.n; j++)
      lowest_hz = fmin (lowest_hz, profile->kinds[i].partials.at[j].freq_hz);
  return lowest_hz;
}

gboolean
wopr_hum_profile_check_rate (const WoprHumProfile *profile, guint rate, GError **error)
{
  gdouble lowest_hz = wopr_hum_profile_lowest_hz (profile);

  if (lowest_hz < rate / 2.0)
    return TRUE;
  g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID,
      "%s: its lowest sound, at %s Hz, is past half the sample rate of %u Hz, so nothing is left; "
      "raise the rate",
      profile->source, wopr_format_number (lowest_hz).text, rate);
  return FALSE;
}

gint
wopr_hum_profile_find_cycle (const WoprHumProfile *profile, const gchar *name)
{
  for (guint i = 0; i < profile->n_cycles; i++)
    if (g_str_equal (profile->cycles[i].name, name))
      return (gint) i;
  return -1;
}

gint
wopr_hum_profile_find_burst (const WoprHumProfile *profile, const gchar *kind)
{
  for (guint i = 0; i < profile->n_kinds; i++)
    if (g_strcmp0 (profile->kinds[i].name, kind) == 0)
      return (gint) i;
  return -1;
}

gboolean
wopr_hum_profile_has_burst (const WoprHumProfile *profile, const gchar *kind)
{
  return kind != NULL ? wopr_hum_profile_find_burst (profile, kind) >= 0 : profile->n_kinds > 0;
}
