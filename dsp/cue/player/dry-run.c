#include "dsp/cue/player/dry-run.h"

/* A query's caller may be a user interface. A longer script has an unknown duration. */
#define QUERY_US (G_USEC_PER_SEC / 2)

#define UNKNOWN ((WoprLength){WOPR_FRAME_NEVER, 0})

static guint
get_generation (WoprCueLoader *loader)
{
  guint generation;

  g_mutex_lock (&loader->lock);
  generation = loader->generation;
  g_mutex_unlock (&loader->lock);
  return generation;
}

WoprLength
wopr_dry_run (WoprCueLoader *loader, WoprInterrupt interrupt, WoprBudget *budget)
{
  guint generation;
  gdouble controls[WOPR_N_CONTROLS];
  WoprEngineSetup setup = {controls, .interrupt = interrupt};
  g_autoptr (WoprBank) bank = wopr_cue_loader_ref_bank (loader, &generation);
  g_autoptr (WoprEngine) engine = NULL;

  if (bank == NULL)
    return UNKNOWN;
  wopr_cue_queue_get_controls (loader->queue, controls, FALSE);
  engine = wopr_engine_new (wopr_instance_new (bank), &setup);
  wopr_cue_queue_submit_settings (loader->queue, engine);
  wopr_cue_loader_submit_script (loader, engine);
  wopr_engine_set_finite (engine, TRUE);
  wopr_engine_set_budget (engine, budget);

  /* A swap stops the bank, and the plays that needed it were then dropped. */
  if (!wopr_engine_fast_forward (engine, G_MAXINT64) || generation != get_generation (loader))
    return UNKNOWN;
  return (WoprLength){wopr_engine_get_frame (engine), wopr_bank_get_key (bank)->rate};
}

WoprLength
wopr_dry_run_query (WoprLengthCache *cache, WoprCueLoader *loader)
{
  gint settings_version = g_atomic_int_get (&loader->queue->settings_version);
  guint generation;
  g_autoptr (WoprBank) bank = wopr_cue_loader_ref_bank (loader, &generation);
  WoprLength length;
  gboolean is_known;

  g_mutex_lock (&cache->lock);
  is_known = cache->is_known && cache->generation == generation;
  length = is_known ? cache->length : UNKNOWN;
  g_mutex_unlock (&cache->lock);
  if (is_known || bank == NULL || !wopr_cue_loader_has_script (loader))
    return length;

  length = wopr_dry_run (
      loader, (WoprInterrupt){&loader->queue->cancelled, g_get_monotonic_time () + QUERY_US}, NULL);
  if (length.frames == WOPR_FRAME_NEVER &&
      (g_atomic_int_get (&loader->queue->cancelled) || !wopr_bank_is_complete (bank)))
    return length; /* the next query may do better */

  g_mutex_lock (&cache->lock);
  cache->is_known = TRUE;
  cache->generation = generation;
  cache->settings_version = settings_version;
  cache->length = length;
  g_mutex_unlock (&cache->lock);
  return length;
}

gboolean
wopr_dry_run_take_stale (WoprLengthCache *cache, WoprCueLoader *loader, gboolean has_new_engine)
{
  gint settings_version = g_atomic_int_get (&loader->queue->settings_version);
  guint generation = get_generation (loader);
  gboolean is_stale;

  g_mutex_lock (&cache->lock);
  is_stale = cache->is_known &&
      (cache->generation != generation ||
          (has_new_engine && cache->settings_version != settings_version));
  cache->is_known &= !is_stale;
  g_mutex_unlock (&cache->lock);
  return is_stale;
}
