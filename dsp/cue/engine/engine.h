/* The cue engine: commands in, float frames and notifications out. For one thread at a time. With a
 * worker, only new, free, set_rate, submit_script and wait_for_sounds use the heap, and submit if
 * more commands wait than the timeline has reserved room for. */
#pragma once

#include "dsp/core/layout.h"
#include "dsp/cue/engine/command.h"
#include "dsp/cue/engine/controls.h"
#include "dsp/cue/engine/instance.h"
#include "dsp/cue/engine/notifier.h"

/* The most plays from actions, and commands from events, that may wait. */
#define WOPR_ENGINE_MAX_WAITING 4096

typedef struct WoprEngine WoprEngine;

typedef struct {
  const gdouble *controls; /* WOPR_N_CONTROLS of them, or NULL for the defaults */
  gboolean is_live;        /* it never waits for the bank, and spreads out slow work */
  WoprInterrupt interrupt; /* ends a render, or a wait for the bank */
  WoprWorker *worker;      /* frees old instances; with none, the caller's thread does */
  gint *last_id;           /* shared with whoever else hands out ids, or NULL */
  WoprNotifyFunc notify;
  gpointer user_data;
} WoprEngineSetup;

typedef struct {
  guint cues, voices, virtual_cues, paused_cues;
  guint64 played, dropped;
} WoprEngineStats;

/* Takes the instance, and starts in stereo at its bank's rate and seed. */
WoprEngine *wopr_engine_new (WoprInstance *instance, const WoprEngineSetup *setup);
void wopr_engine_free (WoprEngine *engine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprEngine, wopr_engine_free)

/* Takes the command. An action's stop with no id reaches every play. */
void wopr_engine_submit (WoprEngine *engine, WoprCommand *command);

/* Takes the commands, and leaves the array empty. */
void wopr_engine_submit_script (WoprEngine *engine, GPtrArray *commands);

void wopr_engine_set_control (WoprEngine *engine, WoprControl control, gdouble value);

/* For the plays from now on. The music and the bank keep theirs. */
void wopr_engine_set_seed (WoprEngine *engine, guint64 seed);

/* Whether the sound winds down and ends once a script's commands have all run. */
void wopr_engine_set_finite (WoprEngine *engine, gboolean finite);

/* How long such a stream must stay under -80 dBFS before it ends. */
gdouble wopr_engine_quiet_before_end_s (const WoprDesign *design);

/* Rendering is charged to it, and stops when it is spent. NULL is no limit. */
void wopr_engine_set_budget (WoprEngine *engine, WoprBudget *budget);

/* Each takes the instance. For the second it has the same design, and `frame` is the next one at
 * its rate. */
void wopr_engine_swap (WoprEngine *engine, WoprInstance *instance);
void wopr_engine_set_rate (WoprEngine *engine, WoprInstance *instance, guint64 frame);

/* Mono is the mean of the front pair. Only a world and a bus's reverb reach outside that pair. */
void wopr_engine_set_layout (WoprEngine *engine, const WoprLayout *layout);

/* Moves the clock ahead and nothing else: what sounds carries on, and what was due happens now. */
void wopr_engine_skip (WoprEngine *engine, guint64 frame);

/* Writes interleaved frames, or none if `out` is NULL. Fewer than asked for means the end, a spent
 * budget or an interrupt, after which it can go on. How a stretch is divided between calls never
 * changes its bytes. */
guint wopr_engine_render (WoprEngine *engine, gfloat *out, guint frames);
gboolean wopr_engine_has_ended (const WoprEngine *engine);

/* Renders unheard, and with no notification of the plays that start on the way, up to `frame` or
 * the end. FALSE if it is stopped short. */
gboolean wopr_engine_fast_forward (WoprEngine *engine, guint64 frame);

/* Waits for the bank sounds of every play and section that is submitted. FALSE if it is
 * interrupted. */
gboolean wopr_engine_wait_for_sounds (WoprEngine *engine);

guint64 wopr_engine_get_frame (const WoprEngine *engine);
WoprEngineStats wopr_engine_get_stats (const WoprEngine *engine);

/* Writes the peak over the last 50 ms of each of the newest design's buses, and returns how many
 * that was: 0 while all have stayed silent since the last call. */
guint wopr_engine_read_levels (WoprEngine *engine, gfloat *peaks);

WoprBank *wopr_engine_get_bank (const WoprEngine *engine); /* the newest */

/* These two also cancel what events asked for. The first stops every play and tells nobody, as
 * after a flush. */
void wopr_engine_forget_plays (WoprEngine *engine);

/* The second gives every outstanding id its last notification, because the stream ends here. */
void wopr_engine_end_plays (WoprEngine *engine);

/* How many of those that count towards WOPR_ENGINE_MAX_WAITING have run since the last call. */
guint wopr_engine_take_waiting_done (WoprEngine *engine);

/* The commands that have run. The caller may take them after a flush. */
GQueue *wopr_engine_get_done (WoprEngine *engine);

/* Sends the notifications that have gathered, and then lets go of the instances that have ended. */
void wopr_engine_flush (WoprEngine *engine);
