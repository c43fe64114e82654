#include "dsp/hum/profile.h"

#include <string.h>

#include "dsp/hum/profile-reader.h"
#include "dsp/text/number.h"
#include "dsp/text/schema.h"

extern const unsigned char wopr_hum_builtin_yaml[];

static void
clear_partials (WoprHumPartialTable *table)
{
  g_free (table->at);
  g_free (table->highest_place);
}

static void
clear_profile (gpointer data)
{
  WoprHumProfile *profile = data;

  clear_partials (&profile->partials);
  for (guint i = 0; i < profile->n_kinds; i++) {
    g_free (profile->kinds[i].name);
    clear_partials (&profile->kinds[i].partials);
  }
  g_free (profile->kinds);
  g_free (profile->source);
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

static WoprHumProfile *
profile_new (const WoprYaml *yaml, const WoprHumProfile *defaults, GError **error)
{
  g_autoptr (WoprHumProfile) profile = g_atomic_rc_box_new0 (WoprHumProfile);

  if (yaml == NULL || !wopr_hum_profile_read (profile, wopr_yaml_root (yaml), defaults, error))
    return NULL;
  return g_steal_pointer (&profile);
}

static gpointer
read_builtin (gpointer unused)
{
  static const WoprHumProfile nothing;
  const gchar *text = (const gchar *) wopr_hum_builtin_yaml;
  g_autoptr (WoprYaml) yaml =
      wopr_yaml_load_text ("built-in profile", text, strlen (text), NULL, NULL);

  return profile_new (yaml, &nothing, NULL);
}

WoprHumProfile *
wopr_hum_profile_builtin (void)
{
  static GOnce once = G_ONCE_INIT;

  return wopr_hum_profile_ref (g_once (&once, read_builtin, NULL));
}

WoprHumProfile *
wopr_hum_profile_load_file (const gchar *path, GError **error)
{
  g_autoptr (WoprHumProfile) builtin = wopr_hum_profile_builtin ();
  g_autoptr (WoprYaml) yaml = wopr_yaml_load_file (path, WOPR_PROFILE_SCHEMA, error);

  return profile_new (yaml, builtin, error);
}

WoprHumProfile *
wopr_hum_profile_load_text (const gchar *name, const gchar *text, gsize length, GError **error)
{
  g_autoptr (WoprHumProfile) builtin = wopr_hum_profile_builtin ();
  g_autoptr (WoprYaml) yaml = wopr_yaml_load_text (name, text, length, WOPR_PROFILE_SCHEMA, error);

  return profile_new (yaml, builtin, error);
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
