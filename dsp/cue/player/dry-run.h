/* A script's length is known only by running it, which doubles its cost. So it has a dry run only
 * when someone needs to know: for a duration query, or a fade-out long enough to be heard. */
#pragma once

#include "dsp/cue/player/loader.h"

typedef struct {
  guint64 frames; /* or WOPR_FRAME_NEVER, for unknown */
  guint rate;
} WoprLength;

/* The length with the loader's newest design. Unknown if it is interrupted, spends the budget, or
 * is overtaken by a swap. */
WoprLength wopr_dry_run (WoprCueLoader *loader, WoprInterrupt interrupt, WoprBudget *budget);

/* The last answer to a query. Start it as zeros, with g_mutex_init (). */
typedef struct {
  GMutex lock;
  gboolean is_known;
  guint generation;      /* the loader's */
  gint settings_version; /* the queue's */
  WoprLength length;
} WoprLengthCache;

WoprLength wopr_dry_run_query (WoprLengthCache *cache, WoprCueLoader *loader);

/* TRUE, once, if an answer that was given no longer holds. What the app has set since counts only
 * for a new engine, which has it from the first frame, as a dry run does. */
gboolean wopr_dry_run_take_stale (
    WoprLengthCache *cache, WoprCueLoader *loader, gboolean has_new_engine);
