/* A design instance: a design's bank, music, space and reverbs at one rate. The control side builds
 * it. After a swap it stays until its plays, music and echoes have ended, and a worker frees it in
 * stages. */
#pragma once

#include "dsp/core/worker.h"
#include "dsp/cue/bank/bank.h"
#include "dsp/cue/engine/clock.h"
#include "dsp/cue/file/stream.h"
#include "dsp/cue/mix/buses.h"
#include "dsp/cue/mix/space.h"
#include "dsp/cue/music/music.h"

typedef struct WoprInstance {
  struct WoprInstance *older;
  const WoprDesign *design; /* the bank's */
  WoprBank *bank;
  WoprStreams *streams; /* NULL if no sound is streamed */
  WoprMusic *music;
  WoprSpace *space;
  WoprBusReverb *reverbs;       /* for each of its buses */
  guint8 buses[WOPR_MAX_BUSES]; /* the mixer's number for each */
  guint64 *n_music_plays;       /* of each cue, and then of all stems */
  gint8 *last_variants;         /* of each bank sound, or -1 */
  gdouble params[WOPR_MAX_PARAMS];
  WoprMix mix;
  guint n_plays;
  WoprSmoother music_share, send_share, space_level;

  WoprWorker *worker; /* with none, its jobs run at once */
  WoprJob trim_job, free_job;
  gint is_superseded; /* atomic: the bank is needed only for the samples that plays hold */
  gint is_silent;     /* atomic: the music and the space are the worker's to free */
} WoprInstance;

/* Of the bank's design, rate and seed. */
WoprInstance *wopr_instance_new (WoprBank *bank);
void wopr_instance_free (WoprInstance *instance);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprInstance, wopr_instance_free)

/* What an instance takes besides its bank. */
gdouble wopr_instance_count_bytes (const WoprDesign *design, guint rate);

/* Has the worker bring the bank up to date, and free what the instance no longer needs. */
void wopr_instance_trim_later (WoprInstance *instance);

/* Has the worker free it, and the older ones too. */
void wopr_instance_free_later (WoprInstance *instance);

/* `instance` has another design or bank: the two crossfade. */
void wopr_instance_replace (WoprInstance *instance, WoprInstance *older);

/* `instance` has the same design at another rate: it takes over everything but the plays. */
void wopr_instance_carry_on (WoprInstance *instance, WoprInstance *older, const WoprClock *clock);

/* These two render the older instances too. The first returns the operations that it took. */
guint wopr_instance_render_music (WoprInstance *instance, const WoprClock *clock, WoprBuses *buses);
void wopr_instance_render_space (WoprInstance *instance, const WoprClock *clock, WoprBlock *block);

/* Moves the older instances that have nothing left to play onto the list `retired`. */
void wopr_instance_retire_older (WoprInstance *instance, WoprInstance **retired);

/* It is the only one, and a block of silence would change nothing. */
gboolean wopr_instance_is_at_rest (const WoprInstance *instance);
