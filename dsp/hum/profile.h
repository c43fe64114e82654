/* What makes one machine's hum: its partials, bursts and noise bands. Immutable, and shared. */
#pragma once

#include "dsp/hum/settings.h"

typedef struct WoprHumProfile WoprHumProfile;

/* These return a reference. The built-in profile is read once, and is always the same pointer. */
WoprHumProfile *wopr_hum_profile_builtin (void);
WoprHumProfile *wopr_hum_profile_load_file (const gchar *path, GError **error);
WoprHumProfile *wopr_hum_profile_load_text (
    const gchar *name, const gchar *text, gsize length, GError **error);

WoprHumProfile *wopr_hum_profile_ref (WoprHumProfile *profile);
void wopr_hum_profile_unref (WoprHumProfile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprHumProfile, wopr_hum_profile_unref)

/* Refuses a partial that could drift past Nyquist, naming its place and value. */
gboolean wopr_hum_profile_check_rate (
    const WoprHumProfile *profile, const WoprHumSettings *settings, guint rate, GError **error);

/* The index of a kind of burst, or -1, as for NULL. */
gint wopr_hum_profile_find_burst (const WoprHumProfile *profile, const gchar *kind);

/* NULL is any kind. */
gboolean wopr_hum_profile_has_burst (const WoprHumProfile *profile, const gchar *kind);
