/* Voices that sound for as long as a layer does, in a pool of their own. */
#pragma once

#include "dsp/cue/music/source.h"
#include "dsp/cue/voice/pool.h"

typedef struct {
  WoprVoicePool *pool;
  WoprVoiceGroup *group; /* NULL until it first starts */
  WoprVoiceSpec *voices; /* as they were last set */
  guint n_voices;
  guint64 key;
  gdouble smooth_s;
} WoprHeldVoices;

/* `model` gives what is particular to the voices: their kind, wave, filter, frequency and Q. */
void wopr_held_voices_init (
    WoprHeldVoices *held, WoprVoiceSpec model, guint n_voices, guint64 key, WoprBlockFormat format);
void wopr_held_voices_clear (WoprHeldVoices *held);

/* Glides to `voices`, if they have `moved` or the time constant has. */
void wopr_held_voices_set_targets (WoprHeldVoices *held, gboolean moved, gdouble smooth_s);

void wopr_held_voices_restart (WoprHeldVoices *held, guint64 frame);

/* Puts the send's block half way between the two planes. */
void wopr_send_mid (WoprBlock *block);

/* Adds a block to `out`, or lets one pass if there is none. */
void wopr_held_voices_render (WoprHeldVoices *held, WoprBlock *out);
