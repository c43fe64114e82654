/* The inside of the engine, shared by its four parts: engine.c (set-up and changes from outside),
 * dispatch.c (running commands), admission.c (the life of a play) and render.c (the blocks). */
#pragma once

#include "dsp/cue/engine/engine.h"
#include "dsp/cue/engine/play.h"
#include "dsp/cue/engine/timeline.h"
#include "dsp/cue/mix/master.h"

struct WoprEngine {
  guint rate, block_frames;
  guint64 frame;       /* the next to hand out */
  guint64 block_start; /* the next to render: less than a block past `frame` */
  guint64 idle_until;  /* the blocks that end by this frame are silent, and change nothing */
  gboolean has_begun;
  gfloat last_block[2 * WOPR_BLOCK_MAX_FRAMES];

  guint64 seed;
  WoprRandom random;
  guint64 n_effect_plays;
  gdouble controls[WOPR_N_CONTROLS];
  WoprMix mix_overrides; /* by set-param; NAN where the design's number stands */
  WoprListener listener;
  WoprTempo tempo;

  WoprTimeline timeline;
  GQueue waiting; /* plays on the timeline that have an id */
  GQueue spent;
  guint n_script_commands; /* on the timeline */

  WoprPlay *play_slots;
  guint n_touched_slots;
  GQueue spare_plays;
  GQueue plays;              /* oldest first */
  guint n_sounding_effects;  /* against mix.voices */
  gboolean plays_need_aim;   /* all of them; once a block, however many commands ask */
  gboolean plays_are_steady; /* all of them, and none is stale */

  WoprStage *stage;
  WoprStage *retired;
  WoprPlanner *planner;
  gdouble planning_paid_s; /* when the budget will have paid for all the planning so far */
  WoprVoicePool *pool;
  WoprTakes takes;
  WoprBuses buses;
  WoprMaster master;

  gboolean is_finite, has_ended;
  guint64 quiet_since;

  const gint *cancelled;
  gint *last_id, own_last_id;
  guint64 announce_from;
  WoprNoticeFunc on_notice;
  gpointer user_data;
  guint64 n_played, n_dropped;
};

typedef struct {
  guint id;
  const WoprCue *cue; /* of the current stage */
  const gdouble *args;
  WoprSteering steering;
  guint64 tag;
  gboolean is_event; /* of the music */
  gdouble time_s;
  guint64 frame; /* within the next block */
} WoprPlayRequest;

static inline gdouble
wopr_engine_seconds (const WoprEngine *engine, guint64 frame)
{
  return (gdouble) frame / engine->rate;
}

static inline gboolean
wopr_engine_is_winding_down (const WoprEngine *engine)
{
  return engine->is_finite && engine->n_script_commands == 0;
}

static inline gboolean
wopr_engine_is_cancelled (const WoprEngine *engine)
{
  return engine->cancelled != NULL && g_atomic_int_get (engine->cancelled);
}

/* engine.c */
void wopr_engine_apply_settings (WoprEngine *engine, gdouble time_s);
void wopr_engine_notify (WoprEngine *engine, WoprNotice notice);

/* dispatch.c */
gboolean wopr_engine_run_due_commands (WoprEngine *engine); /* FALSE if it is cancelled */
void wopr_engine_cancel_outstanding (WoprEngine *engine);

/* admission.c */
gboolean wopr_engine_can_plan (const WoprEngine *engine);
void wopr_engine_pay_for_plan (WoprEngine *engine);
void wopr_engine_admit (WoprEngine *engine, const WoprPlayRequest *request);
void wopr_engine_drop (
    WoprEngine *engine, guint id, const gchar *name, guint64 frame, const gchar *reason);
void wopr_engine_stop_play (WoprEngine *engine, WoprPlay *play, guint64 frame);
void wopr_engine_end_play (WoprEngine *engine, WoprPlay *play, guint64 frame);
