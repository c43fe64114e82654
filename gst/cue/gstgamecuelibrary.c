#include "gst/cue/gstgamecuelibrary.h"

void
gst_game_cue_kit_clear (GstGameCueKit *kit)
{
  g_clear_pointer (&kit->bank, wopr_bank_unref);
  g_clear_pointer (&kit->design, wopr_design_unref);
}

static GstGameCueKit
copy_kit (const GstGameCueKit *kit)
{
  if (kit->design != NULL)
    wopr_design_ref (kit->design);
  if (kit->bank != NULL)
    wopr_bank_ref (kit->bank);
  return *kit;
}

void
gst_game_cue_library_init (GstGameCueLibrary *library)
{
  g_mutex_init (&library->load_lock);
  g_mutex_init (&library->lock);
  library->kit.design = wopr_design_builtin ();
  library->wishes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

void
gst_game_cue_library_clear (GstGameCueLibrary *library)
{
  for (guint i = 0; i < GST_GAME_CUE_N_SOURCES; i++)
    g_free (library->sources[i]);
  gst_game_cue_kit_clear (&library->kit);
  g_hash_table_unref (library->wishes);
  g_mutex_clear (&library->lock);
  g_mutex_clear (&library->load_lock);
}

static gboolean
is_set (const gchar *source)
{
  return source != NULL && *source != '\0';
}

static WoprDesign *
load (const gchar *path, const gchar *text, GError **error)
{
  if (is_set (text))
    return wopr_design_load_text ("design-text", text, strlen (text), NULL, error);
  return is_set (path) ? wopr_design_load_file (path, error) : wopr_design_builtin ();
}

static void
grant_wish (const GstGameCueKit *kit, const gchar *key, gboolean wanted)
{
  gint sound = wopr_design_find_sound (kit->design, key);

  if (sound >= 0 && wanted)
    wopr_bank_want (kit->bank, sound);
  else if (sound >= 0)
    wopr_bank_drop (kit->bank, sound);
}

static gboolean
add_bank_locked (GstGameCueLibrary *library, GstGameCueKit *kit, GError **error)
{
  GHashTableIter wishes;
  gpointer key, wanted;

  kit->bank = wopr_bank_new (kit->design, kit->seed, kit->rate, error);
  if (kit->bank == NULL)
    return FALSE;
  g_hash_table_iter_init (&wishes, library->wishes);
  while (g_hash_table_iter_next (&wishes, &key, &wanted))
    grant_wish (kit, key, GPOINTER_TO_INT (wanted));
  return TRUE;
}

/* Exchanges `kit` for the library's, so that the caller lets go of the old one with no lock held.
 */
static gboolean
install_locked (GstGameCueLibrary *library, GstGameCueKit *kit, GError **error)
{
  GstGameCueKit old = library->kit;

  kit->rate = old.rate;
  kit->seed = old.seed;
  if (old.bank != NULL && !add_bank_locked (library, kit, error))
    return FALSE;
  library->kit = *kit;
  *kit = old;
  return TRUE;
}

gboolean
gst_game_cue_library_set_source (
    GstGameCueLibrary *library, GstGameCueSource source, const gchar *value, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) loading = g_mutex_locker_new (&library->load_lock);
  gboolean is_text = source == GST_GAME_CUE_SOURCE_TEXT;
  const gchar *path = is_text ? library->sources[GST_GAME_CUE_SOURCE_PATH] : value;
  const gchar *text = is_text ? value : library->sources[GST_GAME_CUE_SOURCE_TEXT];
  gboolean takes_effect = is_text || !is_set (text);
  g_auto (GstGameCueKit) kit = {0};
  gboolean accepted;

  if (takes_effect) {
    kit.design = load (path, text, library->is_running ? error : NULL);
    if (kit.design == NULL && library->is_running)
      return FALSE;
  }

  g_mutex_lock (&library->lock);
  accepted = !takes_effect || install_locked (library, &kit, error);
  if (accepted) {
    g_free (library->sources[source]);
    library->sources[source] = g_strdup (value);
  }
  g_mutex_unlock (&library->lock);
  return accepted;
}

gchar *
gst_game_cue_library_dup_source (GstGameCueLibrary *library, GstGameCueSource source)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&library->lock);

  return g_strdup (library->sources[source]);
}

gboolean
gst_game_cue_library_start (GstGameCueLibrary *library, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) loading = g_mutex_locker_new (&library->load_lock);

  /* A second try gives the error, or finds that the file has been mended since. */
  if (library->kit.design == NULL) {
    WoprDesign *design = load (library->sources[GST_GAME_CUE_SOURCE_PATH],
        library->sources[GST_GAME_CUE_SOURCE_TEXT], error);

    g_mutex_lock (&library->lock);
    library->kit.design = design;
    g_mutex_unlock (&library->lock);
  }
  library->is_running = library->kit.design != NULL;
  return library->is_running;
}

void
gst_game_cue_library_stop (GstGameCueLibrary *library)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) loading = g_mutex_locker_new (&library->load_lock);
  WoprBank *bank;

  library->is_running = FALSE;
  g_mutex_lock (&library->lock);
  bank = g_steal_pointer (&library->kit.bank);
  g_hash_table_remove_all (library->wishes);
  g_mutex_unlock (&library->lock);
  g_clear_pointer (&bank, wopr_bank_unref);
}

GstGameCueKit
gst_game_cue_library_get_kit (GstGameCueLibrary *library)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&library->lock);

  return copy_kit (&library->kit);
}

gboolean
gst_game_cue_library_fit_kit (GstGameCueLibrary *library, guint rate, guint64 seed,
    GstGameCueKit *kit, WoprBank **replaced, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&library->lock);
  GstGameCueKit *own = &library->kit;

  if (own->bank == NULL || own->rate != rate || own->seed != seed) {
    GstGameCueKit fitted = {own->design, NULL, rate, seed};

    if (!add_bank_locked (library, &fitted, error))
      return FALSE;
    *replaced = own->bank;
    own->bank = fitted.bank;
    own->rate = rate;
    own->seed = seed;
  }
  *kit = copy_kit (own);
  return TRUE;
}

gboolean
gst_game_cue_library_wish (GstGameCueLibrary *library, const gchar *key, gboolean wanted)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&library->lock);

  if (library->kit.design == NULL || wopr_design_find_sound (library->kit.design, key) < 0)
    return FALSE;
  g_hash_table_insert (library->wishes, g_strdup (key), GINT_TO_POINTER (wanted));
  if (library->kit.bank != NULL)
    grant_wish (&library->kit, key, wanted);
  return TRUE;
}

WoprDesign *
gst_game_cue_library_ref_design (GstGameCueLibrary *library)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&library->lock);

  return library->kit.design != NULL ? wopr_design_ref (library->kit.design) : NULL;
}

gboolean
gst_game_cue_library_can_play (GstGameCueLibrary *library, const gchar *name)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&library->lock);
  const GstGameCueKit *kit = &library->kit;
  const WoprCue *cue = kit->design != NULL ? wopr_design_find_cue (kit->design, name) : NULL;

  for (guint i = 0; cue != NULL && i < cue->n_sounds; i++)
    if (kit->bank == NULL || wopr_bank_count_ready (kit->bank, cue->sounds[i]) == 0)
      return FALSE;
  return cue != NULL;
}

WoprBankStats
gst_game_cue_library_get_bank_stats (GstGameCueLibrary *library)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&library->lock);

  return library->kit.bank != NULL ? wopr_bank_get_stats (library->kit.bank) : (WoprBankStats){0};
}
