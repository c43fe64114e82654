/* The cue engine: commands in, float frames and notices out. For one thread at a time.
 * wopr_engine_render () allocates and frees nothing; the calls between renders may. */
#pragma once

#include "dsp/cue/engine/command.h"
#include "dsp/cue/engine/controls.h"
#include "dsp/cue/engine/stage.h"

#define WOPR_ENGINE_VOICES 4096

typedef struct WoprEngine WoprEngine;

typedef enum {
  WOPR_NOTICE_STARTED,
  WOPR_NOTICE_FINISHED,
  WOPR_NOTICE_DROPPED,
} WoprNoticeKind;

/* `name` lives until the spent commands and retired stages have been taken and freed. */
typedef struct {
  WoprNoticeKind kind;
  guint id;
  const gchar *name;
  guint64 frame;
  const gchar *reason; /* of a drop */
} WoprNotice;

typedef void (*WoprNoticeFunc) (const WoprNotice *notice, gpointer user_data);

typedef struct {
  WoprDesign *design;
  WoprBank *bank; /* of that design, rate and seed */
  guint64 seed;
  guint rate;
  const gdouble *controls; /* WOPR_N_CONTROLS of them, or NULL for the defaults */
  gboolean waits_for_bank; /* rather than drop a play as not ready */
  const gint *cancelled;   /* set atomically, it ends a render or a wait for the bank */
  gint *last_id;           /* shared with whoever else hands out ids, or NULL */
  WoprNoticeFunc on_notice;
  gpointer user_data;
} WoprEngineSetup;

typedef struct {
  guint cues, voices;
  guint64 played, dropped;
} WoprEngineStats;

WoprEngine *wopr_engine_new (const WoprEngineSetup *setup);
void wopr_engine_free (WoprEngine *engine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprEngine, wopr_engine_free)

/* From any thread. Never 0. */
guint wopr_next_id (gint *last_id);

/* Takes the command. An action's stop with no id reaches every play. */
void wopr_engine_submit (WoprEngine *engine, WoprCommand *command);

/* Takes the commands, and leaves the array empty. */
void wopr_engine_submit_all (WoprEngine *engine, GPtrArray *commands);

void wopr_engine_set_control (WoprEngine *engine, WoprControl control, gdouble value);

/* For the plays from now on. The music and the bank keep theirs. */
void wopr_engine_set_seed (WoprEngine *engine, guint64 seed);

/* Whether the sound winds down and ends once a script's commands have all run. */
void wopr_engine_set_finite (WoprEngine *engine, gboolean finite);

/* How long such a stream must stay under -80 dBFS before it ends. */
gdouble wopr_engine_quiet_before_end_s (const WoprDesign *design);

void wopr_engine_swap_design (WoprEngine *engine, WoprDesign *design, WoprBank *bank);

/* `frame` is the next one, at the new rate. */
void wopr_engine_set_rate (WoprEngine *engine, guint rate, guint64 frame, WoprBank *bank);

/* Moves the clock ahead and nothing else: what sounds carries on, and what was due happens now. */
void wopr_engine_skip (WoprEngine *engine, guint64 frame);

/* Writes interleaved frames, or none if `out` is NULL. Fewer than asked for means the end, or that
 * it is cancelled, after which it can go on. How a stretch is divided between calls never changes
 * its bytes. */
guint wopr_engine_render (WoprEngine *engine, gfloat *out, guint frames, guint channels);

/* Renders unheard, and with no notice of the plays that start on the way, up to `frame` or the end.
 * FALSE if it is cancelled, or the monotonic clock reaches `deadline_us`. */
gboolean wopr_engine_replay (WoprEngine *engine, guint64 frame, gint64 deadline_us);

/* Waits for the bank sounds of every play that is submitted. FALSE if it is cancelled. */
gboolean wopr_engine_wait_for_sounds (WoprEngine *engine);

guint64 wopr_engine_get_frame (const WoprEngine *engine);
WoprEngineStats wopr_engine_get_stats (const WoprEngine *engine);

/* These two also cancel what events asked for. The first stops every play that has an id and tells
 * nobody, as after a flush. */
void wopr_engine_forget_plays (WoprEngine *engine);

/* The second gives every outstanding id its last notice, because the stream ends here. */
void wopr_engine_settle_plays (WoprEngine *engine);

/* What rendering is done with, for the caller to free: each gives NULL when there is no more. */
WoprCommand *wopr_engine_take_spent (WoprEngine *engine);
WoprStage *wopr_engine_take_retired (WoprEngine *engine);
