#include "dsp/hum/profile.h"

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

static gboolean
check_reach (const WoprHumPartialTable *table, gdouble drift, guint rate, GError **error)
{
  gdouble reach_hz = table->highest_hz * (1 + WOPR_HUM_MAX_SIGMAS * drift);

  if (reach_hz <= rate / 2.0)
    return TRUE;
  g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID,
      "%s: the partial at %s Hz can drift to %s Hz, past half the sample rate of %u Hz; lower it, "
      "or raise the rate",
      table->highest_place, wopr_format_number (table->highest_hz).text,
      wopr_format_number (reach_hz).text, rate);
  return FALSE;
}

gboolean
wopr_hum_profile_check_rate (
    const WoprHumProfile *profile, const WoprHumSettings *settings, guint rate, GError **error)
{
  if (!check_reach (&profile->partials, settings->drift + settings->voice_drift, rate, error))
    return FALSE;
  for (guint i = 0; i < profile->n_kinds; i++)
    if (!check_reach (&profile->kinds[i].partials, WOPR_HUM_BURST_DETUNE, rate, error))
      return FALSE;
  return TRUE;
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
