/* A design at work at one rate: its bank, music and space, and what its cues remember. After a
 * swap the old stage stays until its plays, music and echoes have died away. */
#pragma once

#include "dsp/cue/bank/bank.h"
#include "dsp/cue/mix/space.h"
#include "dsp/cue/music/music.h"

typedef struct {
  gdouble last_effect_s; /* for its gap */
  gdouble last_play_s;   /* for its ladder */
  guint rung;
  guint n_sounding;
  guint64 n_music_plays;
} WoprCueState;

typedef struct WoprStage WoprStage;

struct WoprStage {
  WoprStage *older;
  WoprDesign *design;
  WoprBank *bank;
  WoprMusic *music; /* NULL once it has nothing more to play */
  WoprSpace *space; /* the same */
  WoprCueState *cues;
  gint8 *last_variants; /* of each bank sound, or -1 */
  gdouble params[WOPR_MAX_PARAMS];
  WoprMix mix;
  guint n_plays;
  WoprSmoother music_share, send_share, space_level;
};

WoprStage *wopr_stage_new (
    WoprDesign *design, WoprBank *bank, guint64 seed, guint rate, guint block_frames);

/* Frees the older ones too. It may wait for a bank's worker. */
void wopr_stage_free (WoprStage *stage);

/* `stage` has another design: it takes the params by name, and the two crossfade. */
void wopr_stage_succeed (WoprStage *stage, WoprStage *older);

/* `stage` has the same design at another rate: it takes over everything but the plays. */
void wopr_stage_carry_on (WoprStage *stage, WoprStage *older, guint rate, guint block_frames);

/* Sets the param of that name, if the stage has one. */
void wopr_stage_set_param (WoprStage *stage, const gchar *name, gdouble value);

gboolean wopr_stage_has_music (const WoprStage *stage);
gboolean wopr_stage_is_ringing (const WoprStage *stage);

void wopr_stage_render_music (WoprStage *stage, WoprRamp bus, gdouble step_s, WoprBlock *block);
void wopr_stage_render_space (WoprStage *stage, guint frames, gdouble step_s, WoprBlock *block);
