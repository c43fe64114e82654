#include "dsp/cue/player/loader.h"

#include "dsp/cue/bank/size.h"

#define HOLDING(lock) \
  G_GNUC_UNUSED g_autoptr (GMutexLocker) lock##er = g_mutex_locker_new (&loader->lock)

void
wopr_cue_loader_init (WoprCueLoader *loader, WoprCueQueue *queue)
{
  *loader = (WoprCueLoader){
      .queue = queue,
      .requests = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
      .design = wopr_design_builtin (),
  };
  g_mutex_init (&loader->load_lock);
  g_mutex_init (&loader->build_lock);
  g_mutex_init (&loader->lock);
}

void
wopr_cue_loader_clear (WoprCueLoader *loader)
{
  for (guint i = 0; i < WOPR_N_DESIGN_SOURCES; i++)
    g_free (loader->sources[i]);
  g_clear_pointer (&loader->design, wopr_design_unref);
  g_hash_table_unref (loader->requests);
  g_mutex_clear (&loader->lock);
  g_mutex_clear (&loader->build_lock);
  g_mutex_clear (&loader->load_lock);
}

static gboolean
is_set (const gchar *source)
{
  return source != NULL && *source != '\0';
}

static void
apply_request (gpointer key, gpointer wanted, gpointer bank)
{
  gint sound = wopr_design_find_sound (wopr_bank_get_key (bank)->design, key);

  if (sound >= 0 && wanted != NULL)
    wopr_bank_want (bank, sound);
  else if (sound >= 0)
    wopr_bank_drop (bank, sound);
}

/* With build_lock held. Takes all three, and lets go of the old ones with `lock` free. An instance
 * is queued as its design is published, so it is ahead of any action checked against that design.
 */
static void
install (WoprCueLoader *loader, WoprDesign *design, WoprBank *bank, WoprInstance *instance)
{
  G_GNUC_UNUSED g_autoptr (WoprDesign) old_design = loader->design;
  G_GNUC_UNUSED g_autoptr (WoprBank) old_bank = loader->bank;
  WoprInstance *unheard = NULL;

  if (bank != NULL)
    g_hash_table_foreach (loader->requests, apply_request, bank);

  g_mutex_lock (&loader->lock);
  loader->design = design;
  loader->bank = bank;
  loader->generation++;
  if (instance != NULL)
    unheard = wopr_cue_queue_exchange_instance (loader->queue, instance);
  g_mutex_unlock (&loader->lock);
  g_clear_pointer (&unheard, wopr_instance_free);
}

/* With load_lock held. */
static gboolean
load (WoprCueLoader *loader, const gchar *path, const gchar *text, gboolean is_from_uri,
    GError **error)
{
  const gchar *folder = loader->sources[WOPR_DESIGN_FOLDER];
  g_autoptr (WoprDesign) design = NULL;
  WoprBudget cost = {0};
  WoprBank *bank = NULL;

  if (is_set (text) && is_set (folder) && !is_from_uri) {
    design = wopr_design_load_text_in (folder, "design-text", text, strlen (text), error);
  } else if (is_set (text)) {
    design = wopr_design_load_text (
        "design-text", text, strlen (text), is_from_uri ? &cost : NULL, error);
  } else if (is_set (path)) {
    GStatBuf status;

    loader->file = g_stat (path, &status) == 0 ? wopr_file_stamp (&status) : (WoprFileStamp){0};
    design = wopr_design_load_file (path, error);
  } else {
    design = wopr_design_builtin ();
  }
  if (design == NULL && loader->is_open)
    return FALSE;

  HOLDING (build_lock);

  if (loader->bank != NULL) {
    const WoprBankKey *key = wopr_bank_get_key (loader->bank);

    bank = wopr_bank_new (design, key->seed, key->rate, error);
    if (bank == NULL)
      return FALSE;
  }
  loader->is_from_uri = is_from_uri && is_set (text);
  loader->load_cost = cost;
  install (loader, g_steal_pointer (&design), bank,
      loader->has_engine ? wopr_instance_new (bank) : NULL);
  return loader->design != NULL;
}

/* With load_lock held. */
static gboolean
reload (WoprCueLoader *loader, GError **error)
{
  return load (loader, loader->sources[WOPR_DESIGN_PATH], loader->sources[WOPR_DESIGN_TEXT],
      loader->is_from_uri, error);
}

static void
keep_source (WoprCueLoader *loader, WoprDesignSource source, const gchar *value)
{
  gchar *copy = g_strdup (value);

  HOLDING (lock);

  g_free (loader->sources[source]);
  loader->sources[source] = copy;
}

/* With load_lock held. */
static gboolean
set_folder (WoprCueLoader *loader, const gchar *folder, GError **error)
{
  g_autoptr (WoprDesign) design = wopr_cue_loader_ref_design (loader);
  gboolean matters =
      is_set (loader->sources[WOPR_DESIGN_TEXT]) && (design == NULL || design->names_files);

  keep_source (loader, WOPR_DESIGN_FOLDER, folder);
  return !matters || reload (loader, loader->is_open ? error : NULL) || !loader->is_open;
}

gboolean
wopr_cue_loader_set_source (WoprCueLoader *loader, WoprDesignSource source, const gchar *value,
    gboolean is_from_uri, GError **error)
{
  HOLDING (load_lock);
  gboolean is_text = source == WOPR_DESIGN_TEXT;
  const gchar *path = is_text ? loader->sources[WOPR_DESIGN_PATH] : value;
  const gchar *text = is_text ? value : loader->sources[WOPR_DESIGN_TEXT];

  if (source == WOPR_DESIGN_FOLDER)
    return set_folder (loader, value, error);
  if ((is_text || !is_set (text)) &&
      !load (loader, path, text, is_from_uri, loader->is_open ? error : NULL) && loader->is_open)
    return FALSE;
  keep_source (loader, source, value);
  return TRUE;
}

gchar *
wopr_cue_loader_dup_source (WoprCueLoader *loader, WoprDesignSource source)
{
  HOLDING (lock);

  return g_strdup (loader->sources[source]);
}

/* A design's file that has gone was perhaps a temporary one, so its design is kept. The files that
 * it names are always looked at again. */
static gboolean
is_file_stale (const WoprCueLoader *loader)
{
  const gchar *path = loader->sources[WOPR_DESIGN_PATH];
  GStatBuf now;

  if (is_set (loader->sources[WOPR_DESIGN_TEXT]))
    return loader->design->names_files;
  return is_set (path) && g_stat (path, &now) == 0 &&
      (loader->design->names_files || !wopr_file_stamp_matches (&loader->file, &now));
}

/* The count of its commands, or -1. */
static gint
check_script (const gchar *script, const WoprDesign *design, GError **error)
{
  g_autoptr (GPtrArray) commands =
      wopr_script_parse (script, WOPR_ORIGIN_SCRIPT, wopr_script_list_commands (design), error);

  return commands != NULL && wopr_script_bind (commands, design, error) ? (gint) commands->len : -1;
}

gboolean
wopr_cue_loader_open (WoprCueLoader *loader, const gchar *script, const gchar *uri_play,
    WoprBudget *budget, GError **error)
{
  HOLDING (load_lock);
  g_autofree gchar *whole = g_strconcat (script, *uri_play != '\0' ? "\n" : "", uri_play, NULL);
  gint n_commands;

  /* After a failure, a second try gives the error, or finds that the file has been mended. */
  if ((loader->design == NULL || is_file_stale (loader)) && !reload (loader, error))
    return FALSE;
  loader->file = (WoprFileStamp){0};

  if (!wopr_budget_spend (
          budget, loader->load_cost.bytes, loader->load_cost.operations, "the design", error))
    return FALSE;
  if (check_script (uri_play, loader->design, error) < 0) {
    g_prefix_error (error, "Bad gamecue URI: ");
    return FALSE;
  }
  n_commands = check_script (whole, loader->design, error);
  loader->is_open = n_commands >= 0;

  HOLDING (build_lock);
  HOLDING (lock);

  loader->script = n_commands > 0 ? g_steal_pointer (&whole) : NULL;
  loader->script_commands = wopr_script_list_commands (loader->design);
  return loader->is_open;
}

void
wopr_cue_loader_close (WoprCueLoader *loader)
{
  HOLDING (load_lock);
  HOLDING (build_lock);
  G_GNUC_UNUSED g_autoptr (WoprInstance) waiting =
      wopr_cue_queue_exchange_instance (loader->queue, NULL);

  loader->is_open = loader->has_engine = FALSE;
  loader->bank_cost = (WoprBudget){0};
  g_hash_table_remove_all (loader->requests);
  install (loader, wopr_design_ref (loader->design), NULL, NULL);

  HOLDING (lock);

  g_clear_pointer (&loader->script, g_free);
}

/* In place of what an earlier rate or seed cost. A dry run has an instance of its own. */
static gboolean
pay_for_bank (WoprCueLoader *loader, guint rate, guint64 seed, WoprBudget *budget, GError **error)
{
  WoprBudget before = {
      budget->bytes - loader->bank_cost.bytes, budget->operations - loader->bank_cost.operations};
  gdouble bytes =
      wopr_instance_count_bytes (loader->design, rate) * (loader->script != NULL ? 2 : 1);
  gboolean is_paid;

  *budget = before;
  is_paid = wopr_budget_spend (budget, bytes, 0, "the space with the music", error) &&
      wopr_bank_spend (loader->design, seed, rate, budget, error);
  loader->bank_cost =
      (WoprBudget){budget->bytes - before.bytes, budget->operations - before.operations};
  return is_paid;
}

static gboolean
fit_bank (WoprCueLoader *loader, guint rate, guint64 seed, WoprBudget *budget, GError **error)
{
  const WoprBankKey *key = loader->bank != NULL ? wopr_bank_get_key (loader->bank) : NULL;
  WoprBank *bank;

  if (key != NULL && key->rate == rate && key->seed == seed)
    return TRUE;
  if (budget != NULL && loader->is_from_uri && !pay_for_bank (loader, rate, seed, budget, error))
    return FALSE;
  bank = wopr_bank_new (loader->design, seed, rate, error);
  if (bank != NULL)
    install (loader, wopr_design_ref (loader->design), bank, NULL);
  return bank != NULL;
}

gboolean
wopr_cue_loader_prepare (
    WoprCueLoader *loader, guint rate, guint64 seed, WoprBudget *budget, GError **error)
{
  HOLDING (build_lock);

  return fit_bank (loader, rate, seed, budget, error);
}

WoprInstance *
wopr_cue_loader_make_instance (WoprCueLoader *loader, guint rate, guint64 seed, WoprBudget *budget,
    WoprInstance **waiting, GError **error)
{
  HOLDING (build_lock);

  if (!fit_bank (loader, rate, seed, budget, error))
    return NULL;
  loader->has_engine = TRUE;
  *waiting = wopr_cue_queue_exchange_instance (loader->queue, NULL);
  return wopr_instance_new (loader->bank);
}

gboolean
wopr_cue_loader_request (WoprCueLoader *loader, const gchar *key, gboolean wanted)
{
  HOLDING (build_lock);

  if (loader->design == NULL || wopr_design_find_sound (loader->design, key) < 0)
    return FALSE;
  g_hash_table_insert (loader->requests, g_strdup (key), GINT_TO_POINTER (wanted));
  if (loader->bank != NULL)
    apply_request ((gpointer) key, GINT_TO_POINTER (wanted), loader->bank);
  return TRUE;
}

WoprDesign *
wopr_cue_loader_ref_design (WoprCueLoader *loader)
{
  HOLDING (lock);

  return loader->design != NULL ? wopr_design_ref (loader->design) : NULL;
}

WoprBank *
wopr_cue_loader_ref_bank (WoprCueLoader *loader, guint *generation)
{
  HOLDING (lock);

  if (generation != NULL)
    *generation = loader->generation;
  return loader->bank != NULL ? wopr_bank_ref (loader->bank) : NULL;
}

gboolean
wopr_cue_loader_has_script (WoprCueLoader *loader)
{
  HOLDING (lock);

  return loader->script != NULL;
}

void
wopr_cue_loader_submit_script (WoprCueLoader *loader, WoprEngine *engine)
{
  g_autofree gchar *script = NULL;
  g_autoptr (GPtrArray) commands = NULL;

  g_mutex_lock (&loader->lock);
  script = g_strdup (loader->script);
  WoprCommandSet known = loader->script_commands;
  g_mutex_unlock (&loader->lock);
  commands = script != NULL ? wopr_script_parse (script, WOPR_ORIGIN_SCRIPT, known, NULL) : NULL;
  if (commands != NULL)
    wopr_engine_submit_script (engine, commands);
}
