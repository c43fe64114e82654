/* Loads the design and the script, and builds banks and design instances, on the caller's thread,
 * which may be any. Wherever it takes a budget, that is a URI's, or NULL. */
#pragma once

#include "dsp/cue/engine/script.h"
#include "dsp/cue/file/stamp.h"
#include "dsp/cue/player/queue.h"

typedef enum {
  WOPR_DESIGN_PATH,
  WOPR_DESIGN_TEXT,   /* wins */
  WOPR_DESIGN_FOLDER, /* in which the text's files are */
  WOPR_N_DESIGN_SOURCES,
} WoprDesignSource;

/* Its locks are taken in this order, and before the queue's. */
typedef struct {
  WoprCueQueue *queue;

  GMutex load_lock; /* held through a load, so the streaming thread never takes it */
  gboolean is_open;
  WoprFileStamp file; /* as it was when it was read; zeros once a run has used it */

  GMutex build_lock;    /* held while a bank or an instance is made */
  GHashTable *requests; /* a bank sound's name → whether it was last wanted or dropped */
  gboolean has_engine;
  gboolean is_from_uri;
  WoprBudget load_cost, bank_cost;

  GMutex lock; /* held briefly. Changing the rest takes an outer lock too */
  gchar *sources[WOPR_N_DESIGN_SOURCES];
  WoprDesign *design;             /* NULL while the source is bad */
  WoprBank *bank;                 /* NULL until the rate is known */
  guint generation;               /* goes up with each new bank */
  gchar *script;                  /* of this run; NULL if it has no commands */
  WoprCommandSet script_commands; /* as the design that it was checked against left them */
} WoprCueLoader;

void wopr_cue_loader_init (WoprCueLoader *loader, WoprCueQueue *queue);
void wopr_cue_loader_clear (WoprCueLoader *loader);

/* Loads at once, and queues an instance for the engine. While open, a bad design changes nothing
 * and is an error here; otherwise it is kept, and is an error at the start. A folder is always
 * kept, since it may be meant for the next text. */
gboolean wopr_cue_loader_set_source (WoprCueLoader *loader, WoprDesignSource source,
    const gchar *value, gboolean is_from_uri, GError **error);
gchar *wopr_cue_loader_dup_source (WoprCueLoader *loader, WoprDesignSource source);

/* Reads a file again unless it has just been read. The run's script is `script`, then `uri_play`.
 */
gboolean wopr_cue_loader_open (WoprCueLoader *loader, const gchar *script, const gchar *uri_play,
    WoprBudget *budget, GError **error);
void wopr_cue_loader_close (WoprCueLoader *loader);

/* While open, and before there is an engine: starts on the bank for this rate and seed. */
gboolean wopr_cue_loader_prepare (
    WoprCueLoader *loader, guint rate, guint64 seed, WoprBudget *budget, GError **error);

/* The same at any time, for an engine, and gives an instance. One that was waiting in the queue has
 * the same design, and is left in `*waiting`. */
WoprInstance *wopr_cue_loader_make_instance (WoprCueLoader *loader, guint rate, guint64 seed,
    WoprBudget *budget, WoprInstance **waiting, GError **error);

/* Wants or drops a sound, in this bank and in any that replaces it. FALSE if there is none such. */
gboolean wopr_cue_loader_request (WoprCueLoader *loader, const gchar *key, gboolean wanted);

/* Each may be NULL, and so may `generation`. */
WoprDesign *wopr_cue_loader_ref_design (WoprCueLoader *loader);
WoprBank *wopr_cue_loader_ref_bank (WoprCueLoader *loader, guint *generation);

gboolean wopr_cue_loader_has_script (WoprCueLoader *loader);
void wopr_cue_loader_submit_script (WoprCueLoader *loader, WoprEngine *engine);
