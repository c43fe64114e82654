/* The command queue: all that the control side and the render side share. Commands are joined by
 * their own links, so the render side takes them with no allocation. */
#pragma once

#include "dsp/cue/engine/engine.h"

/* What the render side has yet to see. */
typedef struct {
  gboolean was_flushed;
  WoprInstance *instance; /* to swap to, or NULL */
  guint changed_controls; /* a bit for each */
  gdouble controls[WOPR_N_CONTROLS];
  GQueue commands;
} WoprCueChanges;

typedef struct {
  gint is_dirty;               /* atomic: there are changes */
  gint cancelled;              /* atomic: slow work should give up */
  gint settings_version;       /* atomic: goes up with each change of what a new engine is given */
  gint last_id;                /* atomic */
  gint levels[WOPR_MAX_BUSES]; /* atomic: the bits of each bus's peak, a float */

  GMutex lock; /* held briefly, for the rest */
  WoprCueChanges changes;
  GHashTable *mergeable[WOPR_N_COMMAND_KINDS]; /* id or bus → action; stale once `was_taken` */
  gboolean was_taken;
  guint n_stops, n_pauses;
  WoprCommand *settings;             /* all that set-param has set, for after a seek */
  GHashTable *volumes, *pauses;      /* likewise: a bus's name → its last such action */
  gchar *section;                    /* likewise: the last that set-section named, or NULL */
  gdouble controls[WOPR_N_CONTROLS]; /* as properties read them: with the volumes that are queued */
  gboolean has_queued_volume;
  gint64 last_sent_us; /* 0 until the first PLAYING */
  gboolean is_paused;
  guint n_waiting; /* actions' plays and events' commands, here or in the engine */
  gboolean is_closed;
  WoprEngineStats stats;
} WoprCueQueue;

void wopr_cue_queue_init (WoprCueQueue *queue);
void wopr_cue_queue_clear (WoprCueQueue *queue);

/* The control side. */

/* Plays, or an event's commands: takes them all, or leaves them all and says why. */
gboolean wopr_cue_queue_push (
    WoprCueQueue *queue, WoprCommand **commands, guint n_commands, GError **error);

/* Any other action. These merge, so there is always room. Takes the command. */
void wopr_cue_queue_merge (WoprCueQueue *queue, WoprCommand *command);

/* Takes `instance`, which may be NULL, and returns the one that was waiting. */
WoprInstance *wopr_cue_queue_exchange_instance (WoprCueQueue *queue, WoprInstance *instance);

/* It never allocates, so a controller can call it on the streaming thread. */
void wopr_cue_queue_set_control (WoprCueQueue *queue, WoprControl control, gdouble value);

/* Copies them all. For an engine that starts with them, they no longer count as changed. */
void wopr_cue_queue_get_controls (WoprCueQueue *queue, gdouble *controls, gboolean is_starting);

/* Before a seek: the section is among the settings, and must not start again after them. */
void wopr_cue_queue_forget_section_actions (WoprCueQueue *queue);

/* Gives a new engine the params, the section and the buses' volumes that actions have set, or their
 * pauses. */
void wopr_cue_queue_submit_settings (WoprCueQueue *queue, WoprEngine *engine);
void wopr_cue_queue_submit_pauses (WoprCueQueue *queue, WoprEngine *engine);

/* Says that the pipeline has gone to PLAYING, or left it. */
void wopr_cue_queue_set_playing (WoprCueQueue *queue, gboolean is_playing);

/* The control that is the volume of this bus, or WOPR_N_CONTROLS. */
WoprControl wopr_cue_find_volume_control (const gchar *bus);

gfloat wopr_cue_queue_get_level (WoprCueQueue *queue, guint bus);
WoprEngineStats wopr_cue_queue_get_stats (WoprCueQueue *queue);

/* Forgets every command but the actions that set params, sections, volumes and pauses. */
void wopr_cue_queue_flush (WoprCueQueue *queue);

/* Forgets everything but the controls. */
void wopr_cue_queue_reset (WoprCueQueue *queue);

/* The render side. */

WoprCueChanges wopr_cue_queue_take (WoprCueQueue *queue);
gboolean wopr_cue_queue_take_flush (WoprCueQueue *queue);

/* Publishes the stats, and makes room again for `n_done` commands that were waiting. */
void wopr_cue_queue_report (WoprCueQueue *queue, guint n_done, WoprEngineStats stats);

void wopr_cue_queue_report_levels (WoprCueQueue *queue, const gfloat *peaks, guint n_buses);

/* At EOS. A flush or a reset opens it again. */
void wopr_cue_queue_close (WoprCueQueue *queue);
