/* A fixed number of voices, rendered side by side in vector lanes. They come in groups, one for
 * each play. For one thread at a time. Only wopr_voice_pool_new () allocates. */
#pragma once

#include "dsp/cue/voice/fader.h"
#include "dsp/cue/voice/spec.h"

/* A set of buses, with bit n for bus n. */
typedef guint64 WoprBusSet;

#define WOPR_BUS_BIT(bus) ((WoprBusSet) 1 << (bus))
#define WOPR_ALL_BUSES G_MAXUINT64

typedef struct WoprVoicePool WoprVoicePool;
typedef struct WoprVoiceGroup WoprVoiceGroup;

typedef struct {
  guint start_frame;  /* within the next block; a voice starts round (at_s / speed × rate) later */
  gdouble speed;      /* the playback rate, which scales every frequency and every time */
  gboolean soft_clip; /* tanh over the sum of the voices, before the gains; sends are not clipped */
  WoprGains gains;    /* `send` multiplies each voice's own */
  guint64 noise_key;  /* each voice's noise is hashed from it */
  guint bus;
  guint *tally;          /* the group's voices count in this for as long as they last; or NULL */
  gboolean expects_more; /* it is not done, even with no voice, until it is released */
} WoprVoiceGroupSetup;

/* Room for `capacity` voices, and as many groups. A stack is one voice. It starts in stereo. */
WoprVoicePool *wopr_voice_pool_new (guint capacity, guint rate, guint block_frames);
void wopr_voice_pool_free (WoprVoicePool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprVoicePool, wopr_voice_pool_free)

/* What is sounding carries on, at the same pitch and from the same point. */
void wopr_voice_pool_set_rate (WoprVoicePool *pool, guint rate, guint block_frames);

/* Renders `n_planes` from the next block on. `sides` says what each takes of a stereo voice: from
 * -1, its left, through 0, the mean, to 1, its right. A mono voice is the same in all. */
void wopr_voice_pool_set_planes (WoprVoicePool *pool, guint n_planes, const gfloat *sides);

/* Copies the voices, of which there may be none. NULL if they do not all fit. Their waves and
 * samples must outlive the group. */
WoprVoiceGroup *wopr_voice_pool_start (WoprVoicePool *pool, const WoprVoiceGroupSetup *setup,
    const WoprVoiceSpec *voices, guint n_voices);

/* Frees the group, and cuts off any voice that it still has. */
void wopr_voice_pool_close (WoprVoicePool *pool, WoprVoiceGroup *group);

/* Voices that are sounding or yet to start. */
guint wopr_voice_pool_count (const WoprVoicePool *pool);

/* All that the pool has done, in a budget's operations. */
guint64 wopr_voice_pool_get_work (const WoprVoicePool *pool);

/* What one voice would add to that, at speed 1, in the first `until_s` of its play. */
gdouble wopr_voice_estimate_work (const WoprVoiceSpec *spec, guint rate, gdouble until_s);

/* Renders one block of each bus in `heard` into blocks[bus], and returns the buses that have sound.
 * Their blocks are overwritten, and the others' are undefined. A bus with no group is not touched.
 * On the buses not in `heard`, voices start, age and end as they would have, at next to no cost. */
WoprBusSet wopr_voice_pool_render (WoprVoicePool *pool, WoprBlock *blocks, WoprBusSet heard);

/* Ends any glide, for the caller to set the fader anew. Its `to` and `narrowing` are reached along
 * a straight line by the end of the next block. */
WoprFader *wopr_voice_group_move_fader (WoprVoiceGroup *group);

/* Moves the count of its voices to another tally. */
void wopr_voice_group_set_tally (WoprVoiceGroup *group, guint *tally);
guint wopr_voice_group_count (const WoprVoiceGroup *group);

/* A suspended group holds its place, and costs nothing. It resumes with its gains at 0. */
void wopr_voice_group_suspend (WoprVoiceGroup *group);
void wopr_voice_group_resume (WoprVoiceGroup *group);

/* Moves it on, unheard, at about the cost of one block. If it has settled, its voices come out as
 * they would have. Otherwise their phases may differ. */
void wopr_voice_group_skip (WoprVoiceGroup *group, guint64 frames);
gboolean wopr_voice_group_has_settled (const WoprVoiceGroup *group);

/* The frames until its last voice ends, at its present speed. Infinite while one is held, or it
 * expects more. */
gdouble wopr_voice_group_count_frames_left (WoprVoiceGroup *group);

/* From the next block on. The caller makes a glide of it, a step a block. */
void wopr_voice_group_set_speed (WoprVoiceGroup *group, gdouble speed);

/* `voices` matches the list that the group started with. Those that are held glide to their new
 * frequency, filter and gain, with time constant `smooth_s`. */
void wopr_voice_group_retune (WoprVoiceGroup *group, const WoprVoiceSpec *voices, gdouble smooth_s);

/* For a group that is not being heard: its voices jump to what they were gliding to. */
void wopr_voice_group_snap (WoprVoiceGroup *group);

/* For a group that expects more: how far its play has got at the start of the next block, and how
 * far it goes in that block. */
gdouble wopr_voice_group_get_age_s (const WoprVoiceGroup *group);
gdouble wopr_voice_group_get_block_s (const WoprVoiceGroup *group);
gboolean wopr_voice_group_expects_more (const WoprVoiceGroup *group);

/* Adds voices, none of them held, whose times count from the age `from_s`. Each `serial` is greater
 * than the last, and than 0. FALSE if they do not all fit. */
gboolean wopr_voice_group_add (WoprVoiceGroup *group, const WoprVoiceSpec *voices, guint n_voices,
    gdouble from_s, guint64 noise_key, guint64 serial);

/* The least serial that still has a voice, or G_MAXUINT64. */
guint64 wopr_voice_group_oldest_serial (const WoprVoiceGroup *group);

/* From `frame` of the next block, held voices decay, and no more voices start. */
void wopr_voice_group_release (WoprVoiceGroup *group, guint frame);

/* Every voice has ended. */
gboolean wopr_voice_group_is_done (const WoprVoiceGroup *group);
