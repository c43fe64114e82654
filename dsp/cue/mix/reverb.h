/* A bus's live reverb: a feedback delay network of 16 lines behind two stages of diffusion. */
#pragma once

#include "dsp/core/smoother.h"
#include "dsp/cue/voice/block.h"

#define WOPR_REVERB_MIN_DECAY_S 0.1
#define WOPR_REVERB_MAX_DECAY_S 30.0
#define WOPR_REVERB_MIN_DAMPING_HZ 200.0
#define WOPR_REVERB_MAX_DAMPING_HZ 20000.0
#define WOPR_REVERB_DEFAULT_DAMPING_HZ 6000.0

typedef struct WoprReverb WoprReverb;

/* The tail falls 60 dB in `decay_s`. At `damping_hz` the return is 4 dB down and its tail a fifth
 * shorter, and an octave higher the tail is about half as long. Both are in the ranges above. `key`
 * picks the delays and their signs. */
WoprReverb *wopr_reverb_new (gdouble decay_s, gdouble damping_hz, guint rate, guint64 key);
void wopr_reverb_free (WoprReverb *reverb);

/* The most that one takes, which it does from a decay of 10 s. */
gsize wopr_reverb_count_bytes (guint rate);

/* Feeds in the block's planes × `wet`, and adds the return to them. A plane whose bit is set in
 * `silent_planes_mask` is neither read nor written.
 *
 * With `wet` at 1, the return of a broad sound below the damping has the energy of that sound,
 * whatever the decay, rate and planes, and the planes share it equally. As `wet` scales what goes
 * in, a tail rings out after it has fallen to 0, and from then on there is no work. */
void wopr_reverb_render (WoprReverb *reverb, WoprBlock *block, guint n_planes,
    guint32 silent_planes_mask, guint frames, WoprRamp wet);

gboolean wopr_reverb_is_ringing (const WoprReverb *reverb);
